"""What compiled code is made of, in Numba and in Cython, and the two ways to build a Numba kernel."""
