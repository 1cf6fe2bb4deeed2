"""Has only a C interface: see board.pxd."""
