// Turning the mouse, touch and the keyboard into strokes.
//
// A view that can be marked has `marks`, `valueFor(cell, pen)`, `put(cell, value)` and `changed()`. Its `drag`
// says how a stroke goes on; one that has none takes keys, through `type(cell, key)`, and a press only moves
// the cursor. A pen is a colour, 0 for a cross or a dot, or -1 for the eraser.

import { paint } from "./board.js";
import { byId, element } from "./dom.js";
import { paletteOf } from "./records.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYPAD = [..."1234567890?"], MOVE = "move";
const DRAG_THRESHOLD = 0.75; // in cells: how far a pointer goes before its drag has a direction

export class Pens {
  #pen = 1;
  #stroke = null;

  constructor(board, currentView) {
    this.board = board;
    this.currentView = currentView;
    board.grid.addEventListener("contextmenu", (event) => event.preventDefault());
    board.grid.addEventListener("pointerdown", (event) => this.#press(event));
    board.grid.addEventListener("pointermove", (event) => this.#drag(event));
    board.grid.addEventListener("pointercancel", () => this.#cancel());
    board.grid.addEventListener("lostpointercapture", () => this.#end());
    // A second finger, anywhere, makes a pinch of what began as a stroke.
    addEventListener("pointerdown", (event) => event.isPrimary || this.#cancel());
    board.onfit = () => this.#offerMoving();
    board.grid.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show a button for each colour, and one for the blank. */
  offer(puzzle, blankName, fillName) {
    const buttons = paletteOf(puzzle).map((colour, pen) => {
      const key = element("span", "key"), name = puzzle.palette ? colour.name ?? colour.char : fillName;
      paint(key, colour.rgb);
      const button = pen ? element("button", "", key, name) : element("button", "", blankName);
      button.dataset.pen = pen;
      button.onclick = () => this.#choose(pen);
      return button;
    });
    this.#show([...buttons.slice(1), buttons[0]]);
  }

  /** Show keys that type into the cell under the cursor. */
  offerKeypad() {
    this.#show([...KEYPAD, "Erase"].map((key) => {
      const button = element("button", "", key);
      button.onclick = () => this.currentView().type(this.board.cursor, key);
      return button;
    }));
  }

  #show(buttons) {
    const move = Object.assign(element("button", "", "✥ Move"), { id: MOVE, hidden: true });
    move.onclick = () => this.#choose(this.#pen === MOVE ? 1 : MOVE);
    move.dataset.pen = MOVE;
    byId("pens").replaceChildren(...buttons, move);
    this.#choose(1);
  }

  /** With the Move pen, one finger moves a board that is too large to see whole. */
  #offerMoving() {
    const wanted = this.board.overflows && navigator.maxTouchPoints > 0;
    if (byId(MOVE)) byId(MOVE).hidden = !wanted;
    if (!wanted && this.#pen === MOVE) this.#choose(1);
  }

  #choose(pen) {
    this.#pen = pen;
    this.board.root.classList.toggle("moving", pen === MOVE);
    for (const button of byId("pens").querySelectorAll("[data-pen]")) button.ariaPressed = button.dataset.pen === String(pen);
  }

  /** Where a pointer is, as [row, column] with fractions. */
  #pointOf(event) {
    const first = this.board.cells[0].getBoundingClientRect();
    return [(event.clientY - first.top) / first.width, (event.clientX - first.left) / first.width];
  }

  #placeAt(point) {
    const { height, width } = this.board.puzzle;
    return [height, width].map((count, axis) => Math.min(Math.max(Math.floor(point[axis]), 0), count - 1));
  }

  #begin(cell, pen) {
    const view = this.currentView(), value = view.valueFor(cell, pen);
    view.marks.beginStroke();
    this.board.moveCursor(cell);
    if (view.put(cell, value)) view.changed();
    return value;
  }

  #press(event) {
    const view = this.currentView();
    if (!view.marks || !event.isPrimary || event.button === 1 || this.#pen === MOVE) return;
    const start = this.#pointOf(event), place = this.#placeAt(start), cell = place[0] * this.board.puzzle.width + place[1];
    if (!view.drag) return event.button === 2 ? view.type(cell, "Erase") : this.board.moveCursor(cell);
    this.board.grid.setPointerCapture(event.pointerId);
    this.board.freeze();
    const first = view.marks.cells[cell];
    this.#stroke = { start, place, first, pointer: event.pointerId, value: this.#begin(cell, event.button === 2 ? 0 : this.#pen) };
  }

  #drag(event) {
    const stroke = this.#stroke, view = this.currentView(), point = this.#pointOf(event);
    if (stroke?.pointer !== event.pointerId) return;
    if (view.drag.straight) {
      const [down, across] = point.map((value, axis) => Math.abs(value - stroke.start[axis]));
      if (Math.max(down, across) >= DRAG_THRESHOLD) stroke.still ??= down > across ? 1 : 0;
      if (stroke.still === undefined) return;
      point[stroke.still] = stroke.start[stroke.still];
    }
    const from = stroke.place, to = (stroke.place = this.#placeAt(point));
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const along = (axis, step) => Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps);
    const cells = Array.from({ length: steps }, (_, step) => along(0, step) * this.board.puzzle.width + along(1, step));
    if (steps) this.board.moveCursor(cells.at(-1));
    if (cells.filter((cell) => view.drag.affects(cell, stroke.value, stroke.first) && view.put(cell, stroke.value)).length) view.changed();
  }

  #cancel() {
    if (!this.#stroke) return;
    this.currentView().marks.cancelStroke();
    this.#end();
    this.currentView().changed();
  }

  #end() {
    this.#stroke = null;
    if (this.currentView().name === "draw") this.board.fit();
  }

  get busy() {
    return this.#stroke !== null;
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
    } else if (!view.drag && (KEYPAD.includes(event.key) || pen === -1)) {
      view.type(cursor, pen === -1 ? "Erase" : event.key);
    } else if (view.drag && pen !== undefined && pen !== MOVE) {
      this.#begin(cursor, pen);
    } else if (/^\d$/.test(event.key)) {
      if (Number(event.key) < paletteOf(puzzle).length) this.#choose(Number(event.key));
    } else {
      return;
    }
    event.preventDefault();
  }
}
