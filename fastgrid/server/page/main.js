// The page: its settings, its buttons, and which view is showing.

import { Latest, post } from "./api.js";
import { Board } from "./board.js";
import { byId, guarded, say } from "./dom.js";
import { Draw } from "./draw.js";
import { KINDS } from "./kinds.js";
import { listenForPuzzles } from "./loader.js";
import { Pens } from "./pens.js";
import { Play } from "./play.js";
import { settings } from "./settings.js";
import { Understand } from "./understand.js";

const board = new Board(), pens = new Pens(board, () => view), loading = new Latest();
const views = {};
let view = {};

async function enter(name) {
  if (name === "draw") views.draw ??= new Draw(board, pens, settings());
  if (!views[name]) return;
  loading.abort();
  view.leave?.();
  view = views[name];
  for (const button of document.querySelectorAll("nav button")) button.ariaPressed = button.id === name;
  for (const part of document.querySelectorAll("[data-views]")) part.hidden = !part.dataset.views.includes(name);
  byId("difficulty").hidden = name === "draw";
  const { kind, title, width, height, level } = view.puzzle;
  byId("title").textContent = [title, `${width}×${height}`, level].filter(Boolean).join(" · ");
  byId("rules").textContent = KINDS[kind].rules;
  await view.enter();
}

function start(puzzle, name = "play") {
  Object.assign(views, { play: new Play(board, pens, puzzle), understand: new Understand(board, puzzle) });
  byId("kind").value = puzzle.kind;
  settings();
  return enter(name);
}

async function renew() {
  if (view.name === "draw") {
    delete views.draw;
    return enter("draw");
  }
  say("Making a puzzle…");
  const { puzzles } = await post("generate", { ...settings(), difficulty: byId("difficulty").value }, loading.signal());
  return start(puzzles[0], view.name);
}

function undo() {
  view.marks?.undo();
  view.changed?.();
}

const actions = {
  play: () => enter("play"),
  understand: () => enter("understand"),
  draw: () => enter("draw"),
  new: renew,
  undo,
  reset: () => view.reset?.(),
  check: () => view.check?.(),
  hint: () => view.hint?.(),
  use: () => start(view.puzzle),
  back: () => view.move(-1),
  next: () => view.move(1),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = guarded(action);
byId("position").oninput = ({ target }) => view.go(Number(target.value));
// A change of settings takes effect at once, unless that would throw away someone's marks.
byId("settings").onchange = guarded(() => {
  settings();
  return view.marks?.canUndo && !board.root.matches(".won") ? say("Press New to start afresh with these settings.") : renew();
});
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select, textarea")) return;
  if ((event.ctrlKey || event.metaKey) && event.key === "z") undo();
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") view.move?.(event.key === "ArrowLeft" ? -1 : 1);
});
listenForPuzzles(settings, () => loading.signal(), start);
guarded(renew)();
