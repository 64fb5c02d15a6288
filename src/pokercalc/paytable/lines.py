"""What one line of a pay table says: a hand and its pay, a maximum payout, a heading, or nothing."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.errors import PayTableError
from pokercalc.paytable.names import HAND_WORDS, HandName, nearest_name, read_hand_name
from pokercalc.paytable.odds import NUMBER, looks_like_odds, parse_odds, read_number


@dataclass(frozen=True)
class Entry:
    hand: HandName
    pay: Fraction
    bare: bool = False
    """The pay was a number alone, which is "to 1" unless the file has a `Basis`."""


@dataclass(frozen=True)
class Basis:
    """A heading or a note that says how to read bare numbers."""

    for_one: bool


@dataclass(frozen=True)
class MaxPayout:
    amount: Fraction | None


@dataclass(frozen=True)
class Heading:
    bonus: bool


_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–—―−", "-"), **dict.fromkeys("‘’ʼ`´", "'"), **dict.fromkeys("“”", '"')}
    | {**dict.fromkeys("\t;│", "|"), **dict.fromkeys("*†‡®™\ufeff\u200b\u00ad", ""), "½": ".5", "_": " "}
)
_EDGES = " |,:=\"'•·>→#"
_GAP = re.compile(r"(?:[ |,:=\"→>]|-(?!\d)|(?<=[\w)])-)+")

_CAP = re.compile(
    r"\b(max(imum)?\b.*\b(pay ?outs?|pays?|payoffs?|win(nings)?|aggregate)|cap(ped)?|aggregate"
    r"|(pay ?outs?|payoffs?|winnings)\b.*\b(max(imum)?|limit(ed)?|exceed|up to|ceiling)"
    r"|(highest|largest|top|limit on) (pay ?outs?|payoffs?|winnings))\b"
)
_CAP_AMOUNT = re.compile(
    rf"(?:[^\d-]|-(?!\d))*({NUMBER}) ?(k|m|thousand|million)?\b(?! ?(?:x|times|antes|units|%))[^\d]*"
)
_BASIS = re.compile(r"\b(?:pays?|pay ?outs?|payoffs?|odds)\b\D*\b(to|for)[ -](?:1|one)\b\D*$")
_NO_CAP = re.compile(r"\b(none|no (max(imum)?|limit|cap)|unlimited)\b")
_BONUS = re.compile(r"\b(bonus|side ?(bet|wager)|pairs? plus)\b")
_MAIN = re.compile(r"\b(main|base|ante|wins?)\b")
_CARDS = re.compile(r"\b(?:(3|three)|5|five)[ -]?cards?\b")
_NOTE = re.compile(
    r"\b(table|paytable|bets?|limits?|page|version|rev|date|updated|exported|printed|source|note|call|gambling)\b"
)
_TITLE = re.compile(r"\D*\b(casino|hotel|resort|club|cruises?|table|paytable|stud)\b\D*")


def tidy(line: str) -> str:
    """Lower-case a line and reduce its typography, separators and bullets to a few plain marks."""
    text = unicodedata.normalize("NFKC", line.translate(_PLAIN)).lower()
    text = re.sub(r"\.{2,}|(?:\. ){2,}\.?|(?<=\d) {2,}(?=\d)", "|", text)
    return re.sub(r"^(-|\d\d?[.)]) +", "", " ".join(text.split()).strip(_EDGES)).rstrip(".")


def mentions_cap(text: str) -> bool:
    return bool(_CAP.search(text))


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


def _read_entry(text: str) -> Entry | None:
    splits = _splits(text)
    for candidates in splits, [(right, gap, left) for left, gap, right in splits]:
        entries = set()
        for name, gap, pay in candidates:
            if looks_like_odds(odds := _pay_text(pay)) and "|" not in name and (hand := read_hand_name(name)):
                if "," in gap and '"' not in gap and re.search(r",\d\d?\b", odds):
                    raise PayTableError(f"{odds!r} is more than one pay: a row has a hand and one pay")
                entries.add(entry_of(hand, odds))
        if len(entries) > 1:
            raise PayTableError(f"{text!r} can be read in two ways: put a tab between the hand and its pay")
        if entries:
            return entries.pop()
    return None


def read_basis(text: str) -> Basis | None:
    basis = _BASIS.search(text)
    return Basis(basis[1] == "for") if basis and not HAND_WORDS.search(text) else None


def _read_cap(text: str) -> MaxPayout:
    if not re.search(r"\d", text) and _NO_CAP.search(text):
        return MaxPayout(None)
    match = _CAP_AMOUNT.fullmatch(text)
    if not match or not (value := read_number(match[1], "the maximum payout")):
        raise PayTableError(f"the maximum payout in {text!r} must be one sum of money, such as $50,000, or none")
    return MaxPayout(value * {"k": 10**3, "t": 10**3, "m": 10**6, " ": 1}[(match[2] or " ")[0]])


def _refuse_broken_row(text: str, among_rows: bool) -> None:
    """Raise if a line that did not read as a row was meant as one; titles and notes pass."""
    splits = _splits(text)
    for name, _, pay in reversed(splits):
        if "|" not in name and read_hand_name(name) and (len(name) > 2):
            if len(re.findall(r"[^|]+", pay)) > 1 and looks_like_odds(_pay_text(pay.split("|")[0])):
                raise PayTableError(f"{pay!r} is more than one pay: a row has a hand and one pay")
            if not any(looks_like_odds(_pay_text(rest)) for _, _, rest in _splits(pay)) or pay[:1].isdigit():
                parse_odds(_pay_text(pay))
            break
    name, pay = next(((name, pay) for name, _, pay in splits if looks_like_odds(_pay_text(pay))), (text, ""))
    like_a_hand = HAND_WORDS.search(name) or nearest_name(name, 0.8)
    written_as_odds = re.search(r"[a-z]", pay) or (pay and among_rows and not _NOTE.search(name))
    if like_a_hand or written_as_odds:
        nearest = nearest_name(name, 0.5)
        raise PayTableError(f"unknown hand {name!r}" + (f": did you mean {nearest!r}?" if nearest else ""))


def read_line(
    text: str, among_rows: bool, three_cards_are_bonus: bool
) -> Entry | HandName | MaxPayout | Heading | None:
    """Read a tidied line. A bare hand's name comes back alone, since its pay may be on the next line."""
    has_pay = "|" in text or re.fullmatch(r"\D*\d+ ?(to|-) ?[1-5]|\d+ ?,.*|.*s \d+", text)
    if not has_pay and (hand := read_hand_name(text)):
        return hand
    if entry := _read_entry(text):
        return entry
    if _CAP.search(text) and (re.search(r"\d", text) or _NO_CAP.search(text) or len(text.split()) <= 3):
        return _read_cap(text)
    if not HAND_WORDS.search(_BONUS.sub("", text)):
        cards = _CARDS.search(text)
        if _BONUS.search(text) or (cards and cards[1] and three_cards_are_bonus):
            return Heading(bonus=True)
        if cards or _MAIN.search(text):
            return Heading(bonus=False)
    if not read_basis(text) and (among_rows or not _TITLE.fullmatch(text)):
        _refuse_broken_row(text, among_rows)
    return None
