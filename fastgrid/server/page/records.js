// Puzzle records, and their grids as flat arrays: -1 undecided, 0 blank or island, 1 and up a colour.

import { KINDS } from "./kinds.js";

const PLAIN = [{ char: ".", rgb: "#ffffff" }, { char: "#", rgb: "#1d2330" }];

export const paletteOf = (puzzle) => puzzle.palette ?? PLAIN;

/** Return what sentences call each colour. One with no name of its own goes by its character. */
export function colourNames(palette) {
  const isOwn = (name) => name && !/(?! )[\p{C}\p{Z}]/u.test(name) && palette.filter((other) => other.name === name).length === 1;
  return palette.map(({ char, name }) => (isOwn(name) ? name : `colour ${char}`));
}

/** A picture's title would give it away, so it shows only once that is solved. */
export const titleOf = ({ title, credit }, solved) => (credit && !solved ? undefined : title);

export const without = (record, ...keys) => Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

export function toCells(puzzle, rows) {
  const chars = paletteOf(puzzle).map((colour) => colour.char);
  if (!rows) return Array(puzzle.width * puzzle.height).fill(-1);
  return [...rows.join("")].map((char) => chars.indexOf(char));
}

export function toRows(puzzle, cells) {
  return split(cells, puzzle.width).map((row) => row.map((value) => paletteOf(puzzle)[value]?.char ?? "?").join(""));
}

export function split(cells, width) {
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/** The cells that a player cannot change: givens, and the land under numbers. */
export function fixedCells(puzzle) {
  const numbers = KINDS[puzzle.kind].cluesInCells ? puzzle.clues.flat() : [];
  return toCells(puzzle, puzzle.givens).map((value, cell) => (numbers[cell] ? 0 : value));
}

/** What the back end needs of a puzzle, with a position if one is given. */
export function question(puzzle, cells) {
  const { kind, palette, givens } = puzzle, clues = KINDS[kind].clueKeys.map((key) => [key, puzzle[key]]);
  return { kind, ...Object.fromEntries(clues), palette, givens, state: cells && toRows(puzzle, cells) };
}

/** Records that give the same text are the same game, whatever their titles. */
export const identityOf = (puzzle) => JSON.stringify([question(puzzle), puzzle.state]);

/** The clues of a picture. */
export function cluesOf(puzzle, cells) {
  const runsOf = (line) => {
    const runs = [];
    line.forEach((value, at) => {
      if (value > 0 && value === line[at - 1]) runs.at(-1)[0] += 1;
      else if (value > 0) runs.push([1, value]);
    });
    return puzzle.palette ? runs : runs.map(([length]) => length);
  };
  const rows = split(cells, puzzle.width);
  return { rows: rows.map(runsOf), columns: rows[0].map((_, column) => runsOf(rows.map((row) => row[column]))) };
}
