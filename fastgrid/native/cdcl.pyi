"""Has only a C interface: see cdcl.pxd."""
