// The list of games and drawings that the browser keeps.

import { byId, element, guarded } from "./dom.js";
import { Entry } from "./entry.js";

function describe(entry) {
  const solved = Object.keys(entry.solved).length, when = new Date(entry.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const progress = entry.count > 1 ? `${solved} of ${entry.count} solved` : solved ? "solved" : entry.inProgress ? "begun" : "";
  return [entry.caption, entry.type === "drawing" ? "drawing" : progress, when].filter(Boolean).join(" · ");
}

/** Show the list. `open` takes the entry that is chosen, and those in `inUse` cannot be removed. */
export function showSaved(open, inUse) {
  byId("entries").replaceChildren(...Entry.all().filter((entry) => entry.kept).map((entry) => {
    const choose = element("button", "", describe(entry)), remove = element("button", "", "Remove");
    const item = element("li", "", choose, remove);
    choose.onclick = guarded(() => (byId("shelf").close(), open(entry)));
    remove.disabled = inUse.includes(entry.id);
    remove.onclick = () => {
      if (!confirm(`Remove ${entry.caption} for good?`)) return;
      entry.remove();
      item.remove();
    };
    return item;
  }));
  byId("shelf").showModal();
}
