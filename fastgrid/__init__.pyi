"""The public names. Type checkers read this file, and so does `__init__.py`, to import each on first use."""

from . import lines as lines
from .bulk.batch import Batch as Batch
from .bulk.fingerprints import fingerprint as fingerprint
from .bulk.generate.generating import generate as generate
from .bulk.generate.generating import generate_batches as generate_batches
from .bulk.solve.checking import check_many as check_many
from .bulk.solve.grading import Grades as Grades
from .bulk.solve.grading import grade_many as grade_many
from .bulk.solve.propagating import propagate_many as propagate_many
from .bulk.solve.solving import Results as Results
from .bulk.solve.solving import solve_many as solve_many
from .bulk.writing import write as write
from .core.errors import FastgridError as FastgridError
from .core.errors import ImpossibleError as ImpossibleError
from .core.errors import InputError as InputError
from .core.errors import OutputError as OutputError
from .core.errors import StoppedError as StoppedError
from .core.palette import Colour as Colour
from .core.puzzle import Puzzle as Puzzle
from .core.records import from_record as from_record
from .core.result import Check as Check
from .core.result import Fault as Fault
from .core.result import Progress as Progress
from .core.result import Result as Result
from .core.result import Status as Status
from .core.steps import Grade as Grade
from .core.steps import Level as Level
from .core.steps import Step as Step
from .formats.reading import read as read
from .nonogram.model import Nonogram as Nonogram
from .nurikabe.model import Nurikabe as Nurikabe
from .packs.packing import pack as pack
from .pictures import picture as picture
from .render.drawing import draw as draw
from .setting import forced as forced
from .setting import mend as mend
from .single import check as check
from .single import propagate as propagate
from .single import solve as solve
from .tutoring import explain as explain
from .tutoring import grade as grade
from .tutoring import hint as hint

__version__: str
