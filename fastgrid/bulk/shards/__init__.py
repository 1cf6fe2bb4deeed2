"""Runs that write a folder of shards, and can be resumed."""

SHARD_FORMATS = ("jsonl", "jsonl.gz", "parquet")
