"""What each kind draws itself with: shapes, SVG, and the cells of a terminal."""
