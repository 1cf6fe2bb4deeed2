// A request for new puzzles, as the body of /generate, and the records that it gives.

import { roomForText } from "./engine.js";
import { InputError, isList, isObject, listed, shown, wholeNumber } from "./errors.js";
import { CLUES } from "./kinds.js";
import { gridOf, kindNamed, usualChars } from "./records.js";
import { KINDS, USUAL_PALETTE } from "./tables.js";

const ONLY_IN_PYTHON = ["theme", "art", "exclude", "no_copies"];
const MOST_CELLS = 50_000_000; // in all the records of one call

export function generate(engine, request) {
  if (!isObject(request) || request.kind == null || request.width == null) {
    throw new InputError(`a request must be an object with "kind" and "width", not ${shown(request)}`);
  }
  const { kind: named, width, height: tall, count: wanted, seed: given, start, ...rest } = request;
  const [kind, number] = kindNamed(named);
  const size = { width: wholeNumber(width, "the width", 1), height: wholeNumber(tall ?? width, "the height", 1) };
  const count = wholeNumber(wanted ?? 1, "the count", 0);
  const seed = given == null ? BigInt(Math.floor(Math.random() * 2 ** 48)) : bigNumber(given, "the seed", 2n ** 64n - 1n);
  const first = bigNumber(start ?? 0, "the start", 2n ** 62n);
  const options = optionsOf(kind, rest, size);
  if (count > 1 && count * size.width * size.height > MOST_CELLS) {
    throw new InputError(`one call makes at most ${MOST_CELLS.toLocaleString("en")} cells in all`);
  }

  const pairs = options.flatMap(({ name, numbers }) => numbers.map((value) => [name, value]));
  engine.reserve(pairs.reduce((bytes, [name]) => bytes + 16 + roomForText(name), 0));
  const list = engine.take(16 * pairs.length);
  pairs.forEach(([name, value], at) => {
    engine.data.setUint32(list + 16 * at, engine.putText(name), true);
    engine.data.setFloat64(list + 16 * at + 8, value, true);
  });
  const struct = engine.putWords([number, size.width, size.height, count, 0, 0, 0, 0, list, pairs.length]);
  engine.data.setBigUint64(struct + 16, seed, true);
  engine.data.setBigInt64(struct + 24, first, true);
  engine.call("fastgrid_generate", struct);

  const said = options.filter(({ name }) => !CLUES[kind].unsaid.includes(name));
  const suffix = said.sort((a, b) => (a.name < b.name ? -1 : 1)).map(({ name, text }) => ` ${name}=${text}`).join("");
  const level = rest.difficulty ?? "expert"; // without a difficulty, only those that need a guess are graded
  const made = engine.take(64);
  const records = [];
  let generator;
  while (records.length < count) {
    engine.call("fastgrid_generated", records.length, made);
    const colours = engine.wordAt(made, 3);
    const shape = { width: size.width, height: size.height, colours, chars: usualChars(colours) };
    const record = colours ? { kind, version: 2 } : { kind };
    record.id = `${seed}-${engine.data.getBigInt64(made + 48, true)}`;
    Object.assign(record, size);
    if (colours) record.palette = USUAL_PALETTE.slice(0, colours + 1).map((colour) => ({ ...colour }));
    Object.assign(record, CLUES[kind].write(engine.words, engine.wordAt(made, 4) >>> 2, shape));
    record.solution = engine.gridAt(engine.wordAt(made, 9), shape);
    record.seed = seed > Number.MAX_SAFE_INTEGER ? String(seed) : Number(seed);
    record.generator = generator ??= engine.textAt(engine.wordAt(made, 10)) + suffix;
    const score = engine.data.getFloat64(made + 56, true);
    if (score >= 0) Object.assign(record, { level, score });
    records.push(record);
  }
  return records;
}

/** Take a number, a BigInt or a string of digits. */
function bigNumber(value, name, most) {
  const exact = Number.isSafeInteger(value) || typeof value === "bigint";
  if (!exact && !(typeof value === "string" && /^\d{1,20}$/.test(value))) {
    throw new InputError(`${name} must be a whole number, and past 2^53 a BigInt, not ${shown(value)}`);
  }
  if (BigInt(value) < 0n || BigInt(value) > most) throw new InputError(`${name} must be from 0 to ${most}, not ${value}`);
  return BigInt(value);
}

/** Return each option that differs from its default: its name, its numbers for the engine, and its text. */
function optionsOf(kind, given, size) {
  const { title, options: declared } = KINDS[kind];
  const options = [];
  for (const [name, value] of Object.entries(given)) {
    if (value == null || value === declared[name]?.default || (name === "no_copies" && value === false)) continue;
    if (ONLY_IN_PYTHON.includes(name) || (name === "style" && value === "pictures")) {
      throw new InputError(`${name === "style" ? "the style pictures" : name} needs fastgrid's Python package`);
    }
    if (!Object.hasOwn(declared, name)) {
      const known = Object.keys(declared).filter((option) => !ONLY_IN_PYTHON.includes(option));
      throw new InputError(`${title} has no option ${shown(name)}; it takes ${listed(known, "and")}`);
    }
    const [numbers, text] = encoded(value, declared[name].label, declared[name].schema, size);
    options.push({ name, numbers, text });
  }
  return options;
}

/** Check a value by its JSON Schema. Return its numbers, and its text as Python writes it. */
function encoded(value, label, schema, size) {
  const refuse = (wanted) => {
    throw new InputError(`${label} must be ${wanted}, not ${shown(value)}`);
  };
  if (schema.enum) {
    return schema.enum.includes(value) ? [[schema.enum.indexOf(value)], value] : refuse(listed(schema.enum, "or"));
  }
  if (schema.type === "boolean") return value === true ? [[1], "True"] : refuse("true or false");
  if (schema.type === "integer") return [[wholeNumber(value, label, schema.minimum, schema.maximum)], String(value)];
  if (schema.type === "number") {
    const fits = typeof value === "number" && value >= schema.minimum && value <= schema.maximum;
    const text = fits && Number.isInteger(value) ? `${value}.0` : String(value);
    return fits ? [[value], text] : refuse(`a number from ${schema.minimum} to ${schema.maximum}`);
  }
  if (!isList(value) || !value.length) refuse("a list of one or more");
  if (schema.items.type === "integer") {
    return [Array.from(value, (item) => encoded(item, `each of ${label}`, schema.items)[0][0]), value.join(",")];
  }
  const cells = gridOf(value, label, { ...size, chars: ".#" });
  if (cells.includes(-1) || !cells.includes(1)) refuse("rows of '#', for a number, and '.', with at least one '#'");
  const text = cells.map((cell, at) => (at && at % size.width === 0 ? "/" : "") + ".#"[cell]).join("");
  return [cells.flatMap((cell, at) => (cell ? [at] : [])), text];
}
