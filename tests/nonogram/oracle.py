"""Slow, obvious answers, sharing no code with the package."""

from functools import cache
from itertools import groupby, product

import numpy as np

import fastgrid as fg


def runs(line):
    return tuple(len(list(run)) for filled, run in groupby(line) if filled)


@cache
def _lines_by_clue(size):
    lines = {}
    for line in product((1, 0), repeat=size):
        lines.setdefault(runs(line), []).append(line)
    return lines


def agrees(known, cells):
    return all(want in (-1, cell) for want, cell in zip(known, cells, strict=True))


def placements(clue, known):
    """From the leftmost to the rightmost, by trying every line."""
    return [line for line in _lines_by_clue(len(known)).get(tuple(clue), []) if agrees(known, line)]


def agreement(lines):
    return [cells[0] if len(set(cells)) == 1 else -1 for cells in zip(*lines, strict=True)] or None


def overlap(leftmost, rightmost):
    """Keep the cells that lie in the same run, or the same gap, of both lines."""

    def stretches(line):
        return np.cumsum(np.diff([0, *line]) != 0)

    same = stretches(leftmost) == stretches(rightmost)
    return np.where(same, leftmost, -1).tolist()


def long_line(clue, known):
    """Return the exact line, the overlap and the count, from a table over cells and runs; or None."""
    size, cells = len(known), [*known, 0]

    def moves(at, j):
        if (
            j < len(clue)
            and at + clue[j] <= size
            and 0 not in cells[at : at + clue[j]]
            and cells[at + clue[j]] != 1
        ):
            yield [1] * clue[j] + [0], j + 1
        if cells[at] != 1:
            yield [0], j

    reached = [{0}] + [set() for _ in cells]
    for at in range(size + 1):
        for j in reached[at]:
            for piece, after in moves(at, j):
                reached[at + len(piece)].add(after)
    ways, seen, onward = {(size + 1, len(clue)): 1}, [set() for _ in cells], {}
    for at in range(size, -1, -1):
        for j in reached[at]:
            for piece, after in moves(at, j):
                if count := ways.get((at + len(piece), after)):
                    ways[at, j] = ways.get((at, j), 0) + count
                    onward.setdefault((at, j), []).append((piece, after))
                    for i, cell in enumerate(piece, at):
                        seen[i].add(cell)
    if (0, 0) not in ways:
        return None

    def extreme(pick):
        line, j = [], 0
        while len(line) <= size:
            piece, j = onward[len(line), j][pick]
            line += piece
        return line[:size]

    exact = [min(values) if len(values) == 1 else -1 for values in seen[:size]]
    return exact, np.maximum(overlap(extreme(0), extreme(-1)), known).tolist(), ways[0, 0]


def solutions(puzzle):
    """Every solution as bytes, by trying each row's placements in turn."""
    givens = [[-1] * puzzle.width] * puzzle.height if puzzle.givens is None else puzzle.givens.tolist()
    grids = [()]
    for clue, known in zip(puzzle.rows, givens, strict=True):
        grids = [(*grid, line) for grid in grids for line in placements(clue, known)]
        starts = (
            [{line[: len(grids[0])] for line in placements(c, [-1] * puzzle.height)} for c in puzzle.columns]
            if grids
            else []
        )
        grids = [
            g
            for g in grids
            if all(column in ok for column, ok in zip(zip(*g, strict=True), starts, strict=True))
        ]
    return {np.array(grid, np.int8).tobytes() for grid in grids}


def line_logic(puzzle, state):
    grid = np.array(state, np.int8)
    while True:
        before = grid.copy()
        for clues, view in ((puzzle.rows, grid), (puzzle.columns, grid.T)):
            for clue, line in zip(clues, view, strict=True):
                if (solved := long_line(clue, line.tolist())) is None:
                    return None
                line[:] = solved[0]
        if (grid == before).all():
            return grid


def small_puzzles(seed, count, largest=7):
    """Unique, ambiguous and unsolvable puzzles, some with givens."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        shape = random.integers(1, largest + 1, 2)
        picture = random.random(shape) < random.uniform(0.2, 0.6)
        other = picture[random.permutation(shape[0])] if random.random() < 0.3 else picture
        givens = None
        if random.random() < 0.25:
            givens = np.where(random.random(shape) < 0.1, picture ^ (random.random(shape) < 0.2), -1)
        yield fg.Nonogram([runs(row) for row in picture], [runs(column) for column in other.T], givens=givens)


def dominoes(count):
    """Josh Greifer's n-Dom: unique, and ever harder to prove so."""
    rows = [[3], [1], *[[3, 1], [1]] * (count - 1), [1]]
    return fg.Nonogram(rows, [clue[::-1] for clue in rows[::-1]])


def rooks(count):
    return fg.Nonogram([[1]] * count, [[1]] * count)
