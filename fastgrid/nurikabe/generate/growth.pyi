"""Has only a C interface: see growth.pxd."""
