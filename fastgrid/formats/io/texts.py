"""A stream of UTF-8 cut into texts of many whole lines, for compiled code to read."""

from collections.abc import Callable, Iterator

from fastgrid.core.decoding import READ_ERRORS
from fastgrid.formats.io._bytes import count, join
from fastgrid.parsing.limits import MAX_LINE, EndlessLineError, room_for_steps

_FIRST_SIZE, _MOST_SIZE = 1 << 16, 1 << 20  # small at first, so that a short file still has work to share


def texts_of(read: Callable[[int], bytes], live: bool) -> Iterator[bytes]:
    """Yield texts in which every line ends in a newline alone.

    From a `live` stream, each read's whole lines are yielded before the next read. If a read fails, or a
    line is endless, the whole lines before it come first.
    """
    held: list[bytes | memoryview] = []
    whole = size = unfinished = 0  # how many of `held` are whole lines, their bytes, and the others' bytes
    wanted, after_return, room = _FIRST_SIZE, False, 0
    while True:
        try:
            if unfinished > MAX_LINE + room:
                room = room or room_for_steps(b"".join(held[whole:]).decode("latin-1"))
                if unfinished > MAX_LINE + room:
                    raise EndlessLineError
            data = read(wanted)
        except READ_ERRORS:
            if whole:
                yield b"".join(held[:whole])
            raise
        if not data:
            break
        joined, after_return = after_return and data.startswith(b"\n"), data.endswith(b"\r")
        data = data[joined:]
        if count(data, b"\r"):
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if end := data.rfind(b"\n") + 1:
            held.append(memoryview(data)[:end])
            whole, size, unfinished, room = len(held), size + unfinished + end, 0, 0
        if end < len(data):
            held.append(data[end:])
            unfinished += len(data) - end
        if whole and (live or size + unfinished >= wanted * 3 // 4):
            text, held, whole, size = join(held[:whole]), held[whole:], 0, 0
            wanted = min(2 * wanted, _MOST_SIZE)
            yield text
    if held:
        yield b"".join([*held, b"\n" * (unfinished > 0)])
