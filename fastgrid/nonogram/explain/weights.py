"""What each tally of `grading.py` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.00039, 0.011, 0.0019)
