"""Nonograms as a person solves them: named techniques, grades, and puzzles made to a level."""
