"""Records as the rows of a Parquet file. Grids are lists of numbers, and a null is an absent key."""

MAGIC = b"PAR1"

MOST_VALUES, MOST_BYTES = 1 << 22, 1 << 28
"""In one cell that is read. The clues of the largest colour nonogram have half as many values."""

ALWAYS_JSON = ("palette", "steps")
"""The keys whose columns hold JSON text in every file."""
