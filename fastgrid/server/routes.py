"""What each route does. A reply is the JSON of the command of the same name."""

import io
from collections.abc import Callable
from functools import partial
from reprlib import repr as short
from threading import Event
from typing import Any

from fastapi import Request

from fastgrid import setting, single, tutoring
from fastgrid.bulk.generate.stream import Order, Stream
from fastgrid.bulk.writing import json_lines
from fastgrid.core.deadline import Deadline
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.kinds import declaration, kind_named
from fastgrid.core.options import check_stops
from fastgrid.core.puzzle import Puzzle
from fastgrid.core.result import Status
from fastgrid.formats.reading import read
from fastgrid.formats.records import answers
from fastgrid.formats.records.jsonl import dumps
from fastgrid.native.choice import why_not_prebuilt
from fastgrid.server.files import file_of, formats_for, uploaded
from fastgrid.server.jobs import Jobs
from fastgrid.server.limits import (
    BODY_BYTES,
    CELLS_EXPLAINED,
    CELLS_GENERATED,
    FILE_BYTES,
    PICTURE_BYTES,
    SOLUTIONS,
    Limits,
    at_most,
)
from fastgrid.server.requests import body_of, json_of, language_code, puzzle_of, query_of, timeout_of, within

_SMALL_BYTES, _SMALL_CELLS = 1 << 14, 1000


class Routes:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._jobs = limits, Jobs()

    async def health(self, request: Request) -> str:
        """Say that the server is up, and how many requests it is working on."""
        return f'{{"running":{self._jobs.running}}}'

    async def solve(self, request: Request) -> str:
        """Find solutions, and prove whether there is just one."""
        query = query_of(request)
        limit: Any = query.get("limit", 2)
        solve = partial(single.solve, limit=limit, language=query.get("language"))
        at_most(limit, SOLUTIONS, "the number of solutions")
        timeout, body = timeout_of(query, self._limits), await body_of(request, BODY_BYTES)
        if len(body) <= _SMALL_BYTES and why_not_prebuilt() is None:
            # Most puzzles are solved in less time than a thread takes to wake, so try here first. With
            # a timeout of 0, the solver works for a few milliseconds at most. The JIT could take far longer.
            puzzle = puzzle_of(body, self._limits)
            if puzzle.width * puzzle.height <= _SMALL_CELLS:
                result = solve(puzzle, timeout=min(timeout, 0))
                if result.status is not Status.UNKNOWN and (result.complete or result.reason is None):
                    return dumps(answers.solved(puzzle, result))
        return await self._answer(
            request, body, lambda p, cancel: answers.solved(p, solve(p, timeout=timeout, cancel=cancel))
        )

    async def check(self, request: Request) -> str:
        """Judge the record's `state`, or else its `solution`, by the rules."""
        query, body = query_of(request), await body_of(request, BODY_BYTES)
        return await self._answer(request, body, lambda p, _: answers.checked(p, single.check(p, **query)))

    async def hint(self, request: Request) -> str:
        """Show a mistake in the record's `state`, or else the easiest next step."""
        return await self._timed(request, tutoring.hint, answers.hinted)

    async def explain(self, request: Request) -> str:
        """Solve in steps that a person can follow."""
        return await self._timed(request, tutoring.explain, answers.explained)

    async def grade(self, request: Request) -> str:
        """Say how hard a puzzle is for a person."""
        return await self._timed(request, tutoring.grade, answers.graded)

    async def forced(self, request: Request) -> str:
        """Find the cells on which all solutions agree."""
        return await self._timed(
            request,
            setting.forced,
            lambda puzzle, grid: {"forced": None if grid is None else puzzle._strings(grid)},
        )

    async def mend(self, request: Request) -> str:
        """Make a draft unique with few changes, which `changed` lists."""
        return await self._timed(request, setting.mend, lambda _, mended: mended._record())

    async def formats(self, request: Request) -> str:
        """The page's own route: the formats in which a record can be downloaded."""
        body = await body_of(request, BODY_BYTES)
        return await self._answer(request, body, lambda puzzle, _: formats_for(puzzle))

    async def write(self, request: Request) -> bytes:
        """The page's own route, for downloads: a record as a file."""
        format, body = request.path_params["format"], await body_of(request, BODY_BYTES)
        limits = self._limits
        return await self._jobs.run(
            request, lambda cancel: file_of(puzzle_of(body, limits), format, limits.seconds, cancel)
        )

    async def generate(self, request: Request) -> str:
        """Make puzzles that are proved unique."""
        timeout = timeout_of(query_of(request), self._limits)
        check_stops(timeout, None)
        body = await body_of(request, BODY_BYTES)
        return await self._jobs.run(request, lambda cancel: self._generate(json_of(body), timeout, cancel))

    async def read(self, request: Request) -> str:
        """Turn a puzzle file in any format, perhaps gzipped, or a puzz.link URL, into records."""
        query = query_of(request)
        name = query.get("name") or "the text"
        body = await body_of(request, FILE_BYTES, name)

        def work(cancel: Event) -> str:
            deadline, records = Deadline(self._limits.seconds, cancel), []
            for count, puzzle in enumerate(read(uploaded(body, name), format=query.get("from")), 1):
                deadline.insist()
                at_most(count, self._limits.count, "the number of puzzles")
                records.append(within(puzzle, self._limits)._record())
            return dumps({"puzzles": records})

        return await self._jobs.run(request, work)

    async def picture(self, request: Request) -> str:
        """Turn an image into a nonogram that is unique and needs no guess."""
        query: dict[str, Any] = query_of(request)
        query["timeout"] = timeout_of(query, self._limits)
        at_most(query.setdefault("longest", min(30, self._limits.side)), self._limits.side, "the grid's side")
        image = io.BytesIO(await body_of(request, PICTURE_BYTES, "the image"))

        def work(cancel: Event) -> str:
            from fastgrid.pictures import picture  # Pillow is slow to import

            return dumps(picture(image, cancel=cancel, **query)._record())

        return await self._jobs.run(request, work)

    async def _answer(self, request: Request, body: bytes, work: Callable[[Puzzle, Event], Any]) -> str:
        return await self._jobs.run(
            request, lambda cancel: dumps(work(puzzle_of(body, self._limits), cancel))
        )

    async def _timed(
        self, request: Request, call: Callable[..., Any], answer: Callable[[Puzzle, Any], Any]
    ) -> str:
        """Answer with a call that takes a puzzle, a timeout, `cancel` and the query's other parameters."""
        query = query_of(request)
        query["timeout"] = timeout_of(query, self._limits)
        body = await body_of(request, BODY_BYTES)
        return await self._answer(request, body, lambda p, cancel: answer(p, call(p, cancel=cancel, **query)))

    def _generate(self, options: Any, timeout: float, cancel: Event) -> str:
        if not isinstance(options, dict) or not {"kind", "width"} <= set(options):
            raise InputError(f'the body must be an object with "kind" and "width", not {short(options)}')
        options = {name: value for name, value in options.items() if value is not None}
        kind, width, height, seed = (options.pop(name, None) for name in ("kind", "width", "height", "seed"))
        count, start = whole_number(options.pop("count", 1), "the count", 0), options.pop("start", 0)
        at_most(width, self._limits.side, "the width")
        at_most(height, self._limits.side, "the height")
        at_most(count, self._limits.count, "the count")
        for option in declaration(kind_named(kind)).options:
            if option.name in options and not option.values.served:
                raise InputError(f"the server does not take {option.name}, which is for local files")
        if "language" in options:
            options["language"] = language_code("language", str(options["language"]))
        order = Order(kind, width, height, seed, start, options)
        cells = count * order.generator.width * order.generator.height
        at_most(cells, CELLS_EXPLAINED if order.steps else CELLS_GENERATED, "the number of cells in all")
        deadline, records = Deadline(timeout, cancel), list[str]()
        for lines in json_lines(Stream(order, count, None).batches(1, timeout, cancel), 1):
            deadline.insist()
            records += (lines if isinstance(lines, str) else str(lines, "utf-8")).splitlines()
        return f'{{"puzzles":[{",".join(records)}]}}'
