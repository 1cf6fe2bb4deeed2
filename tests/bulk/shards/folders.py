import json
import time


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def manifest(folder):
    return json.loads((folder / "_manifest.json").read_text())


def wait_for_shards(folder, count, process):
    while len(list(folder.glob("part-*"))) < count:
        assert process.poll() is None
        time.sleep(0.005)
