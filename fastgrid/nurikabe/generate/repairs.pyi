"""Has only a C interface: see repairs.pxd."""
