"""Judging positions and finished grids by the rules."""
