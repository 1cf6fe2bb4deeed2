"""Puzzles for training and testing models.

The modules `gymnasium` and `reasoning_gym` register with those packages when they are imported.
"""

from fastgrid.tasks.dataset import Dataset
from fastgrid.tasks.language import prompt, read_answer, score
from fastgrid.tasks.supervised import Examples, examples

__all__ = ["Dataset", "Examples", "examples", "prompt", "read_answer", "score"]
