"""Nonograms in other programs' files. `table` declares them."""
