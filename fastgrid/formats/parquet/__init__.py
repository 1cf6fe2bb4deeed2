"""Records as the rows of a Parquet file."""

MAGIC = b"PAR1"

AS_JSON = ("palette", "steps")
"""The columns that hold JSON text."""
MORE_AS_JSON = b"fastgrid.json"
"""The key of a file's metadata under which it lists any others."""
