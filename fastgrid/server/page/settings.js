// The menus that choose a new puzzle. The server makes kinds.js from what each kind declares.

import { byId, element } from "./dom.js";
import { KINDS } from "./kinds.js";

let shownKind;

byId("kind").append(...Object.entries(KINDS).map(([kind, { title }]) => new Option(title, kind)));
for (const id of new Set(Object.values(KINDS).flatMap(({ menus }) => Object.keys(menus)))) {
  const ariaLabel = id[0].toUpperCase() + id.slice(1).replaceAll("_", " ");
  byId("new").before(Object.assign(element("select", "option"), { id, ariaLabel }));
}

/** Show the menus of the chosen kind, and return what they say, as keys of /generate. */
export function settings() {
  const kind = byId("kind").value, chosen = { kind, width: Number(byId("size").value) };
  for (const select of document.querySelectorAll("select.option")) {
    const menu = KINDS[kind].menus[select.id];
    select.hidden = !menu;
    if (!menu) continue;
    if (kind !== shownKind) {
      const earlier = select.value;
      select.replaceChildren(...menu.map(([value, caption]) => new Option(caption, value, false, String(value) === earlier)));
    }
    chosen[select.id] = menu[select.selectedIndex][0];
  }
  shownKind = kind;
  return chosen;
}
