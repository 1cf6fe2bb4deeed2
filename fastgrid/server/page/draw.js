// The Draw view: a picture or a Nurikabe's numbers, solved again after every change.

import { Latest, post } from "./api.js";
import { byId, guarded, say } from "./dom.js";
import { KINDS } from "./kinds.js";
import { Marks } from "./marks.js";
import { cluesOf, question, split, toCells } from "./records.js";

const COLOURS = [
  [".", "#ffffff", "white"], ["#", "#1a1a1a", "black"], ["a", "#d7263d", "red"],
  ["b", "#1f6fd0", "blue"], ["c", "#f5c518", "yellow"], ["d", "#2e9e4f", "green"],
].map(([char, rgb, name]) => ({ char, rgb, name }));
const SOLUTIONS = 20, SECOND_DIGIT_MS = 900;

export class Draw {
  name = "draw";
  #solving = new Latest();
  #typed = {};

  constructor(board, pens, { kind, width, colours }) {
    const palette = colours > 1 ? COLOURS.slice(0, colours + 1) : undefined;
    Object.assign(this, { board, pens, blank: { kind, width, height: width, palette } });
    this.numbers = KINDS[kind].clueKeys.includes("clues");
    this.marks = new Marks(Array(width * width).fill(0));
  }

  get puzzle() {
    const { blank, marks } = this;
    return { ...blank, ...(this.numbers ? { clues: split(marks.cells, blank.width) } : cluesOf(blank, marks.cells)) };
  }

  enter() {
    this.board.open(this.puzzle, this.name);
    this.pens.offer(this.blank, this.numbers ? "Count up" : "Fill", "Erase");
    this.changed();
  }

  leave() {
    this.#solving.abort();
  }

  valueFor(cell, pen) {
    if (pen <= 0) return 0;
    if (this.numbers) return this.marks.cells[cell] + 1;
    return this.marks.cells[cell] === pen ? 0 : pen;
  }

  put(cell, value) {
    return this.marks.set(cell, value);
  }

  /** Take a digit as part of a number. Return whether this drawing has numbers. */
  type(cell, digit) {
    if (!this.numbers) return false;
    const second = this.#typed.cell === cell && Date.now() - this.#typed.time < SECOND_DIGIT_MS;
    this.#typed = second ? {} : { cell, time: Date.now() };
    this.marks.beginStroke();
    if (this.put(cell, (second ? 10 * this.marks.cells[cell] : 0) + digit)) this.changed();
    return true;
  }

  reset() {
    this.marks.replace(this.marks.cells.map(() => 0));
    this.changed();
  }

  changed() {
    const signal = this.#solving.signal(), empty = !this.marks.cells.some(Boolean);
    this.board.showClues(this.puzzle);
    this.board.show(this.numbers ? toCells(this.blank) : this.marks.cells);
    this.board.highlight();
    byId("undo").disabled = !this.marks.canUndo;
    byId("use").disabled = empty;
    if (empty) say(this.numbers ? "Click a cell to count up its number, or type one." : "Draw a picture.");
    else guarded(() => this.#solve(signal))();
  }

  async #solve(signal) {
    say("Solving…");
    const { puzzle } = this, result = await post(`solve?limit=${SOLUTIONS}`, question(puzzle), signal);
    const solutions = result.solutions.map((rows) => toCells(puzzle, rows));
    const first = this.numbers ? solutions[0] ?? [] : this.marks.cells;
    const shared = first.map((value, cell) => (solutions.every((other) => other[cell] === value) ? value : -1));
    const loose = shared.flatMap((value, cell) => (value < 0 ? [[Math.floor(cell / puzzle.width), cell % puzzle.width]] : []));
    if (this.numbers) this.board.show(shared);
    this.board.highlight({ wrong: loose });
    const count = `${result.complete ? "" : "at least "}${solutions.length}`;
    const verdicts = {
      unique: "Unique: these clues have just one solution.",
      multiple: `Not unique: there are ${count} solutions, which differ on the red cells.`,
      none: `No solution${result.reason ? `: ${result.reason}` : ""}.`,
    };
    say(verdicts[result.status] ?? `No verdict: ${result.reason}.`, result.status === "unique" ? "good" : "bad");
  }
}
