// Finding and compiling the WebAssembly.

import { FastgridError } from "./errors.js";

/** Import one of Node's own modules, in a way that a bundler for browsers leaves alone. */
export async function fromNode(name) {
  return globalThis.process.getBuiltinModule?.(name) ?? import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

export async function compile(source = new URL("./fastgrid.wasm", import.meta.url)) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  if (String(source).startsWith("file:")) {
    return new WebAssembly.Module((await fromNode("node:fs")).readFileSync(new URL(source)));
  }
  // The streaming compiler would insist on a media type that not every web host sends.
  const reply = await fetch(source);
  if (!reply.ok) throw new FastgridError(`${source} could not be loaded: the host replied ${reply.status}`);
  return WebAssembly.compile(await reply.arrayBuffer());
}
