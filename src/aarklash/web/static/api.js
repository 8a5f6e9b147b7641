/**
 * Ask the server. A refusal is thrown with the server's own words.
 * @param {string} path @param {{ body?: unknown, token?: string }} [options]
 */
export async function call(path, { body, token } = {}) {
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server does not answer. Is it still running?");
  });
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
    throw new Error(detail);
  }
  return response;
}

/** One player's seat at one game. */
export class Seat {
  cursor = 0;

  /** @param {string} id @param {string} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** @param {string} path @param {unknown} [body] */
  #call(path, body) {
    return call(`/api/games/${encodeURIComponent(this.id)}${path}`, { body, token: this.token });
  }

  /** @param {string} path @param {unknown} [body] @returns {Promise<Sight>} */
  async #news(path, body) {
    const sight = await (await this.#call(`${path}?since=${this.cursor}`, body)).json();
    this.cursor = sight.cursor;
    return sight;
  }

  look() {
    return this.#news("");
  }

  /** @param {number} decision @param {Answer} answer @param {boolean} askRoutine */
  answer(decision, answer, askRoutine) {
    return this.#news("/answers", { decision, answer, ask_routine: askRoutine });
  }

  /** @param {Answer} answer @returns {Promise<Preview>} */
  async preview(answer) {
    return (await this.#call("/previews", answer)).json();
  }

  async record() {
    return (await this.#call("/record")).blob();
  }
}
