// Sending a puzzle: as a link that holds it, to puzz.link, or as a file.

import { post } from "./api.js";
import { byId, element, guarded, say } from "./dom.js";
import { KINDS } from "./kinds.js";
import { question } from "./records.js";

const PREFIX = "#puzzle=";

/** The record in this page's address, as text, if it has one. */
export function linkedRecord() {
  if (!location.hash.startsWith(PREFIX)) return null;
  try {
    const bytes = atob(location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    throw new Error("this link is damaged; it may have been cut short");
  }
}

function linkTo(record) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(record)), (byte) => String.fromCharCode(byte));
  const text = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + PREFIX + text;
}

export async function showSharing(puzzle) {
  const { title, author, credit, level, solution } = puzzle, record = { ...question(puzzle), title, author, credit, level };
  const where = byId("sharer-message"), { formats } = KINDS[puzzle.kind];
  say("", "", where);
  byId("link").value = linkTo(record);
  byId("copy").onclick = guarded(async () => {
    byId("link").select();
    await navigator.clipboard?.writeText(byId("link").value);
    say(navigator.clipboard ? "Copied." : "The link is selected, ready to copy.", "good", where);
  }, where);
  byId("format").replaceChildren(...Object.entries(formats).map(([name, suffix]) => new Option(`${name} (${suffix})`, name)));
  byId("download").onclick = guarded(async () => {
    const format = byId("format").value, file = await post(`page/write/${format}`, { ...record, solution }, undefined, true);
    const href = URL.createObjectURL(file);
    Object.assign(element("a"), { href, download: puzzle.kind + formats[format] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say("", "", where);
  }, where);
  byId("puzzlink").hidden = true;
  byId("sharer").showModal();
  // puzz.link has no colours and no givens.
  if (puzzle.palette || puzzle.givens) return;
  byId("puzzlink").href = (await (await post("page/write/puzzlink", record, undefined, true)).text()).trim();
  byId("puzzlink").hidden = false;
}
