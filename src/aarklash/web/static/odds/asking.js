// Asking the server, so that only the latest question is ever answered; and the links that hold a question.

import { askers, Refusal } from "../shared/api.js";
import { t } from "../shared/words.js";

export const LINK_VERSION = "1";
const PAUSE = 200;
const RETRIES = 3;

/** @param {string} tab @param {string} edition @param {Iterable<string[]>} params */
export function linkTo(tab, edition, params) {
  return `#/odds/${tab}/${new URLSearchParams([["v", LINK_VERSION], ["edition", edition], ...params])}`;
}

/**
 * Aborting closes the connection, which is how the server knows to stop working. A busy server is asked again.
 * @param {string} path @param {unknown} [body] @param {AbortSignal} [signal]
 */
export async function ask(path, body, signal) {
  for (let tries = 1; ; tries++) {
    const response = await fetch(`/api/odds/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "Content-Type": "application/json", ...askers() },
      body: JSON.stringify(body),
      signal,
    }).catch(() => undefined);
    const reply = await response?.json().catch(() => undefined);
    signal?.throwIfAborted();
    if (!response || !reply) throw new Refusal(t("app.unreachable"));
    if (response.ok) return reply;
    if (response.status !== 429 || tries > RETRIES) throw new Refusal(reply.detail, response.status);
    await new Promise((wake) => setTimeout(wake, 1000 * tries));
  }
}

/** Runs a task after a pause in typing, and aborts the one before it. */
export class Latest {
  #timer = 0;
  #running = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<void>} task @param {(error: Error) => void} failed */
  run(task, failed, pause = PAUSE) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#timer = setTimeout(() => task(signal).catch((error) => signal.aborted || failed(error)), pause);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#running.abort();
  }
}
