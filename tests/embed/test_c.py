import ctypes
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from time import sleep

import numpy as np
import pytest

import fastgrid as fg
from tests.embed import vectors
from tests.embed.calling import HERE, as_printed, compiled, listed_clues, run

SANITIZING = "cc", "-g", "-fsanitize=address"
FOR_AARCH64 = sys.executable, "-m", "ziglang", "cc", "--target=aarch64-linux-musl"
HARD = fg.Nonogram.from_grid(np.random.default_rng(1).random((70, 70)) < 0.4)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=600).stdout


@pytest.fixture(scope="module")
def runner(built, tmp_path_factory):
    return [compiled(HERE / "runner.c", built("c"), tmp_path_factory.mktemp("c") / "runner")]


def assert_vectors(command):
    every = vectors.load()
    printed = run(command, [(each["call"], each["body"], each["query"]) for each in every])
    for vector, reply in zip(every, printed, strict=True):
        if vector["call"] == "solve":
            assert reply["details"].pop("stats")["method"]
        assert reply == as_printed(vector["call"], vector["body"], vector["reply"]), vector["body"]


def test_the_vectors(runner):
    assert_vectors(runner)


def test_the_vectors_with_bounds_checks_and_no_avx2(built, tmp_path):
    assert_vectors([compiled(HERE / "runner.c", built("c-checked"), tmp_path / "runner", SANITIZING)])


def test_the_vectors_on_aarch64(built, tmp_path):
    program = compiled(HERE / "runner.c", built("c-aarch64"), tmp_path / "runner", FOR_AARCH64)
    assert_vectors(["qemu-aarch64", program])


def test_bad_input_under_the_address_sanitizer(built, tmp_path):
    program = compiled(HERE / "fuzz.c", built("c-checked"), tmp_path / "fuzz", SANITIZING)
    fine, bad, impossible, stopped, _, _ = map(int, output_of(program, "1500").split())
    assert min(fine, bad) > 5000 and min(impossible, stopped) > 10


def test_the_example_with_either_library(built, tmp_path):
    folder = built("c")
    static, shared = compiled(folder / "example.c", folder, tmp_path / "static"), tmp_path / "shared"
    output_of("c++", "-fsyntax-only", "-x", "c++", folder / "fastgrid.h")
    output_of("cc", folder / "example.c", f"-L{folder}", "-lfastgrid", f"-Wl,-rpath,{folder}", "-o", shared)
    assert output_of(static) == output_of(shared) == "unique\n##.\n#.#\n"


def test_it_needs_no_python_and_has_no_state_and_never_prints_or_aborts(built):
    folder = built("c")
    needed = re.findall(r" U (\w+)", output_of("nm", "-D", folder / "libfastgrid.so"))
    allowed = r"(m|c|re)alloc|free|mem\w+|str\w+|bcmp|qsort|log2?|exp2?|pow|sqrt|floor|ceil|rint|nearbyint"
    assert needed and [name for name in needed if not re.fullmatch(allowed, name)] == []
    sections = re.findall(
        r"\n(\.t?(?:data|bss)\S*) +[1-9]", output_of("size", "-A", folder / "libfastgrid.a")
    )
    assert [name for name in sections if not name.startswith(".data.rel.ro")] == []
    declared = re.findall(r"FASTGRID_API .*?(fastgrid_\w+)\(", (folder / "fastgrid.h").read_text())
    assert re.findall(r" T (\w+)", output_of("nm", "-D", folder / "libfastgrid.so")) == sorted(declared)


def test_a_budget_stops_every_call_and_the_engine_goes_on(runner):
    hard, budget = HARD.as_record(), {"budget": 100_000}
    calls = [(call, hard, budget) for call in ("solve", "explain", "forced")]
    calls += [("generate", {"kind": "nurikabe", "width": 30, "seed": 1}, budget)]
    solved, explained, forced, made, after = run(runner, [*calls, ("solve", {"clues": [[1]]}, {})])
    assert (solved["status"], solved["details"]["reason"]) == (4, "its budget of work is spent")
    assert explained["steps"][-1]["technique"] == "stopped"
    assert forced == made == {"code": 3, "error": "its budget of work is spent"}
    assert after["status"] == 0


def test_a_request_that_cannot_be_met_says_why(runner):
    changes = {"count": 15}, {"count": 13}, {"density": 2}, {"width": 2000}, {"colour": 3}
    tiny = {"kind": "nonogram", "width": 2, "seed": 1}
    replies = run(runner, [("generate", tiny | change, {}) for change in changes])
    assert [reply["code"] for reply in replies] == [2, 2, 1, 1, 1]
    assert replies[1]["error"] == "only 12 distinct puzzles were found, and then only repeats"


def test_another_thread_can_set_the_stop_flag(built):
    class Puzzle(ctypes.Structure):
        _fields_ = (
            ("sizes", ctypes.c_int32 * 4),
            ("clues", ctypes.c_void_p),
            ("clue_count", ctypes.c_int32),
            ("optional", ctypes.c_void_p * 3),
        )

    library = ctypes.CDLL(built("c") / "libfastgrid.so")
    library.fastgrid_open.restype = ctypes.c_void_p
    engine, stop = ctypes.c_void_p(library.fastgrid_open()), ctypes.c_int32()
    assert library.fastgrid_set_limits(engine, (ctypes.c_int64 * 4)(0, ctypes.addressof(stop))) == 0
    clues, result = np.array(listed_clues(HARD), np.int32), (ctypes.c_int32 * 10)()
    puzzle = Puzzle((0, HARD.width, HARD.height, 0), clues.ctypes.data, len(clues))
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(library.fastgrid_solve, engine, ctypes.byref(puzzle), 2, result)
        sleep(0.2)
        running, stop.value = solving.running(), 1
        assert (running, solving.result(), result[0]) == (True, 0, 4)
    library.fastgrid_close(engine)
