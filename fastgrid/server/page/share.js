// Sending a puzzle: as a link that holds it, to puzz.link, or as a file.

import { fileOf, formatsFor } from "./backend.js";
import { byId, element, guarded, say } from "./dom.js";
import { Latest } from "./latest.js";
import { linkTo } from "./links.js";
import { without } from "./records.js";

const LOOPBACK = /^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const listing = new Latest();

export async function showSharing(puzzle) {
  // A JavaScript number rounds a seed past 2^53, which would then name another puzzle.
  const record = without(puzzle, "state", puzzle.seed > Number.MAX_SAFE_INTEGER && "seed");
  const where = byId("sharer-message");
  say("", "", where);
  byId("link").value = linkTo(without(record, "solution", "seed", "generator", "changed", record.generator && "id"));
  byId("local").hidden = !LOOPBACK.test(location.hostname);
  byId("copy").onclick = guarded(async () => {
    byId("link").select();
    await navigator.clipboard?.writeText(byId("link").value);
    say(navigator.clipboard ? "Copied." : "The link is selected, ready to copy.", "good", where);
  }, where);
  byId("puzzlink").hidden = byId("downloads").hidden = true;
  byId("sharer").showModal();
  await guarded(offerFiles, where)(record, where, listing.signal());
}

async function offerFiles(record, where, signal) {
  const formats = await formatsFor(record, signal);
  byId("format").replaceChildren(...Object.entries(formats).map(([name, suffix]) => new Option(`${name} (${suffix})`, name)));
  byId("downloads").hidden = false;
  byId("download").onclick = guarded(async () => {
    const format = byId("format").value, href = URL.createObjectURL(await fileOf(record, format));
    Object.assign(element("a"), { href, download: record.kind + formats[format] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say("", "", where);
  }, where);
  if (!formats.puzzlink) return;
  byId("puzzlink").href = (await (await fileOf(record, "puzzlink", signal)).text()).trim();
  byId("puzzlink").hidden = false;
}
