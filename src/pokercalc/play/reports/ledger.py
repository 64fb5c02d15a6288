"""A session's summary."""

from pokercalc.core import styles
from pokercalc.play.ledger import Ledger
from pokercalc.report import Fact, Plot, Report, Series, Summary

_MOST_POINTS = 400


def bankroll_plot(ledger: Ledger) -> Plot:
    stride = len(ledger.history) // _MOST_POINTS + 1
    rounds = [*range(0, ledger.rounds, stride), ledger.rounds]
    lines = zip(*(ledger.history[number] for number in rounds), strict=True)
    labels = "You", "Best play", "Expected"
    series = [Series(label, rounds, list(map(float, line))) for label, line in zip(labels, lines, strict=True)]
    best = "gives back the average cost of each mistake" if ledger.unjudged else "has the same cards, stakes and money"
    caption = (
        f"Best play {best}. Expected is what best play averages with your stakes and money, before any card is dealt."
    )
    return Plot("Bankroll", caption, "Round", "Bankroll ($)", series)


def summary_facts(ledger: Ledger) -> list[Fact]:
    rest = f"Luck, and decisions not judged ({ledger.unjudged:,})" if ledger.unjudged else "Luck"
    return [
        Fact("rounds", "Rounds", ledger.rounds, styles.count),
        Fact("right", "Best decisions", f"{ledger.decisions - ledger.mistakes:,} of {ledger.decisions:,}"),
        Fact("expected", "Expected with perfect play", ledger.expected, styles.signed_cents),
        Fact("mistakes", "Mistakes", -ledger.mistake_cost, styles.signed_cents),
        Fact("unexplained", rest, ledger.unexplained, styles.signed_cents),
        Fact("result", "Result", ledger.result, styles.signed_cents),
        Fact("bankroll", "Bankroll", ledger.bankroll, styles.money),
    ]


def ledger_report(ledger: Ledger) -> Report:
    unfinished = ledger.available < ledger.bankroll
    notes = ["The unfinished round is void, and its stakes are returned."] if unfinished else []
    return Report("Your session", notes, [Summary("", summary_facts(ledger))], figures=lambda: [bankroll_plot(ledger)])
