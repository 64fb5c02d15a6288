from libc.stdint cimport int64_t

from pokercalc.prephia.kernels.draws._spots cimport Hand, Link, Spot, Tree

cdef struct LastRound:
    # By the kind of the next card: how many there are, and the final class if it is kept or if it is drawn.
    int[26] counts
    int[26] kept
    int[26] drawn

cdef struct NextRound:
    # By the kind of the next card: how many there are, and the spot with it face up or in the hole.
    int[52] counts
    Link[52] shown
    Link[52] hidden

cdef void read_last_round(const Tree* tree, const Spot* spot, LastRound* last) noexcept nogil
cdef int read_next_round(Tree* tree, const Spot* spot, NextRound* ahead) except -1 nogil
cdef void sum_redraws(const Spot* spot, const NextRound* ahead, int64_t* redraws) noexcept nogil
cdef void sum_redraws_after_one(const Spot* spot, const NextRound* ahead, double* redraws) noexcept nogil


cdef inline int keep_scale(int unseen, int shown) noexcept nogil:
    """Keeping uses one card less than rejecting; this factor for the spare card puts both over one denominator."""
    return unseen - 2 * (4 - shown) + 1


cdef class Solver:
    cdef Tree tree
    cdef const int64_t[::1] scores
    cdef Hand* hands
    cdef Spot** spots
    cdef Py_ssize_t hand_count
    cdef readonly list worths
    cdef int read_hands(self, list hands) except -1
    cdef int solve_hands(self) except -1 nogil
