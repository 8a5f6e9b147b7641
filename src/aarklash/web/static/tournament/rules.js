// A tournament's regulations: in a form for its organiser, and in sentences for everyone.

import { choices } from "../home/armies.js";
import { optionFields, optionsOf } from "../home/terms.js";
import { json } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { field, including, menu, tick, trying } from "../shared/widgets.js";
import { listed, t, worded } from "../shared/words.js";
import { figure } from "./parts.js";

const LIMITS = [
  "points",
  "fewest_miniatures",
  "most_miniatures",
  "dearest",
  "least_characters",
  "most_characters",
  "most_machines",
];
const SCORES = ["win", "draw", "loss", "bye", "missed"];
const TIE_BREAKS = ["opponents", "their-opponents", "head-to-head", "difference", "scored", "wins"];
const SWITCHES = /** @type {const} */ (["measuring", "hints", "chances", "real_dice"]);

/** @param {string} id @returns {Promise<{ presets: Record<string, Regulations>, rules: { id: string, name: string }[] }>} */
export async function presetsOf(id) {
  return json(`/api/tournaments/presets?edition=${encodeURIComponent(id)}`);
}

/** @param {string} label @param {string} name @param {number | null} value @param {import("../shared/dom.js").Attributes} more */
function number(label, name, value, more) {
  return field(label, html("input", { type: "number", name, value, ...more }));
}

/** @param {string} title @param {boolean} open @param {import("../shared/dom.js").Child[]} children */
function fold(title, open, ...children) {
  return html(
    "details",
    { class: "panel", open },
    html("summary", {}, title),
    html("div", { class: "stack" }, ...children),
  );
}

/** @param {Choices} offered @param {Terms} terms @param {string[]} scenarios */
function gameFields(offered, terms, scenarios) {
  const menus = html("div", { class: "columns" });
  const add = (/** @type {string} */ id) => {
    const first = menus.children.length === 0;
    const items = [
      ...(first ? [] : [{ id: "", name: t("rules-form.no-scenario") }]),
      ...including(offered.scenarios, id ? [id] : []),
    ];
    menus.append(field(t("rules-form.scenario", { number: menus.children.length + 1 }), menu("scenario", items, id)));
  };
  for (const id of scenarios.length > 0 ? scenarios : [terms.scenario]) add(id);
  const [deployment, switches, ...others] = optionFields(offered, terms.options);
  return [
    menus,
    html(
      "div",
      { class: "row" },
      button({}, () => add(""), t("rules-form.add-scenario")),
      html("p", { class: "notes" }, t("rules-form.in-turn")),
    ),
    html(
      "div",
      { class: "columns" },
      field(t("setup.table"), menu("table", including(offered.tables, [terms.table]), terms.table)),
      deployment,
      ...others,
    ),
    switches,
  ];
}

/** @param {Regulations} rules @param {Choices} offered @param {{ id: string, name: string }[]} waivable */
export function regulationFields(rules, offered, waivable) {
  const { limits, scoring, terms } = rules;
  const systems = worded(["swiss", "round-robin"], "rules-form");
  const system = menu("system", systems, rules.system);
  const heats = number(t("rules-form.heats"), "heats", rules.heats, { min: 1, max: 64, required: true });
  const legs = field(
    t("rules-form.legs"),
    menu(
      "legs",
      ["1", "2"].map((id) => ({ id, name: t(`rules-form.legs-${id}`) })),
      String(rules.legs),
    ),
  );
  const [heatsBox, legsBox] = [html("div", {}, heats), html("div", {}, legs)];
  const follow = () => {
    heatsBox.hidden = system.value !== "swiss";
    legsBox.hidden = !heatsBox.hidden;
  };
  system.addEventListener("change", follow);
  follow();
  const breaks = [{ id: "", name: t("rules-form.no-tie-break") }, ...worded(TIE_BREAKS, "tie-break")];
  const games = html("div", { class: "stack" }, ...gameFields(offered, terms, rules.scenarios));
  const packs = html(
    "fieldset",
    { class: "options" },
    html("legend", {}, t("packs.choose")),
    ...including(offered.packs, terms.packs).map(({ id, name }) => tick(`pack-${id}`, name, terms.packs.includes(id))),
  );
  // A pack may bring scenarios and options.
  packs.addEventListener(
    "change",
    trying(async () => {
      const now = regulationsOf(new FormData(packs.form ?? undefined), terms.edition);
      const more = await choices(
        terms.edition,
        now.terms.packs.filter((id) => offered.packs.some((one) => one.id === id)),
      );
      const kept = now.scenarios.filter((id) => more.scenarios.some((one) => one.id === id));
      put(games, ...gameFields(more, { ...now.terms, scenario: more.usual.scenario }, kept));
    }),
  );
  return [
    fold(
      t("rules-form.heats-title"),
      true,
      html(
        "div",
        { class: "columns" },
        field(t("rules-form.system"), system),
        heatsBox,
        legsBox,
        number(t("rules-form.minutes"), "minutes", rules.minutes, {
          min: 1,
          max: 1440,
          placeholder: t("setup.no-limit"),
        }),
      ),
      tick("lists_required", t("rules-form.lists-required"), rules.lists_required),
      tick("rated", t("rules-form.rated"), rules.rated),
    ),
    fold(
      t("rules-form.lists-title"),
      false,
      html(
        "div",
        { class: "columns" },
        ...LIMITS.map((name) =>
          number(t(`limit.${name}`), `limit-${name}`, limits[name], {
            min: 1,
            max: 100000,
            required: name === "points",
            placeholder: t("rules-form.edition-own"),
          }),
        ),
      ),
      tick("allies", t("rules-form.allies"), limits.allies),
      tick("own_cards", t("rules-form.own-cards"), limits.own_cards),
      html(
        "details",
        {},
        html("summary", {}, t("rules-form.waive")),
        ...waivable
          .filter(({ id }) => !id.startsWith("tournament-") && id !== "points")
          .map(({ id, name }) => tick(`waive-${id}`, name, limits.waived.includes(id))),
      ),
    ),
    fold(
      t("rules-form.scoring-title"),
      false,
      html(
        "div",
        { class: "columns" },
        ...SCORES.map((name) =>
          number(t(`score.${name}`), `score-${name}`, scoring[name], {
            min: -1000,
            max: 1000,
            step: "any",
            required: true,
          }),
        ),
      ),
      html(
        "div",
        { class: "columns" },
        ...Array.from({ length: Math.max(3, scoring.tie_breaks.length) }, (_, n) =>
          field(t("rules-form.tie-break", { number: n + 1 }), menu("tie-break", breaks, scoring.tie_breaks[n])),
        ),
      ),
    ),
    fold(
      t("rules-form.games-title"),
      false,
      games,
      packs.children.length > 1 && packs,
      ...SWITCHES.map((name) =>
        tick(name, t(name === "chances" ? "chances.term" : `setup.${name.replace("_", "-")}`), terms[name]),
      ),
      number(t("rules-form.own-minutes"), "own-minutes", terms.minutes, {
        min: 1,
        max: 1440,
        placeholder: t("setup.no-limit"),
      }),
    ),
  ];
}

/** @param {FormData} data @param {string} id The edition's. */
export function regulationsOf(data, id) {
  const ticked = (/** @type {string} */ prefix) =>
    [...data.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  const chosen = (/** @type {string} */ name) => data.getAll(name).map(String).filter(Boolean);
  const scenarios = chosen("scenario");
  return {
    system: data.get("system"),
    heats: Number(data.get("heats")),
    legs: Number(data.get("legs")),
    minutes: Number(data.get("minutes")) || null,
    lists_required: data.has("lists_required"),
    rated: data.has("rated"),
    limits: {
      ...Object.fromEntries(LIMITS.map((name) => [name, Number(data.get(`limit-${name}`)) || null])),
      allies: data.has("allies"),
      own_cards: data.has("own_cards"),
      waived: ticked("waive-"),
    },
    scoring: {
      ...Object.fromEntries(SCORES.map((name) => [name, Number(data.get(`score-${name}`))])),
      tie_breaks: chosen("tie-break"),
    },
    scenarios,
    /** @type {Terms} */
    terms: {
      edition: id,
      scenario: scenarios[0],
      table: String(data.get("table")),
      options: optionsOf(data),
      packs: ticked("pack-"),
      points: null,
      minutes: Number(data.get("own-minutes")) || null,
      measuring: data.has("measuring"),
      hints: data.has("hints"),
      chances: data.has("chances"),
      real_dice: data.has("real_dice"),
      takebacks: false,
    },
  };
}

/** @param {Regulations} rules @param {string[]} packs Their names. */
export function inSentences(rules, packs = []) {
  const { limits, scoring } = rules;
  const scores = Object.fromEntries(SCORES.map((name) => [name, figure(scoring[name])]));
  const lines = [
    t(rules.system === "swiss" ? "rules-said.swiss" : `rules-said.legs-${rules.legs}`, {
      edition: editionName(rules.terms.edition),
      heats: rules.heats,
    }),
    rules.minutes && t("rules-said.minutes", { minutes: rules.minutes }),
    ...LIMITS.map((name) => limits[name] && t(`rules-said.${name}`, { limit: limits[name] })),
    !limits.allies && t("rules-said.no-allies"),
    !limits.own_cards && t("rules-said.library-only"),
    limits.waived.length > 0 && t("rules-said.waived", { names: limits.waived.join(", ") }),
    packs.length > 0 && t("rules-said.packs", { names: packs.join(", ") }),
    t(rules.system === "swiss" ? "rules-said.scores" : "rules-said.league-scores", scores),
    scoring.tie_breaks.length > 0 &&
      t("rules-said.tie-breaks", { names: listed(scoring.tie_breaks.map((id) => t(`tie-break.${id}`))) }),
  ];
  return html("ul", { class: "regulations" }, ...lines.map((line) => typeof line === "string" && html("li", {}, line)));
}
