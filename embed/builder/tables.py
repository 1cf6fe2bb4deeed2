"""What C and JavaScript need of the Python package's tables, written out so that none stands twice."""

import json
from collections.abc import Iterable
from typing import Any

import fastgrid
from fastgrid.bulk.generate import repeats
from fastgrid.core.declaring import DIFFICULTY, Option
from fastgrid.core.kinds import KINDS, declaration, engine_named
from fastgrid.core.palette import MAX_COLOURS, as_json, chars_of, usual_palette
from fastgrid.core.result import Status
from fastgrid.engine.calls import names_in
from fastgrid.engine.catalogue import catalogue_of, languages

_GIVING_UP = "LEAST_TRIES TRIES_A_CHUNK MOST_TRIES LEAST_REPEATS REPEATS_A_PUZZLE REPEATS_A_CHUNK"


def header(kernels: dict[str, list[list[str]]]) -> str:
    """Return `tables.h`, as `c/header.pxd` declares it. `kernels` has each kind's symbols for each CPU."""
    codes, palette = sorted(languages(), key=lambda code: code != "en"), usual_palette(MAX_COLOURS)
    catalogues = [catalogue_of(code) for code in codes]
    numbers = {"KIND_COUNT": len(KINDS), "LANGUAGE_COUNT": len(codes), "MOST_CELL_VALUES": len(palette)}
    numbers |= {name: getattr(repeats, name) for name in _GIVING_UP.split()}
    texts = {
        "VERSION": fastgrid.__version__,
        "USUAL_CHARS": chars_of(palette),
        "LANGUAGE_LIST": f"the language must be one of {', '.join(codes)}",
    }
    tables: dict[str, Any] = {
        "NAMES": [names_in(kind) for kind in KINDS],
        "METHODS": [engine_named(kind).METHODS for kind in KINDS],
        "COUNTER_NAMES": [engine_named(kind).COUNTERS for kind in KINDS],
        "TEMPLATES": [
            [each.compiled(kind, name) for name in names_in(kind)] for each in catalogues for kind in KINDS
        ],
        "USUAL_NAMES": [each.colour_names(palette) for each in catalogues],
    }
    lines = [f"#define {name} {number}" for name, number in numbers.items()]
    lines += [f"#define {name} {_string(text)}" for name, text in texts.items()]
    lines += [f"static const char *const LANGUAGES[] = {_strings(codes)};"]
    for name, rows in tables.items():
        members = ",\n".join(f"(const char *const[]){_strings(row)}" for row in rows)
        lines += [f"static const char *const *const {name}[] = {{\n{members}}};"]
    lines += ['#include "dispatch.h"']
    for kind, by_cpu in kernels.items():
        lines += [f"KERNEL({symbol});" for symbols in by_cpu for symbol in dict.fromkeys(symbols)]
        for cpu, symbols in (("any", by_cpu[0]), ("avx2", by_cpu[-1])):
            lines += [f"KERNEL_TABLE({kind}_{cpu}, {', '.join([*symbols, '0'])})"]
    pairs = ", ".join(f"{{{kind}_any, {kind}_avx2}}" for kind in kernels)
    lines += [f"static FindKernel *const KERNELS[][2] = {{{pairs}}};"]
    return "\n".join(lines) + "\n"


def module() -> str:
    """Return `tables.js`."""
    kinds = {}
    for kind in KINDS:
        declared = declaration(kind)
        options = {option.name: _described(option) for option in (*declared.options, DIFFICULTY)}
        kinds[kind] = {"title": declared.title, "options": options}
    tables: dict[str, Any] = {
        "VERSION": fastgrid.__version__,
        "KINDS": kinds,
        "LANGUAGES": languages(),
        "STATUSES": list(Status),
        "LEVELS": DIFFICULTY.values.schema()["enum"],
        "USUAL_PALETTE": as_json(usual_palette(MAX_COLOURS)),
    }
    return "".join(f"export const {name} = {json.dumps(table)};\n" for name, table in tables.items())


def _described(option: Option) -> dict[str, Any]:
    return {"label": option.label, "default": option.default, "schema": option.values.schema()}


def _string(text: str | bytes) -> str:
    data = text.encode() if isinstance(text, str) else text
    return (
        '"' + "".join(chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}" for b in data) + '"'
    )


def _strings(texts: Iterable[str | bytes]) -> str:
    return "{" + ", ".join([*map(_string, texts), "0"]) + "}"
