"""Records as the rows of a Parquet file."""
