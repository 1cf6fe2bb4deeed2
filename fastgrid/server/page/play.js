// The Play view. The server judges every position by the rules.

import { Latest, post } from "./api.js";
import { byId, guarded, say } from "./dom.js";
import { Marks } from "./marks.js";
import { fixedCells, question, toCells } from "./records.js";

export class Play {
  name = "play";
  #judging = new Latest();
  #asking = new Latest();
  #hint = null;

  constructor(board, pens, puzzle) {
    Object.assign(this, { board, pens, puzzle, fixed: fixedCells(puzzle) });
    this.marks = new Marks(toCells(puzzle, puzzle.state).map((value, cell) => (this.fixed[cell] < 0 ? value : this.fixed[cell])));
  }

  enter() {
    this.board.open(this.puzzle, this.name);
    this.pens.offer(this.puzzle, ...(this.puzzle.clues ? ["Sea", "• Dot"] : ["Fill", "× Cross"]));
    this.changed();
  }

  leave() {
    this.#judging.abort();
    this.#asking.abort();
  }

  valueFor(cell, pen) {
    return this.fixed[cell] < 0 && this.marks.cells[cell] === pen ? -1 : pen;
  }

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
    byId("undo").disabled = !this.marks.canUndo;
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
    this.board.highlightStep(step);
    say(step.text, step.cells.length ? "" : "bad");
  }

  #offer(step) {
    this.#hint = step;
    byId("hint").textContent = step ? "Apply hint" : "Hint";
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
    say("Solved!", "good");
    return null;
  }
}
