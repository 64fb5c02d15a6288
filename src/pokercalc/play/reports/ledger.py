"""A session's summary."""

from pokercalc.core import styles
from pokercalc.play.ledger import Ledger
from pokercalc.report import (
    Fact,
    Report,
    Summary,
    describe,
)


@describe.register
def _(ledger: Ledger) -> Report:
    rest = f"Luck, and decisions not judged ({ledger.unjudged:,})" if ledger.unjudged else "Luck"
    facts = [
        Fact("rounds", "Rounds", ledger.rounds, styles.count),
        Fact("right", "Best decisions", f"{ledger.decisions - ledger.mistakes:,} of {ledger.decisions:,}"),
        Fact("expected", "Expected with perfect play", ledger.expected, styles.signed_cents),
        Fact("mistakes", "Mistakes", -ledger.mistake_cost, styles.signed_cents),
        Fact("unexplained", rest, ledger.unexplained, styles.signed_cents),
        Fact("result", "Result", ledger.result, styles.signed_cents),
        Fact("bankroll", "Bankroll", ledger.bankroll, styles.money),
    ]
    unfinished = ledger.available < ledger.bankroll
    notes = ["The unfinished round is void, and its stakes are returned."] if unfinished else []
    return Report("Your session", notes, [Summary("", facts)])
