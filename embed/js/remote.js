// The same calls in a worker. A running call cannot read messages, so to cancel it is to replace the worker.

import { compile, fromNode } from "./compiling.js";
import * as errors from "./errors.js";
import { VERSION } from "./tables.js";

const CALLS = ["generate", "solve", "check", "hint", "explain", "grade", "forced"];

export async function loadWorker(source) {
  const NodeWorker = typeof Worker === "undefined" ? (await fromNode("node:worker_threads")).Worker : null;
  const queue = new Queue(await compile(source), NodeWorker);
  const calls = CALLS.map((name) => [name, (body, query) => queue.add(name, body, query)]);
  return { version: VERSION, ...Object.fromEntries(calls), close: () => queue.close() };
}

/** Calls wait here in order, and the first is with the worker. */
class Queue {
  #module;
  #NodeWorker;
  #worker = null;
  #tasks = [];

  constructor(module, NodeWorker) {
    this.#module = module;
    this.#NodeWorker = NodeWorker;
  }

  async add(name, body, { signal, ...query } = {}) {
    signal?.throwIfAborted();
    const task = { message: { name, ...copyOf({ body, query }) } };
    const cancel = () => this.#drop(task, signal.reason);
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        if (this.#tasks.push(Object.assign(task, { resolve, reject })) === 1) this.#send();
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  close() {
    this.#endWorker();
    for (const task of this.#tasks.splice(0)) task.reject(new errors.StoppedError("the worker was closed"));
  }

  #send() {
    if (!this.#tasks.length) {
      this.#worker?.unref?.(); // an idle worker does not keep Node alive
      return;
    }
    this.#worker ??= this.#startWorker();
    this.#worker.ref?.();
    this.#worker.postMessage(this.#tasks[0].message);
  }

  #startWorker() {
    const worker = this.#NodeWorker
      ? new this.#NodeWorker(new URL("./worker.js", import.meta.url), { execArgv: [] })
      : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const on = (type, listener) =>
      (worker.on ?? worker.addEventListener).call(worker, type, (event) => worker === this.#worker && listener(event));
    on("message", (event) => {
      const { answer, error } = this.#NodeWorker ? event : event.data;
      const task = this.#tasks.shift();
      if (error) task.reject(new (errors[error.name] ?? errors.FastgridError)(error.message));
      else task.resolve(answer);
      this.#send();
    });
    on("error", ({ message = "it did not start" }) => {
      if (this.#tasks.length) this.#drop(this.#tasks[0], new errors.FastgridError(`the worker failed: ${message}`));
      else this.#endWorker();
    });
    worker.postMessage({ module: this.#module });
    return worker;
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  #drop(task, reason) {
    const place = this.#tasks.indexOf(task);
    if (place < 0) return;
    this.#tasks.splice(place, 1);
    task.reject(reason);
    if (place > 0) return;
    this.#endWorker();
    this.#send();
  }
}

/** The caller may change its objects while the call waits. */
function copyOf(value) {
  try {
    return structuredClone(value);
  } catch (error) {
    throw new errors.InputError(`the arguments must be plain data: ${error.message}`);
  }
}
