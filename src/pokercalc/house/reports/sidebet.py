"""A side bet on its own, with a progressive's figures."""

from dataclasses import replace
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.house.reports.par_sheet.figures import INDEX_SCORE, return_facts
from pokercalc.house.reports.par_sheet.formulas import AsSaved, number
from pokercalc.house.reports.par_sheet.limits import LIMITS_METHOD, side_bet_limits
from pokercalc.house.reports.par_sheet.return_tables import side_bet_table
from pokercalc.house.reports.rules import meter_title
from pokercalc.house.studies.sidebet import METER_STEP, SideAnalysis
from pokercalc.paytable import Prize
from pokercalc.paytable.reports.table import how_it_was_read, oddities, other_edges, pay_table_part
from pokercalc.report import Column, Fact, Report, Summary, Table

_LONG_RUN = (
    "All that goes into a meter is paid out in the end. So the long-run return is the fixed part and any envy, plus "
    "each seed times the chance of taking its whole meter, plus the contributions."
)


def _money_notes(bet: SideAnalysis) -> list[str]:
    notes = []
    if any(isinstance(row.pay, Prize) for row in bet.table.rows):
        notes.append(f"The stake is {styles.money(bet.stake)}, and does not come back with a prize in money.")
    notes += [f"The {meter_title(name)} stands at {styles.money(one.amount or 0)}." for name, one in bet.meters.items()]
    if bet.envy_per_seat:
        notes.append(
            f"Envy is counted for a table of {bet.seats}, in the house edge and the returns. "
            "The return table, the standard deviation and the rates are those of the player's own hand."
        )
    return notes


def _chance(bet: SideAnalysis, hand: str) -> str:
    """The cell with the chance of a hand."""
    return f"{{rows/probability/{[row.hand for row in bet.table.rows].index(hand)}}}"


def _jackpots(bet: SideAnalysis) -> Table:
    columns = [
        Column("hand", "Hand"),
        Column("meter", None),
        Column("prize", "Pays"),
        Column("dollars", "Now", styles.money),
        Column("probability", None, formula=lambda row: _chance(bet, bet.jackpots[row].hand)),
        Column("one_in", "Hits once in", lambda bets: f"{styles.decimal(0)(bets)} bets", "1/{probability}"),
    ]
    amounts = {name: meter.amount or Fraction(0) for name, meter in bet.meters.items()}
    rows = [
        [hand, prize.meter, str(prize), prize.worth(amounts), chance, 1 / chance if chance else None]
        for hand, prize, chance in bet.jackpots
    ]
    return Table("jackpots", "Jackpots", columns, rows)


def _meters(bet: SideAnalysis) -> Table:
    def gain(row: int) -> str:
        prizes = [one for one in bet.jackpots if one.prize.meter == list(bet.meters)[row]]
        shares = "+".join(f"{number(one.prize.share)}*{_chance(bet, one.hand)}" for one in prizes)
        return f"({shares})*{METER_STEP}/{number(bet.stake)}"

    seeded = bet.long_run_return is not None
    columns = [
        Column("name", "Meter" if len(bet.meters) > 1 else None),
        Column("amount", "Amount", styles.money, fixed=True),
        Column("return", "Return", styles.percent(), f"{{gain}}*{{amount}}/{METER_STEP}"),
        Column("gain", f"Gain per {styles.money(METER_STEP)}", styles.percent(), gain),
        Column("break_even", "Break-even", styles.cents, f"MAX({{amount}}-{{/ev}}/{{gain}}*{METER_STEP},0)"),
        Column("seed", "Seed" if seeded else None, styles.money),
        Column("contribution", "Contribution" if seeded else None, styles.percent(2)),
    ]
    rows = [
        [name, one.amount, bet.meter_return(name), bet.gain(name), bet.break_even(name), one.seed, one.contribution]
        for name, one in bet.meters.items()
    ]
    note = "Each break-even amount holds with the other meters as they are." if len(rows) > 1 else ""
    return Table("meters", "Meters" if len(rows) > 1 else "Meter", columns, rows, note=note, keyed=True)


def _progressive_facts(bet: SideAnalysis) -> list[Fact]:
    facts = []
    if bet.meters:
        facts.append(
            Fact(
                "fixed_return",
                "Return of the fixed pays",
                bet.fixed_return,
                styles.percent(),
                "1+SUM({rows/return})-SUM({meters/return})",
            )
        )
    if bet.envy_per_seat:
        hands = [
            f"{{pay_table/envy/{at}}}*{{rows/probability/{at}}}" for at, row in enumerate(bet.table.rows) if row.envy
        ]
        of_one, of_all = f"({'+'.join(hands)})/{number(bet.stake)}", f"{{/envy_per_seat}}*{bet.seats - 1}"
        facts += [
            Fact("seats", None, bet.seats),
            Fact("envy_return", f"Return of envy at a table of {bet.seats}", bet.envy_return, styles.percent(), of_all),
            Fact("envy_per_seat", "Return of envy for each other seat", bet.envy_per_seat, styles.percent(), of_one),
        ]
    if len(bet.meters) == 1:
        gain = f"Gain for each {styles.money(METER_STEP)} of meter"
        facts += [
            Fact("gain_per_10000", gain, bet.gain(*bet.meters), styles.percent(), "{meters/gain/0}"),
            Fact("break_even_meter", "Break-even meter", bet.break_even_meter, styles.cents, "{meters/break_even/0}"),
        ]
    if bet.long_run_return is not None:
        facts.append(_long_run_fact(bet))
    return facts


def _long_run_fact(bet: SideAnalysis) -> Fact:
    if bet.side.lost_on_fold:
        return AsSaved(bet).fact(
            Fact("long_run_return", "Long-run return, with folds", bet.long_run_return, styles.percent())
        )
    parts = ["{/fixed_return}", *(["{/envy_return}"] if bet.envy_per_seat else [])]
    for row, name in enumerate(bet.meters):
        resets = [_chance(bet, one.hand) for one in bet.jackpots if one.prize.meter == name and one.prize.share == 1]
        parts += [
            f"{{meters/contribution/{row}}}",
            *(f"{{meters/seed/{row}}}*{one}/{number(bet.stake)}" for one in resets),
        ]
    return Fact("long_run_return", "Long-run return", bet.long_run_return, styles.percent(), "+".join(parts))


def _with_envy(fact: Fact) -> Fact:
    """A workbook adds the envy to the rows of the player's own hand, whose variance stays as it is."""
    formulas = {
        "ev": "SUM({rows/return})+{/envy_return}",
        "variance": "SUMPRODUCT({rows/probability}*({rows/net}-SUM({rows/return}))^2)",
    }
    return replace(fact, formula=formulas.get(fact.key, fact.formula))


def _summary(bet: SideAnalysis) -> Summary:
    index = f"{INDEX_SCORE}*{{/standard_deviation}}"
    facts = [
        *return_facts(bet, side_bet=True),
        Fact("return_to_player", "Return to player", bet.return_to_player, styles.percent(), "1+{/ev}"),
        Fact("volatility_index", "Volatility index", bet.volatility_index, styles.decimal(2), index),
    ]
    unseeded = bet.meters and bet.long_run_return is None
    note = "The long-run return needs each meter's seed and contribution." if unseeded else ""
    facts = list(map(_with_envy, facts)) if bet.envy_per_seat else facts
    return Summary("Summary", [*facts, *_progressive_facts(bet)], note=note)


def side_report(bet: SideAnalysis) -> Report:
    table, has_long_run = bet.table, bet.long_run_return is not None
    name, terms = bet.rules.wording().side_alone(bet.side, has_long_run)
    assumptions = [
        *other_edges(bet.sheet, {table: bet.house_edge}),
        f"Pay table: {bet.sheet.name} ({table.pays}).",
        f"{terms} No cap is applied to the bet alone.",
        *oddities(table),
        *how_it_was_read(bet.sheet),
        *_money_notes(bet),
    ]
    jackpots = [_jackpots(bet), _meters(bet)] if bet.meters else []
    tables = [pay_table_part(table), side_bet_table(bet, table), side_bet_limits(bet), *jackpots]
    counting = f"Each of the {bet.deals:,} hands is counted once, in whole numbers. Nothing is simulated."
    method = [counting, LIMITS_METHOD, *([_LONG_RUN] if has_long_run else [])]
    return Report(f"{bet.rules.title}: {name}", assumptions, [*tables, _summary(bet)], method=method)
