"""How three or more players declare, each reading the others: regret matching over the ranks of their hole cards.

Precision. The search is in doubles, and overlooks that two opponents cannot hold the same card. Nothing proves that it
settles, so the mixes that it finds are rounded, and then priced exactly by shares.py.
"""

from libc.string cimport memset

cdef enum:
    MOST_PLAYERS = 5
    SWEEPS = 120

cdef struct Game:
    int players
    int[13] unseen
    double[MOST_PLAYERS][13] weights
    int[MOST_PLAYERS][2][13] strengths
    double[MOST_PLAYERS][13] highs
    double[MOST_PLAYERS][13][2] worths

# A share with ties is the integral over 0..1 of a polynomial, for which Gauss's three points are exact.
cdef double[3] POINTS = [0.1127016653792583, 0.5, 0.8872983346207417]
cdef double[3] PARTS = [5.0 / 18, 8.0 / 18, 5.0 / 18]


cdef double share_of_pot(const Game* game, int player, int hole, int side) noexcept nogil:
    cdef double[3] unbeaten = [1, 1, 1]
    cdef double[3] scoops = [1, 1, 1]
    cdef double weight, total, agrees, agreeing, worse, equal, beaten, share = 0
    cdef int other, rank, at, mine = game.strengths[player][side][hole]
    for other in range(game.players):
        if other == player:
            continue
        total = agreeing = worse = equal = 0
        for rank in range(13):
            weight = game.weights[other][rank] * (game.unseen[rank] - (rank == hole))
            agrees = weight * (1 - game.highs[other][rank] if side else game.highs[other][rank])
            total += weight
            agreeing += agrees
            worse += agrees * (game.strengths[other][side][rank] < mine)
            equal += agrees * (game.strengths[other][side][rank] == mine)
        if total <= 0:
            return 0
        total = 1 / total
        for at in range(3):
            beaten = (worse + POINTS[at] * equal) * total
            scoops[at] *= beaten
            unbeaten[at] *= beaten + 1 - agreeing * total
    for at in range(3):
        share += PARTS[at] * (unbeaten[at] + scoops[at]) / 2
    return share


cdef void price(Game* game, int player) noexcept nogil:
    cdef int hole, side
    for hole in range(13):
        for side in range(2):
            game.worths[player][hole][side] = share_of_pot(game, player, hole, side) if game.unseen[hole] else 0


cdef void search(Game* game) noexcept nogil:
    """Each player in turn follows its regrets, counting the newest twice. The later sweeps are averaged."""
    cdef double[MOST_PLAYERS][13][2] regrets
    cdef double[MOST_PLAYERS][13] means
    cdef double high, gain, to_high, to_low, moved
    cdef int sweep, player, hole
    memset(regrets, 0, sizeof(regrets))
    memset(means, 0, sizeof(means))
    for sweep in range(SWEEPS):
        moved = 0
        for player in range(game.players):
            price(game, player)
            for hole in range(13):
                high = game.highs[player][hole]
                gain = game.worths[player][hole][0] - game.worths[player][hole][1]
                to_high, to_low = (1 - high) * gain, -high * gain
                moved += max(to_high, to_low)
                regrets[player][hole][0] = max(0.8 * regrets[player][hole][0] + to_high, 0.0)
                regrets[player][hole][1] = max(0.8 * regrets[player][hole][1] + to_low, 0.0)
                to_high = max(regrets[player][hole][0] + to_high, 0.0)
                to_low = max(regrets[player][hole][1] + to_low, 0.0)
                if to_high + to_low > 1e-12:
                    game.highs[player][hole] = to_high / (to_high + to_low)
                if sweep >= SWEEPS // 2:
                    means[player][hole] += game.highs[player][hole] / (SWEEPS // 2)
        if moved < 1e-5:
            return
    game.highs = means


def find_mixes(unseen, weights, strengths):
    """For each player and rank of hole card, return the chance of going high, and the share on the better side."""
    cdef Game game
    cdef int player, hole
    if not 2 <= len(weights) == len(strengths) <= MOST_PLAYERS:
        raise ValueError("a showdown has two to five players")
    game.players, game.unseen = len(weights), unseen
    for player in range(game.players):
        game.weights[player], game.strengths[player] = weights[player], strengths[player]
        for hole in range(13):
            game.highs[player][hole] = 0.5
    with nogil:
        search(&game)
        for player in range(game.players):
            price(&game, player)
    highs, shares = [], []
    for player in range(game.players):
        highs.append(game.highs[player])
        shares.append([max(game.worths[player][hole][0], game.worths[player][hole][1]) for hole in range(13)])
    return highs, shares
