"""Has only a C interface: see windows.pxd."""
