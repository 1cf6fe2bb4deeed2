"""Drawing an SVG in a worker process.

resvg holds the GIL and cannot be interrupted, and a few hundred bytes of SVG can keep it busy for hours.
A process can be killed. Idle workers are kept, as starting one takes longer than drawing an icon.
"""

import atexit
import io
import marshal
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra

MAX_BYTES = 20_000_000

_MOST_SECONDS, _MOST_MEMORY = 20, 2 << 30  # for one drawing
_FALLBACK_FONTS = ("DejaVu Sans", "Arial", "Liberation Sans", "Noto Sans")
_POLL_SECONDS = 0.02


def is_svg(head: bytes) -> bool:
    """Whether a file that starts so is XML, as no other image is."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<")


def draw_svg(data: bytes, pixels: int, deadline: Deadline) -> Image.Image:
    """Return an image with `pixels` on its longer side."""
    if len(data) > MAX_BYTES:
        raise InputError(f"the SVG is past the limit of {MAX_BYTES:,} bytes")
    if (resvg := find_spec("resvg_py")) is None or resvg.origin is None:
        raise missing_extra("reading SVG", "art")
    worker = _idle_worker() or _Worker(Path(resvg.origin).parents[1])
    try:
        reply = worker.draw(data, pixels, deadline)
    except BaseException:
        worker.close()
        raise
    if len(_idle) < (os.cpu_count() or 1):
        _idle.append(worker)
    else:
        worker.close()
    if isinstance(reply, str):
        raise InputError(reply)
    image = Image.open(io.BytesIO(reply), formats=["PNG"])
    image.info["vector"] = True  # its pixels are ours, so it is never pixel art
    return image


class _Worker:
    """A process that runs `svg_worker.py`. One thread uses it at a time."""

    def __init__(self, resvg_folder: Path) -> None:
        self._socket, theirs = socket.socketpair()
        script = Path(__file__).with_name("svg_worker.py")
        arguments = script, resvg_folder, theirs.fileno(), _MOST_MEMORY
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", *map(str, arguments)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # a terminal's Ctrl-C is for the caller to handle
            )

    def draw(self, data: bytes, pixels: int, deadline: Deadline) -> bytes | str:
        """Return a PNG, or the reason why there is none."""
        try:
            self._socket.settimeout(None)
            self._socket.sendall(marshal.dumps((data, pixels, _FALLBACK_FONTS, _MOST_SECONDS)))
            self._socket.settimeout(_POLL_SECONDS)
            while not self._has_replied():
                deadline.insist()
                if self.process.poll() is not None:  # a forked child may be holding its socket open
                    raise EOFError
            self._socket.settimeout(None)
            with self._socket.makefile("rb") as replies:
                reply: bytes | str = marshal.load(replies)
            return reply
        except (EOFError, ConnectionError):  # the worker has died
            if self.process.wait() == -signal.SIGPROF:
                raise InputError(f"drawing the SVG is past the limit of {_MOST_SECONDS} seconds") from None
            cause = f"it may be past the limit of {_MOST_MEMORY >> 30} GiB of memory"
            raise InputError(f"the SVG cannot be drawn: {cause}") from None

    def _has_replied(self) -> bool:
        with suppress(TimeoutError):
            self._socket.recv(1, socket.MSG_PEEK)
            return True
        return False

    def close(self) -> None:
        """In a forked child this leaves the process alone: Popen signals only a child of its own."""
        with self._socket, self.process:
            self.process.kill()


_idle: list[_Worker] = []


def _idle_worker() -> _Worker | None:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:  # it has died, or is a forked parent's
            worker.close()
        return worker
    return None


@atexit.register
def _close_idle_workers() -> None:
    while worker := _idle_worker():
        worker.close()
