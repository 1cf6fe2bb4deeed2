// Only type-checked: what a game would write must compile, and what is wrong must not.
import { InputError, type Step, load, loadWorker } from "fastgrid";

const fg = await load();
const [puzzle] = fg.generate({ kind: "nurikabe", width: 10, difficulty: "hard", seed: 20270101n });
export const step: Step | null = fg.hint({ ...puzzle, state: puzzle.solution }, { language: "de" }).step;
export const fair: boolean = fg.solve({ rows: [[1]], columns: [[1]] }, { limit: 2 }).status === "unique";
export const isOurs = (error: unknown) => error instanceof InputError && error.message;

const worker = await loadWorker();
export const score: number = (await worker.grade(puzzle, { signal: AbortSignal.timeout(50) })).score;

// @ts-expect-error: there is no such level
fg.generate({ kind: "nonogram", width: 5, difficulty: "tough" });
