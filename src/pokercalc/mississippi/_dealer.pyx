"""Deals rounds from a shuffled deck, plays them by a table of decisions, and ranks the cards that fell."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from pokercalc._eval cimport strength3, strength5
from pokercalc.core._shoe cimport Shoe, deal_at, open_shoe
from pokercalc.mississippi._solver cimport FOLDED, STANDINGS, Endings, Game, Solution, next_standing
from pokercalc.mississippi._tree cimport child_by_card, root

from itertools import permutations

# A plan gives a round's last standing by its class of hole cards and its first two community cards.
cdef enum:
    PLAN_SIZE = 456976  # 169 * 52 * 52

# By the suits of the higher and the other hole card: a renaming of suits that makes them spades, then hearts.
cdef uint8_t[4][4][4] RENAMED


cdef fill_renamings():
    for order in permutations(range(4)):
        for other in order[2], order[3]:
            for suit in range(4):
                RENAMED[order[3]][other][order[suit]] = suit


fill_renamings()


cdef inline int plan_index(const uint8_t* cards) noexcept nogil:
    cdef int high = max(cards[0], cards[1]), low = min(cards[0], cards[1])
    cdef const uint8_t* renamed = RENAMED[high & 3][low & 3]
    cdef int hole = (high >> 2) * 13 + (low >> 2) if high & 3 == low & 3 else (low >> 2) * 13 + (high >> 2)
    return (hole * 52 + (cards[2] & ~3) + renamed[cards[2] & 3]) * 52 + (cards[3] & ~3) + renamed[cards[3] & 3]


def make_plan(solutions):
    """Write down the play of one solution, with no exposed card, for each of the 169 classes of hole cards."""
    cdef bytearray plan = bytearray(PLAN_SIZE)
    cdef Solution solution
    cdef uint8_t[4] cards
    cdef int third, fourth, bets, node, standing
    for solution in solutions:
        cards[0], cards[1] = solution.hole
        for third in range(52):
            for fourth in range(52):
                cards[2], cards[3] = third, fourth
                node, standing = root(&solution.work.tree), 0
                for bets in range(3):
                    if node < 0 or standing >= FOLDED:
                        break
                    standing = next_standing(solution.work, node, bets, standing)
                    node = child_by_card(&solution.work.tree, node, cards[2 + bets]) if bets < 2 else -1
                plan[plan_index(cards)] = standing
    return bytes(plan)


def deal_rounds(Game game not None, bytes plan not None, uint64_t seed, uint64_t stream, int64_t rounds):
    """Count how the rounds end, in the form of `Endings.found`."""
    cdef Endings endings = Endings()
    cdef const uint8_t* standings = plan
    cdef const uint8_t* cards
    cdef Shoe shoe
    cdef int at, leaf
    cdef uint8_t last = 0
    for at in range(len(plan)):
        last = max(last, standings[at])
    if len(plan) != PLAN_SIZE or last >= STANDINGS:
        raise ValueError("that is not a plan")
    with nogil:
        open_shoe(&shoe, seed, stream)
        for _ in range(rounds):
            cards = deal_at(&shoe, 0, 5)
            leaf = game.rows.main[strength5(cards)]
            if game.rows.bonus_count > 1:
                leaf = leaf * game.rows.bonus_count + game.rows.bonus[strength3(&cards[2])]
            endings.counts[leaf * STANDINGS + standings[plan_index(cards)]] += 1
    return endings.found()
