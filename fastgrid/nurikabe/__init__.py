"""Nurikabe: the model, the rules, the search and the generator."""
