// The timings in Node for `embedded.py`: `node embedded.mjs PACKAGE JOB`, with JSON in and seconds out.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";

const [folder, job] = process.argv.slice(2);
const given = JSON.parse(readFileSync(0, "utf8"));
const { load } = await import(pathToFileURL(`${folder}/index.js`));

function seconds(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

/** The best of three, once V8 has had some time to compile the hot code. */
function best(work) {
  for (let spent = 0; spent < 0.3; ) spent += seconds(work);
  return Math.min(seconds(work), seconds(work), seconds(work));
}

const jobs = {
  async first() {
    const began = performance.now();
    const fg = await load();
    fg.hint({ rows: [[1, 1], [5], [5], [3], [1]], columns: [[2], [4], [4], [4], [2]] });
    return (performance.now() - began) / 1000;
  },

  async calls([call, bodies, repeats]) {
    const fg = await load();
    const work = () => {
      for (let turn = 0; turn < repeats; turn++) for (const body of bodies) fg[call](body);
    };
    return best(work) / repeats;
  },

  async published([records, peer]) {
    const fg = await load();
    const ours = best(() => records.forEach((record) => fg.solve(record)));
    const [log, quiet] = [{ ...console }, () => {}];
    Object.assign(console, { log: quiet, info: quiet, debug: quiet, warn: quiet });
    globalThis.self = globalThis;
    runInThisContext(readFileSync(`${peer}/nono.js`, "utf8"));
    const nonogrid = globalThis.wasm_bindgen;
    const texts = records.map(({ rows, columns }) =>
      [`${columns.length} ${rows.length}`, ...[...rows, ...columns].map((clue) => clue.join(" ") || "0")].join("\n"),
    );
    // It keeps each board that it has solved, so every round has a new instance. Like ours, its time
    // includes taking in the clues.
    const module = new WebAssembly.Module(readFileSync(`${peer}/nono_bg.wasm`));
    let theirs = Infinity;
    for (let round = 0; round < 2; round++) {
      await nonogrid(module);
      theirs = Math.min(theirs, seconds(() => texts.forEach((text) => nonogrid.solve(nonogrid.initBoard(text), 2))));
    }
    Object.assign(console, log);
    return [ours, theirs];
  },
};

console.log(JSON.stringify(await jobs[job](given)));
