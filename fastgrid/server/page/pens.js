// Turning the mouse, touch and the keyboard into strokes.
//
// A view that can be marked has `marks`, `valueFor(cell, pen)`, `changed()` and perhaps `isFixed(cell)`. Its `drag`
// says how a stroke goes on; one that has none takes keys, through `type(cell, key)`, and a press only moves
// the cursor. A pen is a colour, 0 for a cross or a dot, or -1 for the eraser.
//
// A stroke is only shown until the pointer lifts, because a second finger may yet make a pinch of it.

import { keysOf } from "./board.js";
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
    board.grid.addEventListener("pointerup", (event) => this.#lift(event));
    // A second finger, anywhere, makes a pinch of what began as a stroke.
    addEventListener("pointerdown", (event) => event.isPrimary || this.#cancel());
    board.onopen = () => this.#hold(null);
    board.onfit = () => this.#offerMoving();
    board.grid.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Show a button for each colour, and one for the blank. */
  offer(puzzle, blankName, fillName) {
    const buttons = keysOf(paletteOf(puzzle)).map(([key, name], pen) => {
      const button = pen ? element("button", "", key, puzzle.palette ? name : fillName) : element("button", "", blankName);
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

  /** The board keeps still while it has a stroke. */
  #hold(stroke) {
    this.#stroke = stroke;
    this.board.held = stroke !== null;
  }

  /** Add cells to the stroke, and show it. */
  #extend(cells) {
    const view = this.currentView(), { changes, value } = this.#stroke;
    for (const cell of cells) if (!view.isFixed?.(cell)) changes.set(cell, value);
    this.board.show(view.marks.cells.map((old, cell) => changes.get(cell) ?? old));
  }

  #commit(changes) {
    const view = this.currentView();
    if (view.marks.change(changes)) view.changed();
  }

  #press(event) {
    const view = this.currentView();
    if (!view.marks || !event.isPrimary || event.button === 1 || this.#pen === MOVE) return;
    const start = this.#pointOf(event), place = this.#placeAt(start), cell = place[0] * this.board.puzzle.width + place[1];
    if (!view.drag) return event.button === 2 ? view.type(cell, "Erase") : this.board.moveCursor(cell);
    this.board.grid.setPointerCapture(event.pointerId);
    this.board.moveCursor(cell);
    const value = view.valueFor(cell, event.button === 2 ? 0 : this.#pen);
    this.#hold({ start, place, value, first: view.marks.cells[cell], pointer: event.pointerId, changes: new Map() });
    this.#extend([cell]);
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
    this.#extend(cells.filter((cell) => view.drag.affects(cell, stroke.value, stroke.first)));
  }

  #lift(event) {
    if (this.#stroke?.pointer !== event.pointerId) return;
    const { changes } = this.#stroke;
    this.#hold(null);
    this.#commit(changes);
  }

  #cancel() {
    if (!this.#stroke) return;
    this.#hold(null);
    this.board.show(this.currentView().marks.cells);
  }

  #key(event) {
    const view = this.currentView(), { cursor, puzzle } = this.board;
    if (!view.marks || event.ctrlKey || event.metaKey || event.altKey) return;
    const pen = { " ": this.#pen, Enter: this.#pen, x: 0, X: 0, ".": 0, Delete: -1, Backspace: -1 }[event.key];
    if (event.key in ARROWS) {
      const [down, across] = ARROWS[event.key], { width, height } = puzzle;
      const row = (Math.floor(cursor / width) + down + height) % height;
      this.board.moveCursor(row * width + (((cursor % width) + across + width) % width));
    } else if (!view.drag && (KEYPAD.includes(event.key) || pen === -1)) {
      view.type(cursor, pen === -1 ? "Erase" : event.key);
    } else if (view.drag && pen !== undefined && pen !== MOVE) {
      if (!view.isFixed?.(cursor)) this.#commit([[cursor, view.valueFor(cursor, pen)]]);
    } else if (/^\d$/.test(event.key)) {
      if (Number(event.key) < paletteOf(puzzle).length) this.#choose(Number(event.key));
    } else {
      return;
    }
    event.preventDefault();
    this.board.reveal([this.board.placeOf(this.board.cursor)]);
  }
}
