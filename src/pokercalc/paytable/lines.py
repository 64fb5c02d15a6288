"""One line of a pay table as a row: a hand and its pay."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.cards import RANK_WORDS
from pokercalc.errors import PayTableError
from pokercalc.paytable.names import HandName, nearest_name, read_hand_name
from pokercalc.paytable.odds import NUMBER, looks_like_odds, parse_odds

HAND_WORDS = re.compile(r"\b(royal|flush|straight|kind|quads|trips|pairs?|full house|or better|jackpot)\b")
ONLY_A_NOTE = " (delete the line if it is only a note)"


@dataclass(frozen=True)
class Entry:
    hand: HandName
    pay: Fraction
    bare: bool
    """The pay was a number alone, which is "to 1" unless the file says otherwise."""


_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–—―−", "-"), **dict.fromkeys("‘’ʼ`´", "'"), **dict.fromkeys("“”", '"')}
    | {**dict.fromkeys("\t;│", "|"), **dict.fromkeys("*†‡¹²³⁴⁵⁶⁷⁸⁹⁰®™\ufeff\u200b\u00ad", ""), "½": ".5", "_": " "}
)
_EDGES = " |,:=\"'•·>→#"
_GAP = re.compile(r"(?:[ |,:=\"→>]|-(?!\d)|(?<=[\w)])-)+")
_NOTE = re.compile(
    r"\b(table|paytable|bets?|limits?|page|version|rev|date|updated|exported|printed|source|note|call|gambling|must"
    r"|patents?|copyright)\b|©"
)
# A sentence this long is no misspelt name.
_SENTENCE_WORDS = 7


def tidy(line: str) -> str:
    """Lower-case a line and reduce its typography, separators and bullets to a few plain marks."""
    text = unicodedata.normalize("NFKC", line.translate(_PLAIN)).lower()
    text = re.sub(r"\.{2,}|(?:\. ){2,}\.?|(?<=\d) {2,}(?=\d)", "|", text)
    return re.sub(r"^(-|\d\d?[.)]) +", "", " ".join(text.split()).strip(_EDGES)).rstrip(".")


def _pay_text(text: str) -> str:
    text = re.sub(r"^(pays?|wins?)\b", "", text.strip(_EDGES)).strip(_EDGES).replace('"', "")
    # A pay may be said twice, as in "even money (1 to 1)".
    twice = re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text)
    if twice and all(map(looks_like_odds, twice.groups())) and parse_odds(twice[1]) == parse_odds(twice[2]):
        return twice[1]
    return re.sub(r" ?\| ?(?=(to|for) )", " ", text.strip(_EDGES + "()"))


def entry_of(hand: HandName, odds: str) -> Entry:
    return Entry(hand, parse_odds(odds), bare=bool(re.fullmatch(f"[-+]?{NUMBER}", odds)))


def _splits(text: str) -> list[tuple[str, str, str]]:
    return [(text[: gap.start()], gap[0], text[gap.end() :]) for gap in _GAP.finditer(text)]


def read_entry(text: str) -> Entry | None:
    splits = _splits(text)
    for candidates in splits, [(right, gap, left) for left, gap, right in splits]:
        entries = set()
        for name, gap, pay in candidates:
            if not looks_like_odds(odds := _pay_text(pay)) or "|" in name:
                continue
            # Next to a word such as "push", figures such as 6-10 can only be pairs.
            is_band = odds.isalpha() and re.fullmatch(r"\d+ ?(-|to|thru|through) ?\d+", name)
            if hand := read_hand_name(f"pair {name}" if is_band else name):
                if "," in gap and '"' not in gap and re.search(r",\d\d?\b", odds):
                    raise PayTableError(f"{odds!r} is more than one pay: a row has a hand and one pay")
                entries.add(entry_of(hand, odds))
        if len(entries) > 1:
            raise PayTableError(f"{text!r} can be read in two ways: put a tab between the hand and its pay")
        if entries:
            return entries.pop()
    return None


def read_lone_name(text: str) -> HandName | None:
    """The hand of a line that has no pay on it."""
    has_pay = "|" in text or re.fullmatch(r"\D*\d+ ?(to|-) ?[1-5]|\d+ ?,.*|.*s \d+", text)
    return None if has_pay else read_hand_name(text)


def refuse_broken_row(text: str) -> None:
    """Raise if a line starts with a hand's name, and what follows is not one pay."""
    for name, gap, pay in reversed(_splits(text)):
        if "|" not in name and len(name) > 2 and name not in RANK_WORDS and read_hand_name(name):
            if len(re.findall(r"[^|]+", pay)) > 1 and looks_like_odds(_pay_text(pay.split("|")[0])):
                raise PayTableError(f"{pay!r} is more than one pay: a row has a hand and one pay")
            if gap == " " and re.match(r"(is|are|beats?|ranks?|counts?|may|can) \D*$", pay):
                return
            if not any(looks_like_odds(_pay_text(rest)) for _, _, rest in _splits(pay)) or pay[:1].isdigit():
                parse_odds(_pay_text(pay))
            return


def refuse_unknown_hand(text: str, among_rows: bool, certain: bool) -> None:
    """Raise if a line looks like a row, or is `certain` to be one, although it names no hand."""
    name, pay = next(((name, pay) for name, _, pay in _splits(text) if looks_like_odds(_pay_text(pay))), (text, ""))
    like_a_hand = (pay or len(text.split()) < _SENTENCE_WORDS) and (HAND_WORDS.search(name) or nearest_name(name, 0.8))
    written_as_odds = re.search(r"[a-z]", pay) or (pay and among_rows and not _NOTE.search(name))
    if certain and not pay:
        raise PayTableError(
            f'cannot read {text!r}: a row is a hand and its pay, as in "Pair of 6s to 10s, push"{ONLY_A_NOTE}'
        )
    if certain or like_a_hand or written_as_odds:
        nearest = nearest_name(name, 0.6)
        raise PayTableError(f"unknown hand {name!r}" + (f": did you mean {nearest!r}?" if nearest else ONLY_A_NOTE))
