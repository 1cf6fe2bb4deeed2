"""The commands. Only the one that runs is imported, and it imports what it needs only then."""

import click

import fastgrid

COMMANDS = (
    *("generate", "solve", "check", "hint", "explain", "grade"),
    *("convert", "picture", "mend", "pack", "render", "serve", "bench", "warmup"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        match cmd_name:
            case "generate":
                from fastgrid.cli.generate import generate

                return generate
            case "solve":
                from fastgrid.cli.solve import solve

                return solve
            case "check":
                from fastgrid.cli.check import check

                return check
            case "hint":
                from fastgrid.cli.tutoring import hint

                return hint
            case "explain":
                from fastgrid.cli.tutoring import explain

                return explain
            case "grade":
                from fastgrid.cli.tutoring import grade

                return grade
            case "convert":
                from fastgrid.cli.convert import convert

                return convert
            case "picture":
                from fastgrid.cli.picture import picture

                return picture
            case "mend":
                from fastgrid.cli.mend import mend

                return mend
            case "pack":
                from fastgrid.cli.pack import pack

                return pack
            case "render":
                from fastgrid.cli.render import render

                return render
            case "serve":
                from fastgrid.cli.serve import serve

                return serve
            case "bench":
                from fastgrid.cli.bench import bench

                return bench
            case "warmup":
                from fastgrid.cli.warmup import warmup

                return click.command(warmup)
        # An unknown name: load them all, so that the error can suggest one.
        self.commands = {name: found for name in COMMANDS if (found := self.get_command(ctx, name))}
        return None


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
