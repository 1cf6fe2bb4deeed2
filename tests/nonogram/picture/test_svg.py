import base64
import io
import json
import multiprocessing
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import fastgrid as fg

from ..art.test_generator import BLOCK, ELL, pictures, svg

SLOW_BODY = (
    '<filter id="f"><feTurbulence baseFrequency=".3" numOctaves="9999999"/></filter>'
    '<rect width="15" height="15" filter="url(#f)"/>'
)
SLOW = svg(SLOW_BODY)


def drawn(text, encoding="utf-8"):
    return fg.picture(io.BytesIO(text.encode(encoding)), 16, givens=True).solution.tolist()


def test_svg_as_editors_save_it():
    forms = [
        f'<svg viewBox="0 0 16 16">{ELL}</svg>',
        svg(ELL).replace("viewBox", 'width="20mm" height="20mm" viewBox'),
        '\n<?xml version="1.0"?><!-- a note --><!DOCTYPE svg [<!ENTITY ink "#000">]>'
        + svg(f'<g fill="&ink;">{ELL}</g>'),
        svg(f'<defs><g id="a">{ELL}</g></defs><use xmlns:x="http://www.w3.org/1999/xlink" x:href="#a"/>'),
        svg(f'<style>.a {{fill: none}}</style>{ELL}<g class="a">{BLOCK}</g>'),
    ]
    expected = np.zeros((16, 16), int)
    expected[1:15, 1:6] = expected[10:15, 1:15] = 1
    assert [*map(drawn, forms), drawn(svg(ELL), "utf-16")] == [expected.tolist()] * 6


def test_svg_loads_nothing_that_it_points_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("black.png", "#black.png"):
        Image.new("RGB", (4, 4)).save(name)
    (tmp_path / "block.svg").write_text(svg(BLOCK))

    def with_image(link):
        return drawn(svg(f'{ELL}<image x="8" width="8" height="8" href="{link}"/>'))

    for link in ("black.png", "#black.png", tmp_path / "black.png", tmp_path / "block.svg"):
        assert with_image(link) == drawn(svg(ELL))
    embedded = base64.b64encode((tmp_path / "black.png").read_bytes()).decode()
    assert with_image(f"data:image/png;base64,{embedded}")[3][12] == 1
    with pytest.raises(fg.InputError, match="not valid SVG"):
        drawn('<!DOCTYPE svg [<!ENTITY more SYSTEM "block.svg">]>' + svg(ELL + "&more;"))


def test_text_is_never_silently_left_out(monkeypatch):
    lettered = svg(f'{ELL}<text x="7" y="9" font-size="12" font-weight="bold">H</text>')
    try:
        assert drawn(lettered) != drawn(svg(ELL))
    except fg.InputError as error:  # on a machine with no fonts
        assert "has no font here" in str(error)
    monkeypatch.setattr("fastgrid.nonogram.picture.svg._FALLBACK_FONTS", ())
    with pytest.raises(fg.InputError, match="has no font here"):
        drawn(lettered)


@pytest.mark.parametrize("name", ["slow-filter.svg", "slow-use.svg"])
def test_the_known_slow_files_keep_their_timeout(cli, shared, name):
    done = cli("picture", shared / "misread" / name, "--timeout=0.3")
    assert (done.returncode, "time ran out" in done.stderr) == (3, True)


def test_art_keeps_its_timeout_and_the_next_drawing_is_right(tmp_path):
    expected = drawn(svg(ELL))
    (tmp_path / "slow.svg").write_text(SLOW)
    (tmp_path / "set.json").write_text(json.dumps({"icons": {"slow": {"body": SLOW_BODY}}}))
    for art in (tmp_path, tmp_path / "set.json"):
        with pytest.raises(fg.StoppedError):
            pictures(art=art, timeout=0.2)
    (tmp_path / "plan.toml").write_text(
        '[[section]]\nkind="nonogram"\nsize="15"\ncount=1\nstyle="pictures"\nart="."'
    )
    with pytest.raises(fg.StoppedError):
        fg.pack(tmp_path / "plan.toml", timeout=0.2)
    assert drawn(svg(ELL)) == expected


def test_with_no_timeout_there_is_still_a_limit(monkeypatch):
    monkeypatch.setattr("fastgrid.nonogram.picture.svg._MOST_SECONDS", 0.2)
    with pytest.raises(fg.InputError, match=r"past the limit of 0\.2 seconds"):
        drawn(SLOW)


def test_a_forked_child_draws_and_leaves_its_parents_worker_alone():
    expected = drawn(svg(ELL))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(drawn, [svg(ELL)] * 6) == [expected] * 6
    assert drawn(svg(ELL)) == expected


def cpu_ticks(pid):
    """Of a process that still runs, or else None."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else int(fields[11])


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_command_leaves_no_worker(tmp_path, child_env, stop, code):
    (tmp_path / "slow.svg").write_text(SLOW)
    command = [sys.executable, "-m", "fastgrid", "picture", "slow.svg"]
    with subprocess.Popen(command, cwd=tmp_path, env=child_env) as process:
        workers = []
        while not workers or cpu_ticks(workers[0]) < 20:
            assert process.poll() is None
            time.sleep(0.02)
            workers = "".join(
                map(Path.read_text, Path(f"/proc/{process.pid}/task").glob("*/children"))
            ).split()
        process.send_signal(stop)
        assert process.wait(10) == code
    while (ticks := cpu_ticks(workers[0])) is not None:
        assert ticks < 500
        time.sleep(0.02)
