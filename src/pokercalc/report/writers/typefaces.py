"""The type of a PDF, and any text in it."""

import os
import unicodedata
from functools import cache
from html import escape
from importlib.util import find_spec
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

PLAIN = "DejaVuSans"
BOLD = "DejaVuSans-Bold"

# Every PDF reader has stand-ins for these. An encoding tells which characters each can be trusted with.
_EAST_ASIAN = {"STSong-Light": "gbk", "HeiseiMin-W3": "shift_jis", "HYSMyeongJo-Medium": "euc_kr"}


@cache
def load() -> frozenset[int]:
    """Load the faces that come with Matplotlib, which the plots use too. Return the characters that both have."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    folder = os.path.join(os.path.dirname(str(matplotlib.origin)), "mpl-data", "fonts", "ttf")
    if not os.path.isdir(folder):
        # A Linux distribution may keep the data elsewhere.
        from matplotlib.font_manager import findfont

        folder = os.path.dirname(findfont("DejaVu Sans"))
    fonts = [TTFont(name, os.path.join(folder, f"{name}.ttf")) for name in (PLAIN, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(PLAIN, normal=PLAIN, bold=BOLD)
    return frozenset(fonts[0].face.charToGlyph) & frozenset(fonts[1].face.charToGlyph)


@cache
def _east_asian(name: str) -> str:
    from reportlab.pdfbase.cidfonts import UnicodeCIDFont

    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


def _face(letter: str) -> str | None:
    """None if the letter cannot be set: no face has it, or its script runs from right to left."""
    if unicodedata.bidirectional(letter) in ("R", "AL") or not letter.isprintable():
        return None
    if ord(letter) in load():
        return PLAIN
    return next(
        (_east_asian(name) for name, encoding in _EAST_ASIAN.items() if letter.encode(encoding, "ignore")), None
    )


def is_plain(text: str) -> bool:
    return (text.isascii() and text.isprintable()) or all(_face(letter) == PLAIN for letter in text)


def markup(text: str) -> str:
    """Text for a paragraph. A letter that cannot be set is written as its code point, so that none is lost."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if is_plain(text):
        return escape(text, quote=False)
    pieces = []
    for face, letters in groupby(text, _face):
        if face is None:
            pieces.append(f"[{' '.join(f'U+{ord(letter):04X}' for letter in letters)}]")
        else:
            run = escape("".join(letters), quote=False)
            pieces.append(run if face == PLAIN else f'<font name="{face}">{run}</font>')
    return "".join(pieces)


def width(text: str, size: float, face: str = PLAIN) -> float:
    """In points. Text in other faces is given a square for each letter."""
    return float(pdfmetrics.stringWidth(text, face, size)) if is_plain(text) else size * len(text)
