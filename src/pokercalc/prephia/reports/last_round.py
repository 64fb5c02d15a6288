"""The report of an endgame."""

from collections.abc import Mapping
from itertools import groupby

from pokercalc.cards import RANKS, card_name, card_names
from pokercalc.core import styles
from pokercalc.prephia.last_round import Endgame, Who
from pokercalc.prephia.reports.declaration import READING, opponent_sentence
from pokercalc.report import Column, Fact, Part, Report, Summary, Table

_MOVES = ("check", "bet", "fold", "call", "raise", "high", "low")
_METHOD = (
    "The betting and the declaration are one zero-sum game, solved in the sequence form by a linear programme, in "
    "floating point. The exploitability is measured afterwards, by best replies. A game may have several equilibria, "
    "all of one value."
)


def mix_in_words(mix: Mapping[str, float]) -> str:
    made = [(move, chance) for move, chance in mix.items() if chance]
    if len(made) == 1:
        return made[0][0]
    return ", ".join(f"{move} {styles.percent(1)(chance)}" for move, chance in made)


def _after(line: tuple[str, ...]) -> str:
    return ", ".join(line) or "(opening)"


def _strategy_table(result: Endgame, who: Who) -> Table:
    """Hole cards that play alike share a row."""
    columns = [Column("after", "After"), Column("holes", "Hole card"), Column("play", "Play")]
    rows = []
    for line, plays in groupby((play for play in result.plays if play.who is who), lambda play: play.line):
        alike: dict[tuple[float | None, ...], list[str]] = {}
        for play in plays:
            chances = tuple(round(play.mix[move], 7) if move in play.mix else None for move in _MOVES)
            alike.setdefault(chances, []).append(play.hole)
        for chances, holes in alike.items():
            mix = {move: chance for move, chance in zip(_MOVES, chances, strict=True) if chance}
            rows.append([_after(line), " ".join(holes), mix_in_words(mix), *chances])
    key, title = ("you", "Your strategy") if who is Who.ME else ("opponent", "The opponent's strategy")
    return Table(key, title, [*columns, *(Column(move, None) for move in _MOVES)], rows)


def _own_card_table(result: Endgame, hole: int) -> Table:
    columns = [
        Column("after", "After"),
        Column("action", "Action"),
        Column("ev", "EV (antes)", styles.signed(4)),
        Column("cost", "Cost (antes)", styles.decimal(4)),
        Column("chance", "How often", styles.percent(1)),
    ]
    rows = [
        [_after(line), action, float(advice.actions[action]), float(advice.cost(action)), advice.mix[action]]
        for line, advice in result.next_decisions.items()
        for action in sorted(advice.actions, key=advice.actions.__getitem__)[::-1]
    ]
    return Table("rows", f"With {card_name(hole)} in the hole", columns, rows)


def _reading_table(result: Endgame) -> Table:
    columns = [Column("hole", "Hole card"), Column("chance", "Chance", styles.percent(2))]
    by_rank = reversed(list(zip(RANKS, result.hole_chances, strict=True)))
    rows = [(rank, chance) for rank, chance in by_rank if chance]
    return Table("hole_chances", "The opponent's hole card, before the betting", columns, rows)


def _assumptions(result: Endgame) -> list[str]:
    me, opponent = result.players
    opener = "You open" if result.opener is Who.ME else "The opponent opens"
    sentences = [
        f"You show {card_names(me.up)}. Dead: {card_names(result.dead) or 'none'}. Low is {me.low}.",
        opponent_sentence("The opponent", opponent.up, None if result.inferred else opponent.weights),
        READING if result.inferred else "The opponent takes your hole card to be any unseen card, all alike.",
        f"In antes, the pot is {styles.short(result.pot)} and a bet {styles.short(result.bet)}. {opener}. "
        "An EV is what you take from the pot, less what you still put in.",
    ]
    surprises = [_after(line) for line, advice in result.next_decisions.items() if not advice.expected]
    for line in surprises:
        sentences.append(
            f'The opponent\'s strategy never leads to "{line}", so there its move is taken to say nothing.'
        )
    return sentences


def endgame_report(result: Endgame) -> Report:
    advice = result.advice
    facts = [
        Fact("ev", "EV over all your hole cards (antes)", result.ev, styles.signed(6)),
        Fact("exploitability", "What best replies would gain (pots)", result.exploitability, styles.decimal(9)),
        Fact("opener", None, result.opener),
    ]
    if advice:
        facts.insert(0, Fact("best", "Best action", advice.best))
    parts: list[Part] = [Summary("", facts)]
    if result.hole is not None:
        parts.append(_own_card_table(result, result.hole))
    tables = [*(_strategy_table(result, who) for who in Who), _reading_table(result)]
    parts += [table for table in tables if table.rows]
    data = {"actions": {action: float(worth) for action, worth in advice.actions.items()}} if advice else {}
    return Report("Prephia endgame", _assumptions(result), parts, data, method=[_METHOD])
