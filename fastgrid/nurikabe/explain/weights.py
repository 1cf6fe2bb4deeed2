"""What each tally of `grading.pyx` adds to the effort. `python -m bench grading` fits them."""

WEIGHTS = (0.062, 0.14, 0.048, 0.0037)
