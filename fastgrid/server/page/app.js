// The page's state: which game and drawing are open, and which view of them is showing.

import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Draw } from "./draw.js";
import { KINDS } from "./kinds.js";
import { Pens } from "./pens.js";
import { Play } from "./play.js";
import { agreeWith } from "./settings.js";
import { Entry, rememberPlace } from "./storage.js";
import { Understand } from "./understand.js";

/** A picture's title would give it away, so it shows only once that is solved. */
function titleOf({ title, credit }, solved) {
  return credit && !solved ? undefined : title;
}

export class App {
  board = new Board();
  pens = new Pens(this.board, () => this.view);
  views = {};
  view = {};

  get entry() {
    return this.view.entry;
  }

  /** The entry that Undo goes back to: the one before, for as long as this has no work of its own. */
  get earlier() {
    return this.entry && !Object.keys(this.entry.cells).length ? Entry.find(this.entry.previous) : undefined;
  }

  /** Store puzzles or a drawing, to follow what is open. Undo will go back if that has work in it, or `always`. */
  add(type, puzzles, { name, always } = {}) {
    const [first] = puzzles, before = this.views[type === "drawing" ? "draw" : "play"]?.entry;
    name ??= [titleOf(first), KINDS[first.kind].title, `${first.width}×${first.height}`, first.level].filter(Boolean).join(" ");
    return Entry.create(type, name, puzzles, always || before?.precious ? before?.id : undefined);
  }

  /** Make an entry the open game or drawing, without showing it. */
  take(entry) {
    const { board, pens } = this;
    Object.defineProperty(entry, "onsave", { value: () => this.#showProgress(), configurable: true });
    const won = () => Object.assign(entry, { solved: { ...entry.solved, [entry.at]: true } }).save();
    if (entry.type === "drawing") this.views.draw = new Draw(board, pens, entry);
    else Object.assign(this.views, { play: new Play(board, pens, entry, won), understand: new Understand(board, entry) });
  }

  /** Show an entry, as a step that the browser's Back undoes. */
  open(entry, name = this.view.name === "understand" ? "understand" : "play") {
    this.take(entry);
    return this.enter(entry.type === "drawing" ? "draw" : name, true);
  }

  /** Turn to another puzzle of the open collection. */
  turnTo(at) {
    Object.assign(this.entry, { at }).save();
    this.take(this.entry);
    return this.enter(this.view.name);
  }

  async enter(name, step = false) {
    this.view.leave?.();
    this.view = this.views[name];
    rememberPlace({ view: name, entries: [this.views.play?.entry.id, this.views.draw?.entry.id] }, step);
    for (const button of document.querySelectorAll("nav button")) button.ariaPressed = button.id === name;
    for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.includes(name);
    byId("rules").textContent = KINDS[this.view.puzzle.kind].rules;
    agreeWith(this.view.puzzle);
    const { puzzles, at, count } = this.entry;
    byId("collection").hidden = count === 1;
    byId("which").replaceChildren(...puzzles.map((_, index) => new Option("", index, false, index === at)));
    puzzles.forEach((_, index) => this.#label(index));
    byId("earlier").disabled = at === 0;
    byId("later").disabled = at === count - 1;
    this.#showProgress();
    await this.view.enter();
  }

  #label(at) {
    const { puzzles, solved, cells, count } = this.entry, mark = solved[at] ? "✓" : at in cells ? "…" : "";
    byId("which").options[at].text = [`${at + 1} of ${count}`, puzzles[at].section, mark].filter(Boolean).join(" ");
  }

  #showProgress() {
    const { at, solved, puzzle, type } = this.entry, { width, height, level } = puzzle;
    byId("title").textContent = [titleOf(puzzle, solved[at] || type === "drawing"), `${width}×${height}`, level].filter(Boolean).join(" · ");
    byId("undo").disabled = !this.view.marks?.canUndo && !this.earlier;
    this.#label(at);
  }
}
