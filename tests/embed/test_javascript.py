import json
import re
import shutil
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.embed import vectors
from tests.embed.calling import HERE
from tests.embed.test_c import HARD

IN_THE_BROWSER = """async ([vectors, hard]) => {
    const { load, loadWorker } = await import("./node_modules/fastgrid/index.js");
    const [fg, worker] = [await load(), await loadWorker()];
    const cancelled = await worker.solve(hard, { signal: AbortSignal.timeout(200) }).catch((why) => why.name);
    const replies = vectors.map(({ call, body, query }) => fg[call](body, query));
    return JSON.stringify([cancelled, await worker.generate(vectors[0].body), replies]);
}"""


@pytest.fixture(scope="module")
def project(built, tmp_path_factory):
    """A project that has installed the package from its tarball."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    subprocess.run(["npm", "pack", "--silent", built("js")], cwd=folder, check=True)
    (tarball,) = folder.glob("*.tgz")
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--offline", tarball], cwd=folder, check=True)
    for name in ("package.test.js", "usage.ts", "vectors.jsonl"):
        shutil.copy(HERE / name, folder)
    (folder / "hard.json").write_text(json.dumps(HARD.as_record()))
    return folder


def test_in_node(project):
    done = subprocess.run(
        ["node", "package.test.js"], cwd=project, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", ["README.md", "docs/embedding.md", "embed/js/README.md"])
def test_the_examples_of_the_manual(project, page):
    blocks = re.findall(r"^```js\n(.*?)^```", (HERE.parents[1] / page).read_text("utf-8"), re.S | re.M)
    (project / "example.js").write_text("\n".join(blocks), "utf-8")
    assert subprocess.check_output(["node", "example.js"], cwd=project, text=True).strip()


def test_the_types(project):
    options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "usage.ts"]
    subprocess.run(["npx", "--yes", "--package", "typescript@5", "tsc", *options], cwd=project, check=True)


def test_in_chromium(project, browser):
    every = vectors.load()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=project)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            cancelled, made, replies = json.loads(page.evaluate(IN_THE_BROWSER, [every, HARD.as_record()]))
        server.shutdown()
    assert (cancelled, made) == ("TimeoutError", every[0]["reply"])
    for vector, reply in zip(every, replies, strict=True):
        if vector["call"] == "solve":
            del reply["stats"]
        assert reply == vector["reply"], vector["body"]
