"""How puzzles and results draw themselves in a notebook."""

from typing import TYPE_CHECKING

from fastgrid.core.drawing.scene import Scene, grid_scene, scene_of
from fastgrid.core.drawing.svg import svg
from fastgrid.core.drawing.words import one_line

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.core.result import Result

_MOST_CELLS = 250 * 250  # past this the notebook shows the plain repr
_MOST_SHOWN = 4


def puzzle_svg(puzzle: "Puzzle") -> str | None:
    if puzzle.width * puzzle.height > _MOST_CELLS:
        return None
    return _fitted([scene_of(puzzle, puzzle.state)], one_line(puzzle.title))


def result_svg(result: "Result") -> str | None:
    grids = result.solutions[:_MOST_SHOWN] or ([] if result.known is None else [result.known])
    if sum(grid.size for grid in grids) > _MOST_CELLS:
        return None
    notes = [result.reason] if result.reason else []
    if len(result.solutions) > 1:
        notes.insert(0, f"{'' if result.complete else 'at least '}{len(result.solutions):,} solutions")
    caption = f"{result.status}: {'; '.join(notes)}" if notes else str(result.status)
    return _fitted([grid_scene(grid) for grid in grids], caption)


def _fitted(scenes: list[Scene], title: str) -> str:
    return svg(scenes, title, max(8, min(22, int(900 / (1 + sum(scene.width for scene in scenes))))))
