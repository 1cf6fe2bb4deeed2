"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, Self

_QUIET_SECONDS, _TICK_SECONDS = 0.3, 0.1


class Bar:
    """A bar on standard error. It appears after a moment, yields to other output, and leaves no trace."""

    def __init__(self, total: int | None, describe: Callable[[], str], shown: bool) -> None:
        self.done = 0
        self._total, self._describe = total, describe
        self._began = self._quiet_since = monotonic()
        self._live: Any = None
        self._lock, self._ended = Lock(), Event()
        self._thread = Thread(target=self._tick, daemon=True) if shown else None

    def __enter__(self) -> Self:
        if self._thread:
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        with self.aside():
            pass

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Clear the bar while something else is written to the terminal."""
        with self._lock:
            if self._live is not None:
                self._live.stop()
                self._live = None
            yield
            self._quiet_since = monotonic()

    def _tick(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        while not self._ended.wait(_TICK_SECONDS):
            with self._lock:
                if self._ended.is_set() or monotonic() - self._quiet_since < _QUIET_SECONDS:
                    continue
                if self._live is None:
                    options: dict[str, Any] = {"redirect_stdout": False, "redirect_stderr": False}
                    self._live = Live(
                        console=Console(stderr=True), transient=True, auto_refresh=False, **options
                    )
                    self._live.start()
                line = Table.grid(padding=(0, 1))
                line.add_row(ProgressBar(self._total, self.done, width=24), Text(self._words(), no_wrap=True))
                self._live.update(line, refresh=True)

    def _words(self) -> str:
        done = f"{self.done:,}" + ("" if self._total is None else f" of {self._total:,}")
        return f"{done} {self._describe()}  {timedelta(seconds=int(monotonic() - self._began))}"
