"""What every command does alike: messages, progress, interrupts and the exit code."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from fastgrid.cli.bar import Bar
from fastgrid.core.errors import FastgridError, InputError, OutputError

if TYPE_CHECKING:
    from fastgrid.core.puzzle import Puzzle
    from fastgrid.formats.io.sink import Sink
    from fastgrid.formats.reading import Located
    from fastgrid.formats.records.blocks import Item


class Run:
    """One run of a command. Its flags decide the exit code."""

    def __init__(self) -> None:
        self.interrupted = self.bad_input = self.timed_out = self.check_failed = False
        self.sink: Sink | None = None
        self.resumable = self._left_out = False
        self._inputs: list[tuple[Sequence[str], str | None]] = []
        self._bar = Bar(None, str, shown=False)

    def say(self, message: object) -> None:
        from fastgrid.render.text import printable

        with self._bar.aside():
            print(f"fastgrid: {printable(message)}", file=sys.stderr, flush=True)

    def reject(self, error: FastgridError) -> None:
        """Report a fault. The run may go on, but it will not replace a file."""
        self.bad_input = True
        self.say(error)

    def leave_out(self, message: object) -> None:
        """Report that time or memory ran out, so a record is missing. The run will not replace a file."""
        self.timed_out = self._left_out = True
        self.say(message)

    def records(
        self, inputs: Sequence[str], format: str | None, as_json: bool = False
    ) -> "Iterator[Located | InputError]":
        """Read every input. The first is opened at once, before any output is touched.

        With `as_json`, a program may be waiting for each answer.
        """
        from fastgrid.formats.records.blocks import one_by_one

        return one_by_one(self.texts(inputs, format, as_json))

    def texts(
        self, inputs: Sequence[str], format: str | None, as_json: bool = False, bare: bool = False
    ) -> "Iterator[Item]":
        """As `records`, but those that can be parsed in blocks come unread. `bare` is as for `read_texts`."""
        from itertools import chain, islice

        from fastgrid.formats.io.pipe import read_requests
        from fastgrid.formats.reading import read_texts

        self._inputs.append((inputs, format))
        asked = as_json and format is None
        items = chain.from_iterable(
            read_requests() if asked and source == "-" else read_texts(source, format, bare)
            for source in inputs
        )
        return chain(list(islice(items, 1)), items)

    def protect(self, target: str | None, inputs: Sequence[str] = (), *, in_place: bool = False) -> None:
        """Refuse a target that would replace one of `inputs`, or anything given to `records`."""
        from fastgrid.formats.overwriting import refuse_overwriting

        for sources, format in (*self._inputs, (inputs, None)):
            refuse_overwriting(target or "-", sources, format, in_place=in_place)

    @contextmanager
    def output(
        self, target: str | None, inputs: Sequence[str] = (), *, in_place: bool = False
    ) -> "Iterator[Sink]":
        """Open the output, which is published only if the run ends well. The arguments are `protect`'s."""
        from fastgrid.formats.io.sink import Sink

        self.protect(target, inputs, in_place=in_place)
        self.sink = Sink(target or "-")
        with self.sink as sink:
            yield sink
            sink.spoiled = self.bad_input or (self._left_out and os.path.exists(target or ""))

    def progress(self, total: int | None, describe: Callable[[], str]) -> Bar:
        """Return the bar to enter. It shows only on a terminal."""
        self._bar = Bar(total, describe, shown=sys.stderr.isatty())
        return self._bar

    def writer(self, sink: "Sink") -> Callable[[str | memoryview], None]:
        """Return a way to write that keeps clear of the bar."""

        def write(records: str | memoryview) -> None:
            with self._bar.aside():
                sink.write(records)

        return write if sink.partial is None and sys.stdout.isatty() else sink.write

    def draw(self, puzzle: "Puzzle", cells: Any, notes: dict[tuple[int, int], str] | None = None) -> str:
        """Draw a puzzle as well as standard output can show it."""
        from fastgrid.core.drawing.terminal import ASCII, BLOCKS
        from fastgrid.render.text import draw

        terminal = sys.stdout.isatty()
        marks = BLOCKS if terminal and "utf" in sys.stdout.encoding.lower() else ASCII
        painted = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return draw(puzzle, cells, marks, painted, notes)

    @property
    def code(self) -> int:
        causes = (self.interrupted, 130), (self.bad_input, 2), (self.timed_out, 3), (self.check_failed, 1)
        return next((code for cause, code in causes if cause), 0)


@contextmanager
def running() -> Iterator[Run]:
    """Run a command's body, and turn however it ends into a message and an exit code."""
    run, unwritten = Run(), False
    try:
        yield run
    except KeyboardInterrupt:
        run.interrupted = True
        run.say("interrupted")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except FastgridError as error:
        unwritten = isinstance(error, OutputError)
        run.reject(error)
    except (OSError, MemoryError, RuntimeError, ImportError) as error:
        unwritten = True
        if _is_lack_of_memory(error):
            run.leave_out("out of memory")
        elif isinstance(error, OSError):  # such as a full disk under a library's temporary file
            run.reject(OutputError(f"{error.filename}: {error.strerror}" if error.filename else str(error)))
        else:
            raise
    if run.sink is not None and run.sink.partial:
        run.say(f"the whole records so far are in {run.sink.partial}")
    if run.resumable and (run.interrupted or unwritten):
        run.say("the same command goes on from the shards that are whole")
    if run.interrupted:
        sys.stderr.flush()
        os._exit(run.code)  # at once, though another thread may still be working
    sys.exit(run.code)


def _is_lack_of_memory(error: Exception) -> bool:
    """Under a cap on memory, what fails first may be starting a thread or loading a library."""
    signs = os.strerror(errno.ENOMEM), "can't start new thread", "failed to map segment"
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)


def pace(inputs: Sequence[str], jobs: int | None) -> tuple[int, Callable[[], bool] | None]:
    """Return how many threads answer these inputs, and the test of whether reading on might block."""
    from fastgrid.core.options import as_jobs
    from fastgrid.formats.io.pipe import is_piped, may_wait

    piped = any(
        is_piped() if path == "-" else os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode)
        for path in inputs
    )
    # One job answers a line soonest, and never reads ahead.
    return 1 if piped and jobs is None else as_jobs(jobs), may_wait if "-" in inputs else None


def label(item: "Located") -> str:
    """Name a record for people."""
    from fastgrid.render.text import printable

    puzzle = item.puzzle
    return printable(puzzle.id or puzzle.title or f"{item.source}, line {item.line}")
