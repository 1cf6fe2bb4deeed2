// What to light up on the board. A place is [row, column], or ["row" or "column", index].

import { KINDS } from "./kinds.js";

const FAILURES = ["mistake", "contradiction", "no_solution"];
const SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]];

/** The cells that a step is about. A what-if is about those of the contradiction that ends its chain. */
function subjectOf({ technique, params, chain }, kind) {
  if (technique === "what_if" && chain.length) return subjectOf(chain.at(-1), kind);
  const corner = KINDS[kind].squares[params.rule ?? technique];
  const places = ["at", "goal"].filter((key) => params[key]).flatMap((key) => {
    const [row, column] = params[key];
    return key === corner ? SQUARE.map(([down, across]) => [row + down, column + across]) : [[row, column]];
  });
  return [...places, ...(params.excluded ?? [])];
}

/** Light a step, and bring it into sight. */
export function showStep(board, step, supposed = []) {
  const fails = FAILURES.includes(step.technique), grounds = [...step.because, ...step.clues], subject = subjectOf(step, board.puzzle.kind);
  const wrong = fails ? [...grounds, ...subject] : step.params.differ ?? [];
  board.highlight({
    reason: fails ? [] : grounds,
    named: subject,
    fixes: step.cells,
    fills: step.cells.filter(([, , value]) => value > 0),
    blanks: step.cells.filter(([, , value]) => value === 0),
    wrong,
    supposed,
  });
  board.reveal([step.cells, wrong, subject].find((places) => places.length) ?? []);
}
