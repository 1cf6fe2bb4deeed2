"""The formats that hold only nonograms."""
