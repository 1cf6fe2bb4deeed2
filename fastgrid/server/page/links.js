// Links that hold a puzzle: its record, in base 64, after the `#`.

const MARK = "#puzzle=";

export function linkTo(record) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(record)), (byte) => String.fromCharCode(byte));
  const text = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.origin + location.pathname + MARK + text;
}

/** If each line of a text has one of our links, to whatever host, return their records as JSON Lines. */
export function linkedRecords(text) {
  const links = text.trim().split(/\s*\n\s*/).map((line) => line.match(`^[^{]*${MARK}([\\w-]*)`));
  if (!links.every(Boolean)) return undefined;
  try {
    return links.map(([, coded]) => {
      const bytes = Uint8Array.from(atob(coded.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
      const record = new TextDecoder().decode(bytes);
      JSON.parse(record);
      return record;
    }).join("\n");
  } catch {
    throw new Error("this link is damaged; it may have been cut short");
  }
}
