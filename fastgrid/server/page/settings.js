// The menus that choose a new puzzle. kinds.js is made from what each kind declares.

import { byId, element } from "./dom.js";
import { KINDS, MOST_SIDE } from "./kinds.js";

/** Smaller boards seldom or never reach these levels. */
const LEAST_SIDES = { medium: 3, hard: 5, expert: 5 };

let shownKind;
/** The open puzzle's number of colours, which its menu may lack. */
let ownColours = 1;

function menusOf(kind) {
  const { menus } = KINDS[kind];
  if (!menus.colours || menus.colours.some(([count]) => count === ownColours)) return menus;
  return { ...menus, colours: [...menus.colours, [ownColours, `${ownColours} colours`]].sort(([one], [other]) => one - other) };
}

byId("kind").append(...Object.entries(KINDS).map(([kind, { title }]) => new Option(title, kind)));
for (const id of new Set(Object.values(KINDS).flatMap(({ menus }) => Object.keys(menus)))) {
  const ariaLabel = id[0].toUpperCase() + id.slice(1).replaceAll("_", " ");
  byId("settings").append(Object.assign(element("select", "option"), { id, ariaLabel }));
}

function side(id) {
  const typed = byId("size").value === "other" ? byId(id).value : byId("size").value;
  return (byId(id).value = Math.min(Math.max(Math.round(typed) || 1, 1), MOST_SIDE));
}

/** Show the menus of the chosen kind, and return what they say, as keys of /generate. */
export function settings() {
  const kind = byId("kind").value, chosen = { kind, width: side("width"), height: side("height") };
  byId("sides").hidden = byId("size").value !== "other";
  for (const select of document.querySelectorAll("select.option")) {
    const menu = menusOf(kind)[select.id];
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

/** Say what to choose instead, if there is no puzzle of these settings to be had. */
export function objectionTo({ kind, width, height, difficulty, ...options }) {
  const shorter = Math.min(width, height), menus = menusOf(kind);
  for (const [id, menu] of Object.entries(menus)) {
    const [, caption, , leastSide, alone] = menu.find(([value]) => value === options[id]);
    if (shorter < leastSide) return `For ${caption}, choose a size of at least ${leastSide}×${leastSide}.`;
    const other = alone && Object.keys(menus).find((name) => name !== id && options[name] !== menus[name][0][0]);
    if (other) return `For ${caption}, choose ${menus[other][0][1]}.`;
  }
  const least = LEAST_SIDES[difficulty];
  return shorter < least ? `Choose an easier level, or a size of at least ${least}×${least}.` : undefined;
}

/** Make the menus agree with a puzzle, as far as they can. */
export function agreeWith({ kind, width, height, palette, level, credit }) {
  const choose = (id, value) => [...(byId(id)?.options ?? [])].some((option) => option.value === String(value)) && (byId(id).value = value);
  Object.assign(byId("width"), { value: width });
  Object.assign(byId("height"), { value: height });
  if (width !== height || !choose("size", width)) choose("size", "other");
  choose("kind", kind);
  ownColours = palette ? palette.length - 1 : 1;
  shownKind = undefined;
  settings();
  choose("colours", ownColours);
  choose("difficulty", level);
  if (credit) choose("style", "pictures");
}
