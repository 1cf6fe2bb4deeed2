"""Small books, and what a reader finds in them."""

import io
import re

import numpy as np
from pypdf import PdfReader

import fastgrid as fg


def stairs(side, **meta):
    return fg.Nonogram.from_grid(np.tri(side, side + 2), meta=meta)


def printed(puzzles, **options):
    data = io.BytesIO()
    fg.draw(puzzles, data, format="pdf", **options)
    return PdfReader(data)


def texts(reader):
    """Each page's words, on one line."""
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def type_sizes(reader):
    streams = (page.get_contents() for page in reader.pages)
    data = b"".join(stream.get_data() for stream in streams if stream is not None)
    return {float(size) for size in re.findall(rb"/F\d+ ([\d.]+) Tf", data)}


def with_meta(puzzles, **meta):
    return [fg.from_record(puzzle.as_record() | meta) for puzzle in puzzles]
