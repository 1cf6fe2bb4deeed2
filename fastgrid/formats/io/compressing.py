"""Writing gzip, about as small as `gzip --fast` makes it. ISA-L takes a quarter of zlib's time."""

from collections.abc import Iterable, Iterator

_GZIP = 31  # zlib's code for a gzip header and the largest window


def encoded(lines: Iterable[str | memoryview], compressed: bool) -> Iterator[bytes | memoryview]:
    """Yield text as bytes, perhaps as one gzip member. A file may have many members."""
    parts = (part.encode(errors="backslashreplace") if isinstance(part, str) else part for part in lines)
    if not compressed:
        yield from parts
        return
    from isal import isal_zlib

    gzip = isal_zlib.compressobj(1, wbits=_GZIP)
    yield from map(gzip.compress, parts)
    yield gzip.flush()
