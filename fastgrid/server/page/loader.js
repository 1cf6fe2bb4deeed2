// Loading puzzles from pasted text, a file or a picture.

import { HAS_SERVER, call } from "./backend.js";
import { byId, element, guarded, say } from "./dom.js";
import { linkedRecords } from "./links.js";
import { settings } from "./settings.js";

const LEAST_PICTURE = 15, LONGEST_LINKS = 1 << 20;
const ORDERS = { "rows-columns": "Rows first", "columns-rows": "Columns first" };

/** Return the puzzles of a text that is our own links, or else undefined. */
export async function linkedPuzzles(text, signal) {
  const records = linkedRecords(text);
  return records && { puzzles: (await call("read", records, { name: "the link", from: "jsonl", signal })).puzzles, linked: true };
}

async function fetchPuzzles(source, from, signal) {
  const { name } = source;
  const linked = await linkedPuzzles(source instanceof Blob ? await source.slice(0, LONGEST_LINKS).text() : source, signal);
  if (linked) return linked;
  if (!HAS_SERVER) throw new Error("this page opens only the links that Share gives");
  if (source.type?.startsWith("image/")) {
    const { width, height, colours = 1 } = settings(), longest = Math.max(width, height, LEAST_PICTURE);
    return { puzzles: [{ ...(await call("picture", source, { longest, colours, signal })), title: name }] };
  }
  return { ...(await call("read", source, { name, from, signal })), name };
}

/** `signal()` starts a request. `start` takes `puzzles`, with their file's `name` or whether they were `linked`. */
export function listenForPuzzles(signal, start) {
  const dialog = byId("loader");

  function load(source, from) {
    const where = byId("loader-message");
    byId("order").hidden = true;
    say("Loading…", "", dialog.open ? where : undefined);
    guarded(async () => {
      let loaded;
      try {
        loaded = await fetchPuzzles(source, from, signal());
      } catch (error) {
        if (from || !error.formats) throw error;
        return askForFormat(source, error);
      }
      dialog.close();
      await start(loaded);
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
