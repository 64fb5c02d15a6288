"""The grid of starting hands. A hand of three cards or more is placed by its two highest."""

from collections import defaultdict
from collections.abc import Sequence

from pokercalc.cards import ACE, DECK, RANKS
from pokercalc.core import styles
from pokercalc.games.game import Game
from pokercalc.games.reports.rules import players_words
from pokercalc.report import Grid, GridCell
from pokercalc.stud.analysis import Analysis
from pokercalc.stud.trees.spots import Start

_WILD = -1
"""The row and the column of wild cards, after those of the ranks."""
_DARKEST = 3
_EMPTY = GridCell("", "", "", 0)


def _place(game: Game, hole: Sequence[int]) -> tuple[int, int]:
    """The ranks of a hand's row and column."""
    naturals = [card for card in hole if card in DECK and card // 4 != game.wild]
    ranks = sorted([card // 4 for card in naturals], reverse=True)
    wilds = len(hole) - len(naturals)
    if wilds > 1 or not ranks:
        return _WILD, _WILD
    if not wilds and (len(hole) == 1 or len(set(ranks)) < len(ranks)):
        paired = max(ranks, key=ranks.count)
        return paired, paired
    high, low = ranks[0], _WILD if wilds else ranks[1]
    suited = len(naturals) > 1 and len({card % 4 for card in naturals}) == 1
    return (high, low) if suited else (low, high)


def _name(game: Game, row: int, column: int) -> str:
    letters = "".join("W" if rank == _WILD else RANKS[rank] for rank in sorted((row, column), reverse=True))
    if row == column or (game.hole == 2 and _WILD in (row, column)):
        return letters[: game.hole] + "x" * (game.hole - 2)
    return letters + "x" * (game.hole - 2) + ("s" if row > column else "o" if game.hole == 2 else "")


def _cell(game: Game, name: str, hands: Sequence[Start]) -> GridCell:
    if not hands:
        return _EMPTY
    actions, ways = game.streets[0].actions, sum(hand.ways for hand in hands)
    plays: dict[int, float] = defaultdict(float)
    for hand in hands:
        for at, share in enumerate(hand.plays):
            if share:
                plays[at] += hand.ways * float(share)
    usual = max(sorted(plays, reverse=True), key=plays.__getitem__)
    action = actions[usual] + (f" {min(round(100 * plays[usual] / ways), 99)}%" if len(plays) > 1 else "")
    ev = hands[0].ev if len(hands) == 1 else sum(hand.ways * float(hand.ev) for hand in hands) / ways
    shade = round(_DARKEST * usual / max(len(actions) - 1, 1))
    return GridCell(name, action, styles.signed(2)(ev), shade)


def _caption(analysis: Analysis, mixed: bool) -> str:
    game = analysis.rules.game
    sentences = ["The best first action and its EV in antes."]
    if game.hole > 1:
        sentences.append("Suited hands lie above the diagonal; darker is a larger bet.")
    if game.hole > 2:
        sentences.append(
            "A hand is placed by its two highest cards, or on the diagonal by a pair; x is any other card."
        )
    if game.has_wilds:
        sentences.append("W is a wild card.")
    if mixed:
        cause = "the exposed cards" if analysis.exposed else "the other cards" if game.hole > 2 else "the suits"
        sentences.append(f"Where {cause} change the action, the usual one is shown with its share, and the mean EV.")
    return " ".join([*sentences, *players_words(game)])


def starting_hands(analysis: Analysis) -> Grid:
    game = analysis.rules.game
    placed = defaultdict(list)
    for start in analysis.starts:
        placed[_place(game, start.cards)].append(start)
    ranks = [rank for rank in range(ACE, -1, -1) if rank != game.wild] + ([_WILD] if game.has_wilds else [])
    rows = [[(row, column) for column in ranks] for row in ranks] if game.hole > 1 else [[(one, one) for one in ranks]]
    cells = [[_cell(game, _name(game, *place), placed[place]) for place in row] for row in rows]
    used = [at for at in range(len(ranks)) if any(row[at].name for row in cells)]
    cells = [[row[at] for at in used] for row in cells if any(cell.name for cell in row)]
    mixed = any(cell.action.endswith("%") for row in cells for cell in row)
    return Grid("Starting hands", _caption(analysis, mixed), cells)
