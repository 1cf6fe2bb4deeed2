"""Who does the work of a sharded run: this machine's threads, or the workers of a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from time import monotonic
from typing import Any, Protocol

from fastgrid import __version__
from fastgrid.bulk.generate.repeats import Outcomes
from fastgrid.bulk.generate.stream import Order, Source, Stream
from fastgrid.bulk.threads import ordered_map
from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import FastgridError, InputError
from fastgrid.core.extras import missing_extra

_SECONDS_TO_CONNECT, _SECONDS_FOR_A_WORKER = 10, 60
_SECONDS_A_LOOK, _SECONDS_TO_REPLACE = 1, 15  # the latter lets Dask restart a worker that died


class Executor(Protocol):
    def source(self, stream: Stream, shard_size: int) -> Source: ...

    def map(
        self, work: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        """Yield the outcomes in order. A future among the arguments is replaced by its result."""


@contextmanager
def executor_of(jobs: int, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        yield _Threads(jobs)
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise missing_extra("a cluster", "dask") from None
    try:
        client = Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError(f"the scheduler at {scheduler} has had no worker for a minute") from None
        yield _Cluster(client)
    except (KilledWorker, FutureCancelledError, ImportError) as error:
        raise FastgridError(f"the cluster failed: {error}") from None
    finally:
        client.close()


class _Threads:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs

    def source(self, stream: Stream, shard_size: int) -> Source:
        return stream.on_threads(self._jobs)

    def map(
        self, work: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        return ordered_map(lambda each: work(*each), arguments, self._jobs)


class _Cluster:
    """Rows stay on the worker that made them, which then writes them. Dask redoes a lost worker's tasks."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._checked = set[str]()
        self._threads = max(sum(self._workers().values()), 1)

    def _workers(self) -> dict[str, int]:
        """Return each worker's threads. A worker without this version of fastgrid ends the run."""
        try:
            threads: dict[str, int] = self._client.nthreads()
            new = [address for address in threads if address not in self._checked]
            # The question is a function of the standard library, as no function of ours could be unpickled.
            question = resolve_name, "fastgrid:__version__"
            answers = self._client.run(*question, workers=new, on_error="return") if new else {}
        except Exception as error:  # Dask reports a lost scheduler with errors of many types
            raise FastgridError(f"the cluster failed: {error}") from None
        for address, answer in answers.items():
            if isinstance(answer, (ImportError, AttributeError)):
                raise FastgridError(f"the worker at {address} cannot import fastgrid: install it there")
            if answer == __version__:
                self._checked.add(address)
            elif isinstance(answer, str):
                raise FastgridError(
                    f"the worker at {address} has fastgrid {answer}, but this is {__version__}: "
                    "install the same version there"
                )
        return threads

    def _result(self, future: Any) -> Any:
        """Wait for a task, for as long as there is a worker to do it. Dask alone would wait for ever."""
        last_worker_seen = monotonic()
        while True:
            try:
                return future.result(_SECONDS_A_LOOK)
            except TimeoutError:
                if future.status == "error":  # the task's own error
                    raise
            finally:
                workers = self._workers()  # checks any that has joined since, before its work is accepted
            if workers:
                last_worker_seen = monotonic()
            elif monotonic() - last_worker_seen > _SECONDS_TO_REPLACE:
                raise FastgridError(
                    f"the cluster has had no worker for {_SECONDS_TO_REPLACE} seconds; "
                    "start one, and the same command goes on"
                )

    def source(self, stream: Stream, shard_size: int) -> Source:
        order, submit = stream.order, self._client.submit

        def source(start: int, wanted: int) -> Generator[tuple[Any, Outcomes], None, None]:
            pending, end, size = deque[tuple[Any, Any]](), start + wanted, -(-wanted // self._threads)
            while pending or start < end:
                while start < end and len(pending) < 3 * self._threads:
                    count = min(size, end - start, shard_size - (start - order.start) % shard_size)
                    made = submit(
                        _make, order, order.generator.version, start, count, stream.excluding, pure=False
                    )
                    pending.append((made, submit(_outcomes_of, made, priority=2)))
                    start += count
                made, outcomes = pending.popleft()
                yield made, self._result(outcomes)

        return source

    def map(
        self, work: Callable[..., Any], arguments: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        pending = deque[Any]()
        for each in arguments:
            pending.append(self._client.submit(work, *each, pure=False, priority=1))
            while pending and (len(pending) >= 3 * self._threads or pending[0].done()):
                yield self._result(pending.popleft())
        while pending:
            yield self._result(pending.popleft())


def _make(order: Order, version: str, start: int, count: int, excluding: bool) -> tuple[Any, Outcomes]:
    if order.generator.version != version:
        raise InputError(f"a worker has the generator {order.generator.version}, but this run's is {version}")
    return order.make(start, count, excluding, Deadline())


def _outcomes_of(made: tuple[Any, Outcomes]) -> Outcomes:
    return made[1]
