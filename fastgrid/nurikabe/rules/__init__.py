"""The direct deductions that the solver propagates."""
