// Each kind's clues, between a record and the list of numbers that `fastgrid.h` describes.

import { InputError, isList, shown, wholeNumber } from "./errors.js";
import { USUAL_PALETTE } from "./tables.js";

const MAX_RUN = 1_000_000;

const nonogram = {
  keys: ["rows", "columns"],

  read({ rows, columns }, palette) {
    const sides = [["row", rows], ["column", columns]];
    for (const [line, clues] of sides) {
      if (!isList(clues)) throw new InputError(`${line}s must be a list of clues, not ${shown(clues)}`);
      if (!clues.length) throw new InputError(`a nonogram needs at least one ${line}`);
    }
    const plain = palette ? null : plainClues(rows, columns);
    if (plain) return { width: columns.length, height: rows.length, colours: 0, clues: plain };
    const hasPairs = (clue) => Array.isArray(clue) && clue.some((run) => typeof run === "object");
    const inColour = Boolean(palette) || rows.some(hasPairs) || columns.some(hasPairs);
    const most = inColour ? (palette ?? USUAL_PALETTE).length - 1 : 0;
    const clues = [];
    let colours = palette ? most : Number(inColour);
    for (const [line, lines] of sides) {
      for (let index = 0; index < lines.length; index++) {
        colours = Math.max(colours, readClue(lines[index], clues, most, line, index));
      }
    }
    return { width: columns.length, height: rows.length, colours, clues };
  },

  write(numbers, at, { width, height, colours }) {
    const lines = [];
    while (lines.length < height + width) {
      const clue = [];
      for (let left = numbers[at++]; left; left--) clue.push(colours ? [numbers[at++], numbers[at++]] : numbers[at++]);
      lines.push(clue);
    }
    return { rows: lines.slice(0, height), columns: lines.slice(height) };
  },

  /** The options that a record's `generator` leaves out, as its version tells them. */
  unsaid: [],
};

const scratch = new Int32Array(1 << 14);

/** The quick way for the usual clues: arrays of lengths. Its result lasts until the next call; null leaves
 * the clues to `readClue`, which makes every message. */
function plainClues(rows, columns) {
  let count = 0;
  for (let line = 0; line < rows.length + columns.length; line++) {
    const clue = line < rows.length ? rows[line] : columns[line - rows.length];
    if (!Array.isArray(clue) || count + clue.length >= scratch.length) return null;
    scratch[count++] = clue.length;
    for (let at = 0; at < clue.length; at++) {
      const run = clue[at];
      if (typeof run !== "number" || (run | 0) !== run || run < 1 || run > MAX_RUN) return null;
      scratch[count++] = run;
    }
  }
  return scratch.subarray(0, count);
}

/** Append one line's clue, and return its highest colour. `most` is 0 for black and white. */
function readClue(clue, numbers, most, line, index) {
  const name = () => `the clue of ${line} ${index + 1}`;
  if (!isList(clue)) throw new InputError(`${name()} must be a list of numbers, not ${shown(clue)}`);
  const count = numbers.push(clue.length) - 1;
  let highest = 0;
  for (let at = 0; at < clue.length; at++) {
    const run = clue[at];
    const isPair = typeof run === "object" && isList(run);
    if (isPair && run.length !== 2) {
      throw new InputError(`a run in ${name()} must be a length and a colour, not ${shown(run)}`);
    }
    const length = isPair ? run[0] : run;
    const colour = isPair ? run[1] : 1;
    if (!(Number.isInteger(length) && length > 0 && length <= MAX_RUN)) {
      wholeNumber(length, `a number in ${name()}`, 0, MAX_RUN);
      if (clue.length > 1) {
        throw new InputError(`${name()} has a 0 beside other numbers; 0 stands alone, for an empty line`);
      }
      return (numbers[count] = 0);
    }
    numbers.push(length);
    if (!most) continue;
    if (!(Number.isInteger(colour) && colour > 0 && colour <= most)) {
      throw new InputError(`${name()} has colour ${shown(colour)}, but the colours are 1 to ${most}`);
    }
    numbers.push(colour);
    highest = Math.max(highest, colour);
  }
  return highest;
}

const nurikabe = {
  keys: ["clues"],

  read({ clues: rows }, palette) {
    if (palette) throw new InputError("a Nurikabe has no palette");
    if (!isList(rows)) throw new InputError(`clues must be a list of rows of numbers, not ${shown(rows)}`);
    const clues = [];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (!isList(row)) throw new InputError(`row ${index + 1} of clues must be a list of numbers, not ${shown(row)}`);
      if (row.length !== rows[0].length) {
        throw new InputError(`row ${index + 1} of clues has ${row.length} cells, but row 1 has ${rows[0].length}`);
      }
      for (const number of row) {
        if (typeof number !== "number" || (number | 0) !== number || number < -1) {
          const where = `row ${index + 1}, column ${(clues.length % row.length) + 1} of clues holds ${shown(number)}`;
          throw new InputError(`${where}; a cell is an island's size, 0 for no number or -1 for '?'`);
        }
        clues.push(number);
      }
    }
    return { width: rows[0]?.length ?? 0, height: rows.length, colours: 0, clues };
  },

  write(numbers, at, { width, height }) {
    const clues = [];
    while (clues.length < height) {
      const row = [];
      while (row.length < width) row.push(numbers[at++]);
      clues.push(row);
    }
    return { clues };
  },

  unsaid: ["style"],
};

export const CLUES = { nonogram, nurikabe };
