"""Print the benchmark table: `python -m bench [SECTION...]`.

A section is a module with `add_arguments(parser)` and `rows(options)`. Workloads come from seeds
unless puzzle files are given, and a peer is run only if its path is.
"""

import argparse
import platform
from importlib import import_module

import fastgrid as fg
from bench.table import HEADER
from fastgrid.bulk.timing import cpu_name

SECTIONS = ("generating", "solving", "lines", "startup", "hard", "census", "colour", "nurikabe", "grading")
SECTIONS += ("pictures", "art", "ceiling", "embedding", "bulk", "files", "parquet", "release", "setting")
SECTIONS += ("readers", "nurikabe_solving", "graded", "looks", "embedded")
SECTIONS += ("tail", "tasks")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}; by default all"
    )
    parser.add_argument("--seed", type=int, default=1, help="the seed of the generated workloads")
    modules = {name: import_module(f"bench.{name}") for name in SECTIONS}
    for module in modules.values():
        module.add_arguments(parser)
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    print(f"fastgrid {fg.__version__}, Python {platform.python_version()}, {cpu_name()}\n\n{HEADER}")
    try:
        for name in options.sections or SECTIONS:
            for row in modules[name].rows(options):
                print(row, flush=True)
    except (fg.FastgridError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
