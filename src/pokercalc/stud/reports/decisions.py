"""The advice on one hand."""

from dataclasses import replace

from pokercalc.cards import card_name, card_names
from pokercalc.report import Fact, Report, Summary, describe, heading
from pokercalc.report.advice import advice_report
from pokercalc.stud.analyses.decisions import HandAdvice
from pokercalc.stud.game import action_name, ordinal
from pokercalc.stud.reports.rules import players_words, seen_cards


@describe.register
def _(advice: HandAdvice) -> Report:
    game = advice.rules.game
    notes = [*heading(advice.rules).assumptions, *seen_cards(dead=advice.dead)]
    notes += [f"The {ordinal(place)} card is known: {card_name(card)}." for place, card in advice.exposed.items()]
    if advice.bets:
        source = " (assumed: those of best play, or the least where that would have ended the play)"
        notes.append(
            f"Earlier bets: {', '.join(map(action_name, advice.bets))}{source if advice.bets_assumed else ''}."
        )
    notes += [*players_words(game), "An EV is the net result of the whole round, with best play from here on."]
    title = f"{game.name}, {game.street_name(advice.street)}: {card_names(advice.cards)}"
    report = advice_report(advice, title, notes, advice.rules.ante)
    best, *others = report.parts
    if isinstance(best, Summary) and game.spoken(advice.best) != advice.best:
        best = replace(best, facts=[*best.facts, Fact("in_words", "That is", game.spoken(advice.best))])
    data = {**report.data, "bets": advice.bets, "bets_assumed": advice.bets_assumed}
    return replace(report, parts=[best, *others], data=data)
