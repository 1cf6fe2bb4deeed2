"""What Nurikabe declares to the rest of the package."""

from fastgrid.core.declaring import Board, Cells, Choice, Flag, Kind, ListOf, Number, Option, Whole

KIND = Kind(
    title="Nurikabe",
    brief_rules="Shade a sea that is all joined and has no 2×2 pool. "
    "Each island holds one number, which is its size.",
    further_rule=lambda puzzle: "question_mark_rule" * bool(puzzle.clues.min() < 0),
    example={"clues": [[0, 0, 0, 0, 0], [0, 4, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 0, 0, 0], [2, 0, 0, 3, 0]]},
    hard_example={
        "clues": [[0, 0, 0, 0, 0], [1, 0, 0, 0, 6], [0, 0, 0, 0, 0], [1, 0, 0, 0, 3], [0, 0, 0, 0, 0]]
    },
    board=Board(
        ("island", "sea"),
        ("• Dot", "Sea"),
        clues_in_cells=True,
        squares={"no_pool": "at", "pool": "at", "only_island_for_a_square": "goal"},
    ),
    options=(
        Option(
            "style",
            Choice("natural", "packed"),
            "the style",
            "natural, like published puzzles, or packed, which is quicker.",
            "natural",
        ),
        Option("mean_island", Number(1, 7), "the mean island", "the mean island, 1 to 7."),
        Option("max_island", Whole(1), "the largest island", "the largest island allowed."),
        Option("symmetric", Flag(), "symmetric", "place the numbers with half-turn symmetry.", False),
        Option("numbers", ListOf(Whole(1, 254)), "the numbers", "use only these values."),
        Option(
            "pattern",
            Cells(),
            "the pattern",
            "rows with # at each cell that holds a number, and . elsewhere.",
        ),
        Option("guessing", Flag(), "guessing", "unique, but what-ifs cannot finish it.", False),
    ),
)
