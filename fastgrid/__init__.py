"""Solve and mass-generate Nonogram and Nurikabe puzzles."""

__version__ = "0.1.0"
