// A drawing is a `blank`, which is a record with no clues, and `cells`, which are its colours or its numbers.

import { call } from "./backend.js";
import { KINDS } from "./kinds.js";
import { cluesOf, paletteOf, question, split, toCells, toRows, without } from "./records.js";

const COLOURS = [
  [".", "#ffffff", "white"], ["#", "#1a1a1a", "black"], ["a", "#d7263d", "red"],
  ["b", "#1f6fd0", "blue"], ["c", "#f5c518", "yellow"], ["d", "#2e9e4f", "green"],
].map(([char, rgb, name]) => ({ char, rgb, name }));
/** What stops being true of a puzzle once it is edited. */
const DERIVED = ["solution", "state", "steps", "version", "seed", "generator", "level", "score", "status", "changed"];

export function blankOf(puzzle) {
  return without(puzzle, ...KINDS[puzzle.kind].clueKeys, ...DERIVED, puzzle.generator && "id");
}

export function cellsOf(puzzle) {
  return (KINDS[puzzle.kind].cluesInCells && puzzle.clues?.flat()) || toCells(puzzle, puzzle.solution).map((value) => Math.max(value, 0));
}

/** Return a drawing as a record. A picture's givens are whatever is drawn in their cells. */
export function recordOf(blank, cells) {
  if (KINDS[blank.kind].cluesInCells) return { ...blank, clues: split(cells, blank.width) };
  const givens = givensOf(blank, toCells(blank, blank.givens).map((given, cell) => (given < 0 ? given : cells[cell])));
  return { ...blank, ...cluesOf(blank, cells), givens, solution: toRows(blank, cells) };
}

export const givensOf = (blank, cells) => (cells.some((value) => value >= 0) ? toRows(blank, cells) : undefined);

/** Return a record with nothing drawn, for the settings. */
export function emptyDrawing({ kind, width, height, colours }) {
  return { kind, width, height, palette: colours > 1 ? COLOURS.slice(0, colours + 1) : undefined };
}

/** Return a puzzle as a drawing's record. A nonogram needs a picture that gives its clues. */
export async function editable(puzzle, signal) {
  const fits = () => {
    const drawn = recordOf(blankOf(puzzle), cellsOf(puzzle));
    return [...KINDS[puzzle.kind].clueKeys, "givens"].every((key) => JSON.stringify(drawn[key]) === JSON.stringify(puzzle[key]));
  };
  if (fits()) return recordOf(blankOf(puzzle), cellsOf(puzzle));
  const { solutions: [solution], status, reason } = await call("solve", question(puzzle), { limit: 1, signal });
  const verdict = status === "none" ? "that puzzle has no solution" : "no solution of that puzzle was found";
  if (!solution) throw new Error(`${verdict}${reason ? ` (${reason})` : ""}, so there is no picture to edit`);
  return recordOf(blankOf(puzzle), toCells(puzzle, solution));
}

/** Return a drawing at another size, or with another number of colours. Colours that go become the first. */
export function reshaped(old, cells, { width, height, colours }) {
  const blank = { ...old, width, height };
  if (colours && colours !== paletteOf(old).length - 1) blank.palette = colours > 1 ? resized(old.palette ?? [], colours + 1) : undefined;
  const most = KINDS[old.kind].cluesInCells ? Infinity : paletteOf(blank).length - 1;
  const moved = (values, spare) => Array.from({ length: width * height }, (_, cell) => {
    const row = Math.floor(cell / width), column = cell % width;
    const value = row < old.height && column < old.width ? values[row * old.width + column] : spare;
    return value > most ? 1 : value;
  });
  blank.givens = givensOf(blank, moved(toCells(old, old.givens), -1));
  return [blank, moved(cells, 0)];
}

function resized(palette, length) {
  const free = (key, value) => palette.every((colour) => colour[key] !== value);
  const chars = COLOURS.map(({ char }) => char).filter((char) => free("char", char));
  const spare = COLOURS.filter(({ rgb, name }) => free("rgb", rgb) && free("name", name));
  return [...palette, ...spare.map((colour, at) => ({ ...colour, char: chars[at] }))].slice(0, length);
}
