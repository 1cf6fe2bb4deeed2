// The calls. Each takes the body and the query of the server's route of the same name, and gives its reply.

import { roomForText } from "./engine.js";
import { InputError, StoppedError, isObject, listed, shown, wholeNumber } from "./errors.js";
import { generate } from "./generating.js";
import { gridOf, puzzleOf } from "./records.js";
import { LANGUAGES, LEVELS, STATUSES, VERSION } from "./tables.js";

const QUERY = ["timeout", "language", "limit"];

/** Return the calls of one engine. They need no `this`. */
export function callsOf(engine) {
  function begin(query, known) {
    if (!isObject(query)) throw new InputError(`the options must be an object, not ${shown(query)}`);
    for (const name in query) {
      if (!known.includes(name) && query[name] !== undefined) {
        throw new InputError(`there is no option ${shown(name)}; this call takes ${listed(known, "and")}`);
      }
    }
    const timeout = query.timeout ?? Infinity;
    if (typeof timeout !== "number" || !(timeout >= 0)) {
      throw new InputError(`the timeout must be a number of seconds, 0 or more, not ${shown(timeout)}`);
    }
    engine.limit(timeout, query.language == null ? "en" : languageOf(query.language));
  }

  /** Lay out a `fastgrid_puzzle`, with room for a state, and return its address. */
  function put({ kind, width, height, colours, clues, givens, chars, palette }, state) {
    const texts = palette?.reduce((bytes, { name }) => bytes + roomForText(name ?? ""), 0) ?? 0;
    engine.reserve(4 * clues.length + (givens?.length ?? 0) + (state?.length ?? 0) + texts);
    const names = palette ? engine.putWords(palette.map(({ name }) => (name ? engine.putText(name) : 0))) : 0;
    const parts = [engine.putWords(clues), clues.length, engine.putGrid(givens), palette ? engine.putText(chars) : 0];
    return engine.putWords([kind, width, height, colours, ...parts, names]);
  }

  /** Call a function that gives JSON, with a state if it takes one. */
  function reply(name, puzzle, ...state) {
    const address = put(puzzle, state[0]);
    const out = engine.take(8);
    engine.call(name, address, ...state.map((cells) => engine.putGrid(cells)), out);
    return JSON.parse(engine.textAt(engine.wordAt(out)));
  }

  const named = (record, answer) => (record.id === undefined ? answer : Object.assign(answer, { id: record.id }));
  const timed = QUERY.slice(0, 2);

  return {
    version: VERSION,

    generate(request, query = {}) {
      const { steps, timeout, language, ...rest } = isObject(request) ? request : {};
      if (steps != null && typeof steps !== "boolean") {
        throw new InputError(`steps must be true or false, not ${shown(steps)}`);
      }
      begin(isObject(query) ? { timeout, language, ...query } : query, timed);
      const records = generate(engine, isObject(request) ? rest : request);
      for (const record of steps ? records : []) {
        record.steps = reply("fastgrid_explain", puzzleOf(record)).steps;
        const last = record.steps.at(-1);
        if (last.technique === "stopped") throw new StoppedError(last.params.reason);
      }
      return records;
    },

    solve(record, query = {}) {
      begin(query, QUERY);
      const limit = wholeNumber(query.limit ?? 2, "the limit", 1);
      const puzzle = puzzleOf(record);
      const address = put(puzzle);
      const out = engine.take(24);
      engine.call("fastgrid_solve", address, limit, out);
      const solutions = [];
      while (solutions.length < engine.wordAt(out, 2)) {
        solutions.push(engine.gridAt(engine.wordAt(out, 3) + solutions.length * puzzle.width * puzzle.height, puzzle));
      }
      const status = STATUSES[engine.wordAt(out)];
      const known = status === "unique" ? solutions[0].slice() : engine.gridAt(engine.wordAt(out, 4), puzzle);
      const { reason, fault, stats } = JSON.parse(engine.textAt(engine.wordAt(out, 5)));
      const answer = { status, solutions, complete: engine.wordAt(out, 1) !== 0, known, reason, stats };
      return named(record, fault ? { ...answer, fault } : answer);
    },

    check(record, query = {}) {
      begin(query, timed);
      const puzzle = puzzleOf(record);
      const state = gridOf(record.state, "the state", puzzle) ?? gridOf(record.solution, "the solution", puzzle);
      if (!state) throw new InputError("there is nothing to check: the puzzle has no state and no solution");
      return named(record, reply("fastgrid_check", puzzle, state));
    },

    hint(record, query = {}) {
      begin(query, timed);
      const puzzle = puzzleOf(record);
      return named(record, reply("fastgrid_hint", puzzle, gridOf(record.state, "the state", puzzle)));
    },

    explain(record, query = {}) {
      begin(query, timed);
      return named(record, reply("fastgrid_explain", puzzleOf(record)));
    },

    grade(record, query = {}) {
      begin(query, timed);
      const address = put(puzzleOf(record));
      const out = engine.take(24);
      engine.call("fastgrid_grade", address, out);
      const status = STATUSES[engine.wordAt(out)];
      return named(record, {
        score: engine.data.getFloat64(out + 16, true),
        level: LEVELS[engine.wordAt(out, 1)],
        technique: engine.textAt(engine.wordAt(out, 3)),
        guessing: engine.wordAt(out, 2) !== 0,
        status,
        lower_bound: status === "unknown",
      });
    },

    forced(record, query = {}) {
      begin(query, timed);
      const puzzle = puzzleOf(record);
      const address = put(puzzle);
      const out = engine.take(8);
      engine.call("fastgrid_forced", address, out);
      return { forced: engine.gridAt(engine.wordAt(out), puzzle) };
    },
  };
}

/** A region, as in de-AT, makes no difference. */
function languageOf(tag) {
  const code = typeof tag === "string" ? tag.split(/[-_]/)[0].toLowerCase() : tag;
  if (!LANGUAGES.includes(code)) throw new InputError(`the language must be ${listed(LANGUAGES, "or")}, not ${shown(tag)}`);
  return code;
}
