// Reading a record, as docs/formats.md describes it.

import { InputError, isList, isObject, listed, shown, wholeNumber } from "./errors.js";
import { CLUES } from "./kinds.js";
import { KINDS, USUAL_PALETTE } from "./tables.js";

const NAMES = Object.keys(KINDS);
const USUAL_CHARS = USUAL_PALETTE.map(({ char }) => char).join("");
const FREE_CHARS = `${USUAL_CHARS}EFGHIJKLMNOPQRSTUVWXYZ`;
const LATEST_VERSION = 2;

export const usualChars = (colours) => USUAL_CHARS.slice(0, Math.max(colours, 1) + 1);

/** Return a kind's name and its number in `fastgrid.h`. */
export function kindNamed(name) {
  const number = typeof name === "string" ? NAMES.indexOf(name.trim().toLowerCase()) : -1;
  if (number < 0) throw new InputError(`the kind must be ${listed(NAMES, "or")}, not ${shown(name)}`);
  return [NAMES[number], number];
}

/** Return the fields of a `fastgrid_puzzle`. The engine checks the limits of its size. */
export function puzzleOf(record) {
  if (!isObject(record)) throw new InputError(`a record must be an object, not ${shown(record)}`);
  if (wholeNumber(record.version ?? 1, "the version", 1) > LATEST_VERSION) {
    throw new InputError(`the record is version ${record.version}, but this fastgrid reads up to ${LATEST_VERSION}`);
  }
  const named = record.kind ?? NAMES.find((name) => CLUES[name].keys.some((key) => record[key] != null));
  if (named === undefined) throw new InputError(`the record needs a "kind" (${listed(NAMES, "or")}) and its clues`);
  const [name, kind] = kindNamed(named);
  for (const key of CLUES[name].keys) {
    if (record[key] == null) throw new InputError(`a ${name} record needs "${key}"`);
  }
  const palette = record.palette == null ? null : paletteOf(record.palette);
  const puzzle = CLUES[name].read(record, palette);
  for (const [key, lines] of [["width", "columns"], ["height", "rows"]]) {
    if (wholeNumber(record[key] ?? puzzle[key], `the ${key}`, 0) !== puzzle[key]) {
      throw new InputError(`the ${key} is ${record[key]}, but the clues have ${puzzle[key]} ${lines}`);
    }
  }
  puzzle.kind = kind;
  puzzle.palette = palette;
  puzzle.chars = palette ? palette.map(({ char }) => char).join("") : usualChars(puzzle.colours);
  puzzle.givens = gridOf(record.givens, "givens", puzzle);
  return puzzle;
}

/** Return the character and name of each colour. One with no character is given a free one. */
function paletteOf(entries) {
  if (!Array.isArray(entries) || entries.length < 2 || entries.length > USUAL_PALETTE.length) {
    const most = USUAL_PALETTE.length - 1;
    throw new InputError(`the palette must list the background and 1 to ${most} colours, not ${shown(entries)}`);
  }
  const colours = Array.from(entries, colourOf);
  let taken = colours.map(({ char }) => char).join("");
  for (const [index, colour] of colours.entries()) {
    if (colour.char && taken.indexOf(colour.char) !== taken.lastIndexOf(colour.char)) {
      throw new InputError(`two colours of the palette have the character '${colour.char}'`);
    }
    if (colour.char) continue;
    colour.char = [...(FREE_CHARS.slice(index) + FREE_CHARS)].find((char) => !taken.includes(char));
    taken += colour.char;
  }
  return colours;
}

function colourOf(entry, index) {
  const { char, rgb, name } = isObject(entry) ? entry : { rgb: entry };
  if (typeof rgb !== "string" || !/^\s*#?([0-9a-f]{3}){1,2}\s*$/i.test(rgb) || typeof (name ?? "") !== "string") {
    const wanted = 'an "rgb" like "#ff8000", and perhaps "char" and "name"';
    throw new InputError(`colour ${index} of the palette must have ${wanted}, not ${shown(entry)}`);
  }
  if (char != null && (typeof char !== "string" || !/^(?![?"\\])[!-~]$/.test(char))) {
    throw new InputError(`colour ${index} has the character ${shown(char)}; use an ASCII mark other than ?, " and \\`);
  }
  return { char: char ?? "", name: name && !/(?! )[\p{C}\p{Z}]/u.test(name) ? name : null };
}

/** Return the cells of a grid of strings or numbers, or null if there is none. */
export function gridOf(rows, name, { width, height, chars }) {
  if (rows == null) return null;
  if (!isList(rows)) throw new InputError(`${name} must be a list of rows, not ${shown(rows)}`);
  if (rows.length !== height) throw new InputError(`${name} has ${rows.length} rows, but the puzzle has ${height}`);
  const cells = new Array(width * height);
  for (let index = 0; index < height; index++) {
    const row = rows[index];
    const isText = typeof row === "string";
    if (!(isText || isList(row)) || row.length !== width) {
      throw new InputError(`row ${index + 1} of ${name} must have ${width} cells, but it is ${shown(row)}`);
    }
    for (let column = 0; column < width; column++) {
      const value = isText ? valueOf(row.charCodeAt(column), chars) : numberOf(row[column]);
      if (!(Number.isInteger(value) && value >= -1 && value < chars.length)) {
        const known = isText ? listed([...chars, "?"].map(shown), "or") : `a number from -1 to ${chars.length - 1}`;
        throw new InputError(`row ${index + 1} of ${name} holds ${shown(row[column])}; a cell is ${known}`);
      }
      cells[index * width + column] = value;
    }
  }
  return cells;
}

const numberOf = (cell) => (typeof cell === "boolean" ? Number(cell) : cell);

/** A character's value, or -2 if it has none. */
function valueOf(code, chars) {
  for (let value = 0; value < chars.length; value++) if (chars.charCodeAt(value) === code) return value;
  return code === "?".charCodeAt(0) ? -1 : -2;
}
