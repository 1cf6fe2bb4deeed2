"""The import linter cannot read Cython, so the direction of its imports is checked here."""

import re
from pathlib import Path

import fastgrid


def test_the_clause_learning_core_imports_no_puzzle():
    sources = list((Path(fastgrid.__file__).parent / "native").glob("*.p[xy][dx]"))
    assert "cdcl.pxd" in {source.name for source in sources}
    for source in sources:
        packages = set(re.findall(r"\bfastgrid\.(\w+)", source.read_text(encoding="utf-8")))
        assert packages <= {"native", "core"}, source.name
