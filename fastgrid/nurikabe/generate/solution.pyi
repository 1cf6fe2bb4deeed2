"""Has only a C interface: see solution.pxd."""
