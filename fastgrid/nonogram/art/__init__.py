"""Sets of art, and the generator that makes a puzzle of each of their subjects."""
