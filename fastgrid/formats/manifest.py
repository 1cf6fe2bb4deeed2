"""The manifest of a folder of shards: what was asked for, and which shards are whole."""

import json
import re
from pathlib import Path
from typing import Any

from fastgrid.core.errors import InputError
from fastgrid.core.notices import warn

NAME = "_manifest.json"
"""Readers of Parquet folders pass over a name that starts with an underscore."""
VERSION = 1
SHARD_NAME = re.compile(r"part-[0-9]+\.(jsonl|jsonl\.gz|parquet)")

Manifest = dict[str, Any]

_KEYS = {"job": str, "options": dict, "complete": bool, "shards": list}
_SHARD_KEYS = {"name": str, "count": int, "bytes": int, "sha256": str}
_KEYS_BY_JOB: dict[str, tuple[dict[str, type], dict[str, type]]] = {
    "generate": ({"seed": int, "generator": str, "count": int}, {"last": int, "keys_crc32": int}),
    "solve": ({}, {"source": str, "source_sha256": str, "statuses": dict}),
}


def load(folder: Path) -> Manifest | None:
    """Return a folder's manifest, if it has one."""
    path = folder / NAME
    try:
        manifest = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot be opened: {error.strerror}", str(path)) from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            "the manifest is not valid JSON", str(path), getattr(error, "lineno", None)
        ) from None
    _require(manifest, {"version": int}, path)
    if manifest["version"] > VERSION:
        cause = f"the manifest is version {manifest['version']}, but this fastgrid reads up to {VERSION}"
        raise InputError(cause, str(path))
    _require(manifest, _KEYS, path)
    own, of_shards = _KEYS_BY_JOB.get(manifest["job"], ({}, {}))
    _require(manifest, own, path)
    for shard in manifest["shards"]:
        _require(shard, _SHARD_KEYS | of_shards, path)
        if not SHARD_NAME.fullmatch(shard["name"]):
            raise InputError(f"the manifest is damaged: {shard['name']!r} is no name of a shard", str(path))
    return dict(manifest)


def warn_if_incomplete(manifest: Manifest, folder: Path) -> None:
    if not manifest["complete"]:
        count = sum(shard["count"] for shard in manifest["shards"])
        warn(f"{folder}: the folder is incomplete: its run ended early or goes on, with {count:,} so far")


def puzzle_shards(folder: Path, to_read: bool = True) -> list[Path]:
    """Return the shards of a run of `generate` or `convert`, or none for another job's.

    If they are `to_read`, a warning says that the run is incomplete.
    """
    manifest = load(folder)
    if manifest and to_read:
        warn_if_incomplete(manifest, folder)
    shards = manifest["shards"] if manifest and manifest["job"] in ("generate", "convert") else []
    for shard in shards:
        path = folder / shard["name"]
        if not path.is_file() or path.stat().st_size != shard["bytes"]:
            raise InputError(
                "the shard is missing, or not as its manifest says; its command mends it", str(path)
            )
    return [folder / shard["name"] for shard in shards]


def text(manifest: Manifest) -> str:
    """JSON, with a line for each key and for each shard."""
    keys = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in manifest.items() if key != "shards")
    shards = ",\n".join(f"  {json.dumps(shard)}" for shard in manifest["shards"])
    return f'{{\n{keys} "shards": [\n{shards}\n ]\n}}\n'


def _require(value: Any, keys: dict[str, type], path: Path) -> None:
    for key, kind in keys.items():
        if (
            not isinstance(value, dict)
            or type(value.get(key)) is not kind
            or (kind is int and value[key] < 0)
        ):
            raise InputError(f'the manifest is damaged: "{key}" is missing or malformed', str(path))
