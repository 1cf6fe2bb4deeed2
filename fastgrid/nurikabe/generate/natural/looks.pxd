# How natural a solution looks: a weighted sum of counts. `python -m bench.looks_fit` fits the weights.
#
# A score is in 256ths of a bit: a solution that scores 256 more is twice as likely.

from libc.stdint cimport int64_t
from libc.stdlib cimport abs

from fastgrid.nurikabe.generate.natural.windows cimport WINDOW_CLASSES

cdef enum Family:
    # The themes that have weights of their own for the islands' sizes.
    FEW_VALUES
    SMALL_NUMBERS
    MIXED_NUMBERS
    WITH_A_GIANT
    FAMILIES

cdef enum:
    BIT = 256
    SIZES = 11  # larger islands count as this size
    SIZE_CLASSES = 8
    OFFSETS = 5
    # Symmetry is easiest to find among large islands, which are then hard to make unique. So each island of a
    # symmetric puzzle gets a bonus, less a cost for each class of size above 4.
    SYMMETRIC_BONUS = 300
    SYMMETRIC_COST = 280

cdef enum:
    # Where each group of weights starts.
    WINDOW = 0
    PAIR = WINDOW + WINDOW_CLASSES  # two numbers, by their offset: (1, 1), (0, 2), (1, 2), (2, 2), (0, 3)
    # For each class of size:
    STRAIGHT = PAIR + OFFSETS
    OBLONG = STRAIGHT + SIZE_CLASSES  # the difference between the sides of the island's box
    CURLED = OBLONG + SIZE_CLASSES  # the cells that it has beyond the fewest that span its box
    REACH = CURLED + SIZE_CLASSES  # the distance from its number to the far corner of its box
    ON_EDGE = REACH + SIZE_CLASSES
    NUMBER_ON_EDGE = ON_EDGE + SIZE_CLASSES
    # For each family:
    SIZE = NUMBER_ON_EDGE + SIZE_CLASSES
    VALUES = SIZE + FAMILIES * SIZES  # different numbers
    GRAIN = VALUES + FAMILIES  # (joins of land across - joins down) squared, for each cell
    FEATURES = GRAIN + 1


cdef struct Isle:
    # An island. Its home is the cell of its number.
    int home, size
    int top, bottom, left, right  # its box
    int score


cdef struct Looks:
    const int* weights
    int64_t* counts  # NULL, or where to add up what is counted
    int family
    bint symmetric
    int width, height


cdef inline int weigh(const Looks* looks, int feature, int amount) noexcept nogil:
    if looks.counts != NULL:
        looks.counts[feature] += amount
    return looks.weights[feature] * amount


cdef inline int score_island(const Looks* looks, const Isle* isle, int row, int column) noexcept nogil:
    # Its number is at `row` and `column`.
    cdef int size = isle.size, tall = isle.bottom - isle.top, wide = isle.right - isle.left
    cdef int k = min(size - 1, 5) + (size > 7) + (size > 10), sizes = SIZE + looks.family * SIZES
    cdef int last_row = looks.height - 1, last_column = looks.width - 1
    cdef int reach = max(row - isle.top, isle.bottom - row) + max(column - isle.left, isle.right - column)
    cdef bint on_edge = (isle.top == 0) | (isle.bottom == last_row)
    cdef bint number_on_edge = (row == 0) | (row == last_row) | (column == 0) | (column == last_column)
    on_edge |= (isle.left == 0) | (isle.right == last_column)
    return (
        weigh(looks, sizes + min(size, <int>SIZES) - 1, 1)
        + weigh(looks, STRAIGHT + k, tall * wide == 0) + weigh(looks, OBLONG + k, abs(tall - wide))
        + weigh(looks, CURLED + k, size - 1 - tall - wide) + weigh(looks, REACH + k, reach)
        + weigh(looks, ON_EDGE + k, on_edge) + weigh(looks, NUMBER_ON_EDGE + k, number_on_edge)
        + looks.symmetric * (SYMMETRIC_BONUS - SYMMETRIC_COST * max(k - 3, 0))
    )
