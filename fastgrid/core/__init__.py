"""What both kinds of puzzle share: errors, grids, results and the protocol that they meet."""
