"""Has only a C interface: see refining.pxd."""
