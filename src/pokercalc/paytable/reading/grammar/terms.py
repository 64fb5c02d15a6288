"""Lines that state a term of the game: the cap, the basis of the odds, a bet limit, or a rule that is in force anyway.

Each is made of a few known words and nothing else, since any other word could narrow it or turn it round.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from pokercalc.core.exact import exact_number
from pokercalc.paytable.odds import read_number
from pokercalc.paytable.reading.grammar.typography import plain_words, take_phrase, without_phrases
from pokercalc.paytable.table import TableSpec
from pokercalc.paytable.words import RANK_OF, phrases, word_set, words_of


class Cap(NamedTuple):
    dollars: Fraction | None


_SUM = r"(-?)(\$ ?)?(\d+/\d+|\d(?:[.,']?\d| \d{3}\b)*) ?(k|m|thousand|million)?\b(?: ?\$)?"
_MULTIPLES = {"": 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
_CURRENCIES = word_set("$ us usd dollars eur euro euros gbp pounds cad aud chf kr c r hk nz au")

_PAYOUTS = word_set("payout payouts payoff payoffs pay pays win wins winnings prize prizes award awards")
_CEILINGS = word_set("max maximum limit limits limited cap capped ceiling highest largest top")
_CEILING_PHRASES = ("not exceed", "not to exceed", "cannot exceed", "no more than", "up to")
_SCOPES = ("per", "each", "any", "any 1", "any single", "a single", "1", "a")
_SCOPED = ("hand", "round", "game", "player", "seat", "spot")
_IN_A_CAP = word_set(
    "is are be of to at on in for the a an all there out aggregate total amount table house casino may will shall "
    "applies combined note"
)
_BETS = word_set("bet bets betting wager wagers ante stake stakes")
_IN_A_LIMIT = _BETS | word_set("min minimum max maximum limit limits capped table bonus side is are of to at and")

_BASES = {
    True: phrases(
        "for 1, include stake, includes stake, including stake, incl stake, with stake, stake included, "
        "stake not returned, stake is not returned"
    ),
    False: phrases(
        "to 1, not include stake, exclude stake, excludes stake, excluding stake, stake not included, "
        "in addition to stake, stake is returned on"
    ),
}
_IN_A_BASIS = _PAYOUTS | word_set("all odds are is do does shown listed quoted paid on a basis note table")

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
    r"(house (edge|advantage)|element of risk|hit (frequency|rate)|rtp|return to player)( is| of)?[ :=|]+[\d.]+ ?%"
)
_ONE_DECK = r"(played with |uses )?(a |1 )?(single |standard )*(52 card deck|deck of 52 cards|deck)"


def read_cap(text: str) -> Cap | None:
    """Read "Maximum payout: $50,000", "$50k aggregate limit per hand" or "No maximum payout"."""
    said = set(words_of(text))
    if not said & {*_CEILINGS, "exceed", "more", "up", "aggregate"} or not said & {*_PAYOUTS, "cap", "aggregate"}:
        return None
    sums = re.findall(_SUM, text)
    words = [word for word in plain_words(re.sub(_SUM, " ", text)) if word not in _CURRENCIES]
    rest = without_phrases(words, _CEILING_PHRASES)
    if len(rest) == len(words) and not said & {*_CEILINGS, "aggregate"}:
        return None
    rest = without_phrases(rest, [f"{scope} {what}" for what in _SCOPED for scope in _SCOPES if what in said])
    if said & {"aggregate", "combined", "total"}:
        if re.search(r"\btable (aggregate|combined|total)|(aggregate|combined|total) table\b", " ".join(words)):
            # What all the seats together may win is not one player's cap.
            return None
        rest = without_phrases(rest, ("all wagers", "all bets"))
    unknown = set(rest) - _PAYOUTS - _CEILINGS - _IN_A_CAP
    if not sums:
        return Cap(None) if unknown in ({"no"}, {"none"}, {"unlimited"}) and "pay" not in said else None
    sign, _, figure, multiple = sums[0]
    # "Top win of 2025" and "pays up to 500" name no sum of money.
    is_loose = said & {"top", "highest", "largest", "up"} and "$" not in text and not said & _CURRENCIES
    if unknown or len(sums) > 1 or sign or is_loose:
        return None
    number = exact_number(figure, "the cap") if "/" in figure and "$" in text else None
    number = read_number(figure, "the maximum payout") if "/" not in figure else number
    return Cap(number * _MULTIPLES[multiple]) if number else None


def is_bet_limit(text: str) -> bool:
    """Match "Table limits $5 - $500" or "Maximum bet $100", but not "Table max 25,000", which may limit wins."""
    if not any(word in text for word in ("min", "max", "limit", "capped", "bets")):
        return False
    sums = re.findall(_SUM, text)
    words = set(words_of(re.sub(_SUM, " ", text))) - _CURRENCIES
    # A small bare figure may be a number of antes, or of bets.
    is_money = any(currency or len(figure) > 1 for _, currency, figure, _ in sums)
    is_range = len(sums) == 2 and bool(re.search(r"\d ?(-|to) ?\$?\d\d", text))
    if not is_range and not words & {"min", "minimum", *_CEILINGS}:
        return False
    limits_a_bet = words & _BETS or is_range or (words & {"min", "minimum"} and len(sums) >= len(words & _CEILINGS) + 1)
    return is_money and words <= _IN_A_LIMIT and bool(limits_a_bet)


def is_statistic(text: str) -> bool:
    """Match "House edge 4.91%", which follows from the table and cannot change it."""
    return text.endswith("%") and bool(re.fullmatch(_STATISTIC, text))


def take_basis(words: list[str]) -> tuple[bool | None, list[str]]:
    """Whether plain words say that pays include the stake, and the words that are left."""
    if "1" not in words and not any(
        "clud" in word or word in ("incl", "with", "returned", "addition") for word in words
    ):
        return None, words
    staked = [
        "stake" if word in ("bet", "wager") else word for word in words if word not in ("the", "your", "original")
    ]
    for for_one in False, True:
        for phrase in _BASES[for_one]:
            if (rest := take_phrase(staked if "stake" in phrase else words, phrase.split())) is not None:
                # "With bet" is too loose to mean the stake.
                return (for_one, rest) if phrase != "with stake" or "stake" in words else (None, words)
    return None, words


def read_basis(text: str) -> bool | None:
    """Whether a note such as "All pays are for 1" makes bare numbers include the stake."""
    for_one, rest = take_basis(
        without_phrases(plain_words(text), ("unless otherwise stated", "unless otherwise noted"))
    )
    return for_one if _IN_A_BASIS.issuperset(rest) else None


def _wilds_agree(words: list[str], spec: TableSpec) -> bool:
    named = [word for word in words if word not in ("all", "the", "are", "is", "and", "wild", "cards", "card")]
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
