"""Benchmarks of fastgrid beside its peers. Run `python -m bench --help`."""
