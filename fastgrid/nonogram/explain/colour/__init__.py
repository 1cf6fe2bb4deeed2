"""Colour nonograms as a person solves them.

A cell's options are a bit for each value that it can still have. A player's marks say only which
cells are decided, so every step ends by deciding a cell, and what it rules out on the way is its chain.
"""
