"""Propagation, probing and search, on one puzzle or a stack of them."""
