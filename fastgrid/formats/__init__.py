"""Files: one module for each format, and what reads and writes any of them."""
