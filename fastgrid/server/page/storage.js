// What the browser keeps. Local storage is read and written at once, so a move is safe as soon as it is made.
// It holds only a few megabytes, so large packs go to IndexedDB.

import { HAS_SERVER } from "./backend.js";
import { byId } from "./dom.js";

/** One web host may have pages in many folders, each with its own games. */
const PREFIX = `fastgrid.${HAS_SERVER ? "" : new URL(".", location).pathname}`;
/** What the browser would not take. It serves for this visit, and is tried again at each write. */
const unsaved = new Map();

/** Storage may be full, or turned off. Return undefined if the action fails. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const textOf = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key));

export const has = (key) => Boolean(textOf(key));

export const read = (key) => attempt(() => JSON.parse(textOf(key)));

/** Return whether all that was written so far is stored. */
export function write(key, value) {
  unsaved.set(key, JSON.stringify(value));
  return flush();
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
  flush();
}

function flush() {
  for (const [key, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    });
  }
  byId("unsaved").hidden = !unsaved.size;
  return !unsaved.size;
}

export function keysStarting(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

function inDatabase(mode, request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(PREFIX);
    opening.onupgradeneeded = () => opening.result.createObjectStore("large");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("large", mode), made = request(transaction.objectStore("large"));
      transaction.oncomplete = () => resolve(made.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

// Local storage stands in where there is no database.
export const readLarge = async (key) => read(key) ?? inDatabase("readonly", (store) => store.get(key)).catch(() => undefined);

export const writeLarge = (key, value) =>
  inDatabase("readwrite", (store) => store.put(value, key)).then(() => remove(key), () => write(key, value));

export const removeLarge = (key) => inDatabase("readwrite", (store) => store.delete(key)).catch(() => undefined);

/** Record what is showing, for a reload or the next visit. A `step` is one that the browser's Back undoes. */
export function rememberPlace(place, step) {
  history[step && history.state ? "pushState" : "replaceState"](place, "", location.pathname);
  write("place", place);
}

export const lastPlace = () => history.state ?? read("place") ?? {};
