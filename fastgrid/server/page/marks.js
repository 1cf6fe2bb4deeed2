// A grid that is being changed, with its undo history. Both are stored at each change, and shared by all tabs.

const MOST_UNDONE = 1000;

export class Marks {
  #entry;
  #at;
  #isBare;
  /** `cells`, `history` and, for a drawing that has been reshaped, `blank`.
   * A step of the history is [cell, old value] pairs, or else the whole of an earlier `blank` and `cells`. */
  #state;

  /** These are the marks of the entry's open puzzle. `isBare` says whether cells hold no work. */
  constructor(entry, start, isBare) {
    this.#entry = entry;
    this.#at = entry.at;
    this.#isBare = isBare;
    this.#state = { cells: entry.cells[entry.at] ?? start, history: [] };
    this.refresh();
  }

  get cells() {
    return this.#state.cells;
  }

  get blank() {
    return this.#state.blank;
  }

  get canUndo() {
    return this.#state.history.length > 0;
  }

  /** Take in what other tabs have stored, and return whether the grid has changed. */
  refresh() {
    const grid = () => JSON.stringify([this.blank, this.cells]), before = grid();
    this.#state = this.#entry.moves(this.#at) ?? this.#state;
    return grid() !== before;
  }

  /** Set cells from [cell, value] pairs, as one step. Return whether any changed. */
  change(pairs) {
    this.refresh();
    const changes = [...pairs].filter(([cell, value]) => cell in this.cells && this.cells[cell] !== value);
    if (!changes.length) return false;
    const step = changes.map(([cell]) => [cell, this.cells[cell]]);
    this.#keep(this.blank, this.#with(changes), [...this.#state.history, step]);
    return true;
  }

  /** Change a drawing's size, colours or givens, with its cells, as one step. */
  reshape(blank, cells) {
    this.refresh();
    this.#keep(blank, cells, [...this.#state.history, { blank: this.blank, cells: this.cells }]);
  }

  undo() {
    this.refresh();
    const { history } = this.#state, step = history.at(-1) ?? [];
    const { blank, cells } = Array.isArray(step) ? { blank: this.blank, cells: this.#with(step) } : step;
    this.#keep(blank, cells, history.slice(0, -1));
  }

  #with(pairs) {
    return Object.assign([...this.cells], Object.fromEntries(pairs));
  }

  #keep(blank, cells, history) {
    this.#state = { blank, cells, history: history.slice(-MOST_UNDONE) };
    const hasMarks = !this.#isBare(cells);
    this.#entry.keepMoves(this.#at, this.#state, hasMarks || history.length ? hasMarks : undefined);
  }
}
