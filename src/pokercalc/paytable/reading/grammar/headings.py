"""Titles and headings: which wager the rows below belong to, and which of several versions they are."""

import re
from typing import NamedTuple

from pokercalc.paytable.reading.context import Context
from pokercalc.paytable.reading.grammar.harmless import (
    USUAL_WORDS,
    VENUES,
    could_be_a_name,
    is_anchored,
    is_code,
    is_harmless,
    without_references,
)
from pokercalc.paytable.reading.grammar.terms import take_basis
from pokercalc.paytable.reading.grammar.typography import (
    plain_words,
    take_phrase,
    tidy,
    without_bullet,
    without_phrases,
)
from pokercalc.paytable.table import MAIN
from pokercalc.paytable.words import phrases, word_set

ANY_SIDE = "(any side bet)"
"""The wager of a heading such as "Bonus", which its rows must tell."""
ANOTHER_BET = "Another bet"
"""The heading, and the wager, of a table that is to be left out."""


class TableHeading(NamedTuple):
    wager: str | None = None
    """None for one such as "Pay table", which could stand over any."""
    label: str | None = None
    """As in "Paytable B"."""
    basis: str | None = None
    is_envy: bool = False
    names_game: bool = False
    is_title: bool = False
    """It names the game and no wager, so it does not overrule a heading just above."""
    may_be_main: bool = False
    """It names a side bet in words that fit the main game too, as "5 Card" does."""


_OTHER_GAMES = phrases(
    "mississippi stud, let it ride, big raise, double down stud, wild holdem foldem, raise it up, mulligan, "
    "caribbean stud, 3 card poker, 4 card poker, crazy 4 poker, texas holdem, casino holdem, pai gow, dj wild, "
    "cajun stud, louisiana stud, criss cross, high card flush, video poker, deuces wild, joker poker, blackjack, "
    "baccarat, let em ride, boston 5"
)

PAY_HEADINGS = word_set(
    "pay pays payout payouts payoff payoffs odds paytable paytables table tables schedule chart out win wins prize "
    "prizes award awards"
)
_GENERAL = PAY_HEADINGS | word_set(
    "the a of for and optional winning hand hands poker card cards game wager wagers bet bets ranking rankings "
    "standard official our players player type"
)
# Regulators open a table with a sentence, which must point to it.
_POINTERS = word_set("following follows below listed according accordance here")
_IN_A_SENTENCE = _POINTERS | word_set(
    "certificate holder licensee casino operator shall will be is are paid each all in with at as to on both this "
    "these by"
)
_IDLE_PHRASES = phrases("pay off, at no less than, at not less than")
_OF_ALL_BETS = phrases("on all bets, on all wagers, all bets pay")
_TOPICS = ("rate of progression", "payout limitation", "payout limitations")
_OF_MAIN = word_set("main base basic primary ante raise raises play street final stud 3rd 4th 5th")
SIDE_MARKS = word_set("bonus side sidebet progressive jackpot envy plus")
_ON_CARDS = {
    "community": word_set("community board paid based on"),
    "hole": word_set("hole first initial your own paid based on"),
}
_APART = r" [-–—] |[|(),]|:(?!\d)"
_BEFORE_LABEL = ("paytable", "table", "option", "version", "schedule", "column", "plan")


def is_label(word: str) -> bool:
    return (len(word) == 1 and word.isalpha()) or (word.isdigit() and len(word) <= 2) or word in ("ii", "iii", "iv")


def _take_label(words: list[str]) -> tuple[str | None, list[str]]:
    for at, word in enumerate(words[1:], 1):
        if words[at - 1] in _BEFORE_LABEL and is_label(word) and words[at + 1 : at + 2] not in (["card"], ["cards"]):
            return word.upper(), [*words[: at - 1], "table", *words[at + 1 :]]
    return None, words


def _take_game(words: list[str], context: Context) -> tuple[bool, list[str]]:
    for game in context.games:
        name = plain_words(tidy(game))
        short = [word for word in name if word not in ("stud", "poker")]
        without_size = name[2:] if name[1:2] == ["card"] else []
        for phrase in name, short, without_size:
            if (rest := take_phrase(words, phrase)) is not None:
                return True, rest
    return False, words


def other_game(text: str, context: Context) -> str | None:
    """The name of a well-known game in the text, unless it is the one in force."""
    words = f" {' '.join(_take_game(plain_words(text), context)[1])} "
    return next((game for game in _OTHER_GAMES if f" {game} " in words), None)


def _named_side(words: set[str], context: Context) -> str | None:
    """The one side bet that the words of a heading can mean."""
    telling = words - {"bonus", "side", "sidebet"}
    if not telling:
        return ANY_SIDE if context.sides else None
    found = []
    for side in context.sides:
        size = context.specs[side].size
        name = set(plain_words(f"{side} {tidy(context.titles.get(side, ''))}"))
        name |= {"jackpot"} if "progressive" in name else set()
        name |= {"3", "pair", "pairs", "plus"} if size == 3 != context.specs[MAIN].size else set()
        name |= {"community"} if context.side_cards.get(side) == "community" else set()
        is_named = telling & name if telling - {str(size)} else side == "bonus" or telling & name
        if is_named and telling <= name | {str(size)} | _ON_CARDS.get(context.side_cards.get(side, ""), frozenset()):
            found.append(side)
    # The size of a hand also fits a bet that takes the best five of six cards.
    found = (
        [side for side in found if telling <= set(plain_words(context.titles.get(side, "")))] if found[1:] else found
    )
    return found[0] if len(found) == 1 else None


def _names_main(words: list[str], telling: set[str], context: Context) -> bool:
    """A heading that names only some of the bets might limit the table to them."""
    streets = telling & {"3rd", "4th", "5th"}
    if "ante" in context.own_tables:
        return telling <= _OF_MAIN - {"ante", "3rd", "4th", "5th"} | {"5"}
    if len(streets) in (1, 2) or (telling & {"raise", "raises", "play", "street"} and "ante" not in telling):
        return False
    if telling == {"ante"} and "and" not in words and not (words[0] == "ante" and context.specs[MAIN].wins_only):
        return False
    return telling <= _OF_MAIN | {str(context.specs[MAIN].size)}


def _read_words(words: list[str], context: Context) -> TableHeading | None:
    names_game, words = _take_game(words, context)
    basis, words = take_basis(words)
    label, words = _take_label(words)
    words = without_phrases(words, [*_IDLE_PHRASES, "rules"] if names_game else _IDLE_PHRASES)
    if not context.own_tables:
        words = without_phrases(words, _OF_ALL_BETS)
    if names_game and words[:1] in (["with"], ["featuring"]):
        sides = _read_words([word for word in words[1:] if word not in ("progressive", "and")], context)
        return sides and TableHeading(MAIN, names_game=True, is_title=True)
    telling = set(words) - _GENERAL - (_IN_A_SENTENCE if _POINTERS.intersection(words) else set())
    if not {"table", "paytable"}.isdisjoint(words) and (_POINTERS.intersection(words) or names_game):
        # A sentence that points to the table may have any of the words of a title.
        telling -= USUAL_WORDS - _OF_MAIN
    heading = TableHeading(None, label, basis, "envy" in telling, names_game)
    if heading.is_envy:
        telling -= {"envy", "bonus"}
    if not telling:
        # With a verb, even these words make a statement: "hands pay", "a bet wins".
        is_statement = len(words) > 2 and words[-1] in ("win", "wins", "out") and not _POINTERS.intersection(words)
        return None if is_statement else heading._replace(wager=MAIN if names_game else None, is_title=names_game)
    if any(map(str.isdigit, telling)) and not {"card", "cards"} & set(words):
        return None
    if _names_main(words, telling, context):
        return heading._replace(wager=MAIN)
    side = _named_side(telling, context)
    if not side and (rest := take_phrase(words, ["pair", "or", "better"])) and "bonus" in rest:
        # Every bonus on three cards pays from a pair.
        side = _named_side(set(rest) - _GENERAL, context)
        side = side if side in (ANY_SIDE, *(one for one in context.sides if context.specs[one].size == 3)) else None
    return heading._replace(wager=side) if side else None


def _without_venue(text: str) -> str:
    """Drop the casino's name from "Riverbend Casino Mississippi Stud"."""
    parts = text.split()
    end = max((at + 1 for at, part in enumerate(parts) if tidy(part) in VENUES), default=0)
    return " ".join(parts[end:]) if end and is_harmless(" ".join(parts[:end])) else text


def _is_section_title(text: str, context: Context) -> bool:
    """Match "§ 12. Payout odds; Envy Bonus; rate of progression", which lists what the section is about."""
    if "§" not in text or ";" not in text:
        return False
    topics = [[word for word in plain_words(part) if word != "page"] for part in without_references(text).split(";")]
    headings = [_read_words(words, context) for words in topics if " ".join(words) not in _TOPICS]
    return all(heading and heading.basis is None for heading in headings)


def read_heading(text: str, context: Context) -> TableHeading | None:
    """Read text as the user wrote it. Beside the heading may stand a casino's name, a date and the like."""
    plain = without_bullet(tidy(text))
    # A stake of one dollar is the default, and a title may be set with a space after each letter.
    words = plain_words(
        re.sub(r"\$1(\.00)?(?![\d.,])", " ", plain) if "progressive" in plain or "bonus" in plain else plain
    )
    if len(words) > 5 and all(len(word) == 1 for word in words):
        words = ["".join(words)]
    if words == plain_words(ANOTHER_BET):
        return TableHeading(ANOTHER_BET)
    for side in context.sides if words and words != ["bonus"] else ():
        if words in (plain_words(side), plain_words(tidy(context.titles.get(side, "")))):
            return TableHeading(side, may_be_main=words == [str(context.specs[MAIN].size), "card"])
    if other_game(plain, context) and not any(f"poker {word}" in plain for word in ("bonus", "hand", "side")):
        return None
    if words and (heading := _read_words(words, context)):
        return heading
    if len(codes := list(filter(is_code, text.split()))) == 1 and not is_harmless(text):
        rest = text.replace(codes[0], "")
        heading = read_heading(rest, context) if plain_words(rest) else TableHeading()
        return heading and heading._replace(label=codes[0])
    if _is_section_title(plain, context):
        return TableHeading()
    title, _, place = text.partition(" at ")
    if could_be_a_name(place) and (heading := read_heading(title, context)) and heading.names_game:
        return heading
    if not is_anchored(text) or is_harmless(text):
        return None
    kept = []
    for part in re.split(_APART, text):
        if not is_harmless(part):
            words = plain_words(without_references(tidy(_without_venue(part))).replace("how to play", ""))
            kept += [word for word in words if word != "page"]
    return _read_words(kept, context) if kept else None


def read_title(text: str, context: Context) -> tuple[TableHeading, str] | None:
    """Read a line at the top of a file, where a name that stands apart is a casino's: "Aria - Mississippi Stud"."""
    parts = [part.strip() for part in re.split(_APART + r"|(?i:(?=pay ?table))", text.strip("#* ")) if part.strip()]
    names = [part for part in parts if could_be_a_name(part) and not read_heading(part, context)]
    rest = " - ".join(part for part in parts if part not in names)
    if len(names) != 1 or not rest or other_game(tidy(text), context):
        return None
    heading = read_heading(rest, context)
    is_title = heading and (heading.names_game or re.match("(?i)pay ?table", rest))
    return (heading, names[0]) if heading and is_title else None
