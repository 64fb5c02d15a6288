"""From the keys of one game file, and the game that it extends, to a checked `Game`."""

import re
from dataclasses import replace
from typing import cast, get_args

from pokercalc.cards import RANK_WORDS, RANKS, rank_plural
from pokercalc.games.files.keys import PLAIN_KEYS, Keys
from pokercalc.games.files.tables import has_royal, read_rows, read_table
from pokercalc.games.game import BLIND, Game, Posted, SideCards, SideTerms, Street
from pokercalc.house.meters import read_share
from pokercalc.house.wagers import ANTE, MAIN, Meter
from pokercalc.paytable import METER, PaySheet, PayTable, TableSpec, parse_pay

FORMAT = 1
HAND_SIZES = (5, 6)
MOST_HOLE, MOST_STREETS, MOST_JOKERS = 5, 5, 2
MOST_BETS, LARGEST_BET = 10, 100
MOST_SIDES, MOST_METERS = 8, 8

_KEYS = (*PLAIN_KEYS, "street", "pays", "ante", "blind", "side", "words")
_SIDE_KEYS = ("title", "cards", "on_fold", "in_cap", "pays", "envy", "meter", "meters")
_RESERVED = (MAIN, ANTE, BLIND, "step", "bankroll", "pay")
_NOTHING = Game("", 0, (), PaySheet("", None, {}, None))


def check_head(keys: Keys) -> None:
    """The format comes first, since a later one may have keys that this one does not know."""
    if "format" not in keys:
        raise keys.fault("format", f"it is missing: begin the file with format = {FORMAT}")
    version = keys.values["format"]
    if type(version) is int and version > FORMAT:
        raise keys.fault("format", f"this pokercalc reads format {FORMAT}, and the file is of a later one: upgrade")
    if type(version) is not int or version != FORMAT:
        raise keys.wrong("format", str(FORMAT))
    keys.allow(_KEYS)


def build_game(keys: Keys, base: Game | None, unnamed: str) -> Game:
    """`unnamed` is the name of a game whose file gives none."""
    for key in () if base else ("hole", "street", "pays"):
        if key not in keys:
            raise keys.fault(key, "it is missing: give it, or name a game to start from with extends")
    old = base or _NOTHING
    game = Game(
        name=keys.text("name", f"{base.name} ({unnamed})"[:80] if base else unnamed[:80]),
        hole=keys.whole("hole", 1, MOST_HOLE, old.hole),
        streets=_streets(keys) if "street" in keys else old.streets,
        sheet=old.sheet,
        jokers=keys.whole("jokers", 0, MOST_JOKERS, old.jokers),
        wild=_wild_rank(keys) if "wild" in keys else old.wild,
        raises=None if keys.is_none("raises") else keys.whole("raises", 1, MOST_STREETS, old.raises),
        built_in=old.built_in,
        based_on=old.based_on or old.name,
        source=keys.source,
    )
    if game.size not in HAND_SIZES:
        raise keys.fault(
            "street" if "street" in keys else "hole",
            f"{game.hole} hole cards and the {game.community} that the streets turn make {game.size}, "
            "and a game has five or six cards",
        )
    main = read_table(keys, old.sheet.main, game.own_spec, main=True)
    sides = _sides(keys.table("side"), game, old)
    tables = {terms.name: table for terms, table in sides}
    return replace(
        game,
        sheet=PaySheet("standard", main, tables, keys.money("max_payout", old.sheet.max_payout)),
        posted=_posted(keys, game, main, old),
        sides=tuple(terms for terms, _ in sides),
        words=_words(keys.table("words"), game, old),
    )


def _wild_rank(keys: Keys) -> int | None:
    word = str(keys.values["wild"]).strip().lower()
    ranks = {"10": RANKS.index("T"), "deuce": 0, "deuces": 0}
    for rank in range(len(RANKS)):
        ranks |= dict.fromkeys((RANKS[rank].lower(), RANK_WORDS[rank], rank_plural(rank)), rank)
    if word not in ranks and word != "none":
        raise keys.wrong("wild", 'one rank, such as "2" or "J"')
    return ranks.get(word)


def _streets(keys: Keys) -> tuple[Street, ...]:
    listed = keys.tables("street")
    if not 1 <= len(listed) <= MOST_STREETS:
        raise keys.fault("street", f"a game has 1 to {MOST_STREETS} streets, not {len(listed)}")
    return tuple(map(_street, listed))


def _street(keys: Keys) -> Street:
    keys.allow(("bets", "fold", "turn", "name"), PLAIN_KEYS)
    if "bets" not in keys:
        raise keys.fault("bets", "it is missing: list the street's bets in antes, as in bets = [1, 2, 3]")
    bets = keys.values["bets"]
    if not isinstance(bets, list):
        raise keys.wrong("bets", "a list such as [1, 2, 3]")
    if not 1 <= len(bets) <= MOST_BETS:
        raise keys.fault("bets", f"a street has 1 to {MOST_BETS} bets, not {len(bets)}")
    for bet in bets:
        if type(bet) is not int or not 0 <= bet <= LARGEST_BET:
            raise keys.fault("bets", f"a bet is a whole number of antes from 0 to {LARGEST_BET}, not {bet!s:.20}")
        if bets.count(bet) > 1:
            raise keys.fault("bets", f"{bet} is given twice")
    turn = keys.whole("turn", 1, HAND_SIZES[-1] - 1, 1)
    return Street(tuple(sorted(bets)), keys.flag("fold", True), turn, keys.text("name", ""))


def _words(keys: Keys, game: Game, old: Game) -> tuple[tuple[str, str], ...]:
    keys.allow(game.actions, PLAIN_KEYS)
    words = {action: keys.text(action, dict(old.words).get(action, action)) for action in game.actions}
    for action in keys.values:
        others = [word for other in words if other != action for word in (other, words[other].lower())]
        if words[action].lower() in others:
            raise keys.fault(action, f"{words[action]!r} already names another action")
    return tuple((action, word) for action, word in words.items() if word != action)


def _posted(keys: Keys, game: Game, main: PayTable, old: Game) -> tuple[Posted, ...]:
    ante = _ante(keys, game, main, old.posted[0])
    blind = _own_table(keys, old.posted_as(BLIND) or Posted(BLIND), game.own_spec)
    return (ante, Posted(BLIND, blind)) if blind else (ante,)


def _ante(keys: Keys, game: Game, main: PayTable, old: Posted) -> Posted:
    """Rows for the ante that leave out the royal flush are those in which it differs from the main table."""
    spec = game.own_spec
    if not keys.is_none(ANTE) and (old.changes or not old.table):
        own = keys.table(ANTE)
        own.allow(("pays",), PLAIN_KEYS)
        rows = read_rows(own, dict(old.changes), spec)
        if rows and not has_royal(rows, spec):
            table = game.changed_table(main, rows, own.where("pays"))
            return Posted(ANTE, table, tuple((hand, parse_pay(pay)) for hand, pay in rows.items()))
    return Posted(ANTE, _own_table(keys, old, spec))


def _own_table(keys: Keys, was: Posted, spec: TableSpec) -> PayTable | None:
    wager, old = was.name, was.table
    if keys.is_none(wager) or (wager not in keys and old is None):
        return None
    own = keys.table(wager)
    own.allow(("pays",), PLAIN_KEYS)
    if old is None and "pays" not in own:
        raise own.fault("pays", "it is missing")
    return read_table(own, old, spec)


def _without_giving_way(keys: Keys, old: Game) -> Game:
    """The game to inherit side bets from. A bet is the file's own if it names its cards, and is not inherited."""
    fixed = [side.name for side in old.sides if not side.gives_way]
    own = [name for name in keys.values if name not in fixed and not keys.is_none(name) and "cards" in keys.table(name)]
    changed = keys.values.keys() - own
    sides = tuple(side for side in old.sides if not (own and side.gives_way) or side.name in changed)
    tables = {side.name: old.sheet.sides[side.name] for side in sides}
    return replace(old, sides=sides, sheet=replace(old.sheet, sides=tables))


def _sides(keys: Keys, game: Game, old: Game) -> list[tuple[SideTerms, PayTable]]:
    old = _without_giving_way(keys, old)
    # An inherited bet whose table no longer fits its cards is left behind, unless the file gives it a new one.
    fitting = [side.name for side in old.sides if game.side_scale(side.cards) == old.side_scale(side.cards)]
    names = [side.name for side in old.sides if side.name in fitting or side.name in keys]
    names = [name for name in dict.fromkeys([*names, *keys.values]) if not keys.is_none(name)]
    if len(names) > MOST_SIDES:
        raise keys.fault("", f"a game has up to {MOST_SIDES} side bets, not {len(names)}")
    for name in keys.values:
        if keys.is_none(name) and name not in old.sheet.sides:
            raise keys.fault(name, "there is no such side bet to remove")
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,29}", name) or name.isdigit() or name in _RESERVED:
            rule = "a side bet's name is up to 30 small letters, digits and hyphens, and is none of "
            raise keys.fault(name, f"{rule}{', '.join(_RESERVED)}; its title can be any text")
    sides = [_side(keys.table(name), name, game, old) for name in names]
    _check_sharing(keys, sides)
    return sides


def _check_sharing(keys: Keys, sides: list[tuple[SideTerms, PayTable]]) -> None:
    borrowed = {
        (terms.name, one.name): one.shared_with for terms, _ in sides for one in terms.meters if one.shared_with
    }
    owned = {(terms.name, name) for terms, table in sides for name in table.meters} - borrowed.keys()
    for (side, name), owner in borrowed.items():
        if (owner, name) not in owned:
            key, title = (METER, METER) if name == METER else (f"meters.{name}", f"{name} {METER}")
            raise keys.fault(
                f"{side}.{key}.shared_with", f"{owner!r} is not another side bet with a {title} of its own"
            )


def _side(keys: Keys, name: str, game: Game, old: Game) -> tuple[SideTerms, PayTable]:
    keys.allow(_SIDE_KEYS, PLAIN_KEYS)
    old_table = old.sheet.sides.get(name)
    if old_table is None and "cards" not in keys:
        raise keys.fault(
            "cards", f"it is missing: say which cards the bet is paid on, {', '.join(get_args(SideCards))}"
        )
    was = old.side(name) if old_table else SideTerms(name, name.capitalize(), "all")
    cards = cast(SideCards, keys.choice("cards", get_args(SideCards), was.cards))
    scale = game.side_scale(cards)
    if scale is None:
        count = len(game.side_places(cards))
        raise keys.fault("cards", f'"{cards}" is {count} here, and a side bet is paid on 2, 3, 5, 6 or 7 cards')
    if old_table and old_table.size != scale:
        old_table, was = None, replace(was, meters=())
    if old_table is None and "pays" not in keys:
        raise keys.fault("pays", f"it is missing: the bet needs a table for hands of {scale} cards")
    table = read_table(keys, old_table, game.side_spec(cards))
    lost = keys.choice("on_fold", ("stays", "lost"), "lost" if was.lost_on_fold else "stays") == "lost"
    in_cap = keys.flag("in_cap", was.in_cap)
    title, gives_way = keys.text("title", was.title), was.gives_way and not keys.values
    return SideTerms(name, title, cards, lost, in_cap, _meters(keys, table, was), gives_way), table


def _meters(keys: Keys, table: PayTable, was: SideTerms) -> tuple[Meter, ...]:
    if len(table.meters) > MOST_METERS:
        raise keys.fault("pays", f"a side bet has up to {MOST_METERS} meters, not {len(table.meters)}")
    named = keys.table("meters")
    given = {METER: keys.table("meter")} if "meter" in keys else {}
    for name in named.values:
        if name.lower() in given:
            raise named.fault(name, "this meter is given twice")
        given[name.lower()] = named.table(name)
    meters = {meter.name: meter for meter in was.meters}
    for name, own in given.items():
        if name not in table.meters:
            paid = f"its rows name {', '.join(table.meters)}" if table.meters else "it has no such row"
            raise own.fault("", f"no row of the bet pays a share of this meter: {paid}")
        meters[name] = _meter(own, meters.get(name, Meter(name)))
    found = [meters[name] for name in table.meters if meters.get(name, Meter(name)) != Meter(name)]
    if sum(meter.contribution or 0 for meter in found) > 1:
        raise keys.fault("meters", "the contributions add up to more than the whole stake")
    return tuple(found)


def _meter(keys: Keys, was: Meter) -> Meter:
    keys.allow(("amount", "seed", "contribution", "shared_with"), PLAIN_KEYS)
    contribution = was.contribution
    if "contribution" in keys:
        with keys.blaming("contribution"):
            contribution = read_share(keys.values["contribution"], "it")
    if not keys.is_none("shared_with") and (owner := keys.text("shared_with", was.shared_with or "")):
        for key in "amount", "seed":
            if key in keys:
                raise keys.fault(key, f"the meter is that of side.{owner}: give its {key} there")
        return Meter(was.name, contribution=contribution, shared_with=owner)
    amount, seed = keys.money("amount", was.amount, zero=True), keys.money("seed", was.seed, zero=True)
    return Meter(was.name, amount, seed, contribution)
