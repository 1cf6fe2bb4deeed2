/** Rows of `#` (filled or sea), `.` (blank or land), `?` (undecided), or a palette's characters. */
export type Grid = string[];
/** Calls also take rows of numbers: 1, 0, -1 for undecided, or a colour's place in the palette. */
export type AnyGrid = readonly string[] | readonly ArrayLike<number>[];
export type Kind = "nonogram" | "nurikabe";
export type Level = "easy" | "medium" | "hard" | "expert";
export type Status = "unique" | "multiple" | "none" | "solved" | "unknown";
export type Progress = "done" | "open" | "broken";
/** Rows and columns count from 0. */
export type Cell = [row: number, column: number];
export type Mark = [row: number, column: number, value: number];
/** The lengths of a line's runs or, in colour, the length and colour of each. */
export type Clue = (number | number[])[];

export interface Colour {
  rgb: string;
  char?: string;
  name?: string;
}

/** A puzzle: `rows` and `columns` for a nonogram, or `clues` for a Nurikabe. Other keys are ignored. */
export interface PuzzleRecord {
  kind?: Kind;
  rows?: Clue[];
  columns?: Clue[];
  /** The background, and then each colour. */
  palette?: (Colour | string)[];
  /** A number for each cell: 0 for none, and -1 for `?`. */
  clues?: number[][];
  /** Cells that are fixed in advance. */
  givens?: AnyGrid;
  /** A player's position. */
  state?: AnyGrid;
  solution?: AnyGrid;
  [key: string]: unknown;
}

export interface Generated extends PuzzleRecord {
  kind: Kind;
  id: string;
  width: number;
  height: number;
  palette?: Required<Colour>[];
  solution: Grid;
  /** Past 2^53 it is a string of digits, which JSON keeps whole. */
  seed: number | string;
  generator: string;
  level?: Level;
  score?: number;
  steps?: Step[];
}

export interface Request {
  kind: Kind;
  width: number;
  height?: number;
  count?: number;
  /** From 0 to 2^64 - 1. Without one, a seed is drawn and recorded. */
  seed?: number | bigint | string;
  start?: number | bigint;
  difficulty?: Level;
  steps?: boolean;
  style?: "noise" | "blobs" | "natural" | "packed";
  guessing?: boolean;
  density?: number;
  colours?: number;
  mean_island?: number;
  max_island?: number;
  symmetric?: boolean;
  numbers?: number[];
  pattern?: AnyGrid;
}

export interface Query {
  /** In seconds. Both puzzles are NP-hard, so give one when the puzzle is not your own. */
  timeout?: number;
  /** A code, such as "en". */
  language?: string;
}

export interface Fault {
  rule: string;
  message: string;
  cells: Cell[];
}

export interface Step {
  technique: string;
  text: string;
  /** What it fixes, and the known cells and the clues that it rests on. */
  cells: Mark[];
  because: Mark[];
  clues: (Cell | ["row" | "column", number])[];
  params: Record<string, unknown>;
  /** Of a what-if: the supposition, what follows, and the contradiction. */
  chain: Step[];
}

export interface Result {
  id?: unknown;
  status: Status;
  solutions: Grid[];
  /** Whether it is proved that there are no other solutions. */
  complete: boolean;
  known: Grid | null;
  reason: string | null;
  fault?: Fault;
  stats: Record<string, number | string>;
}

export interface Check {
  id?: unknown;
  solved: boolean;
  faults: Fault[];
  rows?: Progress[];
  columns?: Progress[];
  row_numbers?: boolean[][];
  column_numbers?: boolean[][];
  islands?: { cell: Cell; progress: Progress }[];
}

export interface Grade {
  id?: unknown;
  score: number;
  level: Level;
  technique: string | null;
  guessing: boolean;
  status: Status;
  lower_bound: boolean;
}

export interface Calls {
  /** Make distinct puzzles that are proved unique. A timeout throws a StoppedError. */
  generate(request: Request & Query, query?: Query): Generated[];
  /** Find up to `limit` solutions. The default of 2 settles uniqueness. A timeout gives "unknown". */
  solve(puzzle: PuzzleRecord, query?: Query & { limit?: number }): Result;
  /** Judge the record's `state`, or else its `solution`, by the rules. */
  check(puzzle: PuzzleRecord, query?: Query): Check;
  /** A mistake in the record's `state`, or else the easiest next step; null if it is finished. */
  hint(puzzle: PuzzleRecord, query?: Query): { id?: unknown; step: Step | null };
  explain(puzzle: PuzzleRecord, query?: Query): { id?: unknown; steps: Step[] };
  grade(puzzle: PuzzleRecord, query?: Query): Grade;
  /** The cells on which all solutions agree; null if there is none. A timeout throws a StoppedError. */
  forced(puzzle: PuzzleRecord, query?: Query): { forced: Grid | null };
}

export type Fastgrid = Calls & { readonly version: string };

/** The same calls, one at a time in a worker. An aborted `signal` ends a call at once, with its reason. */
export type FastgridWorker = {
  [Name in keyof Calls]: (
    body: Parameters<Calls[Name]>[0],
    query?: Parameters<Calls[Name]>[1] & { signal?: AbortSignal },
  ) => Promise<ReturnType<Calls[Name]>>;
} & { readonly version: string; close(): void };

/** Where `fastgrid.wasm` is, or its bytes. By default it is beside this module. */
export type Source = string | URL | BufferSource | WebAssembly.Module;

export function load(source?: Source): Promise<Fastgrid>;
export function loadWorker(source?: Source): Promise<FastgridWorker>;

export class FastgridError extends Error {}
/** A bad record or option. */
export class InputError extends FastgridError {}
/** A request that cannot be met. */
export class ImpossibleError extends FastgridError {}
/** A call that has no partial result ran out of time. */
export class StoppedError extends FastgridError {}
