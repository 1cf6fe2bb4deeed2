// The worker of `remote.js`. Its first message has the compiled module, and each later one is a call.

import { callsOf } from "./calls.js";
import { fromNode } from "./compiling.js";
import { Engine } from "./engine.js";

let calls;

function serve(port) {
  port.onmessage = ({ data: { module, name, body, query } }) => {
    if (module) {
      calls = callsOf(new Engine(module));
      return;
    }
    try {
      port.postMessage({ answer: calls[name](body, query) });
    } catch (error) {
      port.postMessage({ error: { name: error.name, message: error.message } });
    }
  };
}

if (typeof postMessage === "function") serve(globalThis);
else fromNode("node:worker_threads").then(({ parentPort }) => serve(parentPort));
