// The Understand view: the explanation, a step at a time. A what-if unfolds into its chain.

import { call } from "./backend.js";
import { keysOf } from "./board.js";
import { byId, element, say } from "./dom.js";
import { showStep } from "./highlights.js";
import { Latest } from "./latest.js";
import { question, toCells } from "./records.js";

export class Understand {
  name = "understand";
  #asking = new Latest();
  #frames = [];
  #steps = [];
  #at = 0;

  constructor(board, entry) {
    Object.assign(this, { board, entry, puzzle: entry.puzzle });
  }

  async enter() {
    byId("colour-key").replaceChildren(...keysOf(this.puzzle.palette ?? []).slice(1).map((key) => element("span", "", ...key)));
    this.board.open(this.puzzle, this.name);
    if (!this.#frames.length) {
      this.board.show(toCells(this.puzzle));
      say("Working out the steps…");
      this.#steps = (await call("explain", question(this.puzzle), { signal: this.#asking.signal() })).steps;
      this.#frames = this.#steps.flatMap((step, number) => [
        ...step.chain.map((link, at) => ({ number, step: link, supposing: step.chain.slice(0, at + 1) })),
        { number, step, supposing: [] },
      ]);
    }
    byId("position").max = this.#frames.length - 1;
    this.move(0);
  }

  leave() {
    this.#asking.abort();
  }

  move(by) {
    this.go(this.#at + by);
  }

  go(frame) {
    if (!this.#frames[frame]) return;
    const { number, step, supposing } = this.#frames[(this.#at = frame)];
    const taken = [...this.#steps.slice(0, number), ...(supposing.length ? supposing : [step])];
    const cells = toCells(this.puzzle);
    for (const [row, column, value] of taken.flatMap((each) => each.cells)) cells[row * this.puzzle.width + column] = value;
    this.board.show(cells);
    showStep(this.board, step, supposing.flatMap((link) => link.cells));
    say(`Step ${number + 1} of ${this.#steps.length}${supposing.length ? ", a what-if" : ""}. ${step.text}`);
    byId("position").value = frame;
    byId("back").disabled = frame === 0;
    byId("next").disabled = frame === this.#frames.length - 1;
  }
}
