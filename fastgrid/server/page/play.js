// The Play view. The server judges every position by the rules.

import { Latest, post } from "./api.js";
import { byId, guarded, say } from "./dom.js";
import { highlightsOf } from "./highlights.js";
import { KINDS } from "./kinds.js";
import { Marks } from "./marks.js";
import { fixedCells, question, toCells } from "./records.js";

const READING_MS = 600; // a second tap within this is a slip, and does not apply the hint
const DOUBTS = {
  multiple: "Warning: this puzzle has more than one solution.",
  none: "Warning: this puzzle has no solution.",
};

export class Play {
  name = "play";
  #judging = new Latest();
  #asking = new Latest();
  #solving = new Latest();
  #hint = null;
  #status = null;

  /** `onWin` is called whenever the position is found to be solved. */
  constructor(board, pens, entry, onWin) {
    const { puzzle } = entry, fixed = fixedCells(puzzle);
    Object.assign(this, { board, pens, entry, onWin, puzzle, fixed });
    const start = entry.cells[entry.at] ?? toCells(puzzle, puzzle.state);
    this.marks = new Marks(start.map((value, cell) => (fixed[cell] < 0 ? value : fixed[cell])));
  }

  async enter() {
    say(DOUBTS[this.#status] ?? "", "bad", byId("warning"));
    this.pens.offer(this.puzzle, ...KINDS[this.puzzle.kind].penNames);
    this.board.open(this.puzzle, this.name);
    this.changed();
    if (this.#status || this.puzzle.generator) return;
    this.#status = (await post("solve", question(this.puzzle), this.#solving.signal())).status;
    say(DOUBTS[this.#status] ?? "", "bad", byId("warning"));
    this.board.fit();
  }

  leave() {
    this.#solving.abort();
    this.#judging.abort();
    this.#asking.abort();
  }

  valueFor(cell, pen) {
    return this.fixed[cell] < 0 && this.marks.cells[cell] === pen ? -1 : pen;
  }

  /** A drag keeps to a line and spares other marks: it marks empty cells, or clears those like its first. */
  drag = { straight: true, affects: (cell, value, first) => this.marks.cells[cell] === (value < 0 ? first : -1) };

  put(cell, value) {
    return this.fixed[cell] < 0 && this.marks.set(cell, value);
  }

  reset() {
    this.marks.replace(this.fixed);
    this.changed();
  }

  changed() {
    this.#asking.abort();
    this.#offer(null);
    this.board.show(this.marks.cells);
    this.board.highlight();
    this.board.root.classList.remove("won");
    this.entry.keep(this.marks.cells, this.marks.cells.every((value, cell) => value === this.fixed[cell]));
    say("");
    guarded(() => this.#judge(this.#judging.signal()))();
  }

  async check() {
    const signal = this.#asking.signal();
    const faults = await this.#judge(signal);
    if (faults?.length) {
      this.board.highlight({ wrong: faults.flatMap((fault) => fault.cells) });
      say(faults[0].message + (faults.length > 1 ? `, and ${faults.length - 1} more` : ""), "bad");
    } else if (faults) {
      const step = await this.#step(signal);
      if (["mistake", "no_solution"].includes(step.technique)) this.#tell(step);
      else say(step.technique === "stopped" ? "No rule is broken so far." : "No mistakes so far.", "good");
    }
  }

  async hint() {
    if (byId("hint").ariaDisabled === "true") return;
    if (this.#hint) {
      this.marks.beginStroke();
      for (const [row, column, value] of this.#hint.cells) this.put(row * this.puzzle.width + column, value);
      this.changed();
      return;
    }
    const signal = this.#asking.signal();
    if (await this.#judge(signal)) {
      const step = await this.#step(signal);
      this.#tell(step);
      this.#offer(step.cells.length ? step : null);
    }
  }

  async #step(signal) {
    return (await post("hint", question(this.puzzle, this.marks.cells), signal)).step;
  }

  #tell(step) {
    this.board.highlight(highlightsOf(step, this.puzzle.kind));
    say(step.text, step.cells.length ? "" : "bad");
  }

  #offer(step) {
    this.#hint = step;
    byId("hint").textContent = step ? "Apply hint" : "Hint";
    byId("hint").ariaDisabled = Boolean(step);
    if (step) setTimeout(() => this.#hint === step && (byId("hint").ariaDisabled = false), READING_MS);
  }

  /** Tick the clues, and return the faults, or null on a win. Blanks need not be marked to win. */
  async #judge(signal) {
    const cells = [...this.marks.cells];
    const check = await post("check", question(this.puzzle, cells), signal);
    this.board.tick(check);
    if (check.faults.length) return check.faults;
    const final = await post("check", question(this.puzzle, cells.map((value) => Math.max(value, 0))), signal);
    if (!final.solved) return [];
    this.board.tick(final);
    this.board.root.classList.add("won");
    const { title, credit } = this.puzzle;
    say(credit ? `Solved! It shows: ${title}. Art: ${credit}` : "Solved!", "good");
    this.onWin();
    return null;
  }
}
