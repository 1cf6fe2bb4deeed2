// The one family of errors, as in Python, and the checks that many arguments share.

export class FastgridError extends Error {
  name = "FastgridError";
}

export class InputError extends FastgridError {
  name = "InputError";
}

export class ImpossibleError extends FastgridError {
  name = "ImpossibleError";
}

export class StoppedError extends FastgridError {
  name = "StoppedError";
}

/** Show a value in a message, cut short. */
export function shown(value) {
  let text;
  try {
    text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
  } catch {
    text = "an object";
  }
  return text.length > 40 ? `${text.slice(0, 37)}...` : text;
}

export const isObject = (value) => typeof value === "object" && value !== null && !isList(value);
export const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

export function wholeNumber(value, name, least, most = 2 ** 31 - 1) {
  if (!Number.isInteger(value)) throw new InputError(`${name} must be a whole number, not ${shown(value)}`);
  if (value < least) throw new InputError(`${name} must be at least ${least}, not ${value}`);
  if (value > most) throw new InputError(`${name} is ${value}, past the limit of ${most.toLocaleString("en")}`);
  return value;
}

export function listed(words, conjunction) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}` : words[0];
}
