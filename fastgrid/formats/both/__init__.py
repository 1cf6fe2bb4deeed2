"""The formats of other programs that hold either kind."""
