"""Writing gzip. Each library is the quickest at its size: zlib takes four times as long for either."""

from collections.abc import Iterable, Iterator
from typing import Any

_GZIP = 31  # zlib's code for a gzip header and the largest window


def member(data: Any) -> bytes:
    """Return a whole gzip member, about as small as `gzip` makes it. A file may have many."""
    from zlib_ng import zlib_ng

    return zlib_ng.compress(data, 5, _GZIP)


def encoded(lines: Iterable[str | memoryview], compressed: bool) -> Iterator[bytes | memoryview]:
    """Yield text as bytes, perhaps as one gzip stream, about as small as `gzip --fast` makes it."""
    parts = (part.encode(errors="backslashreplace") if isinstance(part, str) else part for part in lines)
    if not compressed:
        yield from parts
        return
    from isal import isal_zlib

    gzip = isal_zlib.compressobj(1, wbits=_GZIP)
    yield from map(gzip.compress, parts)
    yield gzip.flush()
