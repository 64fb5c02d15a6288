"""The report of advice on a card."""

from pokercalc.cards import card_name, card_names
from pokercalc.prephia.decisions import CardAdvice
from pokercalc.prephia.reports.goals import MEASURES, STYLES
from pokercalc.prephia.rules import UP_CARDS
from pokercalc.report import Report
from pokercalc.report.advice import advice_report


def card_report(advice: CardAdvice) -> Report:
    hand = f"Hole card {card_name(advice.hole)}, " + (f"up-cards {card_names(advice.up)}" if advice.up else "none up")
    card = f"{'offered' if 'keep' in advice.actions else 'drawn face down'} {card_name(advice.card)}"
    assumptions = [
        f"{hand}; {card}. Dead: {card_names(advice.dead) or 'none'}. Low is {advice.rules.low}.",
        *(f"Opponent {at} shows {card_names(trail.up)}." for at, trail in enumerate(advice.opponents, 1) if trail.up),
        advice.goal.description,
        "Later decisions are the best for this goal, and every unseen card is as likely as any other.",
    ]
    title = f"Prephia advice, round {len(advice.up) + 1} of {UP_CARDS}"
    return advice_report(advice, title, assumptions, None, MEASURES[advice.goal.kind], STYLES[advice.goal.kind])
