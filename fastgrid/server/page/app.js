// The page's state: which game and drawing are open, and which view of them is showing.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Draw } from "./draw.js";
import { Entry } from "./entry.js";
import { KINDS } from "./kinds.js";
import { Pens } from "./pens.js";
import { Play } from "./play.js";
import { titleOf } from "./records.js";
import { agreeWith } from "./settings.js";
import { rememberPlace } from "./storage.js";
import { Understand } from "./understand.js";

export class App {
  board = new Board();
  pens = new Pens(this.board, () => this.view);
  views = {};
  view = {};

  get entry() {
    return this.view.entry;
  }

  /** The entry that Undo goes back to: the one before, for as long as this has no work. A pack is never left so. */
  get earlier() {
    const { entry } = this;
    return entry?.count === 1 && !entry.hasMarks(0) && !entry.solved[0] ? Entry.find(entry.previous) : undefined;
  }

  /** Store puzzles or a drawing, to follow what is open. Undo will go back if that is kept, or `always`. */
  add(type, puzzles, { always, ...fields } = {}) {
    const before = this.views[type === "drawing" ? "draw" : "play"]?.entry;
    return Entry.create(puzzles, { ...fields, type, previous: always || before?.kept ? before?.id : undefined });
  }

  /** Make a loaded entry the open game or drawing, without showing it. */
  take(entry) {
    const { board, pens } = this;
    entry.onupdate = () => entry === this.entry && this.#showProgress();
    if (entry.type === "drawing") this.views.draw = new Draw(board, pens, entry);
    else Object.assign(this.views, { play: new Play(board, pens, entry), understand: new Understand(board, entry) });
  }

  /** Show a loaded entry, as a step that the browser's Back undoes. */
  open(entry, name = this.view.name === "understand" ? "understand" : "play") {
    entry.update();
    this.take(entry);
    return this.enter(entry.type === "drawing" ? "draw" : name, true);
  }

  /** Show what other tabs have done. */
  refresh() {
    if (!this.entry) return;
    this.entry.refresh();
    if (this.view.marks?.refresh()) this.view.changed();
    this.#showProgress();
  }

  /** Turn to another puzzle of the open collection. */
  turnTo(at) {
    this.entry.update(() => (this.entry.at = at));
    this.take(this.entry);
    return this.enter(this.view.name);
  }

  async enter(name, step = false) {
    this.view.leave?.();
    this.view = this.views[name];
    this.entry.refresh();
    this.view.marks?.refresh();
    const [game, drawing] = [this.views.play?.entry, this.views.draw?.entry];
    rememberPlace({ view: name, entries: [game?.id, drawing?.id], at: game?.at }, step);
    for (const button of document.querySelectorAll("nav button")) button.ariaPressed = button.id === name;
    for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.includes(name);
    byId("rules").textContent = KINDS[this.view.puzzle.kind].rules;
    agreeWith(this.view.puzzle);
    const { puzzles, at, count } = this.entry;
    byId("collection").hidden = count === 1;
    byId("which").replaceChildren(...puzzles.map((_, index) => new Option("", index, false, index === at)));
    byId("earlier").disabled = at === 0;
    byId("later").disabled = at === count - 1;
    this.#showProgress();
    await this.view.enter();
  }

  #showProgress() {
    const { entry } = this, { puzzles, at, solved, count, type } = entry, { puzzle } = this.view, { width, height, level } = puzzle;
    const title = [titleOf(puzzle, solved[at] || type === "drawing"), `${width}×${height}`, level].filter(Boolean).join(" · ");
    Object.assign(byId("title"), { textContent: title, title });
    byId("undo").disabled = !this.view.marks?.canUndo && !this.earlier;
    [...byId("which").options].forEach((option, index) => {
      const mark = solved[index] ? "✓" : entry.hasMarks(index) ? "…" : "";
      const text = [`${index + 1} of ${count}`, puzzles[index].section, mark].filter(Boolean).join(" ");
      if (option.text !== text) option.text = text;
    });
  }
}
