// Calls to the server.

/** Post a record, text or a file, and return the reply: an object, or a Blob if `asFile`. An error has the refusal's keys. */
export async function post(route, body, signal, asFile = false) {
  const raw = typeof body === "string" || body instanceof Blob;
  let reply;
  try {
    reply = await fetch(route, { method: "POST", body: raw ? body : JSON.stringify(body), signal });
  } catch (error) {
    throw signal?.aborted ? error : new Error("the server does not answer");
  }
  const isJson = reply.headers.get("content-type") === "application/json";
  const answer = await (reply.ok && asFile ? reply.blob() : isJson ? reply.json() : {});
  signal?.throwIfAborted();
  if (!reply.ok) throw Object.assign(new Error(answer.error ?? `the server replied ${reply.status}`), answer);
  return answer;
}

/** A line of work in which only the latest request matters: starting one aborts the one before. */
export class Latest {
  #controller = new AbortController();

  abort() {
    this.#controller.abort();
  }

  signal() {
    this.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
