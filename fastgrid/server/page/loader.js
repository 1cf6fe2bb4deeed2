// Loading a puzzle from pasted text, a file or a picture.

import { post } from "./api.js";
import { byId, guarded, say } from "./dom.js";

/** `settings()` gives a picture's size and colours, `signal()` starts a request, and `start` takes the puzzle. */
export function listenForPuzzles(settings, signal, start) {
  const dialog = byId("loader");

  async function fetchPuzzles(source) {
    if (!source.type?.startsWith("image/")) return (await post("read", source, signal())).puzzles;
    const { width, colours = 1 } = settings();
    const puzzle = await post(`picture?longest=${Math.max(width, 15)}&colours=${colours}`, source, signal());
    return [{ ...puzzle, title: source.name }];
  }

  function load(source) {
    const where = byId(dialog.open ? "loader-message" : "message");
    say("Loading…", "", where);
    guarded(async () => {
      const puzzles = await fetchPuzzles(source);
      dialog.close();
      await start(puzzles[0]);
      if (puzzles.length > 1) say(`This is the first of ${puzzles.length} puzzles.`);
    }, where)();
  }

  byId("load").onclick = () => {
    say("", "", byId("loader-message"));
    byId("file").value = "";
    dialog.showModal();
  };
  byId("close").onclick = () => dialog.close();
  byId("open").onclick = () => load(byId("text").value);
  byId("file").onchange = ({ target }) => target.files.length && load(target.files[0]);

  function receive(event, data) {
    const source = data.files[0] ?? (dialog.open ? "" : data.getData("text"));
    if (!source) return;
    event.preventDefault();
    load(source);
  }

  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
