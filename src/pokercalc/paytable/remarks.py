"""Lines of a pay table that are not rows: the maximum payout, headings and notes.

A line is skipped only if it cannot change a pay. One that speaks of odds, pushes or sums of money, and is not
understood, is refused.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.errors import PayTableError
from pokercalc.paytable.lines import ONLY_A_NOTE, refuse_broken_row, refuse_unknown_hand
from pokercalc.paytable.odds import NUMBER, read_number


@dataclass(frozen=True)
class MaxPayout:
    amount: Fraction | None


@dataclass(frozen=True)
class Remark:
    bonus: bool | None
    """Whether the rows below are the bonus table; None if the line is no heading."""
    for_one: bool | None
    """Whether bare numbers include the stake; None if the line does not say."""
    everywhere: bool
    """The line speaks of all the pays in the file."""


_PAYOUT = r"pay ?outs?|payoffs?|wins?|winnings|prizes?|awards?"
_LIMIT = r"max|maximum|limits?|limited|cap|capped|aggregate|exceed|ceiling|highest|largest|top|up to|no more than"
_SUM = rf"[$€£]? ?({NUMBER}) ?(k|m|thousand|million)?\b"
_MULTIPLES = {None: 1, "k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
# Any other word could narrow the cap to one hand or one bet.
_CAP_WORDS = re.compile(
    rf"(?:(?:{_PAYOUT}|{_LIMIT}|pays?|is|are|be|of|to|at|on|in|the|an?|all|any|per|each|one|single|hand|round|game"
    r"|player|seat|spot|table|house|casino|may|not|will|shall|cannot|there|total|amount|dollars|usd|no|none|unlimited"
    r"|main|and|including|combined)\b|[^\w×%])*"
)
_BET_LIMIT = re.compile(
    r"\b(bets?|wagers?|antes?|stakes?|bonus)\b.*\b(min|max|limit|cap)|\b(min|max|limit).*\b(bets?|wagers?|antes?)\b"
    r"|\bmin(imum)?\b|\d ?(-|to) ?[$€£]"
)

_BASIS = re.compile(
    r"(?<!\d)(?<!\d[ -])\b(?P<word>to|for)[ -](?:1|one)\b(?! ?[.,]?\d| (?!basis|odds|unless)[a-z])"
    r"|\b(?:incl\w*\.?|with) (?:the |your )?(?:original )?(?:stake|bet|wager)\b"
)
_PAY = re.compile(
    r"\d[ -]?(to|for)[ -]?\d+\b(?! ?(x|times|antes|players))|\d ?: ?[125]\b"
    r"|\b(push(es|ed)?|even money|stand ?-?off|ties?|returned|refunded|money back)\b"
    r"|\b(\d+'?s|sixes|tens) ?(-|to|thru|through) ?\w+"
)
_USUAL_RULE = re.compile(r"(all |a )?ties? (is a |are a )?push(es)?")
_DEALER_RULE = re.compile(r"\bdealer\b.*\b(stands?|qualif\w+|needs|keeps)\b")
_TITLE = re.compile(r"\D*\b(casino|hotel|resort|club|cruises?|table|paytable|stud)\b\D*")
_BONUS = re.compile(r"\b(bonus|side ?(bet|wager)|pairs? plus)\b")
_THREE_CARDS = re.compile(r"\b(3|three)[ -]?cards?\b")
_MAIN = re.compile(r"\b(main|base|stud|mulligan|(3|three|5|five)[ -]?cards?)\b|^(ante|wins?)\b")
_HEADING_WORDS = re.compile(
    r"(?:(?:main|base|stud|mulligan|mississippi|3|three|5|five|cards?|ante|wins?|game|poker|final|hands?|bets?|wagers?"
    r"|and|street|raise|pay|pays|payouts?|odds|table|paytable|schedule)\b|\W)*"
)


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"\b({words})\b", text))


def mentions_cap(text: str) -> bool:
    return _has(_LIMIT, text) and _has(f"{_PAYOUT}|cap|aggregate", text)


def could_change_a_pay(text: str) -> bool:
    return bool(mentions_cap(text) or _BASIS.search(text) or _PAY.search(text) or re.search("[$€£]", text))


def _read_cap(text: str) -> MaxPayout | None:
    sums = re.findall(_SUM, text)
    names_a_cap = mentions_cap(text) or (_has(_LIMIT, text) and _has("pays?", text))
    if not names_a_cap or not _CAP_WORDS.fullmatch(re.sub(_SUM, " ", text)):
        return None
    if not sums and _has("no|none|unlimited", text):
        return MaxPayout(None)
    if (
        len(sums) == 1
        and not re.search(r"(^|[ |,:])-[$€£]?\d", text)
        and (value := read_number(sums[0][0], "the maximum payout"))
    ):
        return MaxPayout(value * _MULTIPLES[sums[0][1] or None])
    return None


def _refuse_unread_rule(text: str) -> None:
    limits_a_bet = _BET_LIMIT.search(text) and not _has(_PAYOUT, text)
    if not limits_a_bet and (mentions_cap(text) or re.search(r"[$€£] ?\d|\d ?(dollars|[$€£])", text)):
        raise PayTableError(
            f'cannot tell what {text!r} limits: a cap on a round\'s winnings is written "Maximum payout: $50,000"'
            + ONLY_A_NOTE
        )
    if _DEALER_RULE.search(text):
        raise PayTableError("the dealer's threshold is an option, not a part of the pay table: delete this line")


def read_remark(text: str, among_rows: bool, three_cards_are_bonus: bool) -> MaxPayout | Remark:
    """Read a tidied line that is not a row, or refuse it."""
    if cap := _read_cap(text):
        return cap
    basis = _BASIS.search(text)
    rest = _USUAL_RULE.sub("", _BASIS.sub("", text)).strip(" |,(")
    is_bonus = _BONUS.search(rest) or (three_cards_are_bonus and _THREE_CARDS.search(rest))
    is_title = not among_rows and _TITLE.fullmatch(rest)
    if not is_title:
        refuse_broken_row(_BONUS.sub("", text))
    if _PAY.search(rest):
        refuse_unknown_hand(rest, among_rows, certain=True)
    _refuse_unread_rule(rest)
    is_main = _MAIN.search(rest) and _HEADING_WORDS.fullmatch(rest)
    if not (is_title or is_bonus or is_main):
        refuse_unknown_hand(rest, among_rows, certain=False)
    heading = True if is_bonus else False if is_main else None
    return Remark(heading, basis and basis["word"] != "to", _has("all", rest) and not is_bonus)
