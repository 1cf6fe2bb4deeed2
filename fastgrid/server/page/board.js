// Drawing a puzzle: its clues, cells, ticks and highlights.

import { byId, element } from "./dom.js";
import { KINDS } from "./kinds.js";
import { colourNames, paletteOf, split, toCells } from "./records.js";

const HIGHLIGHTS = ["reason", "named", "fixes", "fills", "blanks", "wrong", "supposed"];
/** In pixels. A board that has to be moved anyway gets cells that are easier to hit. */
const LEAST_CELL = 14, MOVING_CELL = 17, MOST_CELL = 64;

export class Board {
  root = byId("board");
  grid = element("div", "cells");
  cursor = 0;
  /** Whether a pointer is drawing on it. */
  held = false;
  #frame = byId("frame");
  #clues = { row: element("div", "rows"), column: element("div", "columns") };
  #rulers = { height: element("div", "ruler down"), width: element("div", "ruler across") };

  constructor() {
    Object.assign(this.grid, { tabIndex: 0, role: "grid", ariaLabel: "Puzzle" });
    this.root.append(this.#clues.column, this.#clues.row, this.grid, ...Object.values(this.#rulers));
    addEventListener("resize", () => this.fit());
  }

  open(puzzle, view) {
    const { cluesInCells } = KINDS[puzzle.kind];
    this.onopen?.();
    document.body.classList.toggle("coloured", Boolean(puzzle.palette));
    this.root.className = `${cluesInCells ? "clues-inside" : "clues-beside"} ${view}`;
    paint(this.grid, paletteOf(puzzle)[0].rgb);
    this.cells = toCells(puzzle).map((_, at) => Object.assign(element("div", "cell"), { role: "gridcell", id: `cell-${at}` }));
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
    this.#frame.scrollTo(0, 0);
  }

  /** Whether some of the board is out of sight. */
  get overflows() {
    return this.root.offsetWidth > this.#frame.clientWidth || this.root.offsetHeight > this.#frame.clientHeight;
  }

  /** What a sentence calls the cells that are lit as wrong. */
  get wrongLook() {
    return this.puzzle.palette ? "striped" : "red";
  }

  placeOf(cell) {
    return [Math.floor(cell / this.puzzle.width), cell % this.puzzle.width];
  }

  showClues(puzzle) {
    this.puzzle = puzzle;
    toCells(puzzle, puzzle.givens).forEach((given, at) => this.cells[at].classList.toggle("given", given >= 0));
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
    const palette = paletteOf(this.puzzle), { cellNames } = KINDS[this.puzzle.kind];
    const names = this.puzzle.palette ? colourNames(palette).with(0, cellNames[0]) : cellNames;
    values.forEach((value, at) => {
      const cell = this.cells[at];
      if (cell.dataset.value === String(value)) return;
      cell.dataset.value = value;
      cell.ariaLabel = value < 0 ? "undecided" : cell.textContent || names[value];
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

  /** Replace the highlights, each a list of places. */
  highlight(places = {}) {
    for (const name of HIGHLIGHTS) {
      for (const part of this.root.querySelectorAll(`.${name}`)) part.classList.remove(name);
      for (const place of places[name] ?? []) this.#at(place)?.classList.add(name);
    }
    for (const mark of places.fills ?? []) this.#at(mark).style.setProperty("--fill", paletteOf(this.puzzle)[mark[2]].rgb);
  }

  /** Scroll the least that shows these places, clear of the clues and rulers; or the first, if they are far apart. */
  reveal(places) {
    if (this.held || !places.length) return;
    const cellOf = ([first, second]) => this.#at({ row: [second, 0], column: [0, second] }[first] ?? [first, second]);
    const box = (part) => part.getBoundingClientRect(), boxes = places.map(cellOf).map(box), frame = box(this.#frame);
    const shift = (start, end, length, clues, ruler) => {
      const from = Math.max(frame[start], box(clues)[end]) + 2, to = Math.min(frame[start] + length, box(ruler)[start]) - 2;
      const least = Math.min(...boxes.map((each) => each[start])), most = Math.max(...boxes.map((each) => each[end]));
      const [near, far] = most - least <= to - from ? [least, most] : [boxes[0][start], boxes[0][end]];
      return near < from ? near - from : Math.max(far - to, 0);
    };
    this.#frame.scrollBy(
      shift("left", "right", this.#frame.clientWidth, this.#clues.row, this.#rulers.height),
      shift("top", "bottom", this.#frame.clientHeight, this.#clues.column, this.#rulers.width),
    );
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

  /** Take the largest cells that fit the room. The clues shrink with them, so it measures. */
  fit() {
    if (!this.puzzle) return;
    const frame = this.#frame, { scrollLeft, scrollTop } = frame, { row, column } = this.#clues;
    frame.classList.add("measuring");
    const { offsetWidth: width, offsetHeight: height } = frame;
    const fits = (size) => {
      this.root.style.setProperty("--cell", `${size}px`);
      return this.root.offsetWidth <= width && this.root.offsetHeight <= height;
    };
    let size = Math.floor(Math.min(MOST_CELL, width / this.puzzle.width, height / this.puzzle.height));
    while (size >= LEAST_CELL && !fits(size)) size -= 1;
    if (size < LEAST_CELL) fits(MOVING_CELL);
    this.root.classList.toggle("crowded", row.offsetWidth > width / 2 || column.offsetHeight > height / 2);
    frame.classList.remove("measuring");
    frame.scrollTo(scrollLeft, scrollTop);
    this.onfit?.();
  }
}

/** Return each colour's swatch and name. */
export function keysOf(palette) {
  return colourNames(palette).map((name, value) => [paint(element("span", "key"), palette[value].rgb), name]);
}

/** Give a part a colour, and text that shows on it. */
function paint(part, rgb) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16));
  part.style.setProperty("--colour", rgb);
  part.style.setProperty("--text", 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000" : "#fff");
  return part;
}
