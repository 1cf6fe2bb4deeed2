// The Draw view: a picture, or numbers in cells, solved again after every change.

import { call } from "./backend.js";
import { byId, guarded, say } from "./dom.js";
import { blankOf, cellsOf, givensOf, recordOf, reshaped } from "./drawings.js";
import { KINDS } from "./kinds.js";
import { Latest } from "./latest.js";
import { Marks } from "./marks.js";
import { question, toCells } from "./records.js";
import { agreeWith } from "./settings.js";

const SOLUTIONS = 20, NEXT_DIGIT_MS = 1200, ANY_SIZE = -1;
const BLAMING_SECONDS = 0.1; // for each number

export class Draw {
  name = "draw";
  #solving = new Latest();
  #typed = {};
  /** The size and colours that the board was opened with. */
  #shape;

  constructor(board, pens, entry) {
    Object.assign(this, { board, pens, entry, numbers: KINDS[entry.puzzle.kind].cluesInCells });
    this.marks = new Marks(entry, cellsOf(entry.puzzle), (cells) => !cells.some(Boolean));
    if (!this.numbers) this.drag = { straight: false, affects: () => true };
  }

  get blank() {
    return this.marks.blank ?? blankOf(this.entry.puzzle);
  }

  get puzzle() {
    return recordOf(this.blank, this.marks.cells);
  }

  get empty() {
    return !this.marks.cells.some(Boolean);
  }

  enter() {
    this.#shape = undefined;
    this.changed();
  }

  leave() {
    this.#solving.abort();
  }

  valueFor(cell, pen) {
    return pen <= 0 || this.marks.cells[cell] === pen ? 0 : pen;
  }

  /** Take a digit, `?` or "Erase". Digits that follow each other closely make one number. */
  type(cell, key) {
    const goesOn = this.#typed.cell === cell && Date.now() - this.#typed.time < NEXT_DIGIT_MS;
    const longer = goesOn ? Number(`${this.marks.cells[cell]}${key}`) : Infinity;
    const value = { "?": ANY_SIZE, Erase: 0 }[key] ?? (longer <= this.marks.cells.length ? longer : Number(key));
    this.#typed = value > 0 ? { cell, time: Date.now() } : {};
    const givens = toCells(this.blank, this.blank.givens);
    this.#replace(this.marks.cells.with(cell, value), givensOf(this.blank, givens.with(cell, -1)));
  }

  reset() {
    this.#replace(this.marks.cells.map(() => 0));
  }

  /** Take the size of the settings, and their number of colours if they have one. */
  reshape(settings) {
    const before = this.marks.cells, [blank, cells] = reshaped(this.blank, before, settings);
    if (shapeOf(blank) === shapeOf(this.blank)) return;
    this.marks.reshape(blank, cells);
    this.changed();
    const lost = String(cells.filter(Boolean)) !== String(before.filter(Boolean));
    if (lost) say("Part of the drawing did not fit. Undo brings it back.", "bad", byId("warning"));
  }

  async mend() {
    say("Mending…");
    const { puzzle } = this, asked = { ...question(puzzle), solution: puzzle.solution };
    const mended = await call("mend", asked, { signal: this.#solving.signal() });
    this.#replace(cellsOf(mended), mended.givens, mended.changed);
  }

  #replace(cells, givens, mended) {
    if (String(givens) === String(this.blank.givens)) this.marks.change(cells.entries());
    else this.marks.reshape({ ...this.blank, givens }, cells);
    this.changed(mended);
  }

  /** `mended` lists the cells that Mend has just changed. */
  changed(mended = []) {
    const signal = this.#solving.signal(), { puzzle, board, empty } = this;
    if (this.#shape !== shapeOf(puzzle)) {
      this.#shape = shapeOf(puzzle);
      agreeWith(puzzle);
      if (this.numbers) this.pens.offerKeypad();
      else this.pens.offer(puzzle, "Erase", "Fill");
      board.open(puzzle, this.name);
    } else {
      board.showClues(puzzle);
      board.fit();
    }
    board.show(this.numbers ? toCells(puzzle, puzzle.givens) : this.marks.cells);
    board.highlight({ fixes: mended });
    board.reveal(mended);
    say("", "", byId("warning"));
    byId("use").disabled = byId("mend").disabled = empty;
    if (empty) say(this.numbers ? "Choose a cell, and type its number or a question mark." : "Draw a picture.");
    else guarded(() => this.#solve(puzzle, signal, mended))();
  }

  async #solve(puzzle, signal, mended) {
    say("Solving…");
    const asked = question(puzzle), result = await call("solve", asked, { limit: SOLUTIONS, signal });
    if (result.status === "none") return this.#blame(result, signal);
    if (result.status === "unknown") return say(`No verdict: ${result.reason}.`, "bad");
    const count = `${result.complete ? "" : "at least "}${result.solutions.length}`, ambiguous = `Not unique: there are ${count} solutions`;
    if (!result.complete) say(`${ambiguous}. Finding where they differ…`, "bad");
    const forced = result.complete ? result.known : await call("forced", asked, { signal }).then(
      (reply) => reply.forced,
      (error) => Promise.reject(signal.aborted ? error : new Error(`${ambiguous}. Where they differ was not found: ${error.message}`)),
    );
    const cells = toCells(puzzle, forced);
    if (this.numbers) this.board.show(cells);
    const open = cells.flatMap((value, cell) => (value < 0 ? [this.board.placeOf(cell)] : []));
    this.board.highlight({ wrong: open, fixes: mended });
    byId("mend").disabled = !open.length;
    const changes = mended.length ? `, after ${mended.length} change${mended.length > 1 ? "s" : ""}` : "";
    if (open.length) say(`${ambiguous}, which differ on the ${open.length} ${this.board.wrongLook} cells.`, "bad");
    else say(`Unique: these clues have just one solution${changes}.`, "good");
  }

  /** Light the cause of there being no solution. Where only search shows it, look for the numbers to blame. */
  async #blame({ fault, reason }, signal) {
    const { blank, board, marks: { cells } } = this, verdict = `No solution${reason ? `: ${reason}` : ""}.`;
    const tell = (wrong, more = "") => {
      board.highlight({ wrong });
      say(verdict + more, "bad");
    };
    if (fault?.cells.length) return tell(fault.cells);
    const numbered = [...cells.keys()].filter((cell) => cells[cell]), blamed = [];
    tell(numbered.map((cell) => board.placeOf(cell)), " The red numbers cannot all stand.");
    for (const cell of numbered.filter((cell) => cells[cell] !== ANY_SIZE)) {
      const freed = question(recordOf(blank, cells.with(cell, ANY_SIZE)));
      const { solutions } = await call("solve", freed, { limit: 1, timeout: BLAMING_SECONDS, signal });
      if (solutions.length) blamed.push(board.placeOf(cell));
    }
    if (blamed.length) tell(blamed, ` Another size for ${blamed.length > 1 ? "one of the red numbers" : "the red number"} would give one.`);
  }
}

const shapeOf = ({ width, height, palette }) => JSON.stringify([width, height, palette]);
