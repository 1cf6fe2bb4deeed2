"""Probing, and the clause-learning search."""
