# What is left of a settled position, as variables, clauses and regions.
#
# Each undecided cell has a variable that says it is sea. Each island has one for each cell that it can
# reach, which says that it takes the cell. Region 0 is the sea, and the others are unfinished islands.

from fastgrid.native.base cimport Ints, within
from fastgrid.native.cdcl cimport Sat
from fastgrid.nurikabe.board cimport Board
from fastgrid.nurikabe.solve.region cimport Node, Region


cdef struct EncodedCell:
    # What the encoding knows about one cell.
    int sea  # the literal that says that it is sea
    int last_variable  # the last variable by which an island takes it, or 0
    int node  # in the region being built, or -1


cdef struct VariableInfo:
    # What the encoding knows about one variable.
    int region  # or -1 for an auxiliary one
    int cell
    int previous  # the same cell's previous variable, or 0


cdef struct Encoding:
    # Zeroed before `lay_out`, and released after its last use.
    const Board* board
    EncodedCell* cells
    Region* regions
    int region_count
    int first_spare  # the first auxiliary variable
    int largest  # the most nodes in a region
    Ints variables  # of VariableInfo
    Ints nodes  # of Node: each region's, and then one more that ends its list of edges
    Ints edges
    Ints border  # the cells along the edge of the board, in order round it
    Ints clause


# Number the variables, and build the regions. Raise MemoryError if there are too many.
cdef int lay_out(Encoding* encoding, Board* b) except -1 nogil
# Then start `sat`, with auxiliary variables added to make at least so many, and give it the clauses.
cdef int encode(Encoding* encoding, Sat* sat, int variables) except -1 nogil
cdef void release_encoding(Encoding* encoding) noexcept nogil


cdef inline EncodedCell* cell_at(const Encoding* encoding, int p) noexcept nogil:
    return &encoding.cells[within(p, encoding.board.size)]


cdef inline VariableInfo* info_of(const Encoding* encoding, int variable) noexcept nogil:
    return <VariableInfo*>&encoding.variables.data[within(3 * variable, encoding.variables.size)]


cdef inline Node* node_at(const Encoding* encoding, int index) noexcept nogil:
    return <Node*>&encoding.nodes.data[within(3 * index, encoding.nodes.size)]
