// The C library in WebAssembly: laying out the structs of `fastgrid.h`, calling, and reading the results.

import { FastgridError, ImpossibleError, InputError, StoppedError } from "./errors.js";

const ERRORS = [null, InputError, ImpossibleError, StoppedError, FastgridError, FastgridError];
const QUESTION_MARK = 63;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  #module;
  #exports = null;
  #handle = 0;
  #language = "en";
  #end = Infinity;
  // Arguments are written one after another to an arena in the module's memory.
  #arena = 0;
  #room = 0;
  #next = 0;

  constructor(module) {
    this.#module = module;
  }

  get #imports() {
    return { host: { outOfTime: () => this.#end !== Infinity && performance.now() >= this.#end } };
  }

  /** A browser's main thread may refuse to start a large module at once, so the first start is awaited. */
  async start() {
    this.#adopt(await WebAssembly.instantiate(this.#module, this.#imports));
    return this;
  }

  #adopt({ exports }) {
    exports._initialize();
    this.#exports = exports;
    this.#handle = exports.open_with_clock();
    this.#language = "en";
    this.#arena = this.#room = 0;
    this.bytes = null;
    this.#view();
  }

  /** The views become empty whenever the memory grows. */
  #view() {
    if (this.bytes?.length) return;
    const { buffer } = this.#exports.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.data = new DataView(buffer);
  }

  /** Start the clock, in seconds, and choose the language. */
  limit(timeout, language) {
    this.#end = timeout === Infinity ? timeout : performance.now() + 1000 * timeout;
    if (!this.#exports) this.#adopt(new WebAssembly.Instance(this.#module, this.#imports));
    if (language === this.#language) return;
    this.reserve(0);
    this.call("fastgrid_set_language", this.putText(language));
    this.#language = language;
  }

  /** Empty the arena, and make room in it for so many bytes beside the small structs. */
  reserve(size) {
    if (size + 1024 > this.#room) {
      const arena = this.#exports.resize(this.#arena, size + 4096) >>> 0;
      if (!arena) throw new FastgridError("memory ran out");
      [this.#arena, this.#room] = [arena, size + 4096];
      this.#view();
    }
    this.#next = this.#arena;
  }

  take(size) {
    const address = this.#next;
    this.#next += size + (-size & 7);
    return address;
  }

  putWords(numbers) {
    const address = this.take(4 * numbers.length);
    this.words.set(numbers, address >>> 2);
    return address;
  }

  putGrid(cells) {
    if (!cells) return 0;
    const address = this.take(cells.length);
    const { bytes } = this;
    for (let at = 0; at < cells.length; at++) bytes[address + at] = cells[at];
    return address;
  }

  /** It takes at most `roomForText(text)` bytes. */
  putText(text) {
    const { written } = encoder.encodeInto(text, this.bytes.subarray(this.#next));
    this.bytes[this.#next + written] = 0;
    return this.take(written + 1);
  }

  wordAt(address, index = 0) {
    return this.words[(address >>> 2) + index];
  }

  textAt(address) {
    const start = address >>> 0;
    return start ? decoder.decode(this.bytes.subarray(start, start + this.#exports.length_of(start))) : null;
  }

  /** Return a grid as strings of a puzzle's characters, or null for NULL. It is overwritten on the way. */
  gridAt(address, { width, height, chars }) {
    if (!address) return null;
    const cells = this.bytes.subarray(address >>> 0, (address >>> 0) + width * height);
    for (let at = 0; at < cells.length; at++) {
      cells[at] = cells[at] < chars.length ? chars.charCodeAt(cells[at]) : QUESTION_MARK;
    }
    const text = decoder.decode(cells);
    const rows = [];
    for (let at = 0; at < text.length; at += width) rows.push(text.slice(at, at + width));
    return rows;
  }

  call(name, first, second, third) {
    let code;
    try {
      code = this.#exports[name](this.#handle, first, second, third);
    } catch (cause) {
      this.#exports = null; // after a trap its memory cannot be trusted, so the next call starts afresh
      throw new FastgridError(`the engine failed: ${cause.message}`, { cause });
    }
    this.#view();
    if (code) throw new ERRORS[code](this.textAt(this.#exports.fastgrid_error(this.#handle)));
  }
}

export const roomForText = (text) => 3 * text.length + 8;
