import { recall } from "./memory.js";
import { t } from "./words.js";

/** The server's refusal, in its own words. With no `status`, it was not reached. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function isHost() {
  return Boolean(recall("host", ""));
}

/** The ids of the rule packs that this browser has switched on. @returns {string[]} */
export function packsOn() {
  return recall("packs", []);
}

/** Who asks, and with which packs. */
export function askers(packs = packsOn()) {
  return { "X-Host-Token": recall("host", ""), "X-Packs": packs.map(encodeURIComponent).join(",") };
}

/** @param {string} path @param {{ body?: unknown, token?: string, method?: string, packs?: string[] }} [options] */
export async function call(path, { body, token, method, packs } = {}) {
  const file = body instanceof Blob;
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      "Content-Type": file ? "application/octet-stream" : "application/json",
      ...askers(packs),
      ...(token ? { Authorization: `Bearer ${token}` } : {}),
    },
    body: file ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Refusal(t("app.unreachable"));
  });
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({ detail: t("app.unreachable") }));
    throw new Refusal(detail, response.status);
  }
  return response;
}

/** A place at one game: a player's or a spectator's. */
export class Seat {
  #known = { after: 0, epoch: 0, events: 0, frames: 0, messages: 0 };

  /** @param {string} id @param {string} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  send(method, path, body) {
    return call(`/api/games/${encodeURIComponent(this.id)}${path}`, { method, body, token: this.token });
  }

  /**
   * Tell of every change for as long as the game exists, through dropped connections and restarts.
   * @param {(sight: Sight) => void} hear @param {(trouble: Error | undefined) => void} report
   */
  async listen(hear, report) {
    for (let failures = 0; ; ) {
      /** @type {Sight} */
      let sight;
      try {
        const query = new URLSearchParams(Object.entries(this.#known).map(([key, value]) => [key, String(value)]));
        sight = await (await this.send("GET", `?${query}`)).json();
      } catch (error) {
        if (error instanceof Refusal && error.status === 404) throw error;
        report(new Error(t("app.reconnecting")));
        this.#known.after = 0;
        await new Promise((wake) => setTimeout(wake, Math.min(300 * 2 ** failures++, 4000)));
        continue;
      }
      if (failures > 0) report(undefined);
      failures = 0;
      const known = this.#known;
      const same = sight.epoch === known.epoch;
      this.#known = {
        after: sight.version,
        epoch: sight.epoch,
        events: (same ? known.events : 0) + (sight.game?.events.length ?? 0),
        frames: (same ? known.frames : 0) + (sight.game?.frames.length ?? 0),
        messages: known.messages + sight.messages.length,
      };
      hear(sight);
    }
  }

  async download() {
    const href = URL.createObjectURL(await (await this.send("GET", "/record")).blob());
    Object.assign(document.createElement("a"), { href, download: `aarklash-${this.id}.json` }).click();
    URL.revokeObjectURL(href);
  }
}
