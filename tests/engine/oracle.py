"""Slow, obvious judges of a step, and puzzles to try them on."""

from functools import cache

import numpy as np
from nonogram import oracle as nonograms
from nurikabe import oracle as nurikabe

import fastgrid as fg

KINDS = "nonogram", "nurikabe"
ENDINGS = "ambiguous", "no_solution", "stopped"


def small_puzzles(kind, seed, count):
    """Yield unique, ambiguous and unsolvable puzzles, each with all its solutions."""
    if kind == "nonogram":
        for puzzle in nonograms.small_puzzles(seed, count, 6):
            grids = np.frombuffer(b"".join(sorted(nonograms.solutions(puzzle))), np.int8)
            yield puzzle, grids.reshape(-1, puzzle.height, puzzle.width)
        return
    random = np.random.default_rng(seed)
    for _ in range(count):
        puzzle = nurikabe.random_puzzle(random, *[(1, 7), (2, 6), (3, 3), (4, 3)][random.integers(4)])
        if random.random() < 0.25:
            givens = nurikabe.random_position(random, puzzle.solution, 0.1, random.integers(2))
            puzzle = fg.Nurikabe(puzzle.clues, givens=givens)
        yield puzzle, nurikabe.brute_force(puzzle)


def every_level(kind, count, width=10, height=10):
    for level in fg.Level:
        yield from fg.generate(kind, width, height, count, seed=5, jobs=1, difficulty=level)


@cache
def varied_nurikabe():
    """Unique puzzles that call for every technique between them."""
    return [*every_level("nurikabe", 6, 11, 9), *fg.generate("nurikabe", 8, count=30, seed=5, jobs=1)]


def turned(puzzle, turns, mirror):
    def turn(grid):
        return np.rot90(grid.T if mirror else grid, turns)

    if puzzle.kind == "nurikabe":
        return fg.Nurikabe(turn(puzzle.clues))
    return fg.Nonogram.from_grid(turn(puzzle.solution))


def marked(puzzle, marks):
    grid = np.full((puzzle.height, puzzle.width), -1, np.int8)
    for row, column, value in marks:
        grid[row, column] = value
    return grid


def replay(puzzle, steps, grid=None):
    """Take the steps, each of which must cite only known cells and fix only undecided ones."""
    grid = marked(puzzle, ()) if grid is None else grid.copy()
    for step in steps:
        assert all(grid[row, column] == value for row, column, value in step.because), step
        assert step.cells or step.technique in (*ENDINGS, "contradiction"), step
        if step.chain:
            replay(puzzle, step.chain, marked(puzzle, step.because))
        for row, column, value in step.cells:
            assert grid[row, column] == -1, step
            grid[row, column] = value
    return grid


def follows(puzzle, step):
    """Whether the cited cells, with the opposite of any cell that is fixed, visibly break the rules."""
    if step.technique == "what_if":
        first, *middle, last = step.chain
        ((row, column, value),) = step.cells
        return (
            (first.technique, last.technique) == ("suppose", "contradiction")
            and first.cells == ((row, column, 1 - value),)
            and all(follows(puzzle, link) for link in (*middle, last))
        )
    breaks = _breaks_line if puzzle.kind == "nonogram" else _breaks_nurikabe
    opposites = [[(row, column, 1 - value)] for row, column, value in step.cells] or [[]]
    return all(breaks(puzzle, step, marked(puzzle, [*step.because, *other])) for other in opposites)


def _breaks_line(puzzle, step, grid):
    ((line, index),) = step.clues
    clue, cells = (
        (puzzle.rows[index], grid[index]) if line == "row" else (puzzle.columns[index], grid[:, index])
    )
    return nonograms.long_line(clue, cells.tolist()) is None


def _breaks_nurikabe(puzzle, step, grid):
    rule = step.params.get("rule", step.technique)
    cells = {cell: int(value) for cell, value in np.ndenumerate(grid)}
    numbers = {cell: int(size) for cell, size in np.ndenumerate(puzzle.clues) if size}
    if rule == "numbers":
        return any(cells[home] == 1 for home in numbers)
    if rule == "out_of_reach":
        return _has_stranded_land(cells | dict.fromkeys(numbers, 0), numbers)
    if rule == "only_way_to_a_number":
        dry = nurikabe.regions(cell for cell, value in cells.items() if value != 1)
        return any(numbers.keys().isdisjoint(part) and any(cells[at] == 0 for at in part) for part in dry)
    if rule in ("only_island_in_reach", "only_island_for_a_square"):
        row, column = step.params["goal"]
        side = range(1 + rule.endswith("square"))
        goal = {(row + i, column + j) for i in side for j in side}
        return goal.isdisjoint(_reach(cells | dict.fromkeys(numbers, 0), numbers))
    numbers = {home: numbers[home] for home in step.clues}
    if rule in ("every_shape_touches", "leave_the_sea_joined"):
        return not _can_finish(cells, numbers, tuple(step.params["at"]))
    if rule == "last_cell":
        ((home, island),) = (pair for pair in _islands(cells, numbers) if list(pair[0]) == step.params["at"])
        exits = [near for near in _around(island) if cells.get(near) == -1]
        return len(island) < numbers[home] and all(_is_broken(cells | {near: 0}, numbers) for near in exits)
    return _is_broken(cells, numbers)


def _around(cells):
    return set().union(*map(nurikabe.neighbours, cells))


def _islands(cells, numbers):
    patches = nurikabe.regions(cell for cell, value in cells.items() if value == 0)
    return [(home, set(patch)) for patch in patches for home in patch if home in numbers]


def _room(cells, numbers, home, island, steps):
    """The cells that an island can spread to in so many steps, keeping clear of the others."""
    barred = _around(cell for other, patch in _islands(cells, numbers) if other != home for cell in patch)
    room = edge = island
    for _ in range(min(steps, len(cells))):
        edge = {near for near in _around(edge) - barred - room if cells.get(near, 1) != 1}
        room = room | edge
    return room


def _can_finish(cells, numbers, home):
    """Whether some shape of an island, with sea round it, breaks no rule that is plain to see."""
    islands = dict(_islands(cells, numbers))
    if len(islands[home]) >= numbers[home]:
        around = _around(islands[home]) & cells.keys() - islands[home]
        return not _is_broken(cells | dict.fromkeys(around, 1), numbers)
    if _is_broken(cells, numbers):
        return False
    near = min(near for near in _around(islands[home]) if cells.get(near) == -1)
    return any(_can_finish(cells | {near: value}, numbers, home) for value in (0, 1))


def _has_stranded_land(cells, numbers):
    return not {cell for cell, value in cells.items() if value == 0} <= _reach(cells, numbers)


def _reach(cells, numbers):
    reached = set()
    for home, island in _islands(cells, numbers):
        steps = numbers[home] - len(island) if numbers[home] > 0 else len(cells)
        reached |= _room(cells, numbers, home, island, steps)
    return reached


def _is_broken(cells, numbers):
    sea = {cell for cell, value in cells.items() if value == 1}
    wet = nurikabe.regions(cell for cell, value in cells.items() if value != 0)
    return (
        any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= sea for r, c in sea)
        or sum(not sea.isdisjoint(part) for part in wet) > 1
        or any(
            len(island & numbers.keys()) > 1
            or len(island) > numbers[home] > 0
            or len(_room(cells, numbers, home, island, numbers[home])) < numbers[home]
            for home, island in _islands(cells, numbers)
        )
    )
