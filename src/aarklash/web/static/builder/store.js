// Where armies are kept: the host's in the data folder, and a guest's in his browser.

import { call, json, Refusal } from "../shared/api.js";
import { recall, remember } from "../shared/memory.js";
import { t } from "../shared/words.js";

/** @param {string} path @param {unknown} [body] @param {string} [method] */
export async function ask(path, body, method) {
  return json(`/api/builder/${path}`, { body, method });
}

export const token = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/** @param {ArmyDraft} data */
export function copyOf(data) {
  return { ...data, name: t("armies.copy-of", { name: [...data.name].slice(0, 180).join("") }) };
}

/** @returns {Record<string, StoredArmy>} */
const kept = () => recall("armies", {});
/** Changes that have not reached their army yet, by the window that made them. @returns {Record<string, UnsavedArmy>} */
const journal = () => recall("unsaved", {});

/** @param {string} writer @param {UnsavedArmy | undefined} change */
export function note(writer, change) {
  remember("unsaved", { ...journal(), [writer]: change });
}

/** @param {string} id @param {StoredArmy | undefined} army */
function keep(id, army) {
  const all = { ...kept(), [id]: army };
  try {
    // `remember` would hide a refusal, and the army would be gone with the page.
    localStorage.setItem("aarklash.1.armies", JSON.stringify(all));
  } catch {
    throw new Error(t("armies.no-storage"));
  }
}

/** The armies that this browser keeps. @returns {Promise<{ armies: (ArmyLine & { data: ArmyDraft })[], errors: string[] }>} */
export async function browserArmies() {
  const all = Object.values(kept());
  /** @type {Awaited<ReturnType<typeof browserArmies>>} */
  const found = { armies: [], errors: [] };
  for (let at = 0; at < all.length; at += 20) {
    const drafts = Object.fromEntries(all.slice(at, at + 20).map(({ id, data }) => [id, data]));
    const { armies, errors } = await ask("rosters", { drafts });
    found.armies.push(...armies.map((/** @type {ArmyLine} */ line) => ({ ...line, data: drafts[line.id] })));
    found.errors.push(...errors);
  }
  return found;
}

export class Store {
  /** @param {boolean} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {string | undefined} id */
  #local(id) {
    return id === undefined ? !this.host : !this.host || Object.hasOwn(kept(), id);
  }

  /** @returns {Promise<{ armies: ArmyLine[], errors: string[] }>} */
  async list() {
    const [served, here] = await Promise.all([ask("armies"), browserArmies()]);
    return { armies: [...served.armies, ...here.armies], errors: [...served.errors, ...here.errors] };
  }

  /** @param {string} id @returns {Promise<StoredArmy>} */
  async open(id) {
    return Object.hasOwn(kept(), id) ? kept()[id] : ask(`armies/${encodeURIComponent(id)}`);
  }

  /** @param {ArmyDraft} data @returns {Promise<{ id: string, version: string }>} */
  async create(data) {
    if (this.host) return ask("armies", { data });
    const army = { id: `my-${token()}`, data, version: token() };
    keep(army.id, army);
    return army;
  }

  /** @param {UnsavedArmy} change @returns {Promise<{ id: string, version: string }>} */
  async #replace({ id, ...change }) {
    if (!this.#local(id)) return ask(`armies/${encodeURIComponent(id)}`, change, "PUT");
    const [old, version] = [kept()[id], `${change.writer}-${change.serial}`];
    if (old && old.version !== change.base && !old.version.startsWith(`${change.writer}-`)) {
      throw new Refusal(t("armies.changed-elsewhere"), 409);
    }
    keep(id, { id, data: change.data, version });
    return { id, version };
  }

  /**
   * A starter army, which has no `base`, is saved as a new one. So is an army that another window has changed.
   * @param {UnsavedArmy} change @returns {Promise<{ id: string, version: string, renamed?: string }>}
   */
  async save(change) {
    if (change.base === null) return this.create(change.data);
    try {
      return await this.#replace(change);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      const copy = copyOf(change.data);
      return { ...(await this.create(copy)), renamed: copy.name };
    }
  }

  /** @param {string} id */
  async delete(id) {
    if (this.#local(id)) keep(id, undefined);
    else await call(`/api/builder/armies/${encodeURIComponent(id)}`, { method: "DELETE" });
  }

  /** Save what closed windows left unsaved. @returns {Promise<string[]>} What the player should know of it. */
  async recover() {
    const news = [];
    for (const change of Object.values(journal())) {
      try {
        const { renamed } = await this.save(change);
        if (journal()[change.writer]?.serial === change.serial) note(change.writer, undefined);
        if (renamed) news.push(t("armies.forked", { name: renamed }));
      } catch (error) {
        news.push(`${change.data.name}. ${t("build.unsaved", { cause: error instanceof Error && error.message })}`);
      }
    }
    return news;
  }
}
