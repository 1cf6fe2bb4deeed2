// Runs in a folder where the package is installed from its tarball. `test_javascript.py` sets that up.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { ImpossibleError, InputError, StoppedError, load, loadWorker } from "fastgrid";

const fg = await load();
const vectors = readFileSync("vectors.jsonl", "utf8").trim().split("\n").map((line) => JSON.parse(line));
const hard = JSON.parse(readFileSync("hard.json", "utf8"));
const small = { rows: [[2], [1]], columns: [[2], [1]] };

test("the vectors", () => {
  for (const { call, body, query, reply } of vectors) {
    const answer = fg[call](body, query);
    if (call === "solve") assert.ok(answer.stats.method && delete answer.stats);
    assert.deepEqual(answer, reply, JSON.stringify([call, body]));
  }
});

test("a seed may be a BigInt, and one that is drawn is recorded", () => {
  const request = { kind: "nonogram", width: 8 };
  assert.equal(fg.generate({ ...request, seed: 2n ** 64n - 1n })[0].seed, "18446744073709551615");
  assert.deepEqual(fg.generate({ ...request, seed: 5n }), fg.generate({ ...request, seed: 5 }));
  const drawn = fg.generate({ ...request, steps: true });
  assert.deepEqual(fg.generate({ ...request, steps: true, seed: drawn[0].seed }), drawn);
  assert.deepEqual(drawn[0].steps, fg.explain(drawn[0]).steps);
});

test("bad input names its cause, and the module stays usable", () => {
  const request = { kind: "nurikabe", width: 5 };
  const cases = [
    ["solve", null, /must be an object, not null/],
    ["solve", {}, /needs a "kind"/],
    ["solve", { rows: [[1]] }, /needs "columns"/],
    ["solve", { ...small, kind: "sudoku" }, /nonogram or nurikabe, not "sudoku"/],
    ["solve", { ...small, rows: [[1.5], [1]] }, /row 1 must be a whole number, not 1.5/],
    ["solve", { ...small, rows: [["2"], [1]] }, /row 1 must be a whole number, not "2"/],
    ["solve", { ...small, columns: [[2], [2 ** 32 + 1]] }, /column 2 is 4294967297, past the limit/],
    ["solve", { ...small, rows: [[0, 1], [1]] }, /0 stands alone/],
    ["solve", { ...small, rows: [[[1, 40]], [1]] }, /colour 40, but the colours are 1 to 31/],
    ["solve", { ...small, width: 3 }, /the width is 3, but the clues have 2 columns/],
    ["solve", { ...small, version: 3 }, /version 3/],
    ["solve", { ...small, palette: ["#fff", "black"] }, /colour 1 of the palette/],
    ["solve", { rows: Array(1025).fill([]), columns: [[]] }, /from 1 to 1,024/],
    ["solve", { clues: [[1, 0], [0]] }, /row 2 of clues has 1 cells/],
    ["solve", { clues: [[1, -2]] }, /row 1, column 2 of clues holds -2/],
    ["solve", { clues: [] }, /from 1 to 256/],
    ["hint", { ...small, state: ["#x", "??"] }, /row 1 of the state holds "x"/],
    ["hint", { ...small, state: [[1, 257], [0, 0]] }, /holds 257/],
    ["check", { ...small, state: ["##"] }, /has 1 rows, but the puzzle has 2/],
    ["check", small, /nothing to check/],
    ["generate", { kind: "nonogram" }, /"kind" and "width"/],
    ["generate", { ...request, seed: 2 ** 60 }, /past 2\^53 a BigInt/],
    ["generate", { ...request, seed: -1 }, /the seed must be from 0/],
    ["generate", { ...request, width: 300 }, /256/],
    ["generate", { ...request, colours: 3 }, /Nurikabe has no option "colours"/],
    ["generate", { ...request, difficulty: "tough" }, /easy, medium, hard or expert/],
    ["generate", { kind: "nonogram", width: 9, style: "pictures" }, /Python/],
  ];
  for (const [call, body, message] of cases) {
    assert.throws(() => fg[call](body), (error) => error instanceof InputError && message.test(error.message), `${message}`);
    assert.equal(fg.solve(small).status, "unique");
  }
  assert.throws(() => fg.solve(small, { timeout: -1 }), /the timeout/);
  assert.throws(() => fg.solve(small, { timout: 1 }), /no option "timout"/);
  assert.throws(() => fg.hint(small, { language: "tlh" }), /the language must be/);
  assert.throws(() => fg.generate({ kind: "nonogram", width: 2, count: 13 }), ImpossibleError);
});

test("every call keeps its timeout", () => {
  const query = { timeout: 0.05 };
  assert.equal(fg.solve(hard, query).reason, "time ran out");
  assert.equal(fg.grade(hard, query).lower_bound, true);
  assert.equal(fg.explain(hard, query).steps.at(-1).technique, "stopped");
  assert.equal(fg.hint(small, { timeout: 0 }).step.technique, "stopped");
  assert.throws(() => fg.forced(hard, query), StoppedError);
  assert.throws(() => fg.generate({ kind: "nurikabe", width: 60, count: 1000 }, query), StoppedError);
  assert.equal(fg.solve(small).status, "unique");
});

test("a worker's call can be cancelled, and those behind it go on", async () => {
  const worker = await loadWorker();
  const controller = new AbortController();
  const [endless, next] = [worker.solve(hard, { signal: controller.signal }), worker.solve(small)];
  setTimeout(() => controller.abort(), 200);
  await assert.rejects(endless, { name: "AbortError" });
  assert.equal((await next).status, "unique");
  await assert.rejects(worker.solve({}), InputError);
  const request = { kind: "nonogram", width: 5, seed: 2n ** 63n };
  assert.deepEqual(await worker.generate(request), fg.generate(request));
  const closed = worker.solve(hard);
  worker.close();
  await assert.rejects(closed, StoppedError);
});

test("the module's memory stays flat over 100,000 calls", async (context) => {
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  const own = await load();
  const { memory } = (await instantiate.mock.calls[0].result).exports;
  const quick = vectors.filter(({ call, body }) => call !== "generate" && JSON.stringify(body).length < 150);
  const work = (count) => {
    for (let turn = 0; turn < count; turn++) {
      const { call, body, query } = quick[turn % quick.length];
      if (turn % 100) own[call](body, query);
      else own.generate({ kind: turn % 200 ? "nonogram" : "nurikabe", width: 4, seed: turn % 2000 });
    }
  };
  work(4000);
  const before = memory.buffer.byteLength;
  work(100_000);
  assert.equal(memory.buffer.byteLength, before);
});
