"""Has only a C interface: see wandering.pxd."""
