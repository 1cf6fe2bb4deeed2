"""`fastgrid warmup`."""

import click

from fastgrid.cli.run import running


@click.command()
def warmup() -> None:
    """Compile the kernels for this CPU ahead, for one that lacks AVX2 or for FASTGRID_KERNELS=jit."""
    with running() as run:
        from fastgrid.native.choice import in_words
        from fastgrid.native.warming import warm_up

        run.say("compiling for this CPU, which takes a minute or two")
        warm_up()
        run.say(f"kernels: {in_words()}")
