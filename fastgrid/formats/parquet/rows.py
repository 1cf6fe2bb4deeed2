"""Parquet: a row is a record, but that grids are lists of numbers, and the palette and steps JSON text."""

from typing import Any

import numpy as np

from fastgrid.core.palette import as_json
from fastgrid.core.puzzle import Puzzle
from fastgrid.formats.parquet.pages import Column
from fastgrid.formats.records import jsonl
from fastgrid.formats.records._runs import list_runs

_CELLS_A_PAGE = 1 << 20


def columns_of(batch: Any) -> list[Column]:
    """Return generated puzzles as the columns of a row group."""
    name, seed, indices, rows, (height, width) = (
        batch.generator,
        batch.seed,
        batch._indices,
        batch,
        batch._shape,
    )
    palette, step = batch.palette, max(_CELLS_A_PAGE // (width * height), 1)

    def constant(key: str, sort: str, value: Any) -> Column:
        column = Column(key, sort, dictionary=[value])
        column.repeat(len(rows))
        return column

    ids, clues = Column("id", "text"), dict[str, Column]()
    answers = Column("solution", "int8", 2, range(len(palette or "01")))
    for at in range(0, len(rows), step):
        ids.add_numbered(f"{seed}-", indices[at : at + step])
        solutions = batch[at : at + step].solutions
        answers.add_grids(solutions)
        for key, layout, grids in batch[at : at + step]._clue_fields():
            if layout == "numbers":
                if key not in clues:
                    clues[key] = Column(key, "int16", 2, range(256))
                clues[key].add_grids(grids)
                continue
            lines, size = grids.shape[:0:-1] if layout == "column runs" else grids.shape[1:]
            if key not in clues:
                most = max(size, len(palette or ()) - 1)
                clues[key] = Column(
                    key, "int16", 3 if palette else 2, range(most + 1) if most < 256 else None
                )
            starts, lengths, colours = list_runs(grids, layout == "column runs", palette is not None)
            clues[key].add_lines(
                starts, lines, lengths if colours is None else np.column_stack((lengths, colours))
            )
    columns = [constant("kind", "text", batch._kind), ids]
    columns += [constant("width", "int16", width), constant("height", "int16", height)]
    if palette:
        columns.insert(1, constant("version", "int8", jsonl.VERSION))
        columns.append(constant("palette", "text", jsonl.dumps(as_json(palette))))
    columns += [
        *clues.values(),
        answers,
        constant("seed", "uint64", seed),
        constant("generator", "text", name),
    ]
    if "score" in batch._meta and "title" not in batch._meta:
        columns += [constant("level", "text", batch._meta["level"][0]), Column("score", "float")]
        columns[-1].add(batch._meta["score"].tolist())
    if "title" in batch._meta:
        own = _own_columns([batch._puzzle(at, {}) for at in range(len(batch))])
        columns = [own.pop(column.name, column) for column in columns] + list(own.values())
    return columns


def _own_columns(puzzles: list[Puzzle]) -> dict[str, Column]:
    """Return what differs between the puzzles of a catalogue, beside their grids."""
    values = {key: [puzzle.meta[key] for puzzle in puzzles] for key in puzzles[0].meta}
    if palettes := [jsonl.dumps(as_json(puzzle.palette)) for puzzle in puzzles if puzzle.palette]:
        values["palette"] = palettes
    columns = {key: Column(key, "text" if isinstance(values[key][0], str) else "float") for key in values}
    for key, column in columns.items():
        column.add(values[key])
    return columns
