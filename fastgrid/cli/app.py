"""The commands. Each module imports what its command needs only when that runs."""

from typing import Annotated

import typer

import fastgrid
from fastgrid.cli import bench, check, convert, generate, picture, render, serve, solve, tutoring, warmup

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"fastgrid {fastgrid.__version__}")
        raise typer.Exit


@app.callback(context_settings={"help_option_names": ["-h", "--help"]})
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Solve and mass-generate Nonogram and Nurikabe puzzles."""


for command in (
    generate.generate,
    solve.solve,
    check.check,
    tutoring.hint,
    tutoring.explain,
    tutoring.grade,
    convert.convert,
    picture.picture,
    render.render,
    serve.serve,
    bench.bench,
    warmup.warmup,
):
    app.command()(command)
