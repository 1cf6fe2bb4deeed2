"""A record past a limit is refused before it has cost much."""

import gzip
import subprocess
import sys

import pytest
from formats.samples import read, written

import fastgrid as fg
from fastgrid.parsing import limits

OPENING = b'{"kind":"nonogram","width":1,"height":1,"columns":[[1]],'
GOOD = OPENING + b'"rows":[[1]]}\n'


@pytest.fixture
def capped(child_env):
    """Start `solve` with 1 GiB of address space and 10 seconds of CPU."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    def start(source):
        return subprocess.Popen(
            [sys.executable, "-m", "fastgrid", "solve", source, "--json", "--jobs", "1"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=child_env | {"OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=cap,
        )

    return start


@pytest.mark.parametrize(
    ("before", "key", "item", "millions"),
    [(b"", b"rows", b"[1],", 26), (GOOD * 99, b"rows", b"[],", 20), (b"", b"steps", b"{},", 20)],
    ids=["rows", "rows amid records", "steps"],
)
def test_a_gzipped_record_of_millions_of_items(capped, tmp_path, before, key, item, millions):
    million = gzip.compress(item * 1_000_000)
    ends = gzip.compress(before + OPENING + b'"%b":[' % key), gzip.compress(b"[]]}\n" + before)
    (path := tmp_path / "big.jsonl.gz").write_bytes(ends[0] + million * millions + ends[1])
    with capped(path) as child:
        message = child.communicate()[1].decode()
    assert child.returncode == 2
    assert f"line {len(before.splitlines()) + 1}: " in message and "past the limit of" in message


@pytest.mark.parametrize("opening", [b'{"kind":', GOOD * 99 + b'{"kind":', OPENING + b'"steps":[', b"3 1 "])
def test_an_endless_line(capped, opening):
    with capped("-") as child:
        with pytest.raises(BrokenPipeError):
            child.stdin.write(opening)
            for _ in range(300):
                child.stdin.write(b"1," * 500_000)
        assert b"past the limit of 64 MiB" in child.stderr.read()
    assert child.returncode == 2


def test_the_largest_puzzle_is_within_the_limits():
    palette = [f"#0000{value:02x}" for value in range(12)]
    small = fg.Nonogram.from_grid(
        [[10 + (x + y) % 2 for x in range(128)] for y in range(128)], palette=palette
    )
    line = written(small._replace(state=small.solution, givens=small.solution), "jsonl")
    assert 64 * len(line) < limits.MAX_LINE / 3
    assert 64 * sum(map(line.count, ",[{")) < limits.MAX_VALUES


@pytest.mark.parametrize("kind", ["nonogram", "nurikabe"])
def test_steps_get_room_by_the_size_of_their_puzzle(kind, monkeypatch):
    line = written(fg.generate(kind, 12, steps=True, seed=1), "jsonl")
    assert len(line) < limits.room_for_steps(line)
    for module in ("parsing.limits", "parsing.lines", "formats.io.texts"):
        monkeypatch.setattr(f"fastgrid.{module}.MAX_LINE", 2000)
    assert [len(puzzle.meta["steps"]) for puzzle in read(line * 9)] == [len(read(line)[0].meta["steps"])] * 9
    with pytest.raises(fg.InputError, match="past the limit"):
        read(line.replace('"steps"', '"other"'))
