"""A cactus plot: how many puzzles each solver finishes within a time."""


def draw_cactus(curves: dict[str, list[float]], path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, seconds in curves.items():
        ordered = sorted(max(time, 1e-5) for time in seconds)
        axes.plot(range(1, len(ordered) + 1), ordered, label=f"{name}: {sum(seconds):,.1f} s in all")
    axes.set(yscale="log", xlabel="puzzles solved", ylabel="seconds allowed for each")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(path, dpi=110)
