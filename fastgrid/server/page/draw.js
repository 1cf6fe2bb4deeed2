// The Draw view: a picture, or numbers in cells, solved again after every change.

import { Latest, post } from "./api.js";
import { byId, guarded, say } from "./dom.js";
import { KINDS } from "./kinds.js";
import { Marks } from "./marks.js";
import { cluesOf, question, split, toCells, toRows } from "./records.js";

const COLOURS = [
  [".", "#ffffff", "white"], ["#", "#1a1a1a", "black"], ["a", "#d7263d", "red"],
  ["b", "#1f6fd0", "blue"], ["c", "#f5c518", "yellow"], ["d", "#2e9e4f", "green"],
].map(([char, rgb, name]) => ({ char, rgb, name }));
const SOLUTIONS = 20, NEXT_DIGIT_MS = 1200, ANY_SIZE = -1;

/** A blank drawing of these settings, or a resized copy of one that is of their kind and colours. */
export function drawingFor({ kind, width, height, colours }, copied) {
  const palette = colours > 1 ? COLOURS.slice(0, colours + 1) : undefined, blank = { kind, width, height, palette };
  const cells = Array(width * height).fill(0);
  if (copied?.blank.kind !== kind || (copied.blank.palette?.length ?? 2) > (palette?.length ?? 2)) return [blank, cells];
  const rows = split(copied.marks.cells, copied.blank.width);
  return [blank, cells.map((_, cell) => rows[Math.floor(cell / width)]?.[cell % width] ?? 0)];
}

/** The drawing of a puzzle: its numbers, or the picture of a solution. */
export async function drawingOf(puzzle, signal) {
  const { kind, width, height, palette, title, credit } = puzzle, blank = { kind, width, height, palette, title, credit };
  if (KINDS[kind].cluesInCells) return [blank, puzzle.clues.flat()];
  const picture = puzzle.solution ?? (await post("solve?limit=1", question(puzzle), signal)).solutions[0];
  if (!picture) throw new Error("no solution of these clues was found, so there is no picture to edit");
  return [blank, toCells(puzzle, picture).map((value) => Math.max(value, 0))];
}

export class Draw {
  name = "draw";
  #solving = new Latest();
  #typed = {};

  constructor(board, pens, entry) {
    const blank = entry.puzzle;
    Object.assign(this, { board, pens, entry, blank, numbers: KINDS[blank.kind].cluesInCells });
    this.marks = new Marks(entry.cells[0] ?? Array(blank.width * blank.height).fill(0));
    if (!this.numbers) this.drag = { straight: false, affects: () => true };
  }

  get puzzle() {
    const { blank, marks: { cells } } = this;
    return { ...blank, ...(this.numbers ? { clues: split(cells, blank.width) } : { ...cluesOf(blank, cells), solution: toRows(blank, cells) }) };
  }

  enter() {
    if (this.numbers) this.pens.offerKeypad();
    else this.pens.offer(this.blank, "Erase", "Fill");
    this.board.open(this.puzzle, this.name);
    this.changed();
  }

  leave() {
    this.#solving.abort();
  }

  valueFor(cell, pen) {
    return pen <= 0 || this.marks.cells[cell] === pen ? 0 : pen;
  }

  put(cell, value) {
    return this.marks.set(cell, value);
  }

  /** Take a digit, `?` or "Erase". Digits that follow each other closely make one number. */
  type(cell, key) {
    const goesOn = this.#typed.cell === cell && Date.now() - this.#typed.time < NEXT_DIGIT_MS;
    const longer = goesOn ? Number(`${this.marks.cells[cell]}${key}`) : Infinity;
    const value = { "?": ANY_SIZE, Erase: 0 }[key] ?? (longer <= this.marks.cells.length ? longer : Number(key));
    this.#typed = value > 0 ? { cell, time: Date.now() } : {};
    this.marks.beginStroke();
    if (this.put(cell, value)) this.changed();
  }

  reset() {
    this.marks.replace(this.marks.cells.map(() => 0));
    this.changed();
  }

  async mend() {
    say("Mending…");
    const { puzzle } = this, mended = await post("mend", { ...question(puzzle), solution: puzzle.solution }, this.#solving.signal());
    this.marks.replace(this.numbers ? mended.clues.flat() : toCells(puzzle, mended.solution));
    this.changed(mended.changed);
  }

  /** `mended` lists the cells that Mend has just changed. */
  changed(mended = []) {
    const signal = this.#solving.signal(), empty = !this.marks.cells.some(Boolean);
    this.entry.keep(this.marks.cells, empty);
    this.board.showClues(this.puzzle);
    if (!this.pens.busy) this.board.fit();
    this.board.show(this.numbers ? toCells(this.blank) : this.marks.cells);
    this.board.highlight({ fixes: mended });
    byId("use").disabled = byId("mend").disabled = empty;
    if (empty) say(this.numbers ? "Choose a cell, and type its number or a question mark." : "Draw a picture.");
    else guarded(() => this.#solve(signal, mended))();
  }

  async #solve(signal, mended) {
    say("Solving…");
    const { puzzle } = this, asked = question(puzzle), result = await post(`solve?limit=${SOLUTIONS}`, asked, signal);
    if (result.status === "none") {
      this.board.highlight({ wrong: result.fault?.cells });
      return say(`No solution${result.reason ? `: ${result.reason}` : ""}.`, "bad");
    }
    if (result.status === "unknown") return say(`No verdict: ${result.reason}.`, "bad");
    const count = `${result.complete ? "" : "at least "}${result.solutions.length}`, ambiguous = `Not unique: there are ${count} solutions`;
    if (!result.complete) say(`${ambiguous}. Finding where they differ…`, "bad");
    const forced = result.complete ? result.known : await post("forced", asked, signal).then(
      (reply) => reply.forced,
      (error) => Promise.reject(signal.aborted ? error : new Error(`${ambiguous}. Where they differ was not found: ${error.message}`)),
    );
    const cells = toCells(puzzle, forced);
    if (this.numbers) this.board.show(cells);
    const open = cells.flatMap((value, cell) => (value < 0 ? [[Math.floor(cell / puzzle.width), cell % puzzle.width]] : []));
    this.board.highlight({ wrong: open, fixes: mended });
    byId("mend").disabled = !open.length;
    const changes = mended.length ? `, after ${mended.length} change${mended.length > 1 ? "s" : ""}` : "";
    if (open.length) say(`${ambiguous}, which differ on the ${open.length} red cells.`, "bad");
    else say(`Unique: these clues have just one solution${changes}.`, "good");
  }
}
