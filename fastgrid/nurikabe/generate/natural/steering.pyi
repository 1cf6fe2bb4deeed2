"""Has only a C interface: see steering.pxd."""
