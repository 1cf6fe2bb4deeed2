"""Has only a C interface: see sketch.pxd."""
