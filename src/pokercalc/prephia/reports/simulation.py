"""The report of simulated tables."""

from fractions import Fraction

from pokercalc.core import styles
from pokercalc.prephia.play.simulation import SITTING, TableSimulation
from pokercalc.prephia.play.strategy import Strategy
from pokercalc.report import Column, Fact, Report, Summary, Table

DESCRIPTIONS = {
    Strategy.SOLVER: (
        "plays its cards for the pot against the hands showing, reads hole cards from draws and bets, learns how each "
        f"player bets over a sitting of {SITTING} rounds, declares as the showdown advises, and bets by its estimated "
        "share of the pot, or by the endgame's equilibrium when two reach the last round"
    ),
    Strategy.KEEP_ALL: "keeps every card, checks or calls, and declares the side on which it beats more random hands",
    Strategy.RULE_OF_THUMB: (
        "keeps wild cards, and otherwise new ranks up to eight if its first up-card is that low and pairs if not; "
        "turns up whichever card leaves more wilds or fits better; bets a finished 7-low or straight, otherwise "
        "checks or calls; and declares like keep-all"
    ),
}


def simulation_report(simulation: TableSimulation) -> Report:
    rules, matchups = simulation.rules, simulation.matchups
    bets = f"bets of {styles.money(rules.bet)}" if simulation.betting else "no betting"
    strategies = dict.fromkeys([simulation.strategy, *(matchup.against for matchup in matchups)])
    assumptions = [
        f"{rules.players} players, an ante of {styles.money(rules.ante)} and {bets}. Low is {rules.low}.",
        f"One {simulation.strategy} player takes a random seat. Each kind of opponent fills the other seats in turn, "
        "with the same decks. Estimates are ± one standard error.",
        *(f"{strategy.capitalize()} {DESCRIPTIONS[strategy]}." for strategy in strategies),
    ]
    facts = [
        Fact("rounds", "Rounds dealt at each table", simulation.rounds, styles.count),
        Fact("seed", "Seed", simulation.seed),
        Fact("strategy", "Player", simulation.strategy),
        Fact("even_share", "An even share of the pot", Fraction(1, rules.players), styles.percent(2)),
        Fact("ev", None, simulation.ev),
    ]
    any_exact = any(matchup.exact_ev is not None for matchup in matchups)
    columns = [
        Column("against", "Against"),
        Column("ev", "Result of a round (antes)", styles.signed(3)),
        Column("exact_ev", "Exact" if any_exact else None, styles.signed(3)),
        Column("share", "Share of the pot", styles.percent(2)),
    ]
    rows = [(matchup.against, matchup.ev, matchup.exact_ev, matchup.share) for matchup in matchups]
    return Report("Prephia simulation", assumptions, [Summary("", facts), Table("rows", "", columns, rows)])
