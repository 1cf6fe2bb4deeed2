# One island, or the sea, as a constraint on literals: the true nodes of a graph are connected, and their
# number lies between two bounds. Explanations are lazy: they are worked out when a conflict needs them.
#
# Distances are measured from the root, which is one of the true nodes.

from fastgrid.native.base cimport Ints, add, within
from fastgrid.native.clauses cimport THEORY, Sat, assign, value, variable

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


cdef enum:
    NEVER = 1 << 28  # the cost of a node that was not reached


cdef inline Visit* visit(const Scratch* scratch, int node) noexcept nogil:
    return &scratch.visits[within(node, scratch.size)]


cdef inline int node_of(const Region* region, int literal) noexcept nogil:
    return within((literal >> 1) - region.first_variable + region.settled, region.size)


cdef inline int read_values(
    const Region* region, const Sat* sat, Scratch* scratch, int time, int* root
) noexcept nogil:
    # Note each node's value at trail position `time`, and return how many unsettled ones are true.
    # The root is the node that has been true the longest, or -1.
    cdef int node, literal, count = 0, oldest = time
    cdef Visit* v
    root[0] = 0 if region.settled else -1
    for node in range(region.size):
        v, literal = visit(scratch, node), region.nodes[node].literal
        v.value = value(sat, literal)
        if time < sat.assigned and variable(sat, literal).position >= time:
            v.value = 0
        v.counted = v.value > 0
        count += v.counted
    if not region.settled:
        for node in range(region.size):
            if visit(scratch, node).counted and variable(sat, region.nodes[node].literal).position < oldest:
                root[0], oldest = node, variable(sat, region.nodes[node].literal).position
    sat.meter.work += region.size
    return count - region.settled


cdef inline int compute_costs(const Region* region, Scratch* scratch, int root, int budget) noexcept nogil:
    # Set each node's cost, if it is within the budget: the fewest uncounted nodes on a path from the root
    # that passes through no false node. Return how many nodes that are not false were reached.
    cdef int* layer = scratch.queues[0]
    cdef int* following = scratch.queues[1]
    cdef int node, edge, near, size = 1, next_size, cost = 0, reached = 0
    cdef Visit* v
    for node in range(region.size):
        visit(scratch, node).cost = NEVER
    visit(scratch, root).cost, layer[0] = 0, root
    while size:
        next_size = 0
        while size:
            size -= 1
            node = layer[size]
            reached += 1
            for edge in range(region.nodes[node].first_edge, region.nodes[node + 1].first_edge):
                near = region.edges[edge]
                v = visit(scratch, near)
                if v.cost != NEVER:
                    continue
                if v.counted:
                    v.cost, layer[size] = cost, near
                    size += 1
                elif cost < budget:
                    v.cost, following[next_size] = cost + 1, near
                    next_size += v.value >= 0
        layer, following, size, cost = following, layer, next_size, cost + 1
    return reached


cdef inline bint conflict(
    const Region* region, Sat* sat, Scratch* scratch, int reason, int node
) noexcept nogil:
    if node >= 0:
        add(&sat.conflict, region.nodes[node].literal ^ 1)
    explain_region(region, sat, scratch, reason, node, sat.assigned, &sat.conflict)
    return False


cdef inline void force_cuts(
    const Region* region, Sat* sat, Scratch* scratch, int root, int spare
) noexcept nogil:
    # Make true each node without which a true node, or more than `spare` nodes, would be lost.
    # This is Hopcroft and Tarjan's search for articulation points.
    cdef int* path = scratch.queues[0]
    cdef int depth = 0, count = 1, node = root, near, edge, end
    cdef Visit* v = visit(scratch, root)
    cdef Visit* other
    v.order, v.low, v.edge, v.weight, v.wanted, v.lost = 1, 1, region.nodes[root].first_edge, 0, 1, 0
    while True:
        edge, end = v.edge, region.nodes[node + 1].first_edge
        while edge < end:
            near = region.edges[edge]
            other = visit(scratch, near)
            if other.order == 0:
                break
            v.low = min(v.low, other.order)
            edge += 1
        if edge < end:
            v.edge, path[depth] = edge + 1, node
            depth += 1
            count += 1
            node, v = near, other
            v.order, v.low, v.edge = count, count, region.nodes[node].first_edge
            v.weight, v.wanted, v.lost = node >= region.settled, v.value > 0, 1
            continue
        if v.value == 0 and v.lost > spare:
            assign(sat, region.nodes[node].literal, THEORY, ROOM)
        if depth == 0:
            return
        depth -= 1
        node, other = path[depth], v
        v = visit(scratch, node)
        if other.low >= v.order:
            v.lost += other.weight
            if other.wanted and v.value == 0:
                v.value = 1
                assign(sat, region.nodes[node].literal, THEORY, BRIDGE)
        v.low = min(v.low, other.low)
        v.weight += other.weight
        v.wanted |= other.wanted


cdef inline bint bar_detours(
    const Region* region, Sat* sat, Scratch* scratch, int far, int budget
) noexcept nogil:
    # Make false each node that cannot be joined together with the true node `far`. The cheapest tree on
    # three nodes is three cheapest paths that meet at one fork.
    cdef int* stack = scratch.queues[0]
    cdef int node, edge, cost, size, least = visit(scratch, far).cost
    cdef Visit* v
    for node in range(region.size):
        visit(scratch, node).tree = visit(scratch, node).cost
    compute_costs(region, scratch, far, budget)
    for node in range(region.size):
        v = visit(scratch, node)
        v.tree = v.tree + v.cost - (not v.counted) if v.value >= 0 else -1
    for cost in range(least, budget + 1):
        size = 0
        for node in range(region.size):
            stack[size] = node
            size += visit(scratch, node).tree == cost
        while size:
            size -= 1
            node = stack[size]
            for edge in range(region.nodes[node].first_edge, region.nodes[node + 1].first_edge):
                v = visit(scratch, region.edges[edge])
                if v.tree > cost and v.counted:
                    stack[size] = region.edges[edge]
                    size += 1
                v.tree = min(v.tree, cost + (not v.counted))
    sat.meter.work += region.size * (2 + (budget - least) // 8)
    for node in range(region.size):
        if visit(scratch, node).counted and visit(scratch, node).tree > budget:
            return conflict(region, sat, scratch, DETOUR + 4 * far, node)
    for node in range(region.size):
        if visit(scratch, node).value == 0 and visit(scratch, node).tree > budget:
            assign(sat, region.nodes[node].literal ^ 1, THEORY, DETOUR + 4 * far)
    return True


cdef inline bint propagate_region(const Region* region, Sat* sat, Scratch* scratch) noexcept nogil:
    # Imply literals with cause THEORY. The reason is a `Why`, plus 4 times the far node of a DETOUR.
    # Return False on a conflict.
    cdef int node, root, reached, assigned, far, farthest = 0
    cdef int count = read_values(region, sat, scratch, sat.assigned, &root), budget = region.most - count
    cdef Visit* v
    if budget < 0:
        for node in range(region.settled, region.size):
            if visit(scratch, node).counted:
                add(&sat.conflict, region.nodes[node].literal ^ 1)
        return False
    if root < 0:
        return True
    reached, far = compute_costs(region, scratch, root, budget) - region.settled, root
    for node in range(region.size):
        if visit(scratch, node).counted and visit(scratch, node).cost > visit(scratch, far).cost:
            far = node
    if visit(scratch, far).cost == NEVER:
        return conflict(region, sat, scratch, TOO_FAR, far)
    for node in range(region.size):
        v = visit(scratch, node)
        if v.value == 0 and v.cost == NEVER:
            v.value = -1
            assign(sat, region.nodes[node].literal ^ 1, THEORY, TOO_FAR)
        v.order = NEVER if v.value < 0 else 0
        farthest = max(farthest, v.cost if v.value >= 0 else 0)
    if reached < region.least:
        return conflict(region, sat, scratch, ROOM, -1)
    if reached == count:
        return True
    assigned = sat.assigned
    sat.meter.work += 2 * reached
    force_cuts(region, sat, scratch, root, reached - region.least)
    if sat.assigned == assigned and visit(scratch, far).cost + farthest > budget:
        return bar_detours(region, sat, scratch, far, budget)
    return True


cdef inline void block_paths(
    const Region* region, Scratch* scratch, int target, int budget, int barred, Ints* out
) noexcept nogil:
    # Append enough false nodes to block every path to `target` that is within the budget and avoids
    # `barred`. Going back from the target, a false node is needed only if the way to it from the root, as
    # `compute_costs` found it, is short enough. Any other is passed through.
    cdef int* layer = scratch.queues[0]
    cdef int* following = scratch.queues[1]
    cdef int node, edge, near, size = 1, next_size, back = not visit(scratch, target).counted
    cdef Visit* v
    for node in range(region.size):
        visit(scratch, node).back = NEVER
    visit(scratch, target).back, layer[0] = back, target
    while size and back <= budget:
        next_size = 0
        while size:
            size -= 1
            node = layer[size]
            for edge in range(region.nodes[node].first_edge, region.nodes[node + 1].first_edge):
                near = region.edges[edge]
                v = visit(scratch, near)
                if v.back != NEVER or near == barred:
                    continue
                v.back = back
                if v.value < 0 and v.cost + back <= budget:
                    add(out, region.nodes[near].literal)
                elif v.counted:
                    layer[size] = near
                    size += 1
                else:
                    following[next_size] = near
                    next_size += 1
        layer, following, size, back = following, layer, next_size, back + 1


cdef inline void explain_too_far(
    const Region* region, Sat* sat, Scratch* scratch, int root, int target, int count, Ints* out
) noexcept nogil:
    # Prefer the shorter reason: that the target is too far even if no other node is true. Failing that,
    # cite the true nodes as well, since they use up part of the region's size.
    cdef int node, budget = region.most - (root >= region.settled)
    if target >= region.settled and visit(scratch, target).value > 0:
        visit(scratch, target).value = 0
        count -= 1
    for node in range(region.settled, region.size):
        visit(scratch, node).counted = node == root
    compute_costs(region, scratch, root, budget)
    if visit(scratch, target).cost != NEVER:
        budget = region.most - count
        for node in range(region.settled, region.size):
            if visit(scratch, node).value > 0 and node != root:
                visit(scratch, node).counted = True
                add(out, region.nodes[node].literal ^ 1)
        compute_costs(region, scratch, root, budget)
    block_paths(region, scratch, target, budget, -1, out)


cdef inline void explain_detour(
    const Region* region, Sat* sat, Scratch* scratch, int root, int target, int far, int count, Ints* out
) noexcept nogil:
    # A tree within the budget would hold a path to each of the two nodes that is within it too.
    cdef int node, budget = region.most - count
    for node in range(region.settled, region.size):
        if visit(scratch, node).counted and node != root:
            add(out, region.nodes[node].literal ^ 1)
    compute_costs(region, scratch, root, budget)
    block_paths(region, scratch, far, budget, -1, out)
    block_paths(region, scratch, target, budget, -1, out)


cdef inline void explain_bridge(
    const Region* region, Sat* sat, Scratch* scratch, int root, int bridge, Ints* out
) noexcept nogil:
    cdef int node, position, target = -1, oldest = sat.assigned
    cdef int budget = region.most - (root >= region.settled)
    cdef Visit* v
    for node in range(region.settled, region.size):
        visit(scratch, node).counted = node == root
    visit(scratch, bridge).value = -1
    compute_costs(region, scratch, root, budget)
    for node in range(region.size):
        v = visit(scratch, node)
        position = variable(sat, region.nodes[node].literal).position
        if v.value > 0 and v.cost == NEVER and position < oldest:
            target, oldest = node, position
    add(out, region.nodes[within(target, region.size)].literal ^ 1)
    block_paths(region, scratch, target, budget, bridge, out)


cdef inline void explain_room(
    const Region* region, Scratch* scratch, int root, int needed, Ints* out
) noexcept nogil:
    cdef int node
    if needed >= 0:
        visit(scratch, needed).value = -1
    compute_costs(region, scratch, root, region.size)
    for node in range(region.settled, region.size):
        if visit(scratch, node).value < 0 and visit(scratch, node).cost != NEVER and node != needed:
            add(out, region.nodes[node].literal)


cdef inline void explain_region(
    const Region* region, Sat* sat, Scratch* scratch, int reason, int node, int time, Ints* out
) noexcept nogil:
    # Append the false literals, assigned before trail position `time`, that force `node`. With ROOM and node
    # -1, append those that leave the region too small.
    cdef int root, why = reason & 3
    cdef int count = read_values(region, sat, scratch, time, &root)
    sat.meter.work += 2 * region.size
    if root >= region.settled:
        add(out, region.nodes[root].literal ^ 1)
    if why == DETOUR:
        explain_detour(region, sat, scratch, root, node, reason >> 2, count, out)
    elif why == TOO_FAR:
        explain_too_far(region, sat, scratch, root, node, count, out)
    elif why == BRIDGE:
        explain_bridge(region, sat, scratch, root, node, out)
    else:
        explain_room(region, scratch, root, node, out)
