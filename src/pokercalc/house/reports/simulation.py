"""A simulation's estimate beside the exact value."""

from pokercalc.core import styles
from pokercalc.house.reports.par_sheet.figures import round_edge_fact
from pokercalc.house.studies.simulation import Simulation
from pokercalc.report import Fact, Report, Summary


def simulation_report(simulation: Simulation) -> Report:
    estimate, exact = simulation.ev, simulation.exact_ev
    facts = [
        Fact("rounds", "Rounds dealt", simulation.rounds, styles.count),
        Fact("seed", "Seed", simulation.seed),
        Fact("ev", "Estimated result (antes, ± one standard error)", estimate, styles.signed(6)),
        Fact("exact_ev", "Exact result (antes)", exact, styles.signed(6)),
    ]
    if estimate.error:
        errors = (estimate.value - exact) / estimate.error
        facts.append(Fact("difference_in_errors", "Difference (standard errors)", errors, styles.signed(2)))
    deviation = simulation.results.variance**0.5
    facts += [
        round_edge_fact(simulation.exact.rules, -estimate, "Estimated"),
        Fact("sample_deviation", "Standard deviation of the sample (antes)", deviation, styles.decimal(4)),
    ]
    if (gap := simulation.true_errors) is not None:
        facts.append(Fact("difference_in_true_errors", "Difference, by the exact deviation", gap, styles.signed(2)))
    game, assumptions, _ = simulation.exact.heading()
    return Report(f"{game}: simulation", assumptions, [Summary("Summary", facts)])
