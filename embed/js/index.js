// fastgrid for browsers, workers and Node. `index.d.ts` describes it.

import { callsOf } from "./calls.js";
import { compile } from "./compiling.js";
import { Engine } from "./engine.js";

export { FastgridError, ImpossibleError, InputError, StoppedError } from "./errors.js";
export { loadWorker } from "./remote.js";

export async function load(source) {
  return callsOf(await new Engine(await compile(source)).start());
}
