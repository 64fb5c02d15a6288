# The evaluator as kernels call it. The cards must be distinct codes from 0 to 51, in any order: nothing is checked.

from libc.stdint cimport uint8_t

cdef int strength3(const uint8_t* cards) noexcept nogil
cdef int strength5(const uint8_t* cards) noexcept nogil
cdef int strength7(const uint8_t* cards) noexcept nogil
