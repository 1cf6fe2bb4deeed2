// Loading puzzles from pasted text, a file or a picture.

import { post } from "./api.js";
import { byId, guarded, say } from "./dom.js";
import { settings } from "./settings.js";

const LEAST_PICTURE = 15;

async function fetchPuzzles(source, from, signal) {
  const { name } = source;
  if (source.type?.startsWith("image/")) {
    const { width, height, colours = 1 } = settings(), longest = Math.max(width, height, LEAST_PICTURE);
    return [{ ...(await post(`picture?${new URLSearchParams({ longest, colours })}`, source, signal)), title: name }];
  }
  const query = new URLSearchParams(Object.entries({ name, from }).filter(([, value]) => value));
  return (await post(`read?${query}`, source, signal)).puzzles;
}

/** `signal()` starts a request, and `start` takes the puzzles and their file's name. */
export function listenForPuzzles(signal, start) {
  const dialog = byId("loader");

  function load(source, from) {
    const where = byId(dialog.open ? "loader-message" : "message");
    byId("order").hidden = true;
    say("Loading…", "", where);
    guarded(async () => {
      let puzzles;
      try {
        puzzles = await fetchPuzzles(source, from, signal());
      } catch (error) {
        // Only a refusal that names both flags is one that the order of the clues can settle.
        if (from || !/rows-columns.*columns-rows/.test(error.message)) throw error;
        return askForOrder(source);
      }
      dialog.close();
      await start(puzzles, source.name);
    }, where)();
  }

  function askForOrder(source) {
    say("");
    say("If these are a nonogram's clues, nothing says which come first. Rows or columns first?", "", byId("loader-message"));
    byId("order").hidden = false;
    for (const button of byId("order").children) button.onclick = () => load(source, button.value);
    if (!dialog.open) dialog.showModal();
  }

  byId("load").onclick = () => {
    say("", "", byId("loader-message"));
    byId("order").hidden = true;
    byId("file").value = "";
    dialog.showModal();
  };
  byId("open").onclick = () => load(byId("text").value);
  byId("file").onchange = ({ target }) => target.files.length && load(target.files[0]);

  function receive(event, data) {
    const typing = dialog.open || event.target.matches?.("input, textarea");
    const source = data.files[0] ?? (typing ? "" : data.getData("text"));
    if (!source) return;
    event.preventDefault();
    load(source);
  }

  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
