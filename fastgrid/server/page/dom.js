// Small helpers. Text from a puzzle only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Show a sentence. Its tone is "good", "bad" or none. */
export function say(text, tone = "", where = byId("message")) {
  const opening = /^\S+\.\w/.test(text) ? text[0] : text[0]?.toUpperCase(); // a file's name keeps its case
  where.textContent = text && opening + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
  where.className = tone;
}

/** Wrap a handler, so that a failure is said and an aborted request is not. `where` is in a dialog. */
export function guarded(handler, where) {
  return async (...parts) => {
    try {
      await handler(...parts);
    } catch (error) {
      if (error.name !== "AbortError") say(error.message, "bad", where?.closest("dialog").open ? where : undefined);
    }
  };
}
