// What each button does, and what the page shows when it opens.

import { Latest, post } from "./api.js";
import { Desk } from "./desk.js";
import { byId, guarded, say } from "./dom.js";
import { drawingFor, drawingOf } from "./draw.js";
import { listenForPuzzles } from "./loader.js";
import { question } from "./records.js";
import { showSaved } from "./saved.js";
import { objectionTo, settings } from "./settings.js";
import { linkedRecord, showSharing } from "./share.js";
import { Entry, lastPlace } from "./shelf.js";

const desk = new Desk(), loading = new Latest();
/** A new puzzle that came while the old one was being marked, and the request that it answers. */
let waiting = {};

function open(entry, name) {
  loading.abort();
  return desk.open(entry, name);
}

function openDrawing([blank, cells]) {
  const entry = desk.add("drawing", [blank]);
  entry.keep(cells, !cells.some(Boolean));
  return open(entry);
}

function enter(name) {
  loading.abort();
  if (desk.views[name]) return desk.enter(name);
  return name === "draw" ? openDrawing(drawingFor(settings())) : generate();
}

/** The server's own words are for programs. */
function advise(error) {
  if (!/time ran out|tries in a row|the art has/.test(error.message)) throw error;
  throw new Error("No such puzzle was found. Choose an easier level, or a size from 10×10 to 25×25.");
}

async function generate() {
  const chosen = { ...settings(), difficulty: byId("difficulty").value }, asked = JSON.stringify(chosen);
  if (objectionTo(chosen)) {
    loading.abort();
    return say(objectionTo(chosen), "bad");
  }
  if (waiting.asked !== asked) {
    const marked = () => String(desk.views.play?.marks.cells), before = marked();
    say("Making a puzzle…");
    waiting = { asked, puzzles: (await post("generate", asked, loading.signal()).catch(advise)).puzzles };
    if (marked() !== before || desk.pens.busy) return say("The new puzzle is ready. Press New to start it.");
  }
  const { puzzles } = waiting, left = desk.views.play?.entry.inProgress;
  waiting = {};
  await open(desk.add("game", puzzles, { always: true }));
  if (left && desk.view.name === "play") say("Undo goes back to your last game.");
}

async function startLoaded(puzzles, name, view = desk.view.name) {
  if (view === "draw" && puzzles.length === 1) return openDrawing(await drawingOf(puzzles[0], loading.signal()));
  // Explanations are large, and can be asked for again.
  const lean = puzzles.map(({ steps, ...puzzle }) => puzzle), text = (some) => JSON.stringify(some.map((one) => [question(one), one.state]));
  const known = Entry.all().find((entry) => entry.type === "game" && entry.count === lean.length && text(entry.puzzles) === text(lean));
  const entry = known ?? desk.add("game", lean, puzzles.length > 1 ? { name } : {});
  entry.precious = true;
  return open(entry, "play");
}

function undo() {
  if (desk.view.marks?.canUndo) {
    desk.view.marks.undo();
    desk.view.changed();
  } else if (desk.earlier) {
    return open(desk.earlier);
  }
}

/** A change of settings takes effect at once, unless a game is in progress. A drawing is resized. */
function changeSettings({ target }) {
  const chosen = settings();
  if (target.value === "other") return byId("width").focus();
  if (desk.view.name === "draw") return openDrawing(drawingFor(chosen, desk.view));
  return desk.entry?.inProgress ? say("Press New to start afresh with these settings.") : generate();
}

/** Show the puzzle in the address, or else what was last showing, or else a new puzzle. */
async function arrive() {
  const { view, entries = [] } = lastPlace();
  for (const entry of entries.flatMap((id) => Entry.find(id) ?? [])) desk.take(entry);
  const resume = () => enter(desk.views[view] ? view : "play");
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
  new: () => (desk.view.name === "draw" ? openDrawing(drawingFor(settings())) : generate()),
  kept: () => showSaved(open, Object.values(desk.views).map((view) => view.entry.id)),
  share: () => desk.entry && showSharing(desk.view.puzzle),
  edit: async () => desk.entry && openDrawing(await drawingOf(desk.view.puzzle, loading.signal())),
  use: () => open(desk.add("game", [desk.view.puzzle]), "play"),
  earlier: () => desk.turnTo(desk.entry.at - 1),
  later: () => desk.turnTo(desk.entry.at + 1),
  undo,
  reset: () => desk.view.reset?.(),
  check: () => desk.view.check?.(),
  hint: () => desk.view.hint?.(),
  mend: () => desk.view.mend(),
  back: () => desk.view.move(-1),
  next: () => desk.view.move(1),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = guarded(action);
byId("position").oninput = ({ target }) => desk.view.go(Number(target.value));
byId("which").onchange = guarded(({ target }) => desk.turnTo(Number(target.value)));
byId("settings").onchange = guarded(changeSettings);
addEventListener("keydown", guarded((event) => {
  if (event.target.matches("input, select, textarea") || document.querySelector("dialog[open]")) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") desk.view.move?.(event.key === "ArrowLeft" ? -1 : 1);
  if ((event.ctrlKey || event.metaKey) && event.key === "z") return undo();
}));
addEventListener("popstate", guarded(arrive));
listenForPuzzles(() => loading.signal(), startLoaded);
guarded(arrive)();
