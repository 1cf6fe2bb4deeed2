// What to light up on the board. A place is [row, column], or ["row" or "column", index].

const FAILURES = ["mistake", "contradiction", "no_solution"];

/** The cells that a sentence names, as in "row 2, column 5". */
export function namedIn(text) {
  return [...text.matchAll(/row (\d+), column (\d+)/gi)].map(([, row, column]) => [row - 1, column - 1]);
}

/** The cells, or else the lines, that the reason for having no solution names. */
export function faultsIn(reason) {
  const lines = [...reason.matchAll(/(row|column) (\d+)/g)].map(([, side, number]) => [side, number - 1]);
  return namedIn(reason).length ? namedIn(reason) : lines;
}

export function highlightsOf(step, supposed = []) {
  const fails = FAILURES.includes(step.technique), grounds = [...step.because, ...step.clues];
  return {
    reason: fails ? [] : grounds,
    named: [...namedIn(step.text), ...(step.params.excluded ?? [])],
    fixes: step.cells,
    fills: step.cells.filter(([, , value]) => value > 0),
    blanks: step.cells.filter(([, , value]) => value === 0),
    wrong: fails ? [...grounds, ...namedIn(step.text)] : step.params.differ,
    supposed,
  };
}
