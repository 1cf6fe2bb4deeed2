"""What compiled Numba code is made of. Importing any module here loads Numba."""
