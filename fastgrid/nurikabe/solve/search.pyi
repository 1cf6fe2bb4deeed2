"""Has only a C interface: see search.pxd."""
