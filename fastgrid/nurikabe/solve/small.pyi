"""Has only a C interface: see small.pxd."""
