"""Everything that imports Numba: the builtins of compiled code, and the way from a kernel to object code."""
