"""Puzzles drawn for people."""
