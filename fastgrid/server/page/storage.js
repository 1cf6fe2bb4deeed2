// Games and drawings, kept in the browser. Each has keys of its own, so two tabs do not overwrite each other.
//
// An entry's puzzles never change and may be many, so they are stored apart from the work on them.

import { say } from "./dom.js";

const WORK = "fastgrid.work.", PUZZLES = "fastgrid.puzzles.", PLACE = "fastgrid.place";
const UNTOUCHED_KEPT = 8;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    queueMicrotask(() => say("This browser has no room to keep your work. Remove something under Saved.", "bad"));
  }
}

/** Some puzzles to play, or one drawing. */
export class Entry {
  id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  /** The puzzle that is open, and by each one's index, its cells and whether it was solved. */
  at = 0;
  cells = {};
  solved = {};
  /** Whether it holds any work, or puzzles that were loaded. Other entries are cleared away in time. */
  precious = false;
  #puzzles;

  /** `previous` is the id of the entry that Undo goes back to. */
  static create(type, name, puzzles, previous) {
    const entry = Object.assign(new Entry(), { type, name, previous, count: puzzles.length });
    entry.#puzzles = puzzles;
    const untouched = Entry.all().filter((other) => !other.precious);
    for (const old of untouched.slice(UNTOUCHED_KEPT)) old.remove();
    write(PUZZLES + entry.id, puzzles);
    entry.save();
    return entry;
  }

  static find(id) {
    const work = read(WORK + id);
    return work && localStorage.getItem(PUZZLES + id) ? Object.assign(new Entry(), work) : undefined;
  }

  /** The most recently used first. */
  static all() {
    try {
      const ids = Object.keys(localStorage).filter((key) => key.startsWith(WORK)).map((key) => key.slice(WORK.length));
      return ids.flatMap((id) => Entry.find(id) ?? []).sort((one, other) => other.time - one.time);
    } catch {
      return [];
    }
  }

  get puzzles() {
    return (this.#puzzles ??= read(PUZZLES + this.id));
  }

  get puzzle() {
    return this.puzzles[this.at];
  }

  /** Whether the open puzzle has been begun and not finished. */
  get inProgress() {
    return this.at in this.cells && !this.solved[this.at];
  }

  /** Keep the open puzzle's cells, or nothing if they are as they began. */
  keep(cells, untouched) {
    if (untouched) delete this.cells[this.at];
    else Object.assign(this, { precious: true }).cells[this.at] = cells;
    this.save();
  }

  save() {
    this.time = Date.now();
    this.onsave?.();
    write(WORK + this.id, this);
    // Another tab may have cleared it away while it was untouched.
    if (this.precious && this.#puzzles && !Entry.find(this.id)) write(PUZZLES + this.id, this.#puzzles);
  }

  remove() {
    for (const prefix of [WORK, PUZZLES]) localStorage.removeItem(prefix + this.id);
  }
}

/** Record what is showing, for a reload or the next visit. A `step` is one that the browser's Back undoes. */
export function rememberPlace(place, step) {
  history[step && history.state ? "pushState" : "replaceState"](place, "", location.pathname);
  write(PLACE, place);
}

export const lastPlace = () => history.state ?? read(PLACE) ?? {};
