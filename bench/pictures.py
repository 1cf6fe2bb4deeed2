"""How little of a picture must change to make it a fair nonogram, and how long that takes.

The pictures are made at run time: icons and glyphs from the DejaVu fonts that Matplotlib ships, outlines
drawn from the seed, and the sample photographs of scikit-image. Or pass a folder of your own.
"""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from importlib.resources import files
from math import cos, pi, sin
from pathlib import Path
from time import perf_counter

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import fastgrid as fg
from bench.table import Row, judged, spread
from fastgrid.nonogram.picture.image import suffixes

EACH = 40
CANVAS = 400
ICONS = "☀☁☂☃☄★☎☕☘☚☠☢☣☮☯☸☺♔♘♚♛♜♞♠♣♥♨♫♻⚀⚄⚐⚑⚒⚓⚔⚖⚗⚘⚙⚛⚜⚠⚡✂✆✇✈✉✌✍✎✔✘✠✪✰✾✿❀❁❄❖❦❧➳➽"
GLYPHS = "ABGKMQRSWXZaegkmswxyz2345689&@?%§ßΩξψЖЯДщ"
PHOTOGRAPHS = (
    *("astronaut.png", "brick.png", "camera.png", "cell.png", "chelsea.png", "clock_motion.png"),
    *("coffee.png", "coins.png", "grass.png", "gravel.png", "hubble_deep_field.jpg", "ihc.png", "moon.png"),
    *("motorcycle_left.png", "page.png", "retina.jpg", "rocket.jpg", "text.png"),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="images to use in place of ours")


def rows(options: Namespace) -> Iterator[Row]:
    measured: dict[str, list[tuple[float, float, float]]] = {}
    for group, image, side in workload(options.seed, options.pictures):
        if not measured:
            fg.picture(image, longest=side)  # loads the kernels
        began = perf_counter()
        puzzle = fg.picture(image, longest=side)
        seconds = perf_counter() - began
        exact = fg.picture(image, longest=side, givens=True)
        for made in (puzzle, exact):
            grade = fg.grade(made)
            if grade.guessing or grade.status != "unique" or not fg.check(made).solved:
                raise AssertionError(f"a picture among the {group} did not give a fair puzzle")
        cells = puzzle.width * puzzle.height
        shown = 0 if exact.givens is None else (exact.givens >= 0).sum()
        measured.setdefault(group, []).append((len(puzzle.meta["changed"]) / cells, shown / cells, seconds))
    for group, figures in measured.items():
        changed, _, seconds = np.transpose(figures)
        yield Row(f"pictures: {len(figures)} {group}", f"changed {_shares(changed)}; {spread(seconds)}")
    changed, shown, seconds = np.concatenate(list(measured.values())).T
    work = f"pictures: all {len(changed)}"
    met = np.median(changed) < 0.01 and changed.max() < 0.05
    yield Row(f"{work}, cells changed", _shares(changed), "", judged("all unique", met), "1%, 5%")
    quick = judged(f"{np.median(seconds) * 1000:.1f} ms", np.median(seconds) < 0.05)
    yield Row(f"{work}, time", spread(seconds), "", quick, "50 ms")
    yield Row(f"{work}, cells revealed by `--givens`", _shares(shown))


def workload(seed: int, folder: Path | None) -> Iterator[tuple[str, Image.Image, int]]:
    """Yield each picture with its group and its longer side."""
    chance = random.Random(seed)
    if folder is not None:
        paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in suffixes() - {".svg"}]
        if not paths:
            raise fg.InputError("the folder holds no images", str(folder))
        for path in paths:
            with Image.open(path) as image:
                yield "images", image, chance.randint(15, 50)
        return
    for icon in chance.sample(ICONS, EACH):
        yield "icons", _glyph(icon, "DejaVuSans"), chance.randint(15, 50)
    for glyph in chance.sample(GLYPHS, EACH):
        face = chance.choice(["DejaVuSans", "DejaVuSerif", "DejaVuSerif-Italic", "DejaVuSans-Bold"])
        yield "glyphs", _glyph(glyph, face), chance.randint(15, 50)
    for _ in range(EACH):
        yield "outline drawings", _outline(chance), chance.randint(15, 50)
    for number in range(EACH):
        with Image.open(str(files("skimage") / "data" / PHOTOGRAPHS[number % len(PHOTOGRAPHS)])) as photo:
            side = round(min(photo.size) * chance.uniform(0.6, 1))
            left, top = chance.randint(0, photo.width - side), chance.randint(0, photo.height - side)
            yield "photographs", photo.crop((left, top, left + side, top + side)), chance.randint(15, 50)


def _shares(shares: np.ndarray) -> str:
    return f"median {np.median(shares):.2%}, worst {shares.max():.2%}"


def _glyph(character: str, face: str) -> Image.Image:
    font = ImageFont.truetype(str(files("matplotlib") / "mpl-data/fonts/ttf" / f"{face}.ttf"), CANVAS)
    left, top, right, bottom = font.getbbox(character)
    side = round(1.06 * max(right - left, bottom - top))
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).text(
        ((side - left - right) / 2, (side - top - bottom) / 2), character, "black", font
    )
    return image


def _outline(chance: random.Random) -> Image.Image:
    """One to three closed curves in a thin pen: rings, polygons, stars and flowers."""
    image, pen = Image.new("L", (CANVAS, CANVAS), "white"), chance.randint(4, 14)
    for count in range(chance.randint(1, 3)):
        radius = CANVAS * (chance.uniform(0.1, 0.3) if count else 0.47)
        x, y = (chance.uniform(radius, CANVAS - radius) for _ in range(2))
        lobes, turn, depth = chance.randint(3, 8), chance.uniform(0, pi), chance.choice([0, 0.2, 0.5])
        corners = chance.choice([lobes, 2 * lobes, 180])
        points = []
        for corner in range(corners + 2):
            angle = 2 * pi * corner / corners
            reach = radius * (1 - depth * (1 - cos(lobes * angle)) / 2)
            points.append((x + reach * cos(angle + turn), y + reach * sin(angle + turn)))
        ImageDraw.Draw(image).line(points, "black", pen, "curve")
    return image
