from libc.stdint cimport uint8_t

# Writes the codes of distinct cards, so at most 52, and returns how many.
cdef int read_cards(object cards, uint8_t* codes) except -1
