"""The connected, sized region: its propagation and its explanations."""

from fastgrid.native.base cimport push
from fastgrid.native.cdcl cimport THEORY, assign, value, variable

cdef enum:
    NEVER = 1 << 28  # the cost of a node that was not reached


cdef int read_values(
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


cdef int compute_costs(const Region* region, Scratch* scratch, int root, int budget) noexcept nogil:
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


cdef int fail(const Region* region, Sat* sat, Scratch* scratch, int reason, int node) except -1 nogil:
    if node >= 0:
        push(&sat.conflict, region.nodes[node].literal ^ 1)
    explain_region(region, sat, scratch, reason, node, sat.assigned, &sat.conflict)
    return 0


cdef void force_cuts(const Region* region, Sat* sat, Scratch* scratch, int root, int spare) noexcept nogil:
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


cdef int bar_detours(const Region* region, Sat* sat, Scratch* scratch, int far, int budget) except -1 nogil:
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
            return fail(region, sat, scratch, DETOUR + 4 * far, node)
    for node in range(region.size):
        if visit(scratch, node).value == 0 and visit(scratch, node).tree > budget:
            assign(sat, region.nodes[node].literal ^ 1, THEORY, DETOUR + 4 * far)
    return 1


cdef int propagate_region(const Region* region, Sat* sat, Scratch* scratch) except -1 nogil:
    cdef int node, root, reached, assigned, far, farthest = 0
    cdef int count = read_values(region, sat, scratch, sat.assigned, &root), budget = region.most - count
    cdef Visit* v
    if budget < 0:
        for node in range(region.settled, region.size):
            if visit(scratch, node).counted:
                push(&sat.conflict, region.nodes[node].literal ^ 1)
        return 0
    if root < 0:
        return 1
    reached, far = compute_costs(region, scratch, root, budget) - region.settled, root
    for node in range(region.size):
        if visit(scratch, node).counted and visit(scratch, node).cost > visit(scratch, far).cost:
            far = node
    if visit(scratch, far).cost == NEVER:
        return fail(region, sat, scratch, TOO_FAR, far)
    for node in range(region.size):
        v = visit(scratch, node)
        if v.value == 0 and v.cost == NEVER:
            v.value = -1
            assign(sat, region.nodes[node].literal ^ 1, THEORY, TOO_FAR)
        v.order = NEVER if v.value < 0 else 0
        farthest = max(farthest, v.cost if v.value >= 0 else 0)
    if reached < region.least:
        return fail(region, sat, scratch, ROOM, -1)
    if reached == count:
        return 1
    assigned = sat.assigned
    sat.meter.work += 2 * reached
    force_cuts(region, sat, scratch, root, reached - region.least)
    if sat.assigned == assigned and visit(scratch, far).cost + farthest > budget:
        return bar_detours(region, sat, scratch, far, budget)
    return 1


cdef int block_paths(
    const Region* region, Scratch* scratch, int target, int budget, int barred, Ints* out
) except -1 nogil:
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
                    push(out, region.nodes[near].literal)
                elif v.counted:
                    layer[size] = near
                    size += 1
                else:
                    following[next_size] = near
                    next_size += 1
        layer, following, size, back = following, layer, next_size, back + 1
    return 0


cdef int explain_too_far(
    const Region* region, Sat* sat, Scratch* scratch, int root, int target, int count, Ints* out
) except -1 nogil:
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
                push(out, region.nodes[node].literal ^ 1)
        compute_costs(region, scratch, root, budget)
    return block_paths(region, scratch, target, budget, -1, out)


cdef int explain_detour(
    const Region* region, Sat* sat, Scratch* scratch, int root, int target, int far, int count, Ints* out
) except -1 nogil:
    # A tree within the budget would hold a path to each of the two nodes that is within it too.
    cdef int node, budget = region.most - count
    for node in range(region.settled, region.size):
        if visit(scratch, node).counted and node != root:
            push(out, region.nodes[node].literal ^ 1)
    compute_costs(region, scratch, root, budget)
    block_paths(region, scratch, far, budget, -1, out)
    return block_paths(region, scratch, target, budget, -1, out)


cdef int explain_bridge(
    const Region* region, Sat* sat, Scratch* scratch, int root, int bridge, Ints* out
) except -1 nogil:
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
    push(out, region.nodes[within(target, region.size)].literal ^ 1)
    return block_paths(region, scratch, target, budget, bridge, out)


cdef int explain_room(
    const Region* region, Scratch* scratch, int root, int needed, Ints* out
) except -1 nogil:
    cdef int node
    if needed >= 0:
        visit(scratch, needed).value = -1
    compute_costs(region, scratch, root, region.size)
    for node in range(region.settled, region.size):
        if visit(scratch, node).value < 0 and visit(scratch, node).cost != NEVER and node != needed:
            push(out, region.nodes[node].literal)
    return 0


cdef int explain_region(
    const Region* region, Sat* sat, Scratch* scratch, int reason, int node, int time, Ints* out
) except -1 nogil:
    cdef int root, why = reason & 3
    cdef int count = read_values(region, sat, scratch, time, &root)
    sat.meter.work += 2 * region.size
    if root >= region.settled:
        push(out, region.nodes[root].literal ^ 1)
    if why == DETOUR:
        return explain_detour(region, sat, scratch, root, node, reason >> 2, count, out)
    if why == TOO_FAR:
        return explain_too_far(region, sat, scratch, root, node, count, out)
    if why == BRIDGE:
        return explain_bridge(region, sat, scratch, root, node, out)
    return explain_room(region, scratch, root, node, out)
