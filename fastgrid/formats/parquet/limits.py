"""Refusing a huge cell before PyArrow decodes it, as it decodes a cell whole.

The footer gives only a column's totals, in which one cell can hide among many rows. So the pages are looked
at. The numbers of fields here are those of the format's `parquet.thrift`.
"""

from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pyarrow

from fastgrid.core.errors import InputError
from fastgrid.formats.parquet import MOST_BYTES, MOST_VALUES, thrift
from fastgrid.formats.parquet._pages import longest_row

_DENSE = 16
"""Entries for each stored byte. A page with fewer decodes to a size in proportion to the file's."""
_CODECS = {"LZ4": "lz4_raw"}


def past_the_limit(name: str) -> InputError:
    return InputError(f'a cell of "{name}" is past the limit of {MOST_VALUES:,} values')


def check_chunk(stream: IO[bytes], chunk: Any, most_level: int) -> None:
    """Check one column of one row group. `most_level` is its highest repetition level."""
    name, open_row = chunk.path_in_schema.partition(".")[0], 0
    if chunk.total_uncompressed_size <= MOST_BYTES and (chunk.num_values <= MOST_VALUES or not most_level):
        return
    for header in _page_headers(stream, chunk):
        if header[2] > MOST_BYTES:
            raise InputError(f'a cell or a page of "{name}" is past the limit of {MOST_BYTES >> 20} MB')
        entries = (header.get(5) or header.get(8) or {1: 0})[1]  # a data page has one of two versions
        if not most_level or entries <= _DENSE * header[3]:
            open_row = 0
            continue
        levels = np.frombuffer(_repetition_levels(stream, header, chunk.compression), np.uint8)
        longest, open_row = longest_row(levels, most_level.bit_length(), entries, open_row)
        if longest > MOST_VALUES:
            raise past_the_limit(name)


def _page_headers(stream: IO[bytes], chunk: Any) -> Iterator[thrift.Struct]:
    """Yield each page's header, with the stream at its body. Fields 2 and 3 are its full and stored sizes."""
    at = min(chunk.dictionary_page_offset or chunk.data_page_offset, chunk.data_page_offset)
    end = at + chunk.total_compressed_size
    while at < end:
        stream.seek(at)
        header = thrift.decode(stream)
        if not _is_page_header(header):
            raise ValueError("a page's header is damaged")
        at = stream.tell() + header[3]
        yield header


def _is_page_header(header: thrift.Struct) -> bool:
    needed = [(header, (2, 3)), (header.get(5, {1: 0}), (1,)), (header.get(8, {1: 0, 6: 0}), (1, 6))]
    return all(type(part) is dict and type(part.get(key)) is int for part, keys in needed for key in keys)


def _repetition_levels(stream: IO[bytes], header: thrift.Struct, compression: str) -> memoryview:
    if 8 in header:  # the second version leaves its levels uncompressed
        return memoryview(stream.read(min(header[8][6], header[3])))
    body = stream.read(header[3])
    if compression != "UNCOMPRESSED":
        try:
            body = pyarrow.decompress(body, header[2], _CODECS.get(compression, compression))
        except (OSError, ValueError):  # Hadoop's framing of LZ4, or damage, which PyArrow will report
            return memoryview(b"")
    return memoryview(body)[4 : 4 + int.from_bytes(body[:4], "little")]
