"""Nurikabe as a person solves it: named techniques, grades, and puzzles made to a level."""
