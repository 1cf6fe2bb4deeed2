"""What the server allows, and how it says no."""

from dataclasses import dataclass

BODY_BYTES, PICTURE_BYTES = 1 << 20, 8 << 20
FILE_BYTES = 16 << 20
"""For a file of puzzles, as it is sent and once unzipped. A thousand of 50×50 take 7 MiB."""
BODY_SECONDS = 10
CONNECTIONS, IDLE_SECONDS = 1000, 5
AT_ONCE = 64
"""Requests that have a thread. There is no queue behind them."""
LONG_AT_ONCE, LONG_SECONDS = 8, 1.0
"""How many of those may go on past so many seconds."""
SOLUTIONS = 100
CELLS_GENERATED, CELLS_EXPLAINED = 1_000_000, 10_000


@dataclass(frozen=True)
class Limits:
    """Those that whoever runs the server can set."""

    side: int = 100
    count: int = 1000
    seconds: float = 10


class Refusal(Exception):
    """Becomes a reply of `{"error": message}`."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def at_most(value: object, most: float, name: str) -> None:
    """What is no number passes, for the call that takes it to refuse."""
    if isinstance(value, (int, float)) and value > most:
        raise Refusal(422, f"{name} is past this server's limit of {most:,.10g}")
