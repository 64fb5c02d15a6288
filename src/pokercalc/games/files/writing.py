"""Any game as a game file that stands alone and reads back the same."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction

from pokercalc.cards import RANKS
from pokercalc.core.exact import exact_text
from pokercalc.games.files.building import FORMAT
from pokercalc.games.game import Game, SideTerms, Street
from pokercalc.paytable import LOSE, METER, Pay, PayTable, format_odds
from pokercalc.paytable.names import ANYTHING_ELSE


def game_text(game: Game) -> str:
    head = {
        "format": FORMAT,
        "name": game.name,
        "hole": game.hole,
        "jokers": game.jokers or None,
        "wild": None if game.wild is None else RANKS[game.wild],
        "raises": game.raises,
        "max_payout": game.sheet.max_payout,
    }
    blocks = [_block("", head), _block("[words]", dict(game.words)), *map(_street, game.streets)]
    blocks.append(_block("[pays]", _pays(game.sheet.main)))
    for one in game.posted:
        blocks.append(_block(f"[{one.name}.pays]", {hand: _pay(pay) for hand, pay in one.changes} or _pays(one.table)))
    for side in game.sides:
        blocks += _side(side, game.sheet.sides[side.name])
    return "\n\n".join(filter(None, blocks)) + "\n"


def _street(street: Street) -> str:
    keys = {
        "name": street.name or None,
        "bets": list(street.bets),
        "fold": None if street.fold else False,
        "turn": None if street.turn == 1 else street.turn,
    }
    return _block("[[street]]", keys)


def _side(terms: SideTerms, table: PayTable) -> list[str]:
    on_fold, path = "lost" if terms.lost_on_fold else "stays", f"side.{terms.name}"
    blocks = [
        _block(f"[{path}]", {"title": terms.title, "cards": terms.cards, "on_fold": on_fold, "in_cap": terms.in_cap}),
        _block(f"[{path}.pays]", _pays(table)),
        _block(f"[{path}.envy]", {_hand(row.hand): row.envy for row in table.rows if row.envy}),
    ]
    for meter in terms.meters:
        name = meter.name
        share = None if meter.contribution is None else f"{exact_text(100 * meter.contribution)}%"
        figures = {"amount": meter.amount, "seed": meter.seed, "contribution": share, "shared_with": meter.shared_with}
        blocks.append(_block(f"[{path}.meter]" if name == METER else f"[{path}.meters.{_key(name)}]", figures))
    return blocks


def _pays(table: PayTable | None) -> dict[str, object]:
    if table is None:
        return {}
    rows = [row for row in table.rows if row.envy or (row.hand, row.pay) != (ANYTHING_ELSE, LOSE)]
    return {_hand(row.hand): _pay(row.pay) for row in rows}


def _hand(name: str) -> str:
    """In small letters, but for two-card notation such as AKs."""
    return name.lower() if name[1:].islower() and len(name) > 3 else name


def _pay(pay: Pay) -> int | str:
    return int(pay) if isinstance(pay, Fraction) and pay > 0 and pay.denominator == 1 else format_odds(pay)


def _block(heading: str, keys: Mapping[str, object]) -> str:
    """Nothing if no key has a value."""
    lines = [f"{_key(key)} = {_value(value)}" for key, value in keys.items() if value is not None]
    return "\n".join([heading, *lines]).strip() if lines else ""


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Fraction):
        value = int(value) if value.denominator == 1 else exact_text(value)
    # TOML writes numbers, lists, truth values and printable text as JSON does.
    return json.dumps(value, ensure_ascii=False)
