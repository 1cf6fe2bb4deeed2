"""`fastgrid warmup`."""

from fastgrid.cli.run import running


def warmup() -> None:
    """Compile every kernel for this CPU now, so that no later command has to."""
    with running() as run:
        from fastgrid.core.kinds import KINDS, engine_named

        run.compile_notice = "compiling for this CPU, which takes a few minutes"
        for kind in KINDS:
            engine_named(kind).warm_up()
        run.say("everything is compiled")
