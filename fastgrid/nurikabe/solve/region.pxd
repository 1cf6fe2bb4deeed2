# One island, or the sea, as a constraint on literals: the true nodes of a graph are connected, and their
# number lies between two bounds. Explanations are lazy: they are worked out when a conflict needs them.
#
# Distances are measured from the root, which is one of the true nodes.

from fastgrid.native.base cimport Ints, within
from fastgrid.native.cdcl cimport Sat

cdef enum Why:
    TOO_FAR  # a node is false: joining it would take too many
    BRIDGE  # a node is true: another true node depends on it
    DETOUR  # a node is false: joining both it and a far true node would take too many
    ROOM  # a node is true: too few are left without it


cdef struct Node:
    int literal  # TRUE for cells that are settled, which do not count towards the bounds
    int first_edge  # its edges end where the next node's begin
    int cell


cdef struct Region:
    const Node* nodes
    const int* edges  # the neighbours of each node, numbered within the region
    int size
    int least, most
    int first_variable  # its nodes' variables are consecutive
    int settled  # how many nodes, at the start, are TRUE
    bint stale


cdef struct Visit:
    # Scratch space for one node.
    int value  # of its literal: 1 true, -1 false, 0 unassigned
    int cost  # to join it to the root
    int tree  # to join both it and one far node to the root
    int back  # to join it to the node being explained
    # For the depth-first search of `force_cuts`:
    int order, low  # its preorder number, and the least that its subtree has an edge to
    int edge  # the next one to follow
    int weight, wanted  # the unsettled nodes in its subtree, and whether any node there is true
    int lost  # how many nodes the region could no longer take if this one were false
    bint counted  # whether it is already counted in the region's size, so that a path through it is free


cdef struct Scratch:
    # Each array has room for the largest region, and one more.
    Visit* visits
    int* queues[2]
    int size


# Imply literals with cause THEORY. The reason is a `Why`, plus 4 times the far node of a DETOUR.
# Return 0 on a conflict, else 1.
cdef int propagate_region(const Region* region, Sat* sat, Scratch* scratch) except -1 nogil


cdef inline Visit* visit(const Scratch* scratch, int node) noexcept nogil:
    return &scratch.visits[within(node, scratch.size)]


cdef inline int node_of(const Region* region, int literal) noexcept nogil:
    return within((literal >> 1) - region.first_variable + region.settled, region.size)


# Append the false literals, assigned before trail position `time`, that force `node`. With ROOM and node
# -1, append those that leave the region too small.
cdef int explain_region(
    const Region* region, Sat* sat, Scratch* scratch, int reason, int node, int time, Ints* out
) except -1 nogil
