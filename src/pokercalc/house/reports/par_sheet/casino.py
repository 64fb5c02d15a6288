"""The manager's figures: a whole table, in dollars."""

from dataclasses import replace
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house.reports.par_sheet.formulas import (
    ANTE,
    STALE,
    AsSaved,
    Formulas,
    number,
    result_column,
    side_chances,
    stake_of,
)
from pokercalc.house.returns import GameReturns, ParSheet
from pokercalc.report import Column, Fact, Summary, Table

_LONG_RUN = (
    "Players fund a meter, and all that goes into it is paid out in the end. So the theoretical win counts its seeds "
    "and contributions in full, whatever it shows and whatever the cap. The other figures are for this reading."
)
_THIS_READING = (
    "A meter with no seed and contribution counts as it stands, so the theoretical win is for this reading only. "
    "Give both in a game file for the long-run win."
)


def _one_in(chance: Fraction) -> str:
    return f"1 round in {styles.decimal(0 if chance < Fraction(1, 100) else 1)(1 / chance)}"


def _swing_facts(sheet: ParSheet, saved: AsSaved) -> list[Fact]:
    if (variance := sheet.table_variance) is None:
        return []
    dealt = ", dealt estimate" if isinstance(variance, Estimate) else ""
    alone = "{/seats}*{/variance}"
    of_table, known = alone, ["{/seats}=1"]
    if pairs := sheet.seats * (sheet.seats - 1):
        covariance = f"({number(variance)}-{number(sheet.seats * sheet.game.variance)})/{pairs}"
        of_table, known = f"{alone}+{{/seats}}*({{/seats}}-1)*{covariance}", []

    def swing(key: str, label: str, rounds: Fraction, times: str) -> Fact:
        formula = saved.only(f"SQRT({{/table_variance}}{times})*{ANTE}", *known)
        return Fact(key, f"Standard deviation of {label}", sheet.swing(rounds), styles.cents, formula)

    label, apart = f"Variance of the table (antes squared{dealt})", "The same, if seats shared no cards"
    return [
        Fact("table_variance", label, variance, styles.decimal(4), saved.only(of_table, *known)),
        swing("swing_per_round", "a round", Fraction(1), ""),
        Fact("independent_swing", apart, sheet.independent_swing, styles.cents, f"SQRT({alone})*{ANTE}"),
        swing("swing_per_hour", "an hour", sheet.hands_per_hour, "*{/hands_per_hour}"),
    ]


def _envy_facts(sheet: ParSheet) -> list[Fact]:
    """A lone seat has no envy to show, but a workbook's seats can be changed."""
    game, facts, paid = sheet.game, [], []
    for name, edge in sheet.edges_with_envy.items():
        rows = [at for at, row in enumerate(game.wagers[name].table.rows) if row.envy]
        hands = [
            f"{{{name}_table/envy/{at}}}*SUMPRODUCT({side_chances(name, f'{{{name}_table/hand/{at}}}')})" for at in rows
        ]
        paid.append(f"({{/seats}}-1)*({'+'.join(hands)})")
        formula = f"{{wagers/house_edge/{list(game.wagers).index(name)}}}-{paid[-1]}/{stake_of(game, name)}"
        label = f"House edge of the {name} with envy (per stake)"
        facts.append(Fact(f"edges_with_envy.{name}", label, edge, styles.percent(), formula))
    if not facts:
        return []
    total = f"{{/seats}}*({'+'.join(paid)})"
    facts.insert(0, Fact("envy_per_round", "Envy paid a round", sheet.envy_per_round, styles.dollars(4), total))
    return facts if sheet.envy_per_round else [replace(fact, label=None) for fact in facts]


def _win_facts(sheet: ParSheet) -> list[Fact]:
    game, basis = sheet.game, None
    from_a_seat = f"{{/house_edge}}*{ANTE}"
    for row, one in enumerate(game.meter_returns):
        if one.long_run is not None:
            from_a_seat += f"+({{meters/now/{row}}}-{{meters/long_run/{row}}})*{stake_of(game, one.side.name)}"
    if game.meter_returns:
        basis = "in the long run" if all(one.meter.is_funded for one in game.meter_returns) else "at this reading only"
    per_round = f"({from_a_seat})*{{/seats}}" + ("-{/envy_per_round}" if sheet.edges_with_envy else "")
    per_hour, ending = "{/win_per_round}*{/hands_per_hour}", f", {basis}" if basis else ""
    return [
        Fact("win_per_round", f"Theoretical win a round{ending}", sheet.win_per_round, styles.dollars(4), per_round),
        Fact("win_per_hour", f"Theoretical win an hour{ending}", sheet.win_per_hour, styles.cents, per_hour),
        *([Fact("win_basis", None, basis)] if basis else []),
    ]


def _payout_facts(sheet: ParSheet, saved: AsSaved) -> list[Fact]:
    payout, most = sheet.game.largest_payout, "MAX({rows/payout}*({rows/combinations}>0))"
    chance = f"SUMPRODUCT({{rows/probability}}*(ROUND({{rows/payout}}*{ANTE}-{{/largest_payout.dollars}},6)=0))"
    facts = [
        Fact(
            "largest_payout.dollars",
            "Largest payout to a seat",
            payout.dollars,
            styles.money,
            f"SUMPRODUCT({most})*{ANTE}",
        ),
        Fact("largest_payout.probability", "Its chance, for a seat", payout.probability, _one_in, chance),
    ]

    def at_table(key: str, label: str, value: Fraction | Estimate | None, style: styles.Style, scale: str = "") -> Fact:
        if value is None:
            return Fact(f"largest_payout.{key}", None, None)
        formula = saved.only(number(value) + scale, f"{{/seats}}={sheet.seats}")
        return Fact(f"largest_payout.{key}", label, value, style, formula)

    places = 1 if payout.probability * sheet.seats * sheet.hands_per_hour < 1 else 3
    pace = f"*{number(sheet.hands_per_hour)}/{{/hands_per_hour}}"
    label = "Hours between such payouts at the table"
    hours = at_table("hours", label, sheet.hours_between_payouts, styles.decimal(places), pace)
    if sheet.seats == 1:
        alone = "1/{/largest_payout.probability}/{/hands_per_hour}"
        return [*facts, replace(hours, formula=f'IF({{/seats}}=1,{alone},"{STALE}")')]
    if sheet.most_paid == 1:
        return [*facts, hours]
    at_most = sheet.most_paid * payout.dollars if sheet.most_paid else None
    return [
        *facts,
        hours,
        at_table("table_average", "Their cost in such a round, on average", sheet.average_table_payout, styles.money),
        at_table("table_most", "Their cost in such a round, at most", at_most, styles.money),
    ]


def table_summary(sheet: ParSheet, saved: AsSaved) -> Summary:
    cap, meters = sheet.game.rules.max_payout, [one.meter for one in sheet.game.meter_returns]
    facts = [
        Fact("seats", "Seats", sheet.seats, styles.count),
        Fact("hands_per_hour", "Rounds an hour", sheet.hands_per_hour, styles.short),
        *_win_facts(sheet),
        *_envy_facts(sheet),
        *_swing_facts(sheet, saved),
        Fact("max_payout", "Maximum payout" if cap else None, cap, styles.money),
        *_payout_facts(sheet, saved),
    ]
    notes = [_LONG_RUN] if any(meter.is_funded for meter in meters) else []
    if not all(meter.is_funded for meter in meters):
        notes.append(_THIS_READING)
    if any(isinstance(fact.value, Estimate) for fact in facts):
        notes.append("Figures with ± are estimates, and show one standard error.")
    if sheet.envy_per_round:
        notes.append(
            "The theoretical win is after envy, which no cap limits. The variance and the payouts leave it out."
        )
    return Summary("At the table", facts, " ".join(notes))


def meter_tables(game: GameReturns, formulas: Formulas) -> list[Table]:
    """What each meter returns as it stands and in the long run, if any has a seed and a contribution."""
    meters = game.meter_returns
    if not any(one.meter.is_funded for one in meters):
        return []

    def chances(row: int) -> list[tuple[int, str]]:
        side, meter = meters[row].side.name, meters[row].meter.name
        return [(at, side_chances(side, f"{{prizes/hand/{at}}}")) for at in formulas.prize_rows(side, meter)]

    def now(row: int) -> str:
        result = result_column(game, meters[row].side.name)
        return "+".join(f"SUMPRODUCT({chance}*({result}+1))" for _, chance in chances(row))

    def long_run(row: int) -> str:
        resets = "+".join(f"({{prizes/share/{at}}}=1)*SUMPRODUCT({chance})" for at, chance in chances(row))
        return f"{{contribution}}+{{seed}}*({resets})/{stake_of(game, meters[row].side.name)}"

    def same_seed(row: int) -> str | None:
        first = [one.meter.name for one in meters].index(meters[row].meter.name)
        return f"{{meters/seed/{first}}}" if first < row else None

    columns = [
        Column("wager", "Wager"),
        Column("name", "Meter"),
        Column("seed", "Seed", styles.money, same_seed),
        Column("contribution", "Contribution", styles.percent(2)),
        Column("now", "Return as it stands", styles.percent(), now),
        Column("long_run", "In the long run", styles.percent(), long_run),
    ]
    rows = [
        [one.side.name, one.meter.name, one.meter.seed, one.meter.contribution, one.now, one.long_run] for one in meters
    ]
    return [Table("meters", "Meters (per unit staked)", columns, rows)]


def cap_cost_table(sheet: ParSheet, saved: AsSaved) -> Table:
    hour = sheet.hands_per_hour * sheet.seats
    columns = [
        Column("ante", "Ante", styles.money, fixed=True),
        Column("house_edge", "Main game's edge", styles.percent()),
        Column("cost", "Cost per ante", styles.percent()),
        Column("dollars", "A seat, a round", styles.dollars(4)),
        Column(
            "dollars_per_hour", "The table, an hour", styles.cents, saved.only("{dollars}*{/seats}*{/hands_per_hour}")
        ),
    ]
    rows = [[one.ante, one.house_edge, one.cost, one.dollars, one.dollars * hour] for one in sheet.cap_costs]
    note = "The game is solved afresh at each ante, with the cap and without it. The edge is per ante."
    if sheet.game.rules.sides:
        note += " Side bets keep their stakes, and the cost covers them too."
    return saved.table(Table("cap_costs", "What the cap costs players", columns, rows, note=note, role="headline"))
