"""`fastgrid serve`."""

import re
from importlib.util import find_spec
from math import inf

import click

from fastgrid.cli.run import running
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.extras import missing_extra
from fastgrid.server.limits import Limits


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 is every one.")
@click.option("--port", default=8000, help="0 takes a free one.")
@click.option("--max-side", default=Limits.side, help="The longest side of a grid.")
@click.option("--max-count", default=Limits.count, help="The most puzzles in a reply.")
@click.option("--max-seconds", type=float, default=Limits.seconds, help="The most time for a request.")
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="Let pages from this origin, or * for any, call the server, and admit its host. It may be repeated.",
)
def serve(
    host: str, port: int, max_side: int, max_count: int, max_seconds: float, allow_origin: tuple[str, ...]
) -> None:
    """Serve the HTTP API, and a page to play on."""
    with running() as run:
        whole_number(port, "the port", 0, 65535)
        if not 0 < max_seconds < inf:
            raise InputError(f"--max-seconds must be above 0, not {max_seconds:g}")
        limits = Limits(
            whole_number(max_side, "--max-side", 1), whole_number(max_count, "--max-count", 1), max_seconds
        )
        origins = [_origin(text) for text in allow_origin]
        if not all(map(find_spec, ("fastapi", "fastapi_offline", "uvicorn"))):
            raise missing_extra("the server", "serve")
        from fastgrid.server import listening

        listening.serve(
            host, port, limits, origins, lambda url: run.say(f"play at {url} (the API is at {url}docs)")
        )


def _origin(text: str) -> str:
    """Spell an origin as a browser sends it: in lower case, with no final slash and no default port."""
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/?#*@\s]+", origin):
        raise InputError(f"an origin is a scheme and a host, as in http://localhost:3000, or *; not {text!r}")
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition(":")[0], ""))
