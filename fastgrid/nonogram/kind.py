"""What nonograms declare to the rest of the package."""

from fastgrid.core.declaring import (
    Board,
    Choice,
    Flag,
    Kind,
    LocalPath,
    MenuItem,
    Number,
    Option,
    Several,
    Values,
    Whole,
)
from fastgrid.core.palette import MAX_COLOURS

COLOURS = Option(
    "colours",
    Whole(1, MAX_COLOURS),
    "the number of colours",
    f"up to {MAX_COLOURS} colours and a background.",
    default=1,
    spellings=("colors",),
    menu=(MenuItem(1, "Black"), *(MenuItem(count, f"{count} colours") for count in (2, 3, 5))),
)

KIND = Kind(
    title="Nonogram",
    brief_rules="Each clue lists the runs of filled cells in its line, in order. "
    "Runs of one colour have a gap between them.",
    example={"rows": [[1, 1], [5], [5], [3], [1]], "columns": [[2], [4], [4], [4], [2]]},
    hard_example={"rows": [[2], [1, 1], [1, 2], [1], [2]], "columns": [[3], [1, 1], [2], [2], [1]]},
    board=Board(("blank", "filled"), ("× Cross", "Fill"), clues_in_cells=False),
    options=(
        Option("density", Number(0, 1), "the density", "the exact share of filled cells."),
        Option(
            "style",
            Choice("noise", "blobs", "pictures"),
            "the style",
            "noise (the default), blobs or pictures.",
            "noise",
            menu=(
                MenuItem("noise", "Noise"),
                MenuItem("blobs", "Blobs"),
                MenuItem("pictures", "Pictures", "art", least_side=8, alone=True),
            ),
        ),
        Option("theme", Values(), "the theme", "with the style pictures, only subjects such as animals."),
        Option(
            "art",
            Several(LocalPath()),
            "the art",
            "with the style pictures, a folder of images or SVGs, or an Iconify set. It may be repeated.",
        ),
        Option(
            "accept_licence",
            Several(Values()),
            "the licence to accept",
            "take art under this licence, such as CC-BY-SA-4.0, whatever it asks. It may be repeated.",
            spellings=("accept_license",),
        ),
        COLOURS,
        Option("guessing", Flag(), "guessing", "unique, but what-ifs are not enough.", False),
    ),
)
