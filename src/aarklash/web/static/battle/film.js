import { effectsOf } from "../game/effects.js";
import { Film } from "../game/film.js";
import { t } from "../shared/words.js";

/** The server's JSON before it is put together. @typedef {Record<string, any>} Raw */

const PRESENT = { laid: [], traps: [], orders: [], values: [], commanders: [], faithful: [], domination: {} };

/**
 * A battle has too many frames and fighters to fold anew for each event, so it is wound on from where it was.
 * A fighter or a Unit that has not changed stays the same object, which tells the board to leave it alone.
 */
export class BattleFilm extends Film {
  /** @type {Raw} */
  #picture = {};
  /** @type {[number, Raw][]} */
  #frames = [];
  /** @type {Raw} */
  #latest = {};
  /** The table after `#wound` frames. @type {Raw} */
  #reel = {};
  #wound = 0;

  /** @param {Game} news */
  add({ table, events, frames, latest }) {
    if (table) [this.#picture, this.events, this.#frames, this.#wound] = [table, [], [], 0];
    this.events = this.events.concat(events);
    this.#frames = this.#frames.concat(frames);
    this.#latest = latest;
  }

  /** @param {number} position @returns {Battle} */
  at(position) {
    const frames = this.#frames;
    if (this.#wound === 0 || (this.#wound > 1 && frames[this.#wound - 1][0] > position)) {
      [this.#reel, this.#wound] = [{ fighters: [], units: [] }, 0];
    }
    while (this.#wound < frames.length && (this.#wound === 0 || frames[this.#wound][0] <= position)) {
      this.#reel = this.#after(this.#reel, frames[this.#wound++][1]);
    }
    const live = position >= this.events.length;
    return this.#dressed(live ? this.#after(this.#reel, this.#latest) : this.#reel, live);
  }

  /** @param {Raw} table @param {Raw} frame @returns {Raw} */
  #after(table, { fighters: changed = [], units: moved = [], ...rest }) {
    const round = rest.round ?? table.round;
    /** @type {Unit[]} */
    const units = table.units.map((/** @type {Unit} */ one) =>
      round === table.round ? one : { ...one, from: undefined },
    );
    for (const unit of moved) {
      const place = units.findIndex(({ id }) => id === unit.id);
      const was = units[place];
      const from = was?.pose && String(was.pose) !== String(unit.pose) && !was.engaged ? was.pose : was?.from;
      units[place < 0 ? units.length : place] = { ...unit, from };
    }
    const fighters = changed.length > 0 ? [...table.fighters] : table.fighters;
    for (const one of changed) {
      const was = fighters[one.id];
      const fell = one.pose ? undefined : was?.pose ? { pose: was.pose, round } : was?.fell;
      fighters[one.id] = { ...this.#soldier(one), fell };
    }
    return { ...table, ...rest, fighters, units };
  }

  /** @param {Raw} one */
  #soldier(one) {
    const { cards, fighters, glossary } = this.#picture;
    const card =
      cards[fighters[one.id]?.card] ?? this.#latest.newcomers.find((/** @type {Raw} */ { id }) => id === one.id).card;
    /** @type {Bearing[]} */
    const borne = [...card.innate, ...(one.bears ?? [])];
    const bears = borne.map(([id, x, label]) => [id, x, label]);
    const fighter = { ...card, ...one, out: Boolean(one.out), wound: one.wounds ?? 0, card: 0, bears };
    fighter.ends = borne.map(([, , , until]) => until ?? "game");
    // A machine's Wounds are its lost Structure Points.
    if (card.profile.machine?.structure) fighter.breaches = fighter.wound;
    fighter.effects = effectsOf(fighter, { glossary, granted: [] });
    return fighter;
  }

  /** With all that the parts shared with a skirmish read. @param {Raw} reel @param {boolean} live @returns {Battle} */
  #dressed(reel, live) {
    const { scenario } = this.#picture;
    const { entries, exits, unknown } = this.#latest;
    /** @type {Raw} */
    const table = { ...this.#picture, ...reel, ...(live ? {} : PRESENT), entries, exits };
    /** @type {Battle["camps"]} */
    const camps = this.#latest.camps.map((/** @type {Raw} */ camp) => ({ ...camp, pile: [], reserve: [] }));
    const cast = { ...table.fighters };
    for (const unit of table.units) cast[unit.id] = unit;
    const lines = camps.flatMap((camp, seat) => {
      const names = /** @type {Unit[]} */ (table.units)
        .filter((one) => one.in_reserve && one.seat === seat)
        .map(({ id, name }) => (unknown.includes(id) ? t("units.unknown") : name));
      const held = names.length > 0 ? [t("units.reserves", { names: names.join(", ") })] : [];
      return [t(camp.refusals ? "units.score-refusals" : "units.score", camp), ...held].map((text) => [seat, text]);
    });
    return /** @type {Battle} */ ({
      ...table,
      camps,
      cast,
      goals: scenario.objectives ?? [],
      gauges: table.fighters.map((/** @type {Raw} */ { levels }) => (levels > 1 ? levels : 0)),
      titles: camps.flatMap(({ chief }) => (chief === null ? [] : [[t("units.chief"), [chief]]])),
      panels: table.phase === "approach" ? [] : [{ title: scenario.name, lines, rule: scenario.id }],
      .../** @type {Raw} */ ({ granted: [], markers: [], hands: [] }),
    });
  }
}
