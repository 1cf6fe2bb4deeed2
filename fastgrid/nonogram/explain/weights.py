"""What each tally of `grading.py` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.0012, 0.018, 0.007)
