"""Judges a position by the rules of the puzzle, and puts into words why a puzzle has no solution."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fastgrid.core.grids import Grid
from fastgrid.core.result import Check, Fault, Progress
from fastgrid.nurikabe.model import ANY_SIZE, Nurikabe

Cell = tuple[int, int]


def check(puzzle: Nurikabe, state: Grid) -> Check:
    """Judge `state`, in which an undecided cell counts as its given, or as land if it has a number."""
    clues, grid, faults = puzzle.clues, state.copy(), []
    if puzzle.givens is not None:
        for cell in _cells((puzzle.givens >= 0) & (state == 1 - puzzle.givens)):
            faults.append(Fault("given", f"the cell at {_place(cell)} differs from its given", (cell,)))
        grid = np.where(grid < 0, puzzle.givens, grid)
    numbers = {cell: int(clues[cell]) for cell in _cells(clues != 0)}
    grid[(clues != 0) & (grid < 0)] = 0
    islands = dict.fromkeys(numbers, Progress.BROKEN)
    for cell in _cells((clues != 0) & (grid == 1)):
        faults.append(Fault("shaded_number", f"the number at {_place(cell)} is shaded", (cell,)))
    faults += _sea_faults(grid)

    undecided = set(_cells(grid < 0))
    rooms: dict[Cell, tuple[int, bool]] = {}
    for room in _regions(grid != 1):
        rooms |= dict.fromkeys(room, (len(room), any(cell in numbers for cell in room)))
    for island in _regions(grid == 0):
        homes = [cell for cell in island if cell in numbers]
        if fault := _island_fault(island, [numbers[home] for home in homes], homes, *rooms[island[0]]):
            faults.append(fault)
        elif homes:
            closed = undecided.isdisjoint(near for cell in island for near in _neighbours(cell))
            islands[homes[0]] = Progress.DONE if closed else Progress.OPEN
    return Check(not faults and not undecided, tuple(faults), islands=islands)


def _sea_faults(grid: Grid) -> Iterator[Fault]:
    sea = grid == 1
    for row, column in _cells(sea[:-1, :-1] & sea[:-1, 1:] & sea[1:, :-1] & sea[1:, 1:]):
        cells = ((row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1))
        yield Fault("pool", f"the sea has a 2×2 pool at {_place(cells[0])}", cells)
    parts = [wet for region in _regions(grid != 0) if (wet := [cell for cell in region if sea[cell]])]
    for part in sorted(parts, key=len)[:-1]:
        yield Fault("split_sea", f"the sea at {_place(part[0])} is cut off from the rest", tuple(part))


def _island_fault(
    island: list[Cell], numbers: list[int], homes: list[Cell], room: int, room_has_number: bool
) -> Fault | None:
    name, cells = f"the island at {_place((homes or island)[0])}", tuple(island)
    if len(homes) > 1:
        return Fault("island_with_two_numbers", f"{name} has another number at {_place(homes[1])}", cells)
    if not homes:
        return None if room_has_number else Fault("island_without_number", f"{name} has no number", cells)
    if len(island) > numbers[0] != ANY_SIZE:
        return Fault(
            "island_too_big", f"{name} has {len(island)} cells, but its number is {numbers[0]}", cells
        )
    if room < numbers[0]:
        return Fault("island_too_small", f"{name} has room for only {room} of its {numbers[0]} cells", cells)
    return None


_CONTRADICTIONS = {
    "finished_island": "the island at {} would be too big",
    "between_islands": "two islands would meet at {}",
    "only_way_to_grow": "the island at {} has no room to grow",
    "last_cell": "the land at {} would make an island too big",
    "only_way_to_a_number": "the land at {} cannot be joined to a number",
    "no_pool": "the sea would have a pool at {}",
    "sea_must_connect": "the sea would be split at {}",
    "out_of_reach": "the cell at {} must be land, but no island can reach it",
    "just_enough_room": "the island at {} has no room to grow",
}


def why_unsolvable(puzzle: Nurikabe, rule: str | None, cell: Cell) -> str | None:
    """Return a simple reason, given the rule that met a contradiction, if any, and where."""
    clues = puzzle.clues
    numbered, land = clues != 0, int(np.abs(clues).sum(dtype=np.int64))
    for pairs, step in ((numbered[:, :-1] & numbered[:, 1:], (0, 1)), (numbered[:-1] & numbered[1:], (1, 0))):
        for first in _cells(pairs):
            second = (first[0] + step[0], first[1] + step[1])
            return f"the numbers at {_place(first)} and {_place(second)} are side by side"
    for home in _cells(clues > clues.size):
        return f"the {clues[home]} at {_place(home)} does not fit in a board of {clues.size} cells"
    if land > clues.size:
        return f"the numbers total {land}, but the board has only {clues.size} cells"
    if puzzle.givens is not None:
        for fault in check(puzzle, puzzle.givens).faults:
            return f"with the givens, {fault.message}"
    return _CONTRADICTIONS[rule].format(_place(cell)) if rule else None


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    rows, columns = np.nonzero(mask)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def _regions(mask: NDArray[np.bool_]) -> Iterator[list[Cell]]:
    """Yield each group of cells that are joined by edges, in reading order."""
    cells = _cells(mask)
    left = set(cells)
    for start in cells:
        if start in left:
            left.remove(start)
            region = [start]
            for cell in region:
                joined = left.intersection(_neighbours(cell))
                left -= joined
                region += joined
            yield sorted(region)
