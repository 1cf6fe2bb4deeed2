"""Random solutions, changed until they make a unique puzzle."""
