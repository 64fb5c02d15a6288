"""The estimate with shared cards."""

from pokercalc.core import styles
from pokercalc.report import Fact, Report, Summary, describe, heading
from pokercalc.stud.analyses.sampling import SharedEstimate
from pokercalc.stud.reports.rules import seen_cards


@describe.register
def _(estimate: SharedEstimate) -> Report:
    facts = [
        Fact("house_edge", "Estimated house edge (loss per ante)", estimate.house_edge, styles.percent()),
        Fact("ev", "Estimated result (antes)", estimate.ev, styles.signed(6)),
        Fact("samples", "Samples", estimate.samples, styles.count),
        Fact("seed", "Seed", estimate.seed),
    ]
    game, rules, _ = heading(estimate.rules)
    notes = [
        *rules,
        *seen_cards(estimate.exposed, estimate.shared, estimate.dead),
        "An estimate, ± one standard error: sets of shared cards are sampled, and each is solved exactly.",
    ]
    return Report(f"{game}: estimate with shared cards", notes, [Summary("Summary", facts)])
