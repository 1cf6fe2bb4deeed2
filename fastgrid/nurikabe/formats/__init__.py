"""The formats that hold only Nurikabe."""
