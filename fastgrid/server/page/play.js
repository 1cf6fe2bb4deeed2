// The Play view. The back end judges every position by the rules.

import { call } from "./backend.js";
import { byId, guarded, say } from "./dom.js";
import { showStep } from "./highlights.js";
import { KINDS } from "./kinds.js";
import { Latest } from "./latest.js";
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

  constructor(board, pens, entry) {
    const { puzzle } = entry, fixed = fixedCells(puzzle);
    Object.assign(this, { board, pens, entry, puzzle, fixed });
    const start = toCells(puzzle, puzzle.state).map((value, cell) => (fixed[cell] < 0 ? value : fixed[cell]));
    this.marks = new Marks(entry, start, (cells) => cells.every((value, cell) => value === fixed[cell]));
  }

  enter() {
    this.pens.offer(this.puzzle, ...KINDS[this.puzzle.kind].penNames);
    this.board.open(this.puzzle, this.name);
    this.changed();
    guarded(() => this.#warn())();
  }

  async #warn() {
    say("", "", byId("warning"));
    if (this.puzzle.generator) return;
    this.#status ??= (await call("solve", question(this.puzzle), { signal: this.#solving.signal() })).status;
    say(DOUBTS[this.#status] ?? "", "bad", byId("warning"));
  }

  leave() {
    this.#solving.abort();
    this.#judging.abort();
    byId("onward").hidden = true;
    this.#asking.abort();
  }

  valueFor(cell, pen) {
    return this.fixed[cell] < 0 && this.marks.cells[cell] === pen ? -1 : pen;
  }

  /** A drag keeps to a line and spares other marks: it marks empty cells, or clears those like its first. */
  drag = { straight: true, affects: (cell, value, first) => this.marks.cells[cell] === (value < 0 ? first : -1) };

  isFixed(cell) {
    return this.fixed[cell] >= 0;
  }

  reset() {
    this.marks.change(this.fixed.entries());
    this.changed();
  }

  changed() {
    this.#asking.abort();
    this.#offer(null);
    this.board.show(this.marks.cells);
    this.board.highlight();
    this.board.root.classList.remove("won");
    byId("onward").hidden = true;
    say("");
    guarded(() => this.#judge(this.#judging.signal()))();
  }

  async check() {
    const signal = this.#asking.signal();
    const faults = await this.#judge(signal);
    if (faults?.length) {
      this.board.highlight({ wrong: faults.flatMap((fault) => fault.cells) });
      this.board.reveal(faults[0].cells);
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
      this.marks.change(this.#hint.cells.map(([row, column, value]) => [row * this.puzzle.width + column, value]));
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
    return (await call("hint", question(this.puzzle, this.marks.cells), { signal })).step;
  }

  #tell(step) {
    showStep(this.board, step);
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
    const { cells } = this.marks;
    const check = await call("check", question(this.puzzle, cells), { signal });
    this.board.tick(check);
    if (check.faults.length) return check.faults;
    const final = await call("check", question(this.puzzle, cells.map((value) => Math.max(value, 0))), { signal });
    if (!final.solved) return [];
    this.board.tick(final);
    this.#win();
    return null;
  }

  #win() {
    const { entry, puzzle: { title, credit } } = this;
    if (!entry.solved[entry.at]) entry.update(() => (entry.solved[entry.at] = true));
    this.board.root.classList.add("won");
    byId("onward").hidden = entry.nextUnsolved === undefined;
    const finished = entry.count > 1 && byId("onward").hidden ? ` All ${entry.count} puzzles are done.` : "";
    say(`Solved!${finished}${credit ? ` It shows: ${title}. Art: ${credit}` : ""}`, "good");
  }
}
