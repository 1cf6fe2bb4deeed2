"""Nurikabe in the JSON of other programs: a grid of numbers under some label."""

from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.palette import MAX_COLOURS
from fastgrid.nurikabe.formats import evidence
from fastgrid.nurikabe.model import Nurikabe
from fastgrid.parsing.tables import cells_of, key_of


def translate(record: dict[str, Any]) -> dict[str, Any] | None:
    """Return our record for one whose labels have our names. With no "kind", the grid must show its own."""
    if isinstance(record.get("clues"), list) or (key := key_of(record, "grid")) is None:
        return None
    cells = cells_of(record, key)
    if "kind" not in record and key.lower() != Nurikabe.kind:
        puzzle = Nurikabe(cells)
        if fault := evidence.side_by_side(puzzle.clues) or evidence.lack_of_evidence(puzzle.clues):
            raise InputError(f'as a Nurikabe\'s grid, {fault}; if it is one, put it under the key "clues"')
        if puzzle.clues.max() == 1:  # dots on a blank ground may well be both
            raise InputError(
                'it is ambiguous whether this is a picture, or a Nurikabe of 1s; give it a "kind"'
            )
        if evidence.may_be_a_picture(puzzle, MAX_COLOURS):
            raise InputError(
                'it is ambiguous whether this is a picture, or a Nurikabe with no solution; give it a "kind"'
            )
    return {name: value for name, value in record.items() if name != key} | {"clues": cells}
