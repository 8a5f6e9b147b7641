// The questions about whole Units: one's fire, and a clash of two.

import { html, put } from "../shared/dom.js";
import { t, worded } from "../shared/words.js";
import { ask } from "./asking.js";
import { Chart, percent, roughly } from "./charts.js";
import { sides } from "./duel.js";
import { choice, flag, grid, number, panel } from "./fields.js";
import { FIGURES, fighterPanel } from "./fighter.js";

const ORDERS = ["fire", "rapid-fire", "move-and-fire"];
const MOST_TROOPS = 60;
/** The highest numbers of Losses that are together less likely than this share one row. */
const SLIGHT = 0.001;
/** Facts that are shown only if they can happen. */
const RARE = ["no-combat", "a-destroyed", "b-destroyed"];

/**
 * @param {OddsDesk} desk @param {"a" | "b"} key @param {string} title @param {string[]} figures
 * @param {OddsListed[]} [from]
 */
function unit(desk, key, title, figures, from) {
  const seat = Number(key === "b");
  const troops = from ?? desk.catalogue.fighters.filter(({ machine }) => !machine);
  // The plainest troops, so that the first answer comes quickly; and such as can rout, so that all of it tells.
  const plain = troops
    .filter((one) => one.troop && (from || !one.marksman))
    .sort((a, b) => Number(a.fearsome) - Number(b.fearsome) || a.abilities - b.abilities);
  const usual = plain[seat];
  const element = fighterPanel(desk, { key, title: t(title), seat, figures, from: troops, usual });
  const [count, front] = [t("odds-units.count"), t("odds-units.front")];
  element
    .querySelector("select")
    ?.after(
      grid(
        number(desk, `count_${key}`, count, [1, MOST_TROOPS], 10),
        number(desk, `front_${key}`, front, [1, MOST_TROOPS]),
        html(
          "div",
          {},
          ...["scattered", "leader"].map((name) => flag(desk, `${name}_${key}`, t(`odds-units.${name}`))),
        ),
      ),
    );
  return element;
}

/** @param {OddsDesk} desk @param {string[]} keys */
function bodyOf({ params, edition }, ...keys) {
  const troop = (/** @type {string} */ key) => ({
    fighter: params.get(key),
    count: params.get(`count_${key}`),
    front: params.get(`front_${key}`),
    scattered: params.has(`scattered_${key}`),
    leader: params.has(`leader_${key}`),
  });
  return { edition, a: troop("a"), b: troop("b"), ...Object.fromEntries(keys.map((key) => [key, params.get(key)])) };
}

/** @param {OddsOutcome[]} outcomes */
function lossBars(outcomes) {
  const slight = outcomes.findIndex(({ at_least }) => at_least.share < SLIGHT);
  const cut = slight >= 0 && slight < outcomes.length - 1;
  return (cut ? outcomes.slice(0, slight + 1) : outcomes).map(({ outcome, chance, at_least }, n) => {
    const last = cut && n === slight;
    const label = t(last ? "odds-units.or-more" : "odds-units.losses", {
      count: outcome,
    });
    return { label, chance: last ? at_least : chance, least: at_least };
  });
}

/** @param {OddsEncounter} found @param {string} fact */
function chanceOf({ chances, samples }, fact) {
  return samples ? roughly(chances[fact].share) : percent(chances[fact].share);
}

/**
 * @param {string} route @param {() => unknown} body @param {HTMLElement[]} fields @param {number[]} seats
 * @param {(found: OddsEncounter) => [string, string]} tellOf Its headline, and what the set-up came to.
 * @returns {OddsTab}
 */
function encounter(route, body, fields, seats, tellOf) {
  const [facts, charts, given] = [new Chart(), seats.map((seat) => new Chart(seat)), html("p")];
  return {
    fields,
    answer: [
      given,
      facts.element,
      html("div", { class: "odds-charts" }, ...charts.map(({ element }) => element)),
      ...["odds.at-least-note", `odds-${route}.note`].map((id) => html("p", { class: "notes" }, t(id))),
    ],
    async ask(signal, tell) {
      /** @type {OddsEncounter} */
      const found = await ask(route, body(), signal);
      const { samples, margin = 0 } = found;
      seats.forEach((seat, n) => {
        const { name, mean, losses } = found.units[seat];
        const title = t("odds-units.chart", { side: "AB"[seat], name, mean: mean.toFixed(1) });
        charts[n].draw(title, lossBars(losses), margin);
      });
      const shown = Object.entries(found.chances).filter(([fact, { share }]) => share || !RARE.includes(fact));
      const bars = shown.map(([fact, chance]) => ({ label: t(`odds-fact.${fact}`), chance }));
      facts.draw(t(`odds-${route}.facts`), bars, margin);
      const [headline, setUp] = tellOf(found);
      put(given, setUp);
      tell(headline, samples ? t("odds-units.sampled", { samples, margin: percent(margin) }) : t("odds.exact"));
    },
  };
}

/** @param {OddsDesk} desk */
export function fire(desk) {
  const from = desk.catalogue.fighters.filter(({ marksman, machine }) => marksman && !machine);
  const orders = worded(ORDERS, "odds-order");
  const fields = [
    panel(
      t("odds-fire.title"),
      undefined,
      grid(
        number(desk, "range", t("odds-shot.range"), [1, 200], 10, "any"),
        choice(desk, "order", t("odds-fire.order"), orders),
      ),
    ),
    unit(desk, "a", "odds-fire.a", ["aim", "weapon_str", "ranges"], from),
    unit(desk, "b", "odds-fire.b", ["res", "cou", "fear"]),
  ];
  return encounter(
    "fire",
    () => bodyOf(desk, "range", "order"),
    fields,
    [1],
    (found) => [
      t("odds-fire.headline", { mean: found.units[1].mean.toFixed(1), tests: chanceOf(found, "b-tests") }),
      t("odds-fire.given", {
        count: found.marksmen,
        seen: found.in_sight,
        difficulty: found.difficulties.join(t("odds-fire.or")),
      }),
    ],
  );
}

/** @param {OddsDesk} desk */
export function clash(desk) {
  const terms = grid(
    choice(desk, "charge", t("odds-duel.charge"), sides("odds-duel.no-charge", "odds-duel.charges")),
    number(desk, "rounds", t("odds-clash.rounds"), [1, 6], 1),
  );
  const fields = [
    panel(t("odds-clash.title"), undefined, terms),
    unit(desk, "a", "odds-clash.a", FIGURES),
    unit(desk, "b", "odds-clash.b", FIGURES),
  ];
  return encounter(
    "clash",
    () => bodyOf(desk, "charge", "rounds"),
    fields,
    [0, 1],
    (found) => {
      const [[a, b], [own, theirs]] = [found.fronts, found.domination];
      return [
        t("odds-clash.headline", { a: chanceOf(found, "a-advantage"), b: chanceOf(found, "b-advantage") }),
        t("odds-clash.given", { a, b, own, theirs }),
      ];
    },
  );
}
