"""What each tally of `grading.py` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.001, 0.015, 0.02, 0.05)
