// A game or a drawing, as the browser keeps it. It has three sorts of key:
//
//   puzzles.ID   its records
//   work.ID      the public fields of its Entry
//   moves.ID.AT  the cells and the undo history of one puzzle, as marks.js writes them
//
// Other tabs write the same keys, so every change starts from what is stored.

import { KINDS } from "./kinds.js";
import { identityOf, titleOf } from "./records.js";
import { has, keysStarting, read, readLarge, remove, removeLarge, write, writeLarge } from "./storage.js";

const WORK = "work.", PUZZLES = "puzzles.", MOVES = "moves.";
const UNTOUCHED_KEPT = 8, LARGE_PACK = 20;

export class Entry {
  id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  /** "game" or "drawing". */
  type;
  /** A pack's file, and how many puzzles it has. */
  name;
  count;
  /** The id of the entry that Undo goes back to. */
  previous;
  /** The index of the puzzle that is open in this tab. */
  at = 0;
  /** By index: true if the puzzle has marks, or false if it has none but Undo would bring some back. */
  begun = {};
  solved = {};
  /** By index, the cells that version 0.2.0 stored. Moves go on from them. */
  cells = {};
  /** Whether its puzzles were loaded, and so are kept even if they are not played. */
  precious = false;
  time;
  #puzzles;

  static async create(puzzles, fields) {
    for (const old of Entry.all().filter((other) => !other.kept).slice(UNTOUCHED_KEPT)) old.remove();
    const entry = Object.assign(new Entry(), fields, { count: puzzles.length });
    await entry.setPuzzles(puzzles);
    entry.#save();
    return entry;
  }

  /** Call `load` before using its puzzles. */
  static find(id) {
    const work = read(WORK + id);
    return work && (work.count >= LARGE_PACK || has(PUZZLES + id)) ? Object.assign(new Entry(), work) : undefined;
  }

  /** The most recently used first. */
  static all() {
    return keysStarting(WORK).flatMap((key) => Entry.find(key.slice(WORK.length)) ?? []).sort((one, other) => other.time - one.time);
  }

  /** Return the game that has the same clues, if there is one. */
  static async holding(puzzles) {
    const identities = puzzles.map(identityOf);
    for (const entry of Entry.all().filter(({ type, count }) => type === "game" && count === puzzles.length)) {
      if ((await entry.load())?.puzzles.every((puzzle, at) => identityOf(puzzle) === identities[at])) return entry;
    }
  }

  /** Return the entry, or undefined if the browser has lost its puzzles. */
  async load() {
    this.#puzzles ??= await readLarge(PUZZLES + this.id);
    return this.#puzzles && this;
  }

  async setPuzzles(puzzles) {
    this.#puzzles = puzzles;
    await (puzzles.length >= LARGE_PACK ? writeLarge : write)(PUZZLES + this.id, puzzles);
  }

  get puzzles() {
    return (this.#puzzles ??= read(PUZZLES + this.id));
  }

  get puzzle() {
    return this.puzzles[this.at];
  }

  get caption() {
    if (this.count > 1) return this.name ?? `${this.count} puzzles`;
    const puzzle = this.moves(0)?.blank ?? this.puzzle, { kind, width, height, level } = puzzle;
    const title = titleOf(puzzle, this.solved[0] || this.type === "drawing");
    return [title, KINDS[kind].title, `${width}×${height}`, level].filter(Boolean).join(" ");
  }

  /** Whether it is listed under Saved. Other entries are cleared away in time. */
  get kept() {
    return this.precious || Object.keys({ ...this.begun, ...this.solved }).length > 0;
  }

  hasMarks(at) {
    return this.begun[at] ?? at in this.cells;
  }

  get inProgress() {
    return this.hasMarks(this.at) && !this.solved[this.at];
  }

  /** Return the index of the next puzzle that is not solved, going round, or undefined. */
  get nextUnsolved() {
    return Array.from({ length: this.count - 1 }, (_, step) => (this.at + step + 1) % this.count).find((at) => !this.solved[at]);
  }

  moves(at) {
    return read(`${MOVES}${this.id}.${at}`);
  }

  /** `begun` is as in the field of that name, or undefined for an untouched puzzle. */
  keepMoves(at, moves, begun) {
    if (!this.#writeMoves(at, moves)) Entry.#makeRoom();
    this.update(() => (begun === undefined ? delete this.begun[at] : (this.begun[at] = begun)));
  }

  /** Take over the progress on those puzzles that another version of this pack also has. */
  inherit(older) {
    const places = new Map(older.puzzles.map((puzzle, at) => [identityOf(puzzle), at]));
    this.update(() => this.puzzles.forEach((puzzle, at) => {
      const from = places.get(identityOf(puzzle)), moves = older.moves(from);
      if (moves) this.#writeMoves(at, moves);
      for (const field of ["begun", "solved", "cells"]) if (from in older[field]) this[field][at] = older[field][from];
    }));
  }

  /** Take in what other tabs have stored. */
  refresh() {
    Object.assign(this, read(WORK + this.id), { at: this.at });
  }

  /** Store whatever `change` does to the fields, and mark the entry as just used. */
  update(change) {
    if (!has(WORK + this.id)) this.setPuzzles(this.puzzles); // another tab has removed it
    this.refresh();
    change?.();
    this.#save();
    this.onupdate?.();
  }

  remove() {
    for (const key of [WORK + this.id, PUZZLES + this.id, ...keysStarting(`${MOVES}${this.id}.`)]) remove(key);
    if (this.count >= LARGE_PACK) removeLarge(PUZZLES + this.id);
  }

  #save() {
    this.time = Date.now();
    write(WORK + this.id, this);
  }

  #writeMoves(at, moves) {
    return write(`${MOVES}${this.id}.${at}`, moves);
  }

  /** The undo histories of solved puzzles are all that can be spared. */
  static #makeRoom() {
    for (const entry of Entry.all()) {
      for (const at of Object.keys(entry.solved).filter((at) => entry.begun[at])) {
        const moves = entry.moves(at);
        if (moves?.history.length) entry.#writeMoves(at, { ...moves, history: [] });
      }
    }
  }
}
