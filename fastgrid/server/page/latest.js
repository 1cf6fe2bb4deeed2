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
