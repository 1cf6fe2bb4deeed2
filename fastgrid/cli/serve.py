"""`fastgrid serve`."""

from importlib.util import find_spec
from math import inf
from typing import Annotated

import typer

from fastgrid.cli.run import running
from fastgrid.core.errors import InputError, missing_extra, whole_number
from fastgrid.server.limits import Limits


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every one.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes a free one.")] = 8000,
    max_side: Annotated[int, typer.Option(help="The longest side of a grid.")] = Limits.side,
    max_count: Annotated[int, typer.Option(help="The most puzzles in a reply.")] = Limits.count,
    max_seconds: Annotated[float, typer.Option(help="The most time for a request.")] = Limits.seconds,
) -> None:
    """Serve the HTTP API, and a page to play on."""
    with running() as run:
        whole_number(port, "the port", 0, 65535)
        if not 0 < max_seconds < inf:
            raise InputError(f"--max-seconds must be above 0, not {max_seconds:g}")
        limits = Limits(
            whole_number(max_side, "--max-side", 1), whole_number(max_count, "--max-count", 1), max_seconds
        )
        if not (find_spec("fastapi") and find_spec("uvicorn")):
            raise missing_extra("the server", "serve", "fastapi uvicorn httptools")
        from fastgrid.server import listening

        run.compile_notice = "compiling for this CPU before the first start, which takes a few minutes"
        listening.serve(host, port, limits, lambda url: run.say(f"play at {url} (the API is at {url}docs)"))
