"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Timer, current_thread
from time import monotonic
from typing import Any, Self

_QUIET_SECONDS = 0.3


class Bar:
    """Rich's progress bar, on standard error. It shows once nothing else has been written for a moment."""

    def __init__(self, total: int | None, describe: Callable[[], str], shown: bool) -> None:
        self.done = 0
        self._total, self._describe, self._wanted = total, describe, shown
        self._began, self._lock = monotonic(), Lock()
        self._timer: Timer | None = None
        self._live: Any = None

    def __enter__(self) -> Self:
        with self.aside():
            return self

    def __exit__(self, *_: object) -> None:
        with self.aside():
            self._wanted = False

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Clear the bar while something else is written to the terminal."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._live:
                self._live.stop()
            self._timer = self._live = None
            yield
            if self._wanted:
                self._timer = Timer(_QUIET_SECONDS, self._show)
                self._timer.daemon = True
                self._timer.start()

    def _show(self) -> None:
        from rich.console import Console  # slow to import, and a short run never gets here
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        bar, out_of = self, "" if self._total is None else f" of {self._total:,}"

        class Polling(Progress):
            """Reads the count at each refresh, which spares the work a call for every puzzle."""

            def get_renderables(self) -> Any:
                for task in self.tasks:
                    task.start_time, task.completed = bar._began, bar.done
                    task.description = f"{bar.done:,}{out_of} {bar._describe()}"
                return super().get_renderables()

        progress = Polling(
            *(BarColumn(24), TextColumn("{task.description}", markup=False), TimeElapsedColumn()),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        progress.add_task("", total=self._total)
        with self._lock:
            if self._timer is current_thread():  # nothing has been written since it was set
                self._live = progress.live
                self._live.start(refresh=True)
