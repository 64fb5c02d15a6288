"""A game and the rules in force, in words."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pokercalc.cards import card_names, rank_plural
from pokercalc.core.styles import money
from pokercalc.house.reports.rules import stakes_in_words
from pokercalc.paytable import METER, PaySheet, PayTable, format_odds
from pokercalc.paytable.names import ANYTHING_ELSE
from pokercalc.paytable.reports.table import rows_in_words, sheet_text
from pokercalc.report import Column, Heading, Report, Table, introduce
from pokercalc.stud.game import Game, SideTerms, Street, ordinal
from pokercalc.stud.gamefile.reading import built_in_games, load_game
from pokercalc.stud.rules import Rules

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, thing: str) -> str:
    return f"{NUMBERS[number]} {thing}{'' if number == 1 else 's'}"


def _choices(street: Street) -> str:
    bets = [bet for bet in street.bets if bet]
    is_run = len(bets) > 2 and bets[-1] - bets[0] == len(bets) - 1
    sizes = f"{bets[0]} to {bets[-1]}" if is_run else listed(list(map(str, bets)), "or")
    choices = {"folds": street.fold, "checks": 0 in street.bets, f"bets {sizes} ante{'' if bets == [1] else 's'}": bets}
    return listed([words for words, allowed in choices.items() if allowed], "or")


def _betting(game: Game) -> str:
    first, *later = [replace(street, name="") for street in game.streets]
    if later and first.turn == 1 and all(street == first for street in later):
        return f" and, before each of {counted(game.community, 'community card')}, {_choices(first)}"
    steps = [f"{_choices(street)}, and sees {counted(street.turn, 'more card')}" for street in game.streets]
    return f"; then {'; '.join(steps)}"


def _payment(game: Game) -> str:
    hand = "The five cards" if game.size == 5 else "The best five of the six cards"
    own = [name for name, _ in own_tables(game)]
    if not own:
        return f"{hand} are paid on the total wager."
    return (
        f"{hand} are paid, the {' and the '.join(own)} by {'its own table' if len(own) == 1 else 'their own tables'}."
    )


def _wild_rank(game: Game) -> str:
    if game.wild is None:
        return ""
    return f", {rank_plural(game.wild) if game.wild else 'deuces'} wild"


def deck_in_words(game: Game) -> str:
    jokers = f" with {counted(game.jokers, 'joker')}" if game.jokers else ""
    return f"One 52-card deck{jokers}{_wild_rank(game)}."


def game_in_words(game: Game) -> str:
    opening = "antes, posts an equal blind," if game.blind_table else "antes,"
    sentences = [deck_in_words(game), f"The player {opening} gets {counted(game.hole, 'card')}{_betting(game)}."]
    if game.raises and game.raises < len(game.streets):
        sentences.append(f"After {counted(game.raises, 'bet')} there is no further decision.")
    return " ".join([*sentences, _payment(game), *wild_rule(game), *players_words(game)])


def wild_rule(game: Game) -> list[str]:
    return ["A hand with wild cards is paid by the best-paying row that it can make."] if game.has_wilds else []


def players_words(game: Game) -> list[str]:
    pairs = [f'{action} is "{word}"' for action, word in game.words]
    return [f"In the players' words, {listed(pairs)}."] if pairs else []


def own_tables(game: Game) -> list[tuple[str, PayTable]]:
    """The ante's and the blind's, if they have any."""
    return [(name, table) for name, table in (("ante", game.ante_table), ("blind", game.blind_table)) if table]


def side_cards(game: Game, terms: SideTerms) -> str:
    count = NUMBERS[len(game.side_places(terms.cards))]
    return {
        "hole": f"the {count} hole cards",
        "community": f"the {count} community cards",
        "all": f"all {count} cards",
        "all+1": f"the player's {NUMBERS[game.size]} cards and one more from the deck",
    }[terms.cards]


def can_fold(game: Game) -> bool:
    return any(street.fold for street in game.streets)


def _side_terms(game: Game, terms: SideTerms) -> str:
    fold = ", is lost on a fold" if terms.lost_on_fold else ", stays live after a fold"
    return f"goes by {side_cards(game, terms)}{fold if can_fold(game) else ''}"


def meter_title(name: str) -> str:
    return METER if name == METER else f"{name} {METER}"


def seen_cards(exposed: Sequence[int] = (), shared: int = 0, dead: Sequence[int] = ()) -> list[str]:
    sentences = []
    if exposed:
        cards = listed([f"the {ordinal(place)} card" for place in exposed])
        sentences.append(f"Known before the first bet: {cards} of the deal.")
    if shared:
        sentences.append(f"The player sees {shared} of the other players' cards before the first bet.")
    if dead:
        sentences.append(f"Out of the deck: {card_names(dead)}.")
    return sentences


def felt_text(rules: Rules, sides: Collection[str] | None = None) -> str:
    """Every pay table as plain text, or of the side bets only those named."""
    shown = {side.name: side.table for side in rules.offered if sides is None or side.name in sides}
    sheet = PaySheet(rules.sheet.name, rules.table, dict(own_tables(rules.game)) | shown, rules.max_payout)
    return sheet_text(sheet).rstrip()


def games_report() -> Report:
    columns = [Column("game", "Game"), Column("name", "Name"), Column("cards", "Cards"), Column("sides", "Side bets")]
    rows = []
    for name in built_in_games():
        game = load_game(name)
        rows.append([name, game.name, f"{game.hole} + {game.community}{_wild_rank(game)}", ", ".join(game.sheet.sides)])
    notes = ["Cards are hole + community. pokercalc stud games NAME prints a game's file."]
    return Report("Built-in stud games", notes, [Table("rows", "", columns, rows)])


def _own_table_in_words(rules: Rules, wager: str, table: PayTable) -> str:
    apart = [row for row in table.rows if row not in rules.table.rows and row.hand != ANYTHING_ELSE]
    if wager == "ante" and rules.game.ante_changes and apart and table.rows[-1].pay == rules.table.rows[-1].pay:
        rows = [f"{row.hand.lower()} ({format_odds(row.pay)})" for row in apart]
        return f"The ante is paid like the bets, but for {listed(rows)}."
    return f"The {wager} has its own table ({table.pays}), {rows_in_words(table)}."


@introduce.register
def _(rules: Rules) -> Heading:
    game = rules.game
    table, *stakes = stakes_in_words(rules, {terms.name: _side_terms(game, terms) for terms in game.sides})
    own = [_own_table_in_words(rules, name, table) for name, table in own_tables(game)]
    staked = dict.fromkeys(name for side in rules.sides for name in side.table.meters)
    meters = [f"The {meter_title(name)} stands at {money(rules.meters[name])}." for name in staked]
    envied = [side.name for side in rules.sides if any(row.envy for row in side.table.rows)]
    envy = [f"Envy on the {name} is counted only in the figures for a table of several seats." for name in envied]
    variants = [f"{meter_title(name)} {money(rules.meters[name])}" for name in staked]
    variants += [f"{name} at {table.pays}" for name, table in own_tables(game)]
    return Heading(game.name, [table, *own, *stakes, *meters, *envy], variants)
