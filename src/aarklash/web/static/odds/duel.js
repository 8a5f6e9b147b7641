// A duel, or one against several.

import { button, html, put } from "../shared/dom.js";
import { note } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask } from "./asking.js";
import { Chart, heatMaps, lossesOf, percent } from "./charts.js";
import { choice, flag, grid, panel } from "./fields.js";
import { commoner, FIGURES, fighterPanel } from "./fighter.js";

const OPPONENTS = ["b", "b2", "b3", "b4"];
const ROUNDS = [1, 2, 3, 4, 5, 6, 10];
const DICE = [2, 3, 4, 5, 6, 1];

/** @param {string} neither @param {string} either */
export function sides(neither, either) {
  return [
    { id: "", name: t(neither) },
    ...["a", "b"].map((id) => ({ id, name: t(either, { side: id.toUpperCase() }) })),
  ];
}

/** The controls that a match-up has too. @param {OddsDesk} desk */
export function termFields(desk) {
  const lengths = ROUNDS.map((count) => ({
    id: String(count),
    name: t("odds-duel.rounds", { count }),
  }));
  return {
    length: choice(desk, "rounds", t("odds-duel.length"), [...lengths, { id: "death", name: t("odds-duel.death") }]),
    charge: choice(desk, "charge", t("odds-duel.charge"), sides("odds-duel.no-charge", "odds-duel.charges")),
    plain: flag(desk, "plain", t("odds-duel.plain")),
  };
}

/** @param {OddsDesk} desk */
export function termsOf({ params, edition }) {
  const rounds = params.get("rounds");
  return {
    edition,
    rounds: rounds === "death" ? null : rounds,
    charge: params.get("charge"),
    plain: params.has("plain"),
  };
}

/** @param {OddsDesk} desk @param {string} side */
function placing(desk, side) {
  const ways = DICE.flatMap((count) =>
    Array.from({ length: count + 1 }, (_, defence) => ({
      id: `${count - defence}/${defence}`,
      name: t("odds-duel.placing", { attack: count - defence, defence }),
      group: t("odds-duel.dice-count", { count }),
    })),
  );
  const label = t("odds-duel.dice", { side: side.toUpperCase() });
  return choice(desk, `place_${side}`, label, [{ id: "", name: t("odds-duel.best-dice") }, ...ways]);
}

/** B and his friends. @param {OddsDesk} desk */
function opponents(desk) {
  const { params } = desk;
  const list = html("div", { class: "stack" });
  const free = () => OPPONENTS.find((key) => !params.has(key));

  /** @param {string} key */
  function join(key) {
    const title = key === "b" ? t("odds-duel.b") : t("odds-duel.other", { number: key.slice(1) });
    const element = fighterPanel(desk, { key, title, seat: 1, figures: FIGURES, usual: commoner(desk, 1) });
    const leave = () => {
      params.delete(key);
      element.remove();
      more.hidden = false;
      more.focus();
      desk.changed();
    };
    if (key !== "b") element.append(button({ class: "quiet odds-leave" }, leave, t("odds-duel.remove")));
    list.append(element);
    more.hidden = !free();
    return element;
  }

  const add = () => {
    const key = free();
    if (!key) return;
    params.set(key, params.get("b") ?? "");
    join(key).querySelector("select")?.focus();
    desk.changed();
  };
  const more = button({}, add, t("odds-duel.add"));
  for (const key of OPPONENTS) if (key === "b" || params.has(key)) join(key);
  return html("div", { class: "stack" }, list, more);
}

/** @param {OddsDuel} duel @param {string[]} names */
function headline({ worth, fighters, samples }, names) {
  const size = Math.abs(worth).toFixed(2);
  const lead = Number(size) ? t("odds-duel.ahead", { side: worth > 0 ? "A" : "B", worth: size }) : t("odds-duel.even");
  const deaths = fighters.map(({ outcomes }, n) => {
    const chance = percent(outcomes[outcomes.length - 1].chance.share, samples ? 0 : 1);
    return t("odds-duel.killed", { side: names[n], chance: samples ? t("odds.about", { chance }) : chance });
  });
  return [lead, ...deaths].join(" · ");
}

/** @param {OddsDuel} duel */
function certainty({ samples, margin = 0, untried, error = 0, unsettled }) {
  if (samples) return t("odds.sampled", { samples, margin: percent(margin) });
  const doubts = [
    untried && t("odds.untried", { chance: percent(untried), error: error.toFixed(3) }),
    unsettled && t("odds.unsettled", { change: unsettled.toPrecision(2) }),
  ];
  return [t("odds.exact"), ...doubts.filter(Boolean)].join(" ");
}

/** @param {OddsDesk} desk @returns {OddsTab} */
export function duel(desk) {
  const { params } = desk;
  const { length, charge, plain } = termFields(desk);
  const first = choice(desk, "first", t("odds-duel.first"), sides("odds-duel.rolled", "odds-duel.wins"));
  const charts = [0, 1, 1, 1, 1].map((seat) => new Chart(seat));
  const maps = html("div", { class: "stack" });

  return {
    fields: [
      fighterPanel(desk, { key: "a", title: t("odds-duel.a"), seat: 0, figures: FIGURES, usual: commoner(desk, 0) }),
      opponents(desk),
      panel(
        t("odds-duel.terms"),
        undefined,
        grid(length, charge, first, placing(desk, "a"), placing(desk, "b")),
        plain,
      ),
    ],
    answer: [
      html("div", { class: "odds-charts" }, ...charts.map(({ element }) => element)),
      note(t("odds.at-least-note")),
      html("h2", {}, t("odds-heat.title")),
      maps,
      html("p", { class: "notes" }, t("odds-duel.best", { losses: lossesOf(desk, (loss) => loss) })),
    ],
    async ask(signal, tell) {
      const keys = OPPONENTS.filter((key) => params.has(key));
      const names = ["a", ...keys].map((key) => key.toUpperCase());
      const open = {
        ...termsOf(desk),
        a: params.get("a"),
        b: keys.map((key) => params.get(key)),
        first: params.get("first"),
      };
      const fixed = { place_a: params.get("place_a"), place_b: params.get("place_b") };
      /** @type {OddsDuel} */
      let found = await ask("duel", { ...open, ...fixed }, signal);
      const { samples, margin = 0 } = found;
      charts.forEach((chart, n) => {
        const fighter = found.fighters[n];
        if (fighter)
          chart.outcomes(t("odds-duel.who", { side: names[n], name: fighter.name }), fighter.outcomes, margin);
        else chart.element.hidden = true;
      });
      tell(headline(found, names), certainty(found));
      // With the dice fixed there is nothing to compare, so the map is that of the open fight.
      const again = Boolean(fixed.place_a || fixed.place_b) && !samples;
      if (again) {
        put(maps, note(t("odds.working")));
        try {
          found = await ask("duel", open, signal);
        } catch (error) {
          signal.throwIfAborted();
          return put(maps, html("p", { class: "warning" }, /** @type {Error} */ (error).message));
        }
      }
      if (found.placements.length) put(maps, again && note(t("odds-heat.free")), ...heatMaps(found.placements, names));
      else put(maps, note(t(found.samples ? "odds-heat.sampled" : "odds-heat.none")));
    },
  };
}
