// A grid that is being changed, stroke by stroke.

export class Marks {
  #history = [];
  #before = null;

  constructor(cells) {
    this.cells = cells;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** The changes from here to the next stroke are undone together. */
  beginStroke() {
    this.#before = [...this.cells];
  }

  /** Return whether the cell changed. */
  set(cell, value) {
    if (this.cells[cell] === value) return false;
    if (this.#before) this.#history.push(this.#before);
    this.#before = null;
    this.cells[cell] = value;
    return true;
  }

  /** Take back the stroke in hand, as if it had not begun. */
  cancelStroke() {
    if (!this.#before) this.undo();
  }

  replace(cells) {
    this.beginStroke();
    cells.forEach((value, cell) => this.set(cell, value));
  }

  undo() {
    this.cells = this.#history.pop() ?? this.cells;
  }
}
