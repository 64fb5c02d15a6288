"""Lines that state a term of the game: the cap, the basis of the odds, a bet limit, or a rule that is in force anyway.

Each is made of a few known words and nothing else, since any other word could narrow it or turn it round.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from pokercalc.core.exact import exact_number
from pokercalc.paytable.odds import read_number
from pokercalc.paytable.reading.grammar.typography import plain_words, take_phrase, without_phrases
from pokercalc.paytable.reading.grammar.values import DOLLARS, FOR, TO
from pokercalc.paytable.table import TableSpec
from pokercalc.paytable.words import RANK_OF, phrases, word_set, words_of


class Cap(NamedTuple):
    dollars: Fraction | None
    doubt: str = ""
    """What else the line may be."""


SUM = r"(-?)(\$ ?)?(\d+/\d+|\d(?:[.,']?\d| \d{3}\b)*) ?(k|m|thousand|million)?\b(?: ?\$)?"
_MULTIPLES = {"": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
CURRENCIES = word_set("$ us usd dollars eur euro euros gbp pounds cad aud chf kr c r hk nz au")

PAYOUTS = word_set("payout payouts payoff payoffs pay pays win wins winnings prize prizes award awards")
CEILINGS = word_set("max maximum limit limits limited cap capped ceiling highest largest top")
_BOASTS = word_set("up top highest largest")
# Online games give their "max win" in stakes.
_HIGHEST_ODDS, _MOST_STAKES_WON = 1000, 10_000
_CEILING_PHRASES = ("not exceed", "not to exceed", "cannot exceed", "no more than", "up to")
_SCOPES = ("per", "each", "any", "any 1", "any single", "a single", "1", "a")
SCOPED = ("hand", "round", "game", "player", "seat", "spot")
_IN_A_CAP = word_set(
    "is are be of to at on in for the a an all there out aggregate total amount table house casino may will shall "
    "applies combined note"
)
_BETS = word_set("bet bets betting wager wagers ante stake stakes")
_IN_A_LIMIT = _BETS | word_set("min minimum max maximum limit limits capped table bonus side is are of to at and")

_BASES = {
    FOR: phrases(
        "for 1, include stake, includes stake, including stake, incl stake, with stake, stake included, "
        "stake not returned, stake is not returned, decimal odds"
    ),
    TO: phrases(
        "to 1, not include stake, exclude stake, excludes stake, excluding stake, stake not included, "
        "in addition to stake, stake is returned on"
    ),
    DOLLARS: phrases("in dollars"),
}
_IN_A_BASIS = PAYOUTS | word_set("all odds are is do does shown listed quoted paid on a basis note table")

_ALWAYS_TRUE = (
    r"(all |a )?ties? (is a |are a )?push(es)?"
    r"|aces? (is |are |may be |can be |counts? |plays? )(either )?high (or|and) low( in (a )?straights?)?"
    r"|(only )?(the )?(highest|best)( ranking| winning)? (hand|win|payout|award)( only)?( is)? (paid|pays)( only)?"
    r"|malfunctions? voids? all (pays|plays?)( and (pays|plays?))?"
    r"|(all )?(pays|payouts) are for 1 hand only"
    r"|(max|maximum|up to)( of)? \d players"
    r"|(all )?(pays|payouts|odds|pay ?tables?|rules)( are| is)? subject to change( without notice)?"
)
_STATISTIC = (
    r"(the )?((house|casino) (edge|advantage)|element of risk|hit (frequency|rate)|rtp|return to player|payback)"
    r"( \([a-z ]+\)| per [a-z]+( wagered)?)?( is| of)?( about)?([ :=|]+[\d.,]+ ?%)+"
)
_BESIDE_WILDS = word_set("all the are is and wild cards card pay table paytable")
_ONE_DECK = r"(played with |uses )?(a |1 )?(single |standard )*(52 card deck|deck of 52 cards|deck)"


def read_cap(text: str) -> Cap | None:
    """Read "Maximum payout: $50,000", "$50k aggregate limit per hand" or "No maximum payout"."""
    said = set(words_of(text))
    if not said & {*CEILINGS, "exceed", "more", "up", "aggregate"} or not said & {*PAYOUTS, "cap", "aggregate"}:
        return None
    sums = re.findall(SUM, text)
    words = [word for word in plain_words(re.sub(SUM, " ", text)) if word not in CURRENCIES]
    rest = without_phrases(words, _CEILING_PHRASES)
    if len(rest) == len(words) and not said & {*CEILINGS, "aggregate"}:
        return None
    rest = without_phrases(rest, [f"{scope} {what}" for what in SCOPED for scope in _SCOPES if what in said])
    if said & {"aggregate", "combined", "total"}:
        if re.search(r"\btable (aggregate|combined|total)|(aggregate|combined|total) table\b", " ".join(words)):
            # What all the seats together may win is not one player's cap.
            return None
        rest = without_phrases(rest, ("all wagers", "all bets"))
    unknown = set(rest) - PAYOUTS - CEILINGS - _IN_A_CAP
    if not sums:
        return Cap(None) if unknown in ({"no"}, {"none"}, {"unlimited"}) and "pay" not in said else None
    sign, _, figure, multiple = sums[0]
    is_money = bool("$" in text or said & CURRENCIES)
    if unknown or len(sums) > 1 or sign or ("/" in figure and "$" not in text):
        return None
    if not (dollars := sum_of(figure, multiple)):
        return None
    if said & _BOASTS:
        return Cap(dollars, "it may be a slogan, not a cap")
    may_be_odds = not (is_money or multiple) and dollars <= (_MOST_STAKES_WON if "win" in said else _HIGHEST_ODDS)
    return Cap(dollars, "it may be the top odds, not dollars" if may_be_odds else "")


def sum_of(figure: str, multiple: str) -> Fraction:
    """From two parts of a match of SUM."""
    number = exact_number(figure, "the cap") if "/" in figure else read_number(figure, "the maximum payout")
    return number * _MULTIPLES[multiple]


def is_bet_limit(text: str) -> bool:
    """Match "Table limits $5 - $500" or "Maximum bet $100", but not "Table max 25,000", which may limit wins."""
    if not any(word in text for word in ("min", "max", "limit", "capped", "bets")):
        return False
    sums = re.findall(SUM, text)
    words = set(words_of(re.sub(SUM, " ", text))) - CURRENCIES
    # A small bare figure may be a number of antes, or of bets.
    is_money = any(currency or len(figure) > 1 for _, currency, figure, _ in sums)
    is_range = len(sums) == 2 and bool(re.search(r"\d ?(-|to) ?\$?\d\d", text))
    if not is_range and not words & {"min", "minimum", *CEILINGS}:
        return False
    limits_a_bet = words & _BETS or is_range or (words & {"min", "minimum"} and len(sums) >= len(words & CEILINGS) + 1)
    is_too_small_for_a_cap = "table" in words and re.fullmatch(r"\D*\$\d{1,3}", text)
    return is_money and words <= _IN_A_LIMIT and bool(limits_a_bet or is_too_small_for_a_cap)


def is_statistic(text: str) -> bool:
    """Match "House edge 4.91%", which follows from the table and cannot change it."""
    return text.endswith("%") and bool(re.fullmatch(_STATISTIC, text))


def take_basis(words: list[str]) -> tuple[str | None, list[str]]:
    """What plain words say that bare numbers stand for, and the words that are left."""
    cues = ("1", "incl", "with", "returned", "addition", "dollars", "decimal")
    if not any("clud" in word or word in cues for word in words):
        return None, words
    staked = [
        "stake" if word in ("bet", "wager") else word for word in words if word not in ("the", "your", "original")
    ]
    for basis in TO, FOR, DOLLARS:
        for phrase in _BASES[basis]:
            if (rest := take_phrase(staked if "stake" in phrase else words, phrase.split())) is not None:
                # "With bet" is too loose to mean the stake.
                return (basis, rest) if phrase != "with stake" or "stake" in words else (None, words)
    return None, words


def read_basis(text: str) -> str | None:
    """Read a note such as "All pays are for 1"."""
    basis, rest = take_basis(without_phrases(plain_words(text), ("unless otherwise stated", "unless otherwise noted")))
    return basis if _IN_A_BASIS.issuperset(rest) else None


def spoken_basis(basis: str) -> str:
    return "in dollars" if basis == DOLLARS else f"{basis} 1"


def _wilds_agree(words: list[str], spec: TableSpec) -> bool:
    named = [word for word in words if word not in _BESIDE_WILDS]
    if named in (["no"], ["no", "jokers", "or"], ["no", "or", "jokers"]):
        return not spec.has_wilds
    ranks = {RANK_OF.get(word) for word in named if word not in ("joker", "jokers")}
    names_jokers = "joker" in named or "jokers" in named
    return bool(named) and ranks <= {spec.wild_rank} - {None} and (bool(spec.jokers) or not names_jokers)


def is_rule_in_force(text: str, spec: TableSpec) -> bool:
    words = [word for word in plain_words(text) if word != "note"]
    if "wild" in words:
        return _wilds_agree(words, spec)
    if "deck" in words:
        return not spec.jokers and len(words) > 1 and bool(re.fullmatch(_ONE_DECK, " ".join(words)))
    cues = ("tie", "ties", "low", "only", "highest", "voids", "void", "players", "subject")
    return any(cue in words for cue in cues) and bool(re.fullmatch(_ALWAYS_TRUE, " ".join(words)))
