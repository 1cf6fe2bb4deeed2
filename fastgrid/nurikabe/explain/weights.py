"""What each tally of `grading.pyx` adds to the effort. `python -m bench grading` fits them.

The ratings hardly tell DEPTH from SEARCH, and the fit gives all to SEARCH. Part of that weight is moved to
DEPTH here, so that long what-ifs score more than short ones.
"""

WEIGHTS = (0.061, 0.12, 0.06, 0.0037, 0.0075)
