"""What each tally of `grading.py` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.00078, 0.015, 0.013, 0.0031)
