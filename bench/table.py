"""The rows that every section yields, and how they are printed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fastgrid.bulk.timing import in_words

HEADER = "| work | fastgrid | peer | result | target |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str = ""
    result: str = ""
    target: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.peer} | {self.result} | {self.target} |"


def versus(work: str, ours: float, peer_name: str, peer: float | None, target: float, note: str = "") -> Row:
    """Compare two times. `peer` is None if the peer's path was not given."""
    mine = in_words(ours) + (f" ({note})" if note else "")
    if peer is None:
        return Row(work, mine, f"{peer_name}: not run", "", f"{target:g}×")
    return Row(work, mine, f"{peer_name}: {in_words(peer)}", times(peer / ours, target), f"{target:g}×")


def times(ratio: float, least: float = 0) -> str:
    return judged(f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×", ratio >= least)


def judged(figure: str, met: bool) -> str:
    return figure if met else f"{figure} **missed**"


def spread(seconds: Sequence[float]) -> str:
    median, tail, worst = (in_words(value) for value in np.percentile(seconds, (50, 99, 100)))
    return f"median {median}, p99 {tail}, worst {worst}"
