"""Records as the rows of a Parquet file. Grids are lists of numbers, and a null is an absent key."""

MAGIC = b"PAR1"

ALWAYS_JSON = ("palette", "steps")
"""The keys whose columns hold JSON text in every file."""
