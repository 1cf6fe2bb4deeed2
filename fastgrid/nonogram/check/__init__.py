"""Judging positions and finished grids by the clues."""
