"""Which elements of a page its own styles hide, strike out or add text to, on a desktop's screen."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import soupsieve
import tinycss2
from bs4 import BeautifulSoup, Tag

from pokercalc.errors import PayTableError

_SCREEN_WIDTH = 1280
_PIXELS = {"px": 1, "em": 16, "rem": 16}
_MOST_MATCHES = 1_000_000
_BROWSER = "[hidden], dialog:not([open]) { display: none } s, del, strike { text-decoration: line-through }"
_PROPERTIES = {
    "display": "display",
    "visibility": "visibility",
    "opacity": "opacity",
    "content": "content",
    "vertical-align": "height",
    "text-decoration": "decoration",
    "text-decoration-line": "decoration",
}
_NAME = r"(?:[\w-]|\\.)+"
_OF_THE_BROWSER, _OF_THE_PAGE, _INLINE = range(3)


class _Setting(NamedTuple):
    name: str
    value: str
    is_important: bool


def _settings(block: Any) -> list[_Setting]:
    settings = []
    for one in (one for one in tinycss2.parse_blocks_contents(block) if one.type == "declaration"):
        if one.lower_name in _PROPERTIES:
            settings.append(_Setting(_PROPERTIES[one.lower_name], _text(one.value), one.important))
        elif one.lower_name in ("color", "font-size") and re.fullmatch(r"transparent|0[a-z]*", _text(one.value)):
            settings.append(_Setting("ink", "none", one.important))
    return settings


def _text(tokens: Iterable[Any]) -> str:
    return str(tinycss2.serialize([token for token in tokens if token.type != "comment"])).strip().lower()


def _holds(term: str) -> bool:
    width = re.fullmatch(r"\((min-width:|max-width:|width[<>]=?)(\d+(?:\.\d+)?)(px|r?em)\)", term.replace(" ", ""))
    if not width:
        return term in ("", "all", "screen")
    pixels = float(width[2]) * _PIXELS[width[3]]
    return pixels <= _SCREEN_WIDTH if width[1].startswith(("min", "width>")) else pixels >= _SCREEN_WIDTH


def _is_for_the_screen(media: str) -> bool:
    queries = (" ".join(query.split()).removeprefix("only ") for query in media.lower().split(","))
    return any(
        all(map(_holds, query.removeprefix("not ").split(" and "))) != query.startswith("not ") for query in queries
    )


def _rules(sheet: Any) -> Iterator[tuple[str, list[_Setting]]]:
    """Each selector with what it sets."""
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (settings := _settings(rule.content)):
            selectors = [""]
            for token in rule.prelude:
                if token == ",":
                    selectors.append("")
                else:
                    selectors[-1] += token.serialize()
            for selector in map(str.strip, selectors):
                if added := re.fullmatch(r"(.*?)::?(before|after)", selector, re.DOTALL):
                    yield added[1], [one._replace(name=added[2]) for one in settings if one.name == "content"]
                else:
                    yield selector, settings
        elif rule.type == "at-rule" and rule.content:
            keyword, condition = rule.lower_at_keyword, _text(rule.prelude)
            is_supported = keyword == "supports" and not condition.startswith("not")
            if keyword == "layer" or is_supported or (keyword == "media" and _is_for_the_screen(condition)):
                yield from _rules(rule.content)


def _weight(selector: str) -> tuple[int, int, int]:
    """Its ids, classes and tags, by which the more particular of two rules wins."""
    bare = re.sub(r"\\.|:not\b", "", re.sub(r"\[[^]]*\]", "[", selector))
    return bare.count("#"), sum(map(bare.count, ".[:")), len(re.findall(r"(?:^|[\s>+~])[a-zA-Z]", bare))


def _candidates(selector: str, by_key: dict[str, list[Tag]]) -> list[Tag]:
    """The elements with the class, id or tag that a match must have. Trying them all would take minutes."""
    bare = re.sub(r"\[[^]]*\]|\(.*\)", "", selector)
    if any(key.replace("\\", "") not in by_key for key in re.findall(rf"[.#]{_NAME}", bare)):
        return []
    last = re.split(r"[\s>+~]", bare)[-1]
    key = re.search(rf"[.#]{_NAME}", last) or re.match(_NAME, last.lower())
    return by_key.get(key[0].replace("\\", "") if key else "", [])


def _matching(selector: str, elements: list[Tag]) -> list[Tag]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return soupsieve.filter(selector, elements) if elements else []
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError):
        # A browser, too, passes over a selector that it does not know.
        return []


def generated_text(element: Tag, content: str) -> str:
    """What a style adds before or after an element, unless it is only an ornament."""
    text = ""
    for token in tinycss2.parse_component_value_list(content) if content else ():
        if token.type == "function" and token.lower_name == "attr":
            text += str(element.get(_text(token.arguments), ""))
        elif token.type == "string":
            text += token.value
    return text if re.search(r"[^\W_]|[$€£%]", text) else ""


def styles_of(page: BeautifulSoup, name: str) -> dict[int, dict[str, str]]:
    """By the id() of an element, those of its own settings that change what it shows."""
    by_key: dict[str, list[Tag]] = {}
    for element in page.find_all(True):
        classes = (f".{one}" for one in element.get_attribute_list("class"))
        for key in {"", element.name, f"#{element.get('id')}", *classes}:
            by_key.setdefault(key, []).append(element)
    sheets = [
        (_OF_THE_PAGE, "".join(map(str, style.contents)))
        for style in by_key.get("style", [])
        if _is_for_the_screen(str(style.get("media", ""))) and not style.find_parent(("noscript", "template"))
    ]
    found: list[tuple[tuple[int, ...], _Setting, list[Tag]]] = []
    tried = 0
    for origin, sheet in [(_OF_THE_BROWSER, _BROWSER), *sheets]:
        for selector, settings in _rules(sheet):
            candidates = _candidates(selector, by_key)
            if (tried := tried + len(candidates)) > _MOST_MATCHES:
                raise PayTableError(f"{name} has too many styles to follow: copy its table into a text file")
            matches = _matching(selector, candidates)
            found += [((one.is_important, origin, *_weight(selector)), one, matches) for one in settings]
    for element in page.find_all(style=True):
        found += [((one.is_important, _INLINE), one, [element]) for one in _settings(str(element["style"]))]
    styles: dict[int, dict[str, str]] = {}
    for _, setting, elements in sorted(found, key=lambda entry: entry[0]):
        for element in elements:
            styles.setdefault(id(element), {})[setting.name] = setting.value
    return styles
