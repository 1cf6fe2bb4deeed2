"""Nonograms. `model` is light; the rest loads Numba."""
