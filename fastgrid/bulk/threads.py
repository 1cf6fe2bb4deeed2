"""An ordered, bounded map over threads. Compiled code releases the GIL, so threads use every core."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_GRACE_SECONDS = 0.5  # how long to wait for threads to stop; only one that is compiling takes longer


def ordered_map(
    work: Callable[[Item], Outcome],
    items: Iterable[Item],
    jobs: int,
    stop: Event | None = None,
    ahead: int = 2,
    *,
    light: Callable[[Item], bool] | None = None,
    weight: Callable[[Item], int] | None = None,
    may_wait: Callable[[], bool] | None = None,
) -> Generator[Outcome, None, None]:
    """Yield `work(item)` in order, with at most `ahead` items a job under way.

    One job runs in the caller's thread. Otherwise `stop` is set when the map ends, however it does,
    and long work must check it. If `items` raises an error, the outcomes
    before it come first.

    A `light` item is done in the caller's thread, and an item counts as `weight` items. Whenever
    `may_wait` says that the next item might not come until the last is answered, all outcomes come first.
    """
    # Once a block this large has been freed, glibc keeps smaller ones for reuse. Otherwise it would give
    # each item's arrays back to the system, and fault their pages in again.
    np.empty(1 << 24, np.uint8)
    if jobs == 1:
        yield from map(work, items)
        return
    pending: deque[Future[Outcome]] = deque()
    weights: deque[int] = deque()
    load = 0
    pool = ThreadPoolExecutor(jobs, "fastgrid")
    failure: Exception | None = None
    try:
        source = iter(items)
        while True:
            try:
                item = next(source)
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            if light is None or not light(item):
                pending.append(pool.submit(work, item))
            elif pending:
                done: Future[Outcome] = Future()
                done.set_result(work(item))
                pending.append(done)
            else:
                yield work(item)
                continue
            weights.append(1 if weight is None else weight(item))
            load += weights[-1]
            while pending and (load >= ahead * jobs or pending[0].done() or (may_wait and may_wait())):
                load -= weights.popleft()
                yield _next_outcome(pending)
        while pending:
            yield _next_outcome(pending)
        if failure is not None:
            raise failure
    finally:
        if stop is not None:
            stop.set()
        pool.shutdown(wait=not pending, cancel_futures=True)
        wait([future for future in pending if not future.cancelled()], _GRACE_SECONDS)


def _next_outcome(pending: deque[Future[Outcome]]) -> Outcome:
    outcome = pending[0].result()  # it stays pending if Ctrl-C comes first
    pending.popleft()
    return outcome
