"""Has only a C interface: see probe.pxd."""
