"""From the cells of an image to a unique puzzle."""
