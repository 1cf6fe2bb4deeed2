"""Slow, obvious answers for colour nonograms, sharing no code with the package."""

from functools import cache
from itertools import groupby

import numpy as np

import fastgrid as fg


def runs(line):
    return tuple((len(list(run)), int(colour)) for colour, run in groupby(line) if colour)


@cache
def lines_of(clue, size, before=0):
    """Every line with this clue. `before` is the colour of the cell before it."""
    if not clue:
        return [(0,) * size]
    (length, colour), found = clue[0], []
    for start in range(colour == before, size - length + 1):
        rests = lines_of(clue[1:], size - start - length, colour)
        found += [(0,) * start + (colour,) * length + rest for rest in rests]
    return found


def narrowed(clue, options):
    """The values that each cell has in some placement, from a table over cells and runs."""
    size, seen = len(options), [set() for _ in options]

    @cache
    def fits(at, j, before):
        if at == size:
            return j == len(clue)
        pieces = [([0], j)]
        if j < len(clue) and clue[j][1] != before and at + clue[j][0] <= size:
            pieces.append(([clue[j][1]] * clue[j][0], j + 1))
        good = False
        for piece, after in pieces:
            if all(v in options[i] for i, v in enumerate(piece, at)) and fits(
                at + len(piece), after, piece[-1]
            ):
                good = True
                for i, value in enumerate(piece, at):
                    seen[i].add(value)
        return good

    return seen if fits(0, 0, 0) else None


def options_of(puzzle, grid):
    options = np.empty(np.shape(grid), object)
    for place, value in np.ndenumerate(grid):
        options[place] = set(range(len(puzzle.palette))) if value < 0 else {int(value)}
    return options


def line_logic(puzzle, state):
    options, changed = options_of(puzzle, state), True
    while changed:
        changed = False
        for clues, view in ((puzzle.rows, options), (puzzle.columns, options.T)):
            for clue, line in zip(clues, view, strict=True):
                if (left := narrowed(clue, list(line))) is None:
                    return None
                changed |= left != list(line)
                line[:] = left
    return np.array([[min(cell) if len(cell) == 1 else -1 for cell in row] for row in options], np.int8)


def solutions(puzzle):
    """Every solution as bytes, by trying each row's placements in turn."""
    givens = np.full((puzzle.height, puzzle.width), -1) if puzzle.givens is None else puzzle.givens
    grids = [()]
    for depth, (clue, known) in enumerate(zip(puzzle.rows, givens.tolist(), strict=True), 1):
        starts = [{line[:depth] for line in lines_of(c, puzzle.height)} for c in puzzle.columns]
        rows = [
            r
            for r in lines_of(clue, puzzle.width)
            if all(k in (-1, v) for k, v in zip(known, r, strict=True))
        ]
        grids = [(*grid, row) for grid in grids for row in rows]
        grids = [g for g in grids if all(c in ok for c, ok in zip(zip(*g, strict=True), starts, strict=True))]
    return {np.array(grid, np.int8).tobytes() for grid in grids}


def palette(colours):
    return [f"#{8 * value:02x}40{255 - 8 * value:02x}" for value in range(colours + 1)]


def picture(random, shape, colours, ink):
    return (random.integers(1, colours + 1, shape) * (random.random(shape) < ink)).astype(np.int8)


def puzzle_of(across, down, colours, givens=None):
    return fg.Nonogram(map(runs, across), map(runs, down.T), palette=palette(colours), givens=givens)


def small_puzzles(seed, count, largest=7):
    """Unique, ambiguous and unsolvable puzzles, some with givens."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        shape, colours = random.integers(1, largest + 1, 2), int(random.choice([1, 2, 2, 2, 3, 3, 4, 7, 31]))
        grid = picture(random, shape, colours, random.uniform(0.15, 0.6))
        other = grid[random.permutation(shape[0])] if random.random() < 0.25 else grid
        givens = None
        if random.random() < 0.25:
            told = np.where(random.random(shape) < 0.15, picture(random, shape, colours, 0.5), grid)
            givens = np.where(random.random(shape) < 0.1, told, -1)
        yield puzzle_of(grid, other, colours, givens)
