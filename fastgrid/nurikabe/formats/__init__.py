"""Nurikabe in other programs' files. `table` declares them."""
