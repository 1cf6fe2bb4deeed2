"""A cactus plot: how many puzzles each solver finishes within a time."""

import io
import warnings
from importlib.util import find_spec
from pathlib import PurePath

from fastgrid.core.errors import InputError
from fastgrid.core.extras import missing_extra
from fastgrid.formats.io.sink import Sink

_FORMATS = ("png", "svg", "pdf")
_MOST_MARKERS = 50


def plot_format(path: str) -> str:
    """Return the format that a path names, or raise InputError if it could not be drawn."""
    format = PurePath(path).suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InputError("the name of a plot must end in .png, .svg or .pdf", path)
    if find_spec("matplotlib") is None:
        raise missing_extra("a plot", "plot")
    return format


def draw_cactus(curves: dict[str, list[float]], path: str) -> None:
    """`curves` has, for each solver, the seconds of each puzzle that it solved."""
    format = plot_format(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a letter that the font lacks, or of no puzzle solved
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes, lines, labels = figure.subplots(), [], []
        for name, seconds in curves.items():
            ordered = sorted(max(time, 1e-5) for time in seconds)
            lines += axes.plot(
                range(1, len(ordered) + 1), ordered, ".-" if len(ordered) <= _MOST_MARKERS else "-"
            )
            labels.append(f"{name}: {len(seconds):,} in {sum(seconds):,.2f} s")
        axes.set(xlabel="puzzles solved", ylabel="seconds allowed for each")
        if times := [max(time, 1e-5) for seconds in curves.values() for time in seconds]:
            axes.set(yscale="log", ylim=(min(times) / 4, max(times) * 4))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.tick_params(which="minor", labelleft=False)
        axes.grid(alpha=0.3)
        axes.legend(lines, labels, loc="upper left")
        figure.savefig(data := io.BytesIO(), format=format, dpi=110)
    with Sink(path) as sink:
        sink.write(data.getbuffer())
