// Drawing a puzzle: its clues, cells, ticks and highlights.

import { byId, element } from "./dom.js";
import { KINDS } from "./kinds.js";
import { paletteOf, split, toCells } from "./records.js";

const HIGHLIGHTS = ["reason", "named", "fixes", "fills", "blanks", "wrong", "supposed"];
const LEAST_CELL = 17, MOST_CELL = 64;

export class Board {
  root = byId("board");
  grid = element("div", "cells");
  cursor = 0;
  #clues = { row: element("div", "rows"), column: element("div", "columns") };
  #rulers = { height: element("div", "ruler down"), width: element("div", "ruler across") };

  constructor() {
    Object.assign(this.grid, { tabIndex: 0, role: "grid", ariaLabel: "Puzzle" });
    this.root.append(this.#clues.column, this.#clues.row, this.grid, ...Object.values(this.#rulers));
    addEventListener("resize", () => this.fit());
  }

  open(puzzle, view) {
    const givens = toCells(puzzle, puzzle.givens), { cluesInCells } = KINDS[puzzle.kind];
    this.root.className = `${cluesInCells ? "clues-inside" : "clues-beside"} ${view}`;
    this.root.style.setProperty("--ground", paletteOf(puzzle)[0].rgb);
    this.cells = givens.map((given, at) =>
      Object.assign(element("div", given < 0 ? "cell" : "cell given"), { role: "gridcell", id: `cell-${at}` }));
    const rows = split(this.cells, puzzle.width);
    this.grid.replaceChildren(...rows.map((row) => Object.assign(element("div", "", ...row), { role: "row" })));
    for (const [side, ruler] of Object.entries(this.#rulers)) {
      ruler.ariaHidden = true;
      ruler.replaceChildren(...Array.from({ length: puzzle[side] }, (_, at) => element("span", "", at + 1)));
    }
    // A drawing's clues grow, so they start with room to spare, and the cells seldom have to move.
    const room = (size) => (view === "draw" && !cluesInCells ? `${0.45 * size + 1}em` : "");
    this.#clues.row.style.minWidth = room(puzzle.width);
    this.#clues.column.style.minHeight = room(puzzle.height);
    this.showClues(puzzle);
    this.moveCursor(0);
    this.fit();
  }

  /** Keep the cells still under a pen, however the clues change, until `fit` is called. */
  freeze() {
    const { row, column } = this.#clues;
    Object.assign(row.style, { width: `${row.offsetWidth}px` });
    Object.assign(column.style, { height: `${column.offsetHeight}px` });
  }

  /** Whether some of the board is out of sight. */
  get overflows() {
    return this.root.offsetWidth > byId("frame").clientWidth || this.root.offsetHeight > byId("frame").clientHeight;
  }

  showClues(puzzle) {
    this.puzzle = puzzle;
    const number = (run) => {
      const [length, colour] = Array.isArray(run) ? run : [run];
      const span = element("span", "", length);
      if (colour) paint(span, puzzle.palette[colour].rgb);
      return span;
    };
    for (const [side, holder] of Object.entries(this.#clues)) {
      const clues = puzzle[`${side}s`] ?? [];
      holder.replaceChildren(...clues.map((clue) => element("div", "clue", ...(clue.length ? clue : [0]).map(number))));
    }
    if (KINDS[puzzle.kind].cluesInCells) puzzle.clues.flat().forEach((clue, at) => (this.cells[at].textContent = clue < 0 ? "?" : clue || ""));
  }

  show(values) {
    const palette = paletteOf(this.puzzle), names = KINDS[this.puzzle.kind].cellNames;
    values.forEach((value, at) => {
      const cell = this.cells[at];
      if (cell.dataset.value === String(value)) return;
      cell.dataset.value = value;
      cell.ariaLabel = value < 0 ? "undecided" : cell.textContent || (value && palette[value].name) || names[Math.min(value, 1)];
      cell.style.setProperty("--colour", value > 0 ? palette[value].rgb : "");
    });
  }

  /** Tick what a reply of /check says is done. */
  tick(check) {
    for (const [side, holder] of Object.entries(this.#clues)) {
      check[`${side}s`]?.forEach((progress, line) => {
        const clue = holder.children[line], done = progress === "done";
        clue.classList.toggle("done", done);
        [...clue.children].forEach((span, at) => span.classList.toggle("done", done || !!check[`${side}_numbers`][line][at]));
      });
    }
    for (const { cell, progress } of check.islands ?? []) this.#at(cell).classList.toggle("done", progress === "done");
  }

  /** Replace the highlights, each a list of places, and bring what is new into sight. */
  highlight(places = {}) {
    for (const name of HIGHLIGHTS) {
      for (const part of this.root.querySelectorAll(`.${name}`)) part.classList.remove(name);
      for (const place of places[name] ?? []) this.#at(place)?.classList.add(name);
    }
    for (const mark of places.fills ?? []) this.#at(mark).style.setProperty("--fill", paletteOf(this.puzzle)[mark[2]].rgb);
    if (this.overflows) this.root.querySelector(".fixes")?.scrollIntoView({ block: "center", inline: "center", container: "nearest" });
  }

  moveCursor(at) {
    this.cells[this.cursor]?.classList.remove("cursor");
    this.cursor = at;
    this.cells[at].classList.add("cursor");
    this.grid.setAttribute("aria-activedescendant", this.cells[at].id);
  }

  #at([first, second]) {
    return this.#clues[first]?.children[second] ?? this.cells[first * this.puzzle.width + second];
  }

  /** Take the largest cells that fit the frame. The clues shrink with them, so it measures. */
  fit() {
    if (!this.puzzle) return;
    const { row, column } = this.#clues, { offsetWidth, offsetHeight } = byId("frame");
    row.style.width = column.style.height = "";
    let size = Math.floor(Math.min(MOST_CELL, offsetWidth / this.puzzle.width, offsetHeight / this.puzzle.height));
    do this.root.style.setProperty("--cell", `${Math.max(size, LEAST_CELL)}px`);
    while (size-- > LEAST_CELL && (this.root.offsetWidth > offsetWidth || this.root.offsetHeight > offsetHeight));
    this.root.classList.toggle("crowded", row.offsetWidth > offsetWidth / 2 || column.offsetHeight > offsetHeight / 2);
    this.onfit?.();
  }
}

/** Give a part a colour, and text that shows on it. */
export function paint(part, rgb) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16));
  part.style.setProperty("--colour", rgb);
  part.style.setProperty("--text", 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000" : "#fff");
}
