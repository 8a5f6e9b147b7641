// What a tournament's pages share.

import { table } from "../club/ranking.js";
import { call } from "../shared/api.js";
import { button, html, saveAs } from "../shared/dom.js";
import { trying } from "../shared/widgets.js";
import { locale, t } from "../shared/words.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** One link's place at a tournament, with what it last saw there. */
export class Visit {
  /** @type {TournamentSight} */
  sight;
  /** When that was, by `performance.now`. */
  seen = 0;
  /** @type {Map<number, Entrant>} */
  #entrants = new Map();

  /** @param {TournamentSight} sight @param {string | undefined} token */
  constructor(sight, token) {
    this.sight = sight;
    this.token = token;
    this.path = `/api/tournaments/${sight.id}`;
    this.see(sight);
  }

  /** @param {TournamentSight} sight */
  see(sight) {
    this.sight = sight;
    this.seen = performance.now();
    this.#entrants = new Map(sight.entrants.map((one) => [one.id, one]));
  }

  get organises() {
    return this.sight.role === "organiser";
  }

  /** @param {number} id */
  entrant(id) {
    return /** @type {Entrant} */ (this.#entrants.get(id));
  }

  /** @param {HeatPairing} pairing */
  names({ players }) {
    return players.map((id) => this.entrant(id).name);
  }

  /** The first that is still being played, or else the last. Heats count from 1. */
  get current() {
    const { heats } = this.sight;
    return heats.findIndex(({ pairings }) => pairings.some((one) => !one.outcome)) + 1 || heats.length;
  }

  /** @param {string} method @param {string} path @param {unknown} [body] */
  send(method, path, body) {
    return call(this.path + path, { method, body, token: this.token });
  }

  /** A button that saves one of its files. @param {string} label @param {string} file @param {number} [heat] */
  saver(label, file, heat) {
    const paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
    const query = new URLSearchParams(heat ? { paper, heat: String(heat) } : { paper });
    const name = [this.sight.name, heat, file].filter(Boolean).join(" - ");
    return act(label, async () => saveAs(await this.send("GET", `/${file}?${query}`), name));
  }
}

/** @param {string} label @param {() => Promise<unknown>} action @param {import("../shared/dom.js").Attributes} [attributes] */
export function act(label, action, attributes = {}) {
  return button(attributes, trying(action), label);
}

/** @param {number} value */
export function figure(value) {
  return value.toLocaleString(locale, { maximumFractionDigits: 3 });
}

/** A result in a sentence. @param {HeatOutcome | null} outcome @param {string[]} names */
export function verdict(outcome, names) {
  if (!outcome) return t("heat.to-play");
  const { winner, forfeit } = outcome;
  const seat = winner === "second" ? 1 : 0;
  const facts = { name: names[seat], own: outcome.points[seat], other: outcome.points[1 - seat] };
  if (winner === "neither") return t("heat.neither");
  const kind = winner === "draw" ? "draw" : "wins";
  if (forfeit && kind === "wins") return t("heat.forfeit", facts);
  return t(outcome.points.some(Boolean) ? `heat.${kind}-by` : `heat.${kind}`, facts);
}

/** @param {Visit} visit @param {Standing[]} lines @param {(entrant: Entrant) => Child} name */
export function standingsTable({ sight }, lines, name) {
  const entrants = new Map(sight.entrants.map((one) => [one.id, one]));
  const short = (/** @type {string} */ text, /** @type {string} */ title) => html("abbr", { title }, text);
  const headings = [
    short(t("standings.place-short"), t("standings.place")),
    t("standings.player"),
    t("standings.points"),
    short(t("standings.record-short"), t("standings.record")),
    ...sight.regulations.scoring.tie_breaks.map((one) => short(t(`tie-break-short.${one}`), t(`tie-break.${one}`))),
  ];
  const rows = lines.map((line) => {
    const one = /** @type {Entrant} */ (entrants.get(line.entrant));
    const tags = [
      one.dropped && t("entrant.dropped"),
      one.bot && t("entrant.bot"),
      line.byes > 0 && t(line.byes > 1 ? "standings.byes" : "standings.bye", { count: line.byes }),
      one.adjustment !== 0 &&
        t("standings.adjusted", { points: (one.adjustment > 0 ? "+" : "") + figure(one.adjustment) }),
    ].filter(Boolean);
    return html(
      "tr",
      { "aria-current": one.id === sight.me && "true", "data-dropped": one.dropped },
      html("td", {}, String(line.place)),
      html("th", { scope: "row" }, name(one), tags.length > 0 && html("small", {}, tags.join(" · "))),
      html("td", { class: "ranking-points" }, figure(line.points)),
      html("td", {}, [line.wins, line.draws, line.losses].join("–")),
      ...line.tie_breaks.map((value) => html("td", {}, figure(value))),
    );
  });
  return table(t("standings.title"), headings, rows);
}
