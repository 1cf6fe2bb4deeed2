// What each button does, and what the page shows when it opens.

import { App } from "./app.js";
import { HAS_SERVER, call } from "./backend.js";
import { byId, guarded, say } from "./dom.js";
import { editable, emptyDrawing } from "./drawings.js";
import { Entry } from "./entry.js";
import { PACK } from "./kinds.js";
import { Latest } from "./latest.js";
import { linkedPuzzles, listenForPuzzles } from "./loader.js";
import { without } from "./records.js";
import { showSaved } from "./saved.js";
import { objectionTo, settings } from "./settings.js";
import { showSharing } from "./share.js";
import { lastPlace } from "./storage.js";

const app = new App(), loading = new Latest();
/** A new puzzle that came while the old one was being marked, and the request that it answers. */
let waiting = {};

async function open(entry, name) {
  loading.abort();
  if (!(await entry.load())) throw new Error("this browser no longer has those puzzles; load their file again");
  return app.open(entry, name);
}

const openDrawing = async (record, fields) => open(await app.add("drawing", [record], fields));
const edit = async (puzzle, fields) => openDrawing(await editable(puzzle, loading.signal()), fields);

function enter(name) {
  loading.abort();
  if (app.views[name]) return app.enter(name);
  return name === "draw" ? openDrawing(emptyDrawing(settings())) : generate();
}

/** The back end's advice names options of the command line, so give the page's own. */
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
    waiting = { asked, puzzles: (await call("generate", chosen, { signal: loading.signal() }).catch(advise)).puzzles };
    if (marked() !== before || app.board.held) return say("The new puzzle is ready. Press New to start it.");
  }
  const { puzzles } = waiting, left = app.views.play?.entry.inProgress;
  waiting = {};
  await open(await app.add("game", puzzles, { always: true }));
  if (left && app.view.name === "play") say("Undo goes back to your last game.");
}

/** Return the game of these puzzles. One with the same clues keeps its progress, and takes the new titles. */
async function gameOf({ puzzles, name, linked }) {
  const lean = puzzles.map((puzzle) => without(puzzle, "steps")); // these are large, and can be asked for again
  const known = await Entry.holding(lean);
  if (known) {
    // A link has only part of a record.
    await known.setPuzzles(linked ? lean.map((puzzle, at) => ({ ...known.puzzles[at], ...puzzle })) : lean);
    known.update(() => Object.assign(known, { precious: true, name: name ?? known.name }));
    return known;
  }
  const older = await Entry.all().find((entry) => name && entry.name === name && entry.count > 1)?.load();
  const entry = await app.add("game", lean, { name, precious: true });
  if (older) entry.inherit(older);
  return entry;
}

async function startLoaded(loaded) {
  const { puzzles } = loaded;
  return app.view.name === "draw" && puzzles.length === 1 ? edit(puzzles[0], { precious: true }) : open(await gameOf(loaded), "play");
}

/** Return the pack that the page was built with. */
async function ownPack() {
  const reply = await fetch(PACK.url, { cache: "no-store" }); // a host's dates miss a change within a second
  if (!reply.ok) throw new Error(`the puzzles could not be loaded: the host replied ${reply.status}`);
  return { puzzles: await reply.json(), name: PACK.name };
}

async function undo() {
  const { view, earlier } = app;
  if (view.marks?.canUndo) {
    view.marks.undo();
    view.changed();
  } else if (earlier) {
    await open(earlier);
    if (app.view.name === "play") say(`Undo has gone back to ${earlier.caption}. The browser's Back returns.`);
  }
}

/** A change of settings takes effect at once, unless a game is in progress. A drawing is reshaped. */
function changeSettings({ target }) {
  const chosen = settings(), { view } = app;
  app.board.fit(); // the menus may have gained a row
  if (target.value === "other") return byId("width").focus();
  if (view.name !== "draw") return app.entry?.inProgress ? say("Press New to start afresh with these settings.") : generate();
  const afresh = chosen.kind !== view.blank.kind || (view.empty && !view.entry.kept);
  return afresh ? openDrawing(emptyDrawing(chosen)) : view.reshape(chosen);
}

/** Show the puzzle in the address, or else what was last showing, or else the page's own pack or a new puzzle. */
async function arrive() {
  const { view, entries = [], at } = lastPlace();
  for (const id of entries) {
    const entry = await Entry.find(id)?.load();
    if (entry?.type === "game") entry.at = at ?? entry.at;
    if (entry) app.take(entry);
  }
  const resume = () => enter(app.views[view] ? view : "play");
  let loaded;
  try {
    loaded = await linkedPuzzles(location.hash);
    if (!loaded && PACK && !app.entry) {
      const pack = await ownPack();
      if (!app.views[view] || !(await Entry.holding(pack.puzzles))) loaded = pack;
    }
  } catch (error) {
    await resume();
    throw error;
  }
  return loaded ? open(await gameOf(loaded), "play") : resume();
}

const actions = {
  play: () => enter("play"),
  understand: () => enter("understand"),
  draw: () => enter("draw"),
  new: () => (app.view.name === "draw" ? openDrawing(emptyDrawing(settings())) : generate()),
  levels: async () => open(await gameOf(await ownPack()), "play"),
  kept: () => showSaved(open, Object.values(app.views).map((view) => view.entry.id)),
  share: () => app.entry && showSharing(app.view.puzzle),
  edit: () => app.entry && edit(app.view.puzzle),
  use: async () => open(await app.add("game", [app.view.puzzle]), "play"),
  earlier: () => app.turnTo(app.entry.at - 1),
  later: () => app.turnTo(app.entry.at + 1),
  onward: () => app.turnTo(app.entry.nextUnsolved ?? app.entry.at),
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
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, () => app.refresh());
document.body.classList.toggle("serverless", !HAS_SERVER);
byId("levels").hidden = !PACK;
addEventListener("popstate", guarded(arrive));
listenForPuzzles(() => loading.signal(), startLoaded);
guarded(arrive)();
