// The questions about one roll: a test, a Damage roll, a shot, and a spell or a miracle.

import { html, put } from "../shared/dom.js";
import { note } from "../shared/widgets.js";
import { t, words } from "../shared/words.js";
import { ask } from "./asking.js";
import { Chart, percent } from "./charts.js";
import { abilities, choice, flag, grid, number, panel } from "./fields.js";
import { commoner, FIGURES, fighterPanel } from "./fighter.js";

const HARMLESS = ["none", "stunned"];

/** The parts of these questions have the names that their routes take. @param {OddsDesk} desk @param {string[]} keys */
function bodyOf({ params, edition }, ...keys) {
  return { edition, ...Object.fromEntries([...params].filter(([key]) => keys.includes(key))) };
}

/**
 * @param {string} route @param {() => unknown} body @param {HTMLElement[]} fields
 * @param {string} [unit] What an outcome that is a number counts.
 * @returns {OddsTab}
 */
function harms(route, body, fields, unit) {
  const chart = new Chart(1);
  return {
    fields,
    answer: [chart.element, note(t("odds.at-least-note")), note(t(`odds-${route}.note`))],
    async ask(signal, tell) {
      /** @type {{ outcomes: OddsOutcome[] }} */
      const { outcomes } = await ask(route, body(), signal);
      chart.outcomes(t("odds-damage.title"), outcomes, 0, unit);
      const hurt = outcomes.find(({ outcome }) => !HARMLESS.includes(outcome));
      tell(t("odds-damage.headline", { chance: percent(hurt?.at_least.share ?? 0) }), t("odds.exact"));
    },
  };
}

/**
 * @param {string} route @param {() => Record<string, string>} body @param {HTMLElement[]} fields
 * @param {string} varied The part of the question that the chart varies. @param {(step: number) => string} name
 * @returns {OddsTab}
 */
function success(route, body, fields, varied, name) {
  const chart = new Chart(0);
  return {
    fields,
    answer: [chart.element, note(t(`odds-${route}.note`))],
    async ask(signal, tell) {
      const asked = body();
      /** @type {OddsLadder} */
      const found = await ask(route, asked, signal);
      const current = Number(asked[varied]);
      const bars = found.ladder.map(({ step, chance }) => ({ label: name(step), chance, current: step === current }));
      chart.draw(t(`odds-${route}.ladder`), bars);
      const { share, fraction } = found.success;
      const chance = /^\d{1,9}\/\d{1,9}$/.test(fraction) ? `${percent(share)} (${fraction})` : percent(share);
      tell(t("odds-test.success", { chance }), t("odds.exact"));
    },
  };
}

/** @param {OddsDesk} desk */
export function test(desk) {
  const kinds = Object.keys(words).filter((id) => id.startsWith("odds-kind."));
  const controls = grid(
    choice(
      desk,
      "kind",
      t("odds-test.kind"),
      kinds.map((id) => ({ id: id.split(".")[1], name: t(id) })),
    ),
    number(desk, "value", t("odds-test.value"), [0, 99], 3),
    number(desk, "difficulty", t("odds-test.difficulty"), [-99, 99], 7),
    number(desk, "modifier", t("odds-test.modifier"), [-99, 99], 0),
    number(desk, "dice", t("odds-test.dice"), [1, 10], 1),
  );
  const fields = [panel(t("odds-test.title"), 0, controls, abilities(desk, "abilities"))];
  const body = () => bodyOf(desk, "kind", "value", "difficulty", "modifier", "dice", "abilities");
  return success("test", body, fields, "difficulty", (step) => t("odds-test.step", { step }));
}

/** @param {OddsDesk} desk */
export function damage(desk) {
  const side = (/** @type {string} */ key, /** @type {number} */ seat, /** @type {string} */ stat) =>
    panel(t(`odds-damage.${key}`), seat, grid(number(desk, stat, t(`stat.${stat}`), [0, 99], 5)), abilities(desk, key));
  const body = () => bodyOf(desk, "str", "res", "attacker", "defender");
  return harms("damage", body, [side("attacker", 0, "str"), side("defender", 1, "res")], desk.catalogue.counts);
}

/** @param {OddsDesk} desk @param {string[]} figures */
function target(desk, figures) {
  return fighterPanel(desk, {
    key: "target",
    title: t("odds-shot.target"),
    seat: 1,
    figures,
    usual: commoner(desk, 1),
  });
}

/** @param {OddsDesk} desk */
export function shot(desk) {
  const from = desk.catalogue.fighters.filter(({ marksman }) => marksman);
  const figures = ["aim", "weapon_str", "ranges"];
  const flags = ["moving", "cover", "screened"];
  const range = number(desk, "range", t("odds-shot.range"), [1, 400], 15, "any");
  const kinds = ["", ...desk.catalogue.shots].map((id) => ({ id, name: t(`odds-shot-kind.${id || "plain"}`) }));
  const kind = kinds.length > 1 && choice(desk, "kind", t("odds-shot.kind"), kinds);
  return harms("shot", () => bodyOf(desk, "marksman", "target", "range", "kind", ...flags), [
    fighterPanel(desk, { key: "marksman", title: t("odds-shot.marksman"), seat: 0, figures, from }),
    target(desk, ["res"]),
    panel(
      t("odds-shot.title"),
      undefined,
      grid(range, kind),
      ...flags.map((key) => flag(desk, key, t(`odds-shot.${key}`))),
    ),
  ]);
}

/** @param {OddsDesk} desk */
export function power(desk) {
  const { powers, fighters } = desk.catalogue;
  const listed = powers
    .map(({ name, title, kind, group }) => ({
      id: name,
      name: title,
      group: t("odds-power.group", { kind: t(`reference-kind.${kind}`), group }),
    }))
    .sort((a, b) => a.group.localeCompare(b.group));
  const named = choice(desk, "name", t("odds-power.name"), listed, powers.find(({ kind }) => kind === "spell")?.name);
  const summary = html("p", { class: "notes" });
  const describe = () => put(summary, powers.find(({ name }) => name === desk.params.get("name"))?.summary);
  named.addEventListener("change", describe);
  describe();
  const controls = grid(
    number(desk, "dice", t("odds-power.dice"), [1, 10], 1),
    number(desk, "against", t("odds-power.against"), [0, 99]),
    number(desk, "x", t("odds-power.x"), [0, 99]),
  );
  const from = fighters.filter(({ magician, faithful }) => magician || faithful);
  const usual = from.find(({ magician }) => magician);
  const fields = [
    fighterPanel(desk, {
      key: "mystic",
      title: t("odds-power.mystic"),
      seat: 0,
      figures: ["pow", "aspects"],
      from,
      usual,
    }),
    panel(t("odds-power.title"), undefined, named, summary, controls),
    target(desk, FIGURES),
  ];
  const body = () => bodyOf(desk, "mystic", "target", "name", "dice", "against", "x");
  return success("power", body, fields, "dice", (step) => t("odds-power.step", { step }));
}
