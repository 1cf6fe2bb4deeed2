"""The techniques' names and sentences."""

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
        "sea at {cells} would complete a 2×2 pool, so it is land",
        "there would be a 2×2 pool at {anchor}",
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
        "land at {cells} would cut the sea in two, so it is sea",
        "the sea at {anchor} would be cut off from the rest",
    ),
    (
        "just_enough_room",
        "{island} has only just enough room, so it takes {cells}",
        "{island} would have too little room",
    ),
)
_DRY = "the sea cannot get to {cells}, so {they_are} land"
_MOST_NAMED = 3

TECHNIQUES = (*(words[0] for words in _WORDS), "what_if")


def word(
    technique: int, anchor: Any, cells: tuple[Mark, ...], because: tuple[Mark, ...], numbers: Any
) -> Step:
    """Return a deduction or, if it has no cells, a contradiction.

    `anchor` is the (row, column) that it is about, or None. `numbers` holds the clues that it uses, by cell.
    """
    name, deduction, contradiction = _WORDS[technique]
    template = (
        contradiction if not cells else _DRY if name == "sea_must_connect" and not anchor else deduction
    )
    islands = {cell: f"the {'?' if size < 0 else size} at {place(*cell)}" for cell, size in numbers.items()}
    named = " and ".join(place(row, column) for row, column, _ in cells[:_MOST_NAMED])
    if len(cells) > _MOST_NAMED:
        named = f"the {len(cells)} cells from {place(*cells[0][:2])} to {place(*cells[-1][:2])}"
    text = template.format(
        anchor=place(*anchor) if anchor else "",
        island=islands.get(anchor),
        islands=listed(islands.values()) if islands else "",
        cells=named,
        they_are="they are" if len(cells) > 1 else "it is",
    )
    params: dict[str, Any] = {"at": list(anchor)} if anchor else {}
    if "{island}" in template:
        params["number"] = numbers[anchor]
    if not cells:
        name, params = "contradiction", {"rule": name, **params}
    return Step(name, f"{text[0].upper()}{text[1:]}.", cells, because, tuple(numbers), params)
