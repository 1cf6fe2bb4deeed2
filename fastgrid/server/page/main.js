// What each button does, and what the page shows when it opens.

import { Latest, post } from "./api.js";
import { App } from "./app.js";
import { byId, guarded, say } from "./dom.js";
import { drawingFor, drawingOf } from "./draw.js";
import { listenForPuzzles } from "./loader.js";
import { question } from "./records.js";
import { showSaved } from "./saved.js";
import { objectionTo, settings } from "./settings.js";
import { linkedRecord, showSharing } from "./share.js";
import { Entry, lastPlace } from "./storage.js";

const app = new App(), loading = new Latest();
/** A new puzzle that came while the old one was being marked, and the request that it answers. */
let waiting = {};

function open(entry, name) {
  loading.abort();
  return app.open(entry, name);
}

function openDrawing([blank, cells]) {
  const entry = app.add("drawing", [blank]);
  entry.keep(cells, !cells.some(Boolean));
  return open(entry);
}

function enter(name) {
  loading.abort();
  if (app.views[name]) return app.enter(name);
  return name === "draw" ? openDrawing(drawingFor(settings())) : generate();
}

/** The server's advice names options of the command line, so give the page's own. */
function advise(error) {
  if (!["stopped", "impossible"].includes(error.code)) throw error;
  throw new Error("No such puzzle was found. Choose an easier level, or a size from 10×10 to 25×25.");
}

async function generate() {
  const chosen = { ...settings(), difficulty: byId("difficulty").value }, asked = JSON.stringify(chosen);
  if (objectionTo(chosen)) {
    loading.abort();
    return say(objectionTo(chosen), "bad");
  }
  if (waiting.asked !== asked) {
    const marked = () => String(app.views.play?.marks.cells), before = marked();
    say("Making a puzzle…");
    waiting = { asked, puzzles: (await post("generate", asked, loading.signal()).catch(advise)).puzzles };
    if (marked() !== before || app.pens.busy) return say("The new puzzle is ready. Press New to start it.");
  }
  const { puzzles } = waiting, left = app.views.play?.entry.inProgress;
  waiting = {};
  await open(app.add("game", puzzles, { always: true }));
  if (left && app.view.name === "play") say("Undo goes back to your last game.");
}

async function startLoaded(puzzles, name, view = app.view.name) {
  if (view === "draw" && puzzles.length === 1) return openDrawing(await drawingOf(puzzles[0], loading.signal()));
  // Explanations are large, and can be asked for again.
  const lean = puzzles.map(({ steps, ...puzzle }) => puzzle), text = (some) => JSON.stringify(some.map((one) => [question(one), one.state]));
  const known = Entry.all().find((entry) => entry.type === "game" && entry.count === lean.length && text(entry.puzzles) === text(lean));
  const entry = known ?? app.add("game", lean, puzzles.length > 1 ? { name } : {});
  entry.precious = true;
  return open(entry, "play");
}

function undo() {
  if (app.view.marks?.canUndo) {
    app.view.marks.undo();
    app.view.changed();
  } else if (app.earlier) {
    return open(app.earlier);
  }
}

/** A change of settings takes effect at once, unless a game is in progress. A drawing is resized. */
function changeSettings({ target }) {
  const chosen = settings();
  if (target.value === "other") return byId("width").focus();
  if (app.view.name === "draw") return openDrawing(drawingFor(chosen, app.view));
  return app.entry?.inProgress ? say("Press New to start afresh with these settings.") : generate();
}

/** Show the puzzle in the address, or else what was last showing, or else a new puzzle. */
async function arrive() {
  const { view, entries = [] } = lastPlace();
  for (const entry of entries.flatMap((id) => Entry.find(id) ?? [])) app.take(entry);
  const resume = () => enter(app.views[view] ? view : "play");
  let puzzles;
  try {
    const linked = linkedRecord();
    if (linked) ({ puzzles } = await post("read?name=the link&from=jsonl", linked));
  } catch (error) {
    await resume();
    throw error;
  }
  return puzzles ? startLoaded(puzzles, undefined, "play") : resume();
}

const actions = {
  play: () => enter("play"),
  understand: () => enter("understand"),
  draw: () => enter("draw"),
  new: () => (app.view.name === "draw" ? openDrawing(drawingFor(settings())) : generate()),
  kept: () => showSaved(open, Object.values(app.views).map((view) => view.entry.id)),
  share: () => app.entry && showSharing(app.view.puzzle),
  edit: async () => app.entry && openDrawing(await drawingOf(app.view.puzzle, loading.signal())),
  use: () => open(app.add("game", [app.view.puzzle]), "play"),
  earlier: () => app.turnTo(app.entry.at - 1),
  later: () => app.turnTo(app.entry.at + 1),
  undo,
  reset: () => app.view.reset?.(),
  check: () => app.view.check?.(),
  hint: () => app.view.hint?.(),
  mend: () => app.view.mend(),
  back: () => app.view.move(-1),
  next: () => app.view.move(1),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = guarded(action);
byId("position").oninput = ({ target }) => app.view.go(Number(target.value));
byId("which").onchange = guarded(({ target }) => app.turnTo(Number(target.value)));
byId("settings").onchange = guarded(changeSettings);
addEventListener("keydown", guarded((event) => {
  if (event.target.matches("input, select, textarea") || document.querySelector("dialog[open]")) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") app.view.move?.(event.key === "ArrowLeft" ? -1 : 1);
  if ((event.ctrlKey || event.metaKey) && event.key === "z") return undo();
}));
addEventListener("popstate", guarded(arrive));
listenForPuzzles(() => loading.signal(), startLoaded);
guarded(arrive)();
