"""Random pictures, changed until they make a unique puzzle."""
