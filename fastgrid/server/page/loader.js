// Loading puzzles from pasted text, a file or a picture.

import { post } from "./api.js";
import { byId, element, guarded, say } from "./dom.js";
import { settings } from "./settings.js";

const LEAST_PICTURE = 15;
const ORDERS = { "rows-columns": "Rows first", "columns-rows": "Columns first" };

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
        if (from || !error.formats) throw error;
        return askForFormat(source, error);
      }
      dialog.close();
      await start(puzzles, source.name);
    }, where)();
  }

  /** Offer a button for each format that a refusal suggests. Its message calls them by the command line's flags. */
  function askForFormat(source, { formats, message }) {
    const doubt = formats.reduce((text, format) => text.replaceAll(`--from ${format}`, `“${format}”`), message);
    say("");
    say(formats.some((format) => ORDERS[format]) ? `${doubt}. Rows or columns first?` : doubt, "", byId("loader-message"));
    byId("order").hidden = false;
    byId("order").replaceChildren(...formats.map((value) =>
      Object.assign(element("button", "main", ORDERS[value] ?? `Read as “${value}”`), { value, onclick: () => load(source, value) })));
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
