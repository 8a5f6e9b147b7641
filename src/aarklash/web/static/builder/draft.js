// The army being built: its changes, their undoing, its saving and its checking.

import { causeOf, Refusal } from "../shared/api.js";
import { named } from "../shared/names.js";
import { plain } from "../shared/search.js";
import { t } from "../shared/words.js";
import { ask, note, token } from "./store.js";
import { cardsOf, enlist, shaped } from "./units.js";

/** @type {DraftList[]} */
export const EXTRAS = ["spells", "miracles", "virtues", "artefacts", "capacities"];

/** The id of each miniature. @param {ArmyDraft} data */
export function miniatures(data) {
  return cardsOf(data).flatMap(({ fighter, count, staff = [], crew = [] }) => [
    ...Array(count).fill(fighter),
    ...staff,
    ...crew,
  ]);
}

/** Drop the copies that a change has left unused. @param {ArmyDraft} before @param {ArmyDraft} after */
function prune(before, after) {
  const named = (/** @type {ArmyDraft} */ data) => [
    ...miniatures(data),
    ...cardsOf(data).flatMap((card) => Object.values(card.summons ?? {})),
  ];
  const used = new Set(named(after));
  for (const id of named(before)) if (!used.has(id)) delete after.fighters[id];
  const [had, has] = [before, after].map(
    (data) =>
      new Set(
        cardsOf(data)
          .flatMap((card) => EXTRAS.flatMap((list) => card[list] ?? []))
          .map(plain),
      ),
  );
  for (const [id, { name }] of Object.entries(after.extras)) {
    if (had.has(plain(name)) && !has.has(plain(name))) delete after.extras[id];
  }
}

/** It sends `change` for a new list, `review` for its verdict, and `state` when its saving moves on. */
export class Draft extends EventTarget {
  /** @type {ArmyDraft[]} */
  past = [];
  /** @type {ArmyDraft[]} */
  future = [];
  /** The latest verdict, which is of the list `reviewed`. @type {ArmyReview | undefined} */
  review;
  /** @type {ArmyDraft | undefined} */
  reviewed;
  unchecked = "";
  unsaved = "";
  #writer = token();
  #serial = 0;
  #savedSerial = 0;
  #timer = 0;
  #checking = false;
  #typing = "";
  #saving = Promise.resolve();

  /**
   * @param {StoredArmy} stored @param {import("./store.js").Store} store
   * @param {BuilderCatalogue} catalogue @param {(news: string, how?: "unseen" | "briefly") => void} tell
   */
  constructor(stored, store, catalogue, tell) {
    super();
    this.id = stored.id;
    this.data = shaped(stored.data, Boolean(catalogue.unit_sizes));
    this.base = stored.starter ? null : stored.version;
    this.store = store;
    this.catalogue = catalogue;
    this.tell = tell;
  }

  get dirty() {
    return this.#serial !== this.#savedSerial;
  }

  /** @param {string} type */
  #send(type) {
    this.dispatchEvent(new Event(type));
  }

  /** Changes that follow each other in the same `typing` field are undone as one. @param {(data: ArmyDraft) => unknown} edit */
  change(edit, typing = "") {
    const data = structuredClone(this.data);
    edit(data);
    prune(this.data, data);
    if (JSON.stringify(data) === JSON.stringify(this.data)) return false;
    // The copy of a starter army is the reader's own, and is named in his language.
    if (this.base === null && data.name === this.data.name) data.name = named(data.name);
    if (miniatures(data).length > Math.max(this.catalogue.most, miniatures(this.data).length)) {
      this.tell(t("build.too-many", { most: this.catalogue.most }), "briefly");
      return false;
    }
    if (!typing || typing !== this.#typing) this.past = [...this.past.slice(-200), this.data];
    this.future = [];
    this.#set(data);
    this.#typing = typing;
    return true;
  }

  /** Have the server rework the list, and again if it has changed meanwhile. @param {string} path @param {object} more @returns {Promise<void>} */
  async rework(path, more = {}) {
    const { data } = this;
    const reworked = await ask(path, { data, ...more });
    if (data !== this.data) return this.rework(path, more);
    this.change((old) => Object.assign(old, reworked));
  }

  /** @param {"past" | "future"} from */
  travel(from) {
    const data = this[from].pop();
    if (!data) return;
    this[from === "past" ? "future" : "past"].push(this.data);
    this.#set(data);
  }

  /** The army's own copy of a card comes before the library's. @param {string} id */
  profile(id) {
    return Object.hasOwn(this.data.fighters, id) ? this.data.fighters[id] : this.catalogue.fighters[id];
  }

  /** A plain fighter joins a card of his comrades that has room. @param {string} id */
  add(id) {
    const profile = this.profile(id);
    return this.change((data) => {
      data.fighters[id] = profile;
      const sizes = this.catalogue.unit_sizes;
      if (sizes) return enlist(data, id, sizes[id] ?? 1);
      const bare = (/** @type {DraftCard} */ card) => !card.staff?.length && !EXTRAS.some((list) => card[list]?.length);
      const most = this.catalogue.per_cards[id] ?? this.catalogue.per_card;
      const card = data.cards.find((one) => one.fighter === id && one.count < most && bare(one));
      if (card && !profile.character && !profile.machine) card.count += 1;
      else data.cards.push({ fighter: id, count: 1 });
    });
  }

  /** @param {ArmyDraft} data */
  #set(data) {
    this.data = data;
    this.#typing = "";
    this.#serial += 1;
    note(this.#writer, this.#unsaved());
    this.#saveIn(250);
    this.#send("change");
    this.#send("state");
    this.check();
  }

  #unsaved() {
    return { id: this.id, data: this.data, base: this.base, writer: this.#writer, serial: this.#serial };
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
  }

  save() {
    this.#saving = this.#saving.then(() => this.#save());
    return this.#saving;
  }

  async #save() {
    if (!this.dirty) return;
    const change = this.#unsaved();
    try {
      const { id, version, renamed } = await this.store.save(change);
      if (id !== this.id && location.hash.startsWith("#/armies/")) history.replaceState(null, "", `#/armies/${id}`);
      [this.id, this.base, this.#savedSerial, this.unsaved] = [id, version, change.serial, ""];
      note(this.#writer, this.dirty ? this.#unsaved() : undefined);
      if (renamed) {
        this.change((data) => Object.assign(data, { name: renamed }));
        this.tell(t("armies.forked", { name: renamed }));
      }
    } catch (error) {
      const cause = causeOf(error);
      this.unsaved = error instanceof Refusal ? t("build.unsaved", { cause }) : cause;
      this.#saveIn(2000);
    }
    this.#send("state");
  }

  /** Follow what another window has saved, and what has changed in the library. */
  async refresh() {
    const { data, base } = this;
    const stored = this.dirty || base === null ? null : await this.store.open(this.id).catch(() => null);
    if (stored && !this.dirty && data === this.data && base === this.base && stored.version !== base) {
      this.past.push(data);
      [this.data, this.base] = [shaped(stored.data, Boolean(this.catalogue.unit_sizes)), stored.version];
      this.#send("change");
    }
    await this.check();
  }

  /** One request at a time, and always one for the latest list. */
  async check() {
    if (this.#checking) return;
    this.#checking = true;
    for (let data; data !== this.data; ) {
      data = this.data;
      try {
        [this.review, this.reviewed, this.unchecked] = [await ask("check", { data }), data, ""];
      } catch (error) {
        this.unchecked = causeOf(error);
      }
    }
    this.#checking = false;
    this.#send("review");
  }
}
