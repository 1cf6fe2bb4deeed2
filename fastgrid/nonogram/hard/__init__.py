"""What takes over when search stalls: belief propagation and SAT solvers."""
