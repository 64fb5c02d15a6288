"""A game in words."""

from collections.abc import Sequence
from dataclasses import replace

from pokercalc.cards import card_names, rank_plural
from pokercalc.core.styles import listed
from pokercalc.games.files.reading import built_in_games, load_game
from pokercalc.games.game import Game, Street, ordinal
from pokercalc.report import Column, Report, Table

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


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
    own = [one.name for one in game.posted if one.table]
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
    opening = "antes," + "".join(f" posts an equal {one.name}," for one in game.posted[1:])
    sentences = [deck_in_words(game), f"The player {opening} gets {counted(game.hole, 'card')}{_betting(game)}."]
    if game.raises and game.raises < len(game.streets):
        sentences.append(f"After {counted(game.raises, 'bet')} there is no further decision.")
    return " ".join([*sentences, _payment(game), *wild_rule(game), *players_words(game)])


def wild_rule(game: Game) -> list[str]:
    return ["A hand with wild cards is paid by the best-paying row that it can make."] if game.has_wilds else []


def players_words(game: Game) -> list[str]:
    pairs = [f'{action} is "{word}"' for action, word in game.words]
    return [f"In the players' words, {listed(pairs)}."] if pairs else []


def side_cards(game: Game, side: str) -> str:
    cards = game.side(side).cards
    count = NUMBERS[len(game.side_places(cards))]
    return {
        "hole": f"the {count} hole cards",
        "community": f"the {count} community cards",
        "all": f"all {count} cards",
        "all+1": f"the player's {NUMBERS[game.size]} cards and one more from the deck",
    }[cards]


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


def games_report() -> Report:
    columns = [Column("game", "Game"), Column("name", "Name"), Column("cards", "Cards"), Column("sides", "Side bets")]
    rows = []
    for name in built_in_games():
        game = load_game(name)
        rows.append([name, game.name, f"{game.hole} + {game.community}{_wild_rank(game)}", ", ".join(game.sheet.sides)])
    notes = ["Cards are hole + community. pokercalc stud games NAME prints a game's file."]
    return Report("Built-in stud games", notes, [Table("rows", "", columns, rows)])
