// Turning the mouse, touch and the keyboard into strokes.
//
// A view that can be marked has `marks`, `valueFor(cell, pen)`, `put(cell, value)` and `changed()`.
// A pen is a colour, 0 for a cross or a dot, or -1 for the eraser.

import { paint } from "./board.js";
import { byId, element } from "./dom.js";
import { paletteOf } from "./records.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Pens {
  #pen = 1;
  #stroke = null;

  constructor(board, currentView) {
    this.board = board;
    this.currentView = currentView;
    board.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    board.grid.addEventListener("pointerdown", (event) => this.#press(event));
    board.grid.addEventListener("pointermove", (event) => this.#drag(event));
    board.grid.addEventListener("lostpointercapture", () => (this.#stroke = null));
    board.grid.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show a button for each colour, and one for the blank. */
  offer(puzzle, inkName, blankName) {
    const buttons = paletteOf(puzzle).map((colour, pen) => {
      const key = element("span", "key"), name = puzzle.palette ? colour.name ?? colour.char : inkName;
      paint(key, colour.rgb);
      const button = pen ? element("button", "", key, name) : element("button", "", blankName);
      button.dataset.pen = pen;
      button.onclick = () => this.#choose(pen);
      return button;
    });
    byId("pens").replaceChildren(...buttons.slice(1), buttons[0]);
    this.#choose(1);
  }

  #choose(pen) {
    this.#pen = pen;
    for (const button of byId("pens").children) button.ariaPressed = Number(button.dataset.pen) === pen;
  }

  #placeOf(event) {
    const first = this.board.cells[0].getBoundingClientRect(), { width, height } = this.board.puzzle;
    const within = (offset, count) => Math.min(Math.max(Math.floor(offset / first.width), 0), count - 1);
    return [within(event.clientY - first.top, height), within(event.clientX - first.left, width)];
  }

  #begin(cell, pen) {
    const view = this.currentView(), value = view.valueFor(cell, pen);
    view.marks.beginStroke();
    this.#apply([cell], value);
    return value;
  }

  #apply(cells, value) {
    const view = this.currentView();
    this.board.moveCursor(cells.at(-1));
    if (cells.filter((cell) => view.put(cell, value)).length) view.changed();
  }

  #press(event) {
    if (!this.currentView().marks || this.#stroke || event.button === 1) return;
    const place = this.#placeOf(event), cell = place[0] * this.board.puzzle.width + place[1];
    this.board.grid.setPointerCapture(event.pointerId);
    this.#stroke = { place, pointer: event.pointerId, value: this.#begin(cell, event.button === 2 ? 0 : this.#pen) };
  }

  #drag(event) {
    if (this.#stroke?.pointer !== event.pointerId) return;
    const from = this.#stroke.place, to = (this.#stroke.place = this.#placeOf(event));
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const along = (axis, step) => Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps);
    const cells = Array.from({ length: steps }, (_, step) => along(0, step) * this.board.puzzle.width + along(1, step));
    if (steps) this.#apply(cells, this.#stroke.value);
  }

  #key(event) {
    const view = this.currentView(), { cursor, puzzle } = this.board;
    if (!view.marks || event.ctrlKey || event.metaKey || event.altKey) return;
    const pen = { " ": this.#pen, Enter: this.#pen, x: 0, X: 0, ".": 0, Delete: -1, Backspace: -1 }[event.key];
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key], { width, height } = puzzle;
      const row = (Math.floor(cursor / width) + down + height) % height;
      this.board.moveCursor(row * width + (((cursor % width) + across + width) % width));
      this.board.cells[this.board.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (pen !== undefined) {
      this.#begin(cursor, pen);
    } else if (/^\d$/.test(event.key)) {
      const digit = Number(event.key);
      if (!view.type?.(cursor, digit) && digit < paletteOf(puzzle).length) this.#choose(digit);
    } else {
      return;
    }
    event.preventDefault();
  }
}
