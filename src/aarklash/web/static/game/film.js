import { effectsOf } from "./effects.js";

/** What a frame leaves out of a fighter where it is nothing. */
const NOTHING = Object.fromEntries(
  ["level", "bound", "gems", "faith", "breaches", "aboard", "ends"].map((key) => [key, undefined]),
);

/** A game as far as it has gone: its events, and the table after any number of them. */
export class Film {
  /** @type {GameEvent[]} */
  events = [];
  /** @type {Game["frames"]} */
  #frames = [];
  /** @type {Frame} */
  #latest = {};
  /** @type {Picture | undefined} */
  #table;

  /** With a table, the news is the whole game anew. @param {Game} news */
  add({ table, events, frames, latest }) {
    if (table) [this.#table, this.events, this.#frames] = [table, [], []];
    this.events = this.events.concat(events);
    this.#frames = this.#frames.concat(frames);
    this.#latest = latest;
  }

  /** @param {number} position @returns {Picture} */
  at(position) {
    if (!this.#table) throw new Error("no table yet");
    const { camps = this.#table.camps, newcomers = [], traps = [], gauges = [], titles = [] } = this.#latest;
    const table = { ...this.#table, camps, traps, gauges, titles, values: [], granted: [], markers: [], patches: [] };
    const fighters = table.fighters.map((fighter) => ({ ...fighter }));
    // A newcomer is nowhere until a frame puts him down.
    for (const one of newcomers) fighters[one.id] = { ...one, ...NOTHING, pose: null, out: false };
    const frames = this.#frames
      .filter(([events], index) => events <= position || index === 0)
      .map(([, frame]) => frame);
    for (const { fighters: changed, ...rest } of position < this.events.length ? frames : [...frames, this.#latest]) {
      Object.assign(table, rest);
      for (const one of changed ?? []) Object.assign(fighters[one.id], NOTHING, one);
    }
    for (const fighter of fighters) fighter.effects = effectsOf(fighter, table);
    return { ...table, fighters };
  }
}
