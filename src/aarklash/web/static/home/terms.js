// The fields of a game's terms, and reading them back.

import { html } from "../shared/dom.js";
import { described, field, including, menu, tick } from "../shared/widgets.js";
import { t } from "../shared/words.js";

// Other kinds of option of which a game has one at most.
const MENUS = ["length", "scoring"];

/** The edition's optional rules as switches, and its ways to deploy as a menu. @param {Choices} offered @param {string[]} agreed */
export function optionFields({ options }, agreed) {
  const ways = options.filter(({ kind }) => kind === "deployment" || kind === "battlefield");
  // A battle is always on one of its battlefields, where a skirmish may leave the deployment to its scenario.
  const kind = ways[0]?.kind;
  const switches = options
    .filter((one) => !ways.includes(one) && !MENUS.includes(one.kind))
    .map(({ id, name, summary }) =>
      html("div", {}, tick(`option-${id}`, name, agreed.includes(id)), html("p", { class: "notes" }, summary)),
    );
  const chosen = ways.find(({ id }) => agreed.includes(id))?.id;
  const way = menu(
    "deployment",
    kind === "battlefield" ? ways : [{ id: "", name: t("setup.usual-deployment") }, ...ways],
    chosen,
  );
  const menus = MENUS.map((name) => {
    const own = options.filter((one) => one.kind === name);
    const usual = { id: "", name: t(`setup.usual-${name}`) };
    const select = menu(name, [usual, ...own], own.find(({ id }) => agreed.includes(id))?.id);
    return own.length > 0 && described(t(`setup.${name}`), select, own, (one) => [html("p", {}, one.summary)]);
  });
  return [
    ways.length > 0 && described(t(`setup.${kind}`), way, ways, (one) => [html("p", {}, one.summary)]),
    switches.length > 0 && html("fieldset", { class: "options" }, html("legend", {}, t("setup.options")), ...switches),
    ...menus,
  ];
}

/** @param {FormData} data */
export function optionsOf(data) {
  const ticked = [...data.keys()].flatMap((name) => name.match(/^option-(.*)/)?.[1] ?? []);
  return [...ticked, ...["deployment", ...MENUS].map((name) => String(data.get(name) ?? ""))].filter(Boolean);
}

/** In a lobby, either player ticks packs. Elsewhere they are those that the page was drawn with. @param {Choices} offered @param {Terms} terms @param {string} mode */
function packFields(offered, { packs }, mode) {
  if (mode !== "online") return packs.map((id) => html("input", { type: "hidden", name: `pack-${id}` }));

  const ticks = including(offered.packs, packs).map(({ id, name }) => tick(`pack-${id}`, name, packs.includes(id)));
  return [ticks.length > 0 && html("fieldset", { class: "options" }, html("legend", {}, t("packs.choose")), ...ticks)];
}

/**
 * With a scenario card, the second army has one of its own. Choosing the first suggests that, and a table.
 * @param {Choices} offered @param {HTMLSelectElement} scenario @param {HTMLSelectElement} table @param {string} [chosen]
 */
function rivalCard({ scenarios, cards }, scenario, table, chosen) {
  const listed = scenarios.filter(({ id }) => id in cards);
  const usual = () => cards[scenario.value]?.against || scenario.value;
  const rival = menu("rival-card", listed, chosen ?? usual());
  const shown = described(t("setup.rival-card"), rival, listed, (one) => [html("p", {}, one.summary)]);
  const refresh = () => {
    rival.disabled = !(scenario.value in cards);
    shown.hidden = rival.disabled;
  };
  scenario.addEventListener("change", () => {
    refresh();
    if (rival.disabled) return;
    rival.value = usual();
    rival.dispatchEvent(new Event("change"));
    const suited = cards[scenario.value].table;
    if ([...table.options].some(({ value }) => value === suited)) table.value = suited;
  });
  refresh();
  return shown;
}

/** @param {Choices} offered @param {Terms} terms @param {string} mode */
export function termFields(offered, terms, mode) {
  const number = (/** @type {"points" | "minutes"} */ name, /** @type {number} */ max) =>
    field(
      t(`setup.${name}`),
      html("input", { type: "number", name, min: 1, max, value: terms[name], placeholder: t("setup.no-limit") }),
    );
  const [first, second] = terms.scenario.split("+", 2);
  const own = second in offered.cards ? first : terms.scenario;
  const scenario = menu("scenario", including(offered.scenarios, [own]), own);
  const table = menu("table", including(offered.tables, [terms.table]), terms.table);
  const [people, [deployment, switches, ...menus]] = [mode !== "bots", optionFields(offered, terms.options)];
  return [
    html(
      "div",
      { class: "columns" },
      mode === "online"
        ? field(t("setup.edition"), menu("edition", offered.editions, terms.edition))
        : html("input", { type: "hidden", name: "edition", value: terms.edition }),
      described(t("setup.scenario"), scenario, offered.scenarios, (one) => [html("p", {}, one.summary)]),
      rivalCard(offered, scenario, table, second),
      field(t("setup.table"), table),
      deployment,
      ...menus,
      mode === "online" && number("points", 100000),
      people && number("minutes", 1440),
    ),
    switches,
    ...packFields(offered, terms, mode),
    people && tick("measuring", t("setup.measuring"), terms.measuring),
    people && tick("hints", t("setup.hints"), terms.hints),
    people && tick("chances", t("chances.term"), terms.chances),
    mode === "bot" && tick("takebacks", t("setup.takebacks"), terms.takebacks),
    mode === "online" && tick("real_dice", t("setup.real-dice"), terms.real_dice),
  ];
}

/** @param {HTMLFormElement} form @returns {Terms} */
export function termsOf(form) {
  const data = new FormData(form);
  return {
    edition: String(data.get("edition")),
    scenario: [data.get("scenario"), data.get("rival-card")].filter(Boolean).join("+"),
    table: String(data.get("table")),
    options: optionsOf(data),
    packs: [...data.keys()].flatMap((name) => name.match(/^pack-(.*)/)?.[1] ?? []),
    points: Number(data.get("points")) || null,
    minutes: Number(data.get("minutes")) || null,
    measuring: data.has("measuring"),
    hints: data.has("hints"),
    chances: data.has("chances"),
    takebacks: data.has("takebacks"),
    real_dice: data.has("real_dice"),
  };
}
