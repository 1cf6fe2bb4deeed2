"""Has only a C interface: see layout.pxd."""
