"""Records as the rows of a Parquet file."""

MAGIC = b"PAR1"
