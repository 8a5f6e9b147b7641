import { saveAs } from "./dom.js";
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

/** The reply as JSON, or nothing if it is empty. @type {(...request: Parameters<typeof call>) => Promise<any>} */
export const json = async (path, options) => {
  const response = await call(path, options);
  return response.status === 204 ? undefined : response.json();
};

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Tell of every change for as long as the thing exists, through dropped connections and restarts.
 * @template {{ version: number }} T
 * @param {(after: number) => Promise<T>} wait A long poll, for what is newer than that version.
 * @param {(sight: T) => void} hear @param {(trouble?: Error) => void} report
 */
export async function follow(wait, hear, report) {
  for (let failures = 0, after = 0; ; ) {
    /** @type {T} */
    let sight;
    try {
      sight = await wait(after);
    } catch (error) {
      if (error instanceof Refusal && (error.status === 404 || error.status === 400)) throw error;
      report(new Error(t("app.reconnecting")));
      after = 0;
      await new Promise((wake) => setTimeout(wake, Math.min(300 * 2 ** failures++, 4000)));
      continue;
    }
    if (failures > 0) report();
    failures = 0;
    after = sight.version;
    hear(sight);
  }
}

/** A place at one game: a player's or a spectator's. */
export class Seat {
  /** @param {string} id @param {string} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  send(method, path, body) {
    return call(`/api/games/${encodeURIComponent(this.id)}${path}`, { method, body, token: this.token });
  }

  /** Each sight holds only the events, frames and messages that are new. @param {(sight: Sight) => void} hear @param {(trouble?: Error) => void} report */
  listen(hear, report) {
    let known = { epoch: 0, events: 0, frames: 0, messages: 0 };
    const wait = async (/** @type {number} */ after) => {
      const query = new URLSearchParams(
        Object.entries({ after, ...known }).map(([key, value]) => [key, String(value)]),
      );
      /** @type {Sight} */
      const sight = await (await this.send("GET", `?${query}`)).json();
      const same = sight.epoch === known.epoch;
      known = {
        epoch: sight.epoch,
        events: (same ? known.events : 0) + (sight.game?.events.length ?? 0),
        frames: (same ? known.frames : 0) + (sight.game?.frames.length ?? 0),
        messages: known.messages + sight.messages.length,
      };
      return sight;
    };
    return follow(wait, hear, report);
  }

  async download() {
    await saveAs(await this.send("GET", "/record"), `aarklash-${this.id}.json`);
  }
}
