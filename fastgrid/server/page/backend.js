// The back end: calls to the server. The page with no server has embed/page/backend.js in this file's place.

export const HAS_SERVER = true;

/** Return a route's reply. Its body is a record, text or a file. An error has the refusal's keys. */
export async function call(route, body, { signal, ...query } = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  const answer = await (await post(given.size ? `${route}?${given}` : route, body, signal)).json();
  signal?.throwIfAborted();
  return answer;
}

/** Return the suffix of each format that can hold a record. */
export const formatsFor = (record, signal) => call("page/formats", record, { signal });

export const fileOf = async (record, format, signal) => (await post(`page/write/${format}`, record, signal)).blob();

async function post(url, body, signal) {
  const raw = typeof body === "string" || body instanceof Blob;
  const reply = await fetch(url, { method: "POST", body: raw ? body : JSON.stringify(body), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer");
  });
  if (reply.ok) return reply;
  const refusal = reply.headers.get("content-type") === "application/json" ? await reply.json() : {};
  signal?.throwIfAborted();
  throw Object.assign(new Error(refusal.error ?? `the server replied ${reply.status}`), refusal);
}
