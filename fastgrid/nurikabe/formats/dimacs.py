"""A Nurikabe as a formula, whose models are exactly its solutions.

Variables 1 to height × width are the cells in row order, true for sea. Each number has a variable for each
cell that it can reach, true where its island has that cell. Connectivity is by vertex elimination, after
Rankooh and Rintanen (2022), which leaves a solver no spanning tree to choose.
"""

from array import array
from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import combinations
from typing import Any

import numpy as np

from fastgrid.core.errors import InputError
from fastgrid.nurikabe.model import ANY_SIZE, Nurikabe

MOST_CELLS, MOST_REACHED = 10_000, 200_000

_NUMBERS = 0
"""The vertex that stands for every number. The others are cells, by their variables."""
_MOST_FOR_A_COUNTER = 5_000  # cells times the count; past it, a modulo totalizer is far smaller

Graph = dict[int, list[int]]


class _Formula:
    def __init__(self, variables: int) -> None:
        self.variables, self.literals = variables, array("i")

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *clause: int) -> None:
        self.literals.extend((*clause, 0))

    def exactly(self, count: int, literals: list[int]) -> None:
        from pysat.card import CardEnc, EncType

        if count > len(literals):
            self.add(1)
            self.add(-1)
            return
        encoding = EncType.seqcounter if count * len(literals) <= _MOST_FOR_A_COUNTER else EncType.mtotalizer
        encoded = CardEnc.equals(literals, count, self.variables, encoding=encoding)
        self.variables = max(self.variables, encoded.nv)
        for clause in encoded.clauses:
            self.add(*clause)


def formula(puzzle: Nurikabe) -> tuple[int, Any, str]:
    width, area = puzzle.width, puzzle.width * puzzle.height
    if area > MOST_CELLS:
        raise InputError(f"a Nurikabe of {area:,} cells is past the limit of {MOST_CELLS:,} for DIMACS")
    cnf, beside = _Formula(area), {cell: list[int]() for cell in range(1, area + 1)}
    for cell in beside:
        onward = [cell + 1] * bool(cell % width) + [cell + width] * (cell + width <= area)
        for other in onward:
            beside[cell].append(other)
            beside[other].append(cell)
        if len(onward) == 2:  # no pool
            cnf.add(-cell, -cell - 1, -cell - width, -cell - width - 1)
    for cell, value in enumerate([] if puzzle.givens is None else puzzle.givens.ravel().tolist(), 1):
        if value >= 0:
            cnf.add(cell if value else -cell)
    numbers = {cell: number for cell, number in enumerate(puzzle.clues.ravel().tolist(), 1) if number}
    _islands(cnf, beside, numbers)
    _connections(cnf, beside, numbers)
    return cnf.variables, np.frombuffer(cnf.literals, np.intc), "is true where that cell is sea"


def _islands(cnf: _Formula, beside: Graph, numbers: dict[int, int]) -> None:
    """Each cell is sea or one number's; land beside an island is part of it; and each has its size."""
    reaches, total = {}, 0
    for home in numbers:
        reaches[home] = _reach(beside, numbers, home)
        if (total := total + len(reaches[home])) > MOST_REACHED:
            raise InputError(f"the numbers reach over {MOST_REACHED:,} cells in all, the limit for DIMACS")
    choices = {cell: [cell] for cell in beside}
    for home, distances in reaches.items():
        owns = {cell: cnf.fresh() for cell in distances}
        cnf.add(owns[home])
        for cell, owned in owns.items():
            choices[cell].append(owned)
            for other in beside[cell]:
                cnf.add(-owned, other, *([owns[other]] if other in owns else []))
            if cell != home:  # implied, but it helps: so does the next
                cnf.add(-owned, *(owns[other] for other in beside[cell] if other in owns))
            if cell != home and distances[cell] >= numbers[home] - 2 > 0:  # too far for any detour
                nearer = (other for other in beside[cell] if distances.get(other) == distances[cell] - 1)
                cnf.add(-owned, *(owns[other] for other in nearer))
        if numbers[home] != ANY_SIZE:
            cnf.exactly(numbers[home], list(owns.values()))
    for literals in choices.values():
        cnf.exactly(1, literals)


def _reach(beside: Graph, numbers: dict[int, int], home: int) -> dict[int, int]:
    """Return the distance of each cell that a number can reach without touching another."""
    distances, queue = {home: 0}, [home]
    for cell in queue:
        for other in beside[cell] if distances[cell] + 1 != numbers[home] else ():
            touched = {other, *beside[other]} - {home}
            if other not in distances and not any(near in numbers for near in touched):
                distances[other] = distances[cell] + 1
                queue.append(other)
    return distances


def _connections(cnf: _Formula, beside: Graph, numbers: dict[int, int]) -> None:
    """All land is joined to a number, and all sea to the last cell of sea.

    Cells leave the graph one by one, the one with the fewest neighbours first, and its neighbours become
    each other's. An edge's variable implies a path of one colour between its ends, through cells that have
    left. A cell that leaves needs such an edge, unless it is sea and no sea remains.
    """
    # For each edge, the variables of its detours; or None if its ends are side by side, and need none.
    edges = defaultdict[int, dict[int, list[int] | None]](dict)
    for cell in beside.keys() - numbers.keys():
        edges[cell] = {_NUMBERS if other in numbers else other: None for other in beside[cell]}
    queue, was_last = [(len(ends), cell) for cell, ends in edges.items()], 0
    heapify(queue)
    while queue:
        degree, cell = heappop(queue)
        if cell not in edges or degree != len(edges[cell]):
            continue
        joined = {}
        for other, detours in sorted(edges.pop(cell).items()):
            edge = joined[other] = cnf.fresh()
            if other == _NUMBERS:
                cnf.add(-edge, -cell)
            else:
                cnf.add(-edge, -cell, other)
                cnf.add(-edge, cell, -other)
                del edges[other][cell]
            if detours is not None:
                cnf.add(-edge, *detours)
        for first, second in combinations(joined, 2):  # _NUMBERS sorts first, and keeps no edges of its own
            if (detours := edges[second].setdefault(first, [])) is not None:
                detours.append(cnf.fresh())
                cnf.add(-detours[-1], joined[first])
                cnf.add(-detours[-1], joined[second])
                if first != _NUMBERS:
                    edges[first][second] = detours
        is_last = cnf.fresh()  # no sea leaves after this cell
        cnf.add(cell, *joined.values())
        cnf.add(is_last, *joined.values())
        if was_last:
            cnf.add(-was_last, is_last)
            cnf.add(-was_last, -cell)
        was_last = is_last
        for other in joined.keys() - {_NUMBERS}:
            heappush(queue, (len(edges[other]), other))
