import copy
import random

import pytest

from pokercalc import CardError, IllegalMoveError, InputError, parse_cards
from pokercalc.prephia import Phase, Round, Rules, Side, split_pot
from pokercalc.prephia.settlement import opener

from oracles.prephia_hands import LOWS
from oracles.prephia_play import pot_share

MOVES = [
    "keep",
    "reject",
    "show-new",
    "show-hole",
    "check",
    "bet",
    "call",
    "raise",
    "fold",
    "high",
    "low",
    "both",
    None,
]


def stacked(top, players=3):
    cards = parse_cards(top)
    return Round(Rules(players=players, ante=1), deck=[*cards, *(card for card in range(52) if card not in cards)])


def play(game, moves):
    """Return who made each move."""
    seats = []
    for move in moves.split():
        seats.append(game.to_act)
        game.play(move)
    return seats


def test_random_play_conserves_chips_and_cards_and_refuses_illegal_moves():
    generator, showdowns = random.Random(1), 0
    for seed in range(120):
        rules = Rules(
            players=2 + seed % 4, low=LOWS[seed % 3], ante=generator.randint(1, 9), bet=generator.randint(1, 9)
        )
        game = Round(rules, seed=seed)
        while True:
            shown = [card for seat in game.seats for card in seat.up + seat.rejected]
            assert sorted([*game.holes, *shown, *game.stock, *{game.card} - {None}]) == list(range(52))
            before = {name: copy.copy(value) for name, value in vars(game).items()}
            with pytest.raises(IllegalMoveError):
                game.play(generator.choice([move for move in MOVES if move not in game.moves]))
            assert vars(game) == before
            if game.over:
                break
            game.play(generator.choices(game.moves, [0.2 if move == "fold" else 1 for move in game.moves])[0])
        assert sum(game.nets) == 0
        assert set(game.winnings) <= set(game.in_hand)
        assert len({game.seats[at].paid for at in game.in_hand}) == 1
        assert max(seat.paid for seat in game.seats) <= rules.most_at_risk
        for at in game.declared:
            order = sorted(game.declared, key=lambda seat, at=at: seat != at)
            hands = [(game.holes[seat], game.seats[seat].up) for seat in order]
            share = pot_share(hands, [game.declared[seat] for seat in order], rules.low)
            assert abs(game.winnings.get(at, 0) - share * game.pot) < 1
        showdowns += bool(game.declared)
    assert 20 < showdowns < 120


def test_the_deal_and_a_rejection():
    game = stacked("2c 3c 4c  Kd  9h 8h  7s 6s")
    assert play(game, "keep reject show-hole reject show-new") == [0, 1, 1, 2, 2]
    assert game.holes == list(parse_cards("2c 8h 4c"))
    assert [seat.up + seat.rejected for seat in game.seats] == list(map(parse_cards, ["Kd", "3c 9h", "6s 7s"]))


def test_the_highest_hand_showing_opens_and_raises_are_limited():
    game = stacked("2c 3c 4c  5d Ad Ks")
    play(game, "keep keep keep")
    assert play(game, "check bet raise raise raise") == [1, 2, 0, 1, 2]
    assert game.moves == ("fold", "call")
    assert play(game, "fold call") == [0, 1]
    assert ([seat.paid for seat in game.seats], game.phase, game.to_act) == ([5, 9, 9], Phase.OFFER, 1)


def test_the_last_player_left_takes_the_pot():
    game = stacked("2c 3c 4c  5d Ad Ks")
    play(game, "keep keep keep bet fold fold")
    assert (game.over, game.nets) == (True, [-1, 2, -1])


@pytest.mark.parametrize(
    ("showing", "first"),
    [
        (["Kd", "Ks", "2c"], 0),
        (["Ad Kd", "2s 2c"], 1),
        (["9h Th Jh Qh", "2c 3d 4s Kc"], 1),
        (["As Ad Ks Kd", "2c 2d 2h 3c"], 1),
        (["As Ad Ks Qd", "2c 2d 3h 3c"], 1),
        (["9s 9d 4s", "9c 9h 5c"], 1),
    ],
)
def test_who_opens(showing, first):
    assert opener(dict(enumerate(map(parse_cards, showing)))) == first


def test_ties_and_odd_chips():
    high, low = Side.HIGH, Side.LOW
    assert split_pot(11, {0: (low, 9), 1: (high, 1), 2: (low, 8)}) == {1: 6, 0: 5}
    assert split_pot(11, {3: (low, 9), 1: (low, 9), 0: (low, 2)}) == {1: 6, 3: 5}
    assert split_pot(15, {0: (low, 1), 1: (high, 5), 2: (high, 5), 3: (high, 5), 4: (low, 1)}) == dict(
        zip([1, 2, 3, 0, 4], [3, 3, 2, 4, 3], strict=True)
    )


def test_a_view_shows_no_secret():
    """Two rounds that differ only in what the first player hides look the same to the second."""
    games = [stacked(f"{hole} 3c  Kd {drawn} 5h 6h 7h 8h 9h Th Jh", 2) for hole, drawn in (("2c", "4d"), ("2c", "9s"))]
    rest = "keep check check" + " keep keep check check" * 3
    for moves in zip(f"reject show-hole {rest} high".split(), f"reject show-hole {rest} low".split(), strict=True):
        for game, move in zip(games, moves, strict=True):
            game.play(move)
        assert games[0].view(1) == games[1].view(1)
    assert games[0].declared != games[1].declared


def test_bad_tables_are_refused():
    with pytest.raises(InputError, match="from 2 to 5"):
        Rules(players=6)
    with pytest.raises(InputError, match="whole number"):
        Rules(ante=2.5)
    with pytest.raises(CardError, match="may use 36 cards"):
        Round(deck=range(35))
    with pytest.raises(InputError, match="not both"):
        Round(deck=range(52), seed=1)
    with pytest.raises(InputError, match="the seat"):
        Round().view(4)
