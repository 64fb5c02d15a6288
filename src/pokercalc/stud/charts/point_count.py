"""Joseph Kisenwether's points strategy for Mississippi Stud."""

from pokercalc.cards import ACE, RANKS, Cards, parse_cards
from pokercalc.errors import CardError
from pokercalc.games.files.reading import load_game
from pokercalc.games.game import Game

_FOUR, _FIVE, _SIX, _TEN, _JACK = map(RANKS.index, "456TJ")


def points_can_play(game: Game) -> bool:
    """Whether the game is dealt and bet as Mississippi Stud is."""
    own, usual = (
        (one.hole, one.jokers, [(street.actions, street.turn) for street in one.streets])
        for one in (game, load_game("mississippi"))
    )
    return own == usual


def points(cards: Cards, bets: tuple[int, ...] = ()) -> str:
    """Jacks to aces count 2, sixes to tens 1. In a three-card draw the ace is high only."""
    cards = parse_cards(cards)
    if not 2 <= len(cards) <= 4:
        raise CardError(f"a decision is made on 2, 3 or 4 cards, not {len(cards)}")
    ranks = sorted(card // 4 for card in cards)
    high, mid = sum(rank >= _JACK for rank in ranks), sum(_SIX <= rank < _JACK for rank in ranks)
    score, suited, lowest = 2 * high + mid, len({card % 4 for card in cards}) == 1, ranks[0]
    gaps = ranks[-1] - lowest + 1 - len(ranks)
    repeats = len(ranks) - len(set(ranks))
    if repeats:
        pair = max(rank for rank in ranks if ranks.count(rank) > 1)
        return "3x" if len(cards) == 2 or repeats > 1 or pair >= _SIX else "1x"
    if len(cards) == 2:
        raises, calls = False, score >= 2 or (suited and ranks == [_FIVE, _SIX])
    elif len(cards) == 3:
        strong_draw = (gaps == 0 and lowest >= _FIVE) or (gaps == 1 and high >= 1) or (gaps == 2 and high >= 2)
        raises = suited and (lowest >= _TEN or strong_draw)
        calls = suited or score >= 3 or (gaps == 0 and lowest >= _FOUR) or (gaps == 1 and mid >= 2)
    else:
        raises = suited or (gaps == 0 and lowest >= _FIVE and ACE not in ranks)
        straight_draw = gaps <= 1 or (ACE in ranks and ranks[-2] <= _FIVE)
        calls = straight_draw or score >= 4 or (mid >= 3 and 3 in bets)
    return "3x" if raises else "1x" if calls else "fold"
