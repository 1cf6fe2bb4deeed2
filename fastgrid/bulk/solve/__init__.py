"""Solving and checking many puzzles in memory."""
