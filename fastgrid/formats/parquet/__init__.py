"""Records as the rows of a Parquet file."""

MAGIC = b"PAR1"

MORE_AS_JSON = b"fastgrid.json"
"""The key of a file's metadata under which it lists columns of JSON text, beyond the usual."""
