"""The command line of `embed/build`."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from embed.builder import javascript, library, page
from embed.builder.targets import HOST, Platform, platform_named
from fastgrid.core.errors import FastgridError

_folder = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


@click.group()
def build() -> None:
    """Build the engine for use without Python."""


@build.command()
@_folder
@click.option("--target", default=HOST, metavar="TRIPLE", help="Another system, such as aarch64-linux-gnu.")
@click.option("--checked", is_flag=True, help="For testing: with AddressSanitizer and bounds checks.")
def c(folder: Path, target: str, checked: bool) -> None:
    """A header, a static and a shared library, and an example."""
    platform: Platform = platform_named(target)
    if checked and target != HOST:
        raise click.UsageError("--checked is only for this system")
    library.build(folder, platform.checked() if checked else platform)


@build.command()
@_folder
def js(folder: Path) -> None:
    """An npm package, for browsers, workers and Node."""
    javascript.build(folder)


@build.command("page")
@_folder
@click.option(
    "--pack", type=click.Path(path_type=Path), metavar="FILE", help="The puzzles that it opens with."
)
def static_page(folder: Path, pack: Path | None) -> None:
    """The page, as static files for any web host."""
    records = page.records_of(pack) if pack else []  # a bad pack is refused before minutes of compiling
    with TemporaryDirectory() as package:
        javascript.build(Path(package))
        page.lay_out(folder, Path(package), records, pack.name if pack else "")


if __name__ == "__main__":
    try:
        build(prog_name="embed/build")
    except (FastgridError, OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"embed/build: {error}") from None
