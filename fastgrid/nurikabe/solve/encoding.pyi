"""Has only a C interface: see encoding.pxd."""
