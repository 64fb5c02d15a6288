"""The estimate with shared cards."""

from pokercalc.core import styles
from pokercalc.games.reports.rules import seen_cards
from pokercalc.house.reports.par_sheet.figures import round_edge_fact
from pokercalc.report import Fact, Report, Summary
from pokercalc.stud.counts.sampling import SharedEstimate


def estimate_report(estimate: SharedEstimate) -> Report:
    facts = [
        round_edge_fact(estimate.rules, estimate.house_edge, "Estimated"),
        Fact("ev", "Estimated result (antes)", estimate.ev, styles.signed(6)),
        Fact("samples", "Samples", estimate.samples, styles.count),
        Fact("seed", "Seed", estimate.seed),
    ]
    game, rules, _ = estimate.rules.wording().heading()
    notes = [
        *rules,
        *seen_cards(estimate.exposed, estimate.shared, estimate.dead),
        "An estimate, ± one standard error: sets of shared cards are sampled, and each is solved exactly.",
    ]
    return Report(f"{game}: estimate with shared cards", notes, [Summary("Summary", facts)])
