"""The natural style: puzzles drawn to look like published ones."""
