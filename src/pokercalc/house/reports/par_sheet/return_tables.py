"""Return tables: of a whole round, of one wager, and of one wager by hand."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pokercalc.core import styles
from pokercalc.house.reports.par_sheet.formulas import Formulas, result_column
from pokercalc.house.returns import GameReturns, Returns, WagerReturns
from pokercalc.house.settlement import Outcome
from pokercalc.house.wagers import MAIN
from pokercalc.paytable import PayTable, Prize, format_odds
from pokercalc.report import Column, LazyRows, Table

LONG_COUNTS = 10**15
"""From this many deals, a page has no room for every column."""


def _count_columns(key: str, counted_by: Any = None) -> list[Column]:
    return [
        Column("combinations", "Combinations", styles.long_count, counted_by),
        Column("probability", "Probability", styles.decimal(8), f"{{combinations}}/{{{key}/combinations/total}}"),
        Column("one_in", "1 in", styles.decimal(1), "1/{probability}"),
    ]


def _counts(count: int, deals: int) -> list[object]:
    return [count, Fraction(count, deals), Fraction(deals, count) if count else None]


def _without(table: Table, *keys: str) -> Table:
    """The table with these columns kept from people."""
    return replace(table, columns=[replace(one, label=None) if one.key in keys else one for one in table.columns])


def _main_net(outcome: Outcome) -> Fraction:
    return outcome.net - sum(side.net for side in outcome.sides)


def _outcome_table(key: str, title: str, returns: Returns, pay: Any, net: Any, counted_by: Any = None) -> Table:
    """`pay`, `net` and `counted_by` are the formulas of those columns."""
    deals = returns.deals
    columns = [
        Column("hand", "Outcome"),
        Column("wager", "Wager", styles.count, fixed=True),
        Column("pay", "Pays", format_odds, pay, fixed=True),
        Column("net", "Net", styles.short, net, fixed=True),
        *_count_columns(key, counted_by),
        Column("return", "Return", styles.signed(6), "{probability}*{net}"),
    ]

    def rows() -> list[list[object]]:
        return [
            [one.hand, one.wager, one.pay, one.net, *_counts(one.count, deals), one.net * Fraction(one.count, deals)]
            for one in returns.outcomes
        ]

    total = ["Total", None, None, None, deals, 1, None, returns.distribution.mean]
    return Table(key, title, columns, LazyRows(rows), total)


def side_bet_table(bet: Returns, pay_table: PayTable) -> Table:
    """A side bet on its own. It has one wager, and its result is its pay unless that is a prize."""
    outcomes, places = bet.outcomes, {row.hand: at for at, row in enumerate(pay_table.rows)}

    def pay(row: int) -> str | None:
        return f"{{pay_table/pay/{places[outcomes[row].hand]}}}" if outcomes[row].hand in places else None

    def net(row: int) -> str | None:
        return "{pay}" if outcomes[row].pay == outcomes[row].net else None

    table = _outcome_table("rows", "Return table", bet, pay, net)
    prizes = {row.hand: row.pay for row in pay_table.rows if isinstance(row.pay, Prize)}
    table = replace(
        table, rows=[[hand, wager, prizes.get(hand, odds), *rest] for hand, wager, odds, *rest in table.rows]
    )
    return _without(table, "wager", *(["net"] if all(one.pay == one.net for one in outcomes) else []))


def _main_table(key: str, title: str, main: Returns, formulas: Formulas, counted_by: str | None = None) -> Table:
    outcomes = main.outcomes
    table = _outcome_table(
        key,
        title,
        main,
        lambda row: formulas.pay(outcomes[row]),
        lambda row: formulas.main_net(outcomes[row], outcomes[row].net),
        counted_by,
    )
    return _without(table, "combinations") if main.deals >= LONG_COUNTS else table


def _joint_table(game: GameReturns, formulas: Formulas) -> Table:
    """Every way that the wagers can end together. It is long, so it is for programs and the workbook."""
    outcomes, names = game.outcomes, [side.name for side in game.rules.sides]
    net = "+".join(f"{{{name}_net}}" for name in (MAIN, *names))
    plain = _outcome_table("rows", "Whole round (in antes)", game, lambda row: formulas.pay(outcomes[row]), net)

    def side_net(at: int, name: str) -> Column:
        return Column(f"{name}_net", f"Net, {name}", styles.short, lambda row: formulas.side_net(at, outcomes[row]))

    def main_net(row: int) -> str | None:
        return formulas.main_net(outcomes[row], _main_net(outcomes[row]))

    def widened(row: Sequence[Any], hands: Sequence[Any], nets: Sequence[Any]) -> list[Any]:
        return [*row[:3], *hands, *row[3:], *nets]

    def rows() -> list[list[Any]]:
        return [
            widened(row, [side.hand for side in one.sides], [_main_net(one), *(side.net for side in one.sides)])
            for row, one in zip(plain.rows, outcomes, strict=True)
        ]

    columns = widened(
        plain.columns,
        [Column(f"{name}_hand", name.capitalize()) for name in names],
        [
            Column("main_net", "Net, main game", styles.short, main_net, fixed=True),
            *map(side_net, range(len(names)), names),
        ],
    )
    total = widened(plain.total or (), [None] * len(names), [None] * (len(names) + 1))
    return replace(plain, columns=columns, rows=LazyRows(rows), total=total, role="data")


def _with_payouts(table: Table, game: GameReturns, formulas: Formulas) -> Table:
    """The round's table with what the winning wagers pay, for programs and the workbook."""
    column = Column("payout", None, styles.short, lambda row: formulas.payout(game.outcomes[row]))
    rows = LazyRows(lambda: [[*row, payout] for row, payout in zip(table.rows, game.payouts, strict=True)])
    return replace(table, columns=[*table.columns, column], rows=rows, total=[*(table.total or ()), None])


def hand_table(wager: WagerReturns, title: str, result: str = "", pay: Any = None) -> Table:
    """One wager's return table, with one row for each hand. `result` and `pay` are for its formulas."""
    key, deals = f"wagers.{wager.name}.hands", wager.deals
    alike = f"({{rows/{'hand' if wager.name == MAIN else f'{wager.name}_hand'}}}={{hand}})"
    columns = [
        Column("hand", "Outcome"),
        Column("pay", "Pays", format_odds, pay),
        Column("net", "Average net", styles.decimal(4), result and "{return}/{probability}"),
        *_count_columns(key, result and f"SUMPRODUCT({alike}*{{rows/combinations}})"),
        Column("return", "Return", styles.signed(6), result and f"SUMPRODUCT({alike}*{{rows/probability}}*{result})"),
    ]
    hands = [one for one in wager.hands if one.combinations]
    nets = [one.contribution * deals / one.combinations for one in hands]
    rows = [
        [one.hand, one.pay, net, *_counts(one.combinations, deals), one.contribution]
        for one, net in zip(hands, nets, strict=True)
    ]
    table = Table(key, title, columns, rows, ["Total", None, None, deals, 1, None, wager.ev])
    paid_in_full = all(net in (one.pay, -1) for one, net in zip(hands, nets, strict=True))
    hidden = ["net"] if paid_in_full or wager.name == MAIN else []
    return _without(table, *hidden, *(["one_in"] if deals >= LONG_COUNTS else []))


def return_tables(game: GameReturns, formulas: Formulas, titles: dict[str, str], note: str = "") -> list[Table]:
    """`titles` names each wager for people, and `note` goes under the main game's outcomes."""
    main, *sides = game.wagers.values()
    units = "in antes; net is after any cap"
    if sides:
        counted_by = "SUMPRODUCT(({rows/hand}={hand})*({rows/wager}={wager})*{rows/combinations})"
        distinct = len({(one.hand, one.wager) for one in main.outcomes}) == len(main.outcomes)
        title = f"Return table, main game ({units})"
        detail = _main_table("wagers.main.rows", title, main, formulas, counted_by if distinct else None)
        tables = [_joint_table(game, formulas), detail]
    else:
        tables = [_main_table("rows", f"Return table ({units})", game, formulas)]

    tables[0] = _with_payouts(tables[0], game, formulas)
    tables[-1] = replace(tables[-1], note=note)

    def main_pay(row: int) -> str | None:
        hand = by_hand.rows[row][0]
        return formulas.pay(next(one for one in main.outcomes if one.hand == hand))

    by_hand = hand_table(main, "Main game by hand (per ante)", result_column(game, MAIN), main_pay)
    says_more = len(main.hands) < len(main.outcomes) or main.deals >= LONG_COUNTS
    tables.append(by_hand if says_more else replace(by_hand, role="data"))

    def side_table(at: int, side: WagerReturns) -> Table:
        title = f"Return table, {titles[side.name]} (per unit staked)"
        table: Table = hand_table(
            side, title, result_column(game, side.name), lambda row: formulas.side_pay(at, table.rows[row][0])
        )
        return table

    return [*tables, *map(side_table, range(len(sides)), sides)]
