"""Runs that write a folder of shards, and can be resumed."""
