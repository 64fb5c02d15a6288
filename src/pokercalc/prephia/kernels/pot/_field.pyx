"""What each class of final hand wins against a field of opponents whose final hands are forecast.

Method. On each side, a hand has a share of the pot if the opponents declare by their own hands alone, and a chance of
being the best of all. Real players also look at the table before they declare, so a hand's score is a fitted sum of
features of those four numbers. Every feature rises with the hand, so no better hand scores less.
"""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int64_t, uint16_t

from pokercalc.prephia.kernels._hands cimport FINAL_CLASSES

from array import array

cdef enum:
    FEATURE_COUNT = 20

FEATURES = FEATURE_COUNT

cdef double[9] BETTER_KNOTS = [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.65, 1]
cdef double[4] WORSE_KNOTS = [0, 0.1, 0.25, 1]
cdef double[4] BEST_KNOTS = [0, 0.1, 0.5, 1]


cdef inline double larger(double first, double second) noexcept nogil:
    """Without a branch, as is `ramp`, so that loops over the classes can use vectors."""
    return (first + second + fabs(first - second)) / 2


cdef inline double ramp(double value, double start, double end) noexcept nogil:
    """How far the value has come from the start to the end."""
    return (fabs(value - start) - fabs(value - end) + (end - start)) / 2


@cython.final
cdef class Rivals:
    """`places` ranks the classes from 0, the worst, for high and for low. `highs` is their chance of going high."""

    cdef double[2][FINAL_CLASSES] shares
    cdef double[2][FINAL_CLASSES] bests

    def __init__(self, list forecasts not None, places, const double[::1] highs not None):
        if highs.shape[0] != FINAL_CLASSES:
            raise ValueError("each class of hand needs a chance of going high")
        for side in range(2):
            self.weigh_side(side, forecasts, places[side], &highs[0])

    cdef int weigh_side(self, int side, list forecasts, const uint16_t[::1] places, const double* highs) except -1:
        cdef double[FINAL_CLASSES] held, declared, unbeaten, scoops, best
        cdef const double[::1] chances
        cdef double chance, elsewhere, below, declared_below, beaten
        cdef int hand, place, count = 0
        if places.shape[0] != FINAL_CLASSES:
            raise ValueError("each class of hand needs a place")
        for hand in range(FINAL_CLASSES):
            count = max(count, places[hand] + 1)
        if count > FINAL_CLASSES:
            raise ValueError("a place is out of range")
        for place in range(count):
            unbeaten[place] = scoops[place] = best[place] = 1
        for chances in forecasts:
            if chances.shape[0] != FINAL_CLASSES:
                raise ValueError("a forecast has a chance for each class of hand")
            with nogil:
                for place in range(count):
                    held[place] = declared[place] = 0
                elsewhere = below = declared_below = 0
                for hand in range(FINAL_CLASSES):
                    if chances[hand]:
                        chance = chances[hand] * (1 - highs[hand] if side else highs[hand])
                        held[places[hand]] += chances[hand]
                        declared[places[hand]] += chance
                        elsewhere += chances[hand] - chance
                for place in range(count):
                    beaten = declared_below + declared[place] / 2
                    scoops[place] *= beaten
                    unbeaten[place] *= beaten + elsewhere
                    best[place] *= below + held[place] / 2
                    below += held[place]
                    declared_below += declared[place]
        for hand in range(FINAL_CLASSES):
            self.shares[side][hand] = (unbeaten[places[hand]] + scoops[places[hand]]) / 2
            self.bests[side][hand] = best[places[hand]]
        return 0

    cdef inline void measure(self, int hand, double* features) noexcept nogil:
        cdef double high = self.shares[0][hand], low = self.shares[1][hand]
        cdef double best_high = self.bests[0][hand], best_low = self.bests[1][hand]
        cdef double better = larger(high, low), worse = high + low - better, best = larger(best_high, best_low)
        cdef int at
        features[0], features[1], features[2] = 1, high, low
        features[3], features[4], features[5] = best_high, best_low, best_high * best_low
        for at in range(8):
            features[6 + at] = ramp(better, BETTER_KNOTS[at], BETTER_KNOTS[at + 1])
        for at in range(3):
            features[14 + at] = ramp(worse, WORSE_KNOTS[at], WORSE_KNOTS[at + 1])
            features[17 + at] = ramp(best, BEST_KNOTS[at], BEST_KNOTS[at + 1])

    def features(self, int hand):
        cdef double[FEATURE_COUNT] features
        if not 0 <= hand < FINAL_CLASSES:
            raise ValueError("there is no such class of hand")
        self.measure(hand, features)
        return features

    def scores(self, coefficients, int steps):
        """Each class's share of the pot, as a whole number of `steps` to the pot."""
        cdef double[FEATURE_COUNT] weights = coefficients
        cdef double[FEATURE_COUNT] features
        cdef double[FINAL_CLASSES] shares
        cdef double share
        cdef int hand, at
        scores = array("q", bytes(FINAL_CLASSES * sizeof(int64_t)))
        cdef int64_t[::1] by_class = scores
        with nogil:
            # Rounding has a loop of its own, so that this one can use vectors.
            for hand in range(FINAL_CLASSES):
                self.measure(hand, features)
                share = 0
                for at in range(FEATURE_COUNT):
                    share += weights[at] * features[at]
                shares[hand] = share
            for hand in range(FINAL_CLASSES):
                by_class[hand] = <int64_t>(steps * ramp(shares[hand], 0, 1) + 0.5)
        return scores

    def lean_highs(self, double[::1] highs not None, double doubt, double pace):
        """Move each class's chance of going high, by this part of the way, toward the side that pays it more."""
        cdef int hand
        cdef double high, low
        if highs.shape[0] != FINAL_CLASSES:
            raise ValueError("each class of hand needs a chance of going high")
        for hand in range(FINAL_CLASSES):
            high, low = self.shares[0][hand], self.shares[1][hand]
            highs[hand] += pace * (ramp(0.5 + (high - low) / doubt, 0, 1) - highs[hand])


def blend(double[::1] old not None, const double[::1] new not None, double pace):
    """Move `old` this part of the way to `new`. Return how far apart they were, as a chance."""
    cdef Py_ssize_t at
    cdef double apart = 0
    if old.shape[0] != new.shape[0]:
        raise ValueError("the forecasts differ in size")
    for at in range(old.shape[0]):
        apart += max(new[at] - old[at], 0.0)
        old[at] += pace * (new[at] - old[at])
    return apart
