"""What each tally of `grading.pyx` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.09, 0.16, 0.04, 0.016)
