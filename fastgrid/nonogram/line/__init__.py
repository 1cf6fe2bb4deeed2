"""The exact solver of one line, in three shapes: scalar, SIMD and bit-sliced."""
