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
    const table = { ...this.#table, camps: this.#latest.camps ?? this.#table.camps, values: [] };
    const fighters = table.fighters.map((fighter) => ({ ...fighter }));
    const frames = this.#frames
      .filter(([events], index) => events <= position || index === 0)
      .map(([, frame]) => frame);
    for (const { fighters: changed, ...rest } of position < this.events.length ? frames : [...frames, this.#latest]) {
      Object.assign(table, rest);
      for (const one of changed ?? []) Object.assign(fighters[one.id], one);
    }
    for (const fighter of fighters) {
      fighter.effects = fighter.bears.map(([id, x, label]) => {
        const { kind, name, summary, takes_x } = table.glossary[id] ?? { kind: "mark", name: id, summary: "" };
        return { id, kind, summary, name: `${label || name}${takes_x ? `/${x}` : ""}` };
      });
    }
    return { ...table, fighters };
  }
}
