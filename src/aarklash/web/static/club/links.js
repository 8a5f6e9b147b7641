// A place in a tournament or a campaign, which a link gives.

import { call } from "../shared/api.js";
import { saveAs } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";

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
