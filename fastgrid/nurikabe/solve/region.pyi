"""Has only a C interface: see region.pxd."""
