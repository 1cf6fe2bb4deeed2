"""The techniques' names and sentences."""

from itertools import product
from typing import Any

from fastgrid.core.steps import Mark, Step, listed, place

COLOURS = "land", "sea"

# In the order of `Technique`: the id, the sentence of a deduction, and that of a contradiction.
_WORDS = (
    ("around_a_one", "{island} is whole by itself, so the cells next to it are sea", ""),
    (
        "between_two_numbers",
        "{cells} lies between {islands}, so it is sea",
        "{islands} would be joined",
    ),
    ("finished_island", "{island} is finished, so the cells next to it are sea", "{island} would be too big"),
    (
        "only_way_to_grow",
        "{island} can grow only into {cells}, so that is land",
        "{island} could not grow",
    ),
    (
        "only_way_for_the_sea",
        "the sea at {anchor} can join the rest only through {cells}, so that is sea",
        "the sea at {anchor} would be shut in",
    ),
    (
        "no_pool",
        "sea at {cells} would complete a 2×2 pool, so that cell is land",
        "there would be a 2×2 pool at {square}",
    ),
    (
        "out_of_reach",
        "no island can reach {cells}, so {they_are} sea",
        "no island could reach the land at {anchor}",
    ),
    (
        "only_way_to_a_number",
        "the land at {anchor} can join a number only through {cells}, so that is land",
        "the land at {anchor} could not join a number",
    ),
    (
        "last_cell",
        "both places for the last cell of {island} are next to {cells}, so {they_are} sea",
        "{island} would be too big with either of its last cells",
    ),
    (
        "sea_must_connect",
        "land at {cells} would cut the sea in two, so that cell is sea",
        "the sea at {anchor} would be cut off from the rest",
    ),
    (
        "just_enough_room",
        "{island} has only just enough room, so it takes {cells}",
        "{island} would have too little room",
    ),
    (
        "only_island_in_reach",
        "only {island} can reach the land at {goal}, and only through {cells}, so {that_is} land",
        "",
    ),
    (
        "only_island_for_a_square",
        "only {island} can keep the 2×2 square at {square} from being a pool, and only through {cells},"
        " so {that_is} land",
        "",
    ),
    ("every_shape_covers", "every shape of {island} covers {cells}, so {that_is} land", ""),
    ("every_shape_touches", "every shape of {island} is next to {cells}, so {that_is} sea", ""),
    (
        "leave_the_sea_joined",
        "every way to finish {island} without cutting the sea {meets} {cells}, so {that_is} {colour}",
        "",
    ),
)
_DRY = "the sea cannot get to {cells}, so {they_are} land"
_MOST_BLOCKS = 4

TECHNIQUES = (*(words[0] for words in _WORDS), "what_if")


def word(
    technique: int, anchor: Any, goal: Any, cells: tuple[Mark, ...], because: tuple[Mark, ...], numbers: Any
) -> Step:
    """Return a deduction or, if it has no cells, a contradiction.

    `anchor` is the (row, column) that it is about, and `goal` the one that its island must get to; either may
    be None. `numbers` holds the clues that it uses, by cell.
    """
    name, deduction, contradiction = _WORDS[technique]
    template = (
        contradiction if not cells else _DRY if name == "sea_must_connect" and not anchor else deduction
    )
    islands = {cell: f"the {'?' if size < 0 else size} at {place(*cell)}" for cell, size in numbers.items()}
    value = cells[0][2] if cells else 0
    text = template.format(
        anchor=place(*anchor) if anchor else "",
        island=islands.get(anchor),
        islands=listed(islands.values()) if islands else "",
        goal=place(*goal) if goal else "",
        square=_square(*(goal or anchor or (0, 0))),
        cells=_named(cells) if cells else "",
        colour=COLOURS[value],
        meets="is next to" if value else "covers",
        that_is="those cells are" if len(cells) > 1 else "that cell is",
        they_are="they are" if len(cells) > 1 else "it is",
    )
    params: dict[str, Any] = {"at": list(anchor)} if anchor else {}
    if "{island}" in template:
        params["number"] = numbers[anchor]
    if goal:
        params["goal"] = list(goal)
    if not cells:
        name, params = "contradiction", {"rule": name, **params}
    return Step(name, f"{text[0].upper()}{text[1:]}.", cells, because, tuple(numbers), params)


def _named(cells: tuple[Mark, ...]) -> str:
    """Name just these cells, as a few rectangles. If that takes too many, count them and name the first."""
    left, blocks = {mark[:2] for mark in cells}, list[str]()
    while left:
        if len(blocks) == _MOST_BLOCKS:
            return f"{len(cells)} cells, the first of them at {place(*min(cells)[:2])}"
        top, first = bottom, last = min(left)
        while (top, last + 1) in left:
            last += 1
        while all((bottom + 1, column) in left for column in range(first, last + 1)):
            bottom += 1
        left -= set(product(range(top, bottom + 1), range(first, last + 1)))
        blocks.append(f"{_span('row', top, bottom)}, {_span('column', first, last)}")
    return " and ".join(blocks)


def _square(top: int, first: int) -> str:
    return f"{_span('row', top, top + 1)}, {_span('column', first, first + 1)}"


def _span(line: str, first: int, last: int) -> str:
    return f"{line} {first + 1}" if first == last else f"{line}s {first + 1} to {last + 1}"
