// A place in a tournament or a campaign, which a link gives.

import { saveAs } from "../packs/choice.js";
import { call, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/memory.js";
import { t } from "../shared/words.js";

/** The token for each tournament and campaign that this browser has a place in. @returns {Record<string, string>} */
export function memberships() {
  return recall("club", {});
}

/** @param {string} id @param {string | undefined} token */
export function belong(id, token) {
  remember("club", { ...memberships(), [id]: token });
}

/** @param {string} kind @param {string} id @param {string} name @param {string} [token] */
export async function download(kind, id, name, token = memberships()[id]) {
  await saveAs(await call(`/api/club/${kind}/${encodeURIComponent(id)}/file`, { token }), `${name}.aarklash.json`);
}

/**
 * Tell of every change for as long as it exists, through dropped connections and restarts.
 * @template {{ version: number }} T
 * @param {string} path A route that takes `after`. @param {() => string | undefined} token
 * @param {(sight: T) => void} hear @param {(trouble?: Error) => void} report
 */
export async function follow(path, token, hear, report) {
  for (let failures = 0, after = 0; ; ) {
    /** @type {T} */
    let sight;
    try {
      sight = await (await call(`${path}?after=${after}`, { token: token() })).json();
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
