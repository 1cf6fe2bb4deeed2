// The back end of the page with no server: the WebAssembly engine, in place of fastgrid/server/page/backend.js.

import { compile } from "../engine/compiling.js";
import { loadWorker } from "../engine/index.js";
import { MOST_SIDE } from "./kinds.js";

export const HAS_SERVER = false;

const SECONDS = 10;
const CODES = { StoppedError: "stopped", ImpossibleError: "impossible" };
/** Each call has a worker of its own, so that a long search holds up no other. */
const workers = {};
let module;

/** Return the reply of the server's route of this name. */
export async function call(route, body, { signal, ...query } = {}) {
  if (route === "read") return { puzzles: await Promise.all(body.split("\n").map((line) => linked(JSON.parse(line), signal))) };
  module ??= await compile();
  const worker = await (workers[route] ??= loadWorker(module));
  // To abort a call is to replace its worker, which takes longer than any check.
  const options = { timeout: SECONDS, ...query, signal: route === "check" ? undefined : signal };
  const answer = await worker[route](body, options).catch((error) => {
    throw error.name in CODES ? Object.assign(error, { code: CODES[error.name] }) : error;
  });
  signal?.throwIfAborted();
  return route === "generate" ? { puzzles: answer } : answer;
}

/** Check the record of a link, and give it its size. */
async function linked(record, signal) {
  const { rows, columns, clues } = record ?? {};
  const size = { width: (columns ?? clues?.[0])?.length, height: (rows ?? clues)?.length };
  if (Math.max(size.width, size.height) > MOST_SIDE) throw new Error(`this page takes sides of at most ${MOST_SIDE}`);
  await call("solve", record, { timeout: 0, signal });
  if (!record.kind || record.palette?.some((colour) => !colour.char)) throw new Error("this link was not made by Share");
  return { ...record, ...size };
}

export const formatsFor = async () => ({ json: ".json" });

export async function fileOf(record) {
  return new Blob([`${JSON.stringify(record.palette ? { ...record, version: 2 } : record)}\n`]);
}
