"""The commands. Only the one that runs is imported, and it imports what it needs only then."""

from importlib import import_module

import click

import fastgrid

COMMANDS = (
    *("generate", "solve", "check", "hint", "explain", "grade"),
    *("convert", "picture", "mend", "pack", "render", "serve", "instances", "bench", "warmup"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:  # load them all, so that the error can suggest one
            self.commands = {name: found for name in COMMANDS if (found := self.get_command(ctx, name))}
            return None
        module = "tutoring" if cmd_name in ("hint", "explain", "grade") else cmd_name
        command: click.Command = getattr(import_module(f"fastgrid.cli.{module}"), cmd_name)
        return command


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from fastgrid.native.choice import in_words

        print(f"fastgrid {fastgrid.__version__} (kernels: {in_words()})")
        context.exit()


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and which kernels are in use.",
)
def app() -> None:
    """Solve and mass-generate Nonogram and Nurikabe puzzles."""
