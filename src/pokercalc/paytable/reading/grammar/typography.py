"""A cell in plain lower-case marks, whatever program or person wrote it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pokercalc.paytable.words import odds_in_figures, words_of

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’ʼ`´", "'")
    | dict.fromkeys('"“”„\\*†‡¹²³⁴⁵⁶⁷⁸⁹⁰®™\ufeff\u200b\u200e\u200f\u00ad\ufe0e\ufe0f', "")
    | {"½": ".5", "_": " ", "×": "x", "♧": "♣", "♢": "♦", "♡": "♥", "♤": "♠", "→": ":", "•": "|", "·": "|"}
    # Mac Roman's apostrophe, dashes and no-break space, as Windows reads them.
    | {"Õ": "'", "Ð": "-", "Ñ": "-", "Ê": " "}
)
_FIGURES = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7"}


def _plain_letters(text: str) -> str:
    import unicodedata

    letters = unicodedata.normalize("NFKC", text)
    return "".join("$" if unicodedata.category(letter) == "Sc" else letter for letter in letters)


@lru_cache(maxsize=512)
def tidy(cell: str) -> str:
    if not cell.isascii():
        cell = re.sub(r"(?<=\d)[\u00a0\u202f\u2009](?=\d{3}\b)", ",", cell)
    # Markdown marks code with a pair of backticks. One alone is an apostrophe.
    text = (cell.strip("` ") if cell.strip()[:1] == "`" else cell).translate(_PLAIN)
    if "1/2" in text:
        text = re.sub(r"(?<![\d,.])(\d)[ -]1/2(?= ?(to|for|:) ?1\b)", r"\1.5", text)
    if not text.isascii():
        text = _plain_letters(text)
    if "<" in text or "&" in text.replace("& ", ""):
        # Markdown may hold a little HTML.
        text = re.sub(r"&nbsp;|<br ?/?>|</?(b|strong|i|em)>", " ", text).replace("&amp;", "&")
    if "[" in text:
        text = re.sub(r"\[(\d\d?|edit)\](?!\()", "", text)
    if "](" in text:
        text = re.sub(r"\[([^\[\]]*)\]\([^()\s]*\)", r"\1", text)
    if ".." in text or ". ." in text:
        text = re.sub(r"\.(?: ?\.)+", " | ", text)
    text = " ".join(text.lower().replace("(x:1)", "(to 1)").split()).rstrip(".;,!| ")
    return odds_in_figures(text) if "to one" in text or "for one" in text else text


def _is_numbering(word: str) -> bool:
    """Match "1.", "(12)" or "b)"."""
    label = word.removeprefix("(")[:-1]
    is_counted = (len(label) <= 2 and label.isdigit()) or (0 < len(label) <= 4 and not label.strip("ivx"))
    if word.endswith(")"):
        return len(label) == 1 or is_counted
    return word.endswith(".") and is_counted


def without_bullet(text: str) -> str:
    """Drop a list's bullet or number, or the marks of a Markdown heading."""
    for at, letter in enumerate(text):
        is_part_of_number = letter in "-+.$" and text[at + 1 :].lstrip("$ " if letter == "$" else "$")[:1].isdigit()
        if letter.isalnum() or letter in "(~©♣♦♥♠" or is_part_of_number:
            first, _, rest = text[at:].partition(" ")
            return rest.lstrip("| ") if rest and _is_numbering(first) else text[at:]
    return text


def plain_words(text: str) -> list[str]:
    """Words with small numbers as figures, so that "three-card" and "3 card" are alike."""
    return [
        _FIGURES.get(word, word)
        for word in words_of(text.replace("+", " plus ").replace("pairplus", "pair plus").replace(" 'em", "em"))
    ]


def take_phrase(words: list[str], phrase: list[str]) -> list[str] | None:
    """The words without a phrase, or None if it is not among them."""
    for at in range(len(words) - len(phrase) + 1):
        if phrase and words[at : at + len(phrase)] == phrase:
            return words[:at] + words[at + len(phrase) :]
    return None


def without_phrases(words: list[str], phrases: Iterable[str]) -> list[str]:
    for phrase in map(str.split, phrases):
        if phrase[0] in words and (shorter := take_phrase(words, phrase)) is not None:
            words = shorter
    return words
