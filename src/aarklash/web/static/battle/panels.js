// What stands beside a table of Units: the controls of a Unit in hand, its card, the fray, corrections and the key.

import { legend, patch, section } from "../art/legend.js";
import { ORDERS, orderChip, orderIcon, pack, TROUBLES, troubleChip } from "../art/units.js";
import { correctionForm, counterFields, following, gemFields, modifierFields, number } from "../game/corrections.js";
import { effectsOf } from "../game/effects.js";
import { button, html, put, redraw, svg } from "../shared/dom.js";
import { field, menu } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";
import { countersOf } from "./board.js";

/** @typedef {import("./page.js").BattlePage} BattlePage */

/** Which Unit is placed, its front and formation, and how it turns. @param {HTMLElement} element @param {BattlePage} page @param {Decision} decision */
export function showHandling(element, page, decision) {
  const { hand } = page;
  const [unit, subjects] = [page.unit(hand.inHand), decision.form?.subjects ?? []];
  if (!unit || decision.lesson) return;
  const [front, scattered, sheltered] = hand.formation;
  const press = (/** @type {string} */ name, /** @type {() => void} */ action, /** @type {string} */ sign) =>
    button({ name, "aria-label": t(`units.${name}`), title: t(`units.${name}`) }, action, sign);
  const toggle = (/** @type {string} */ name, /** @type {unknown} */ on, /** @type {() => void} */ action) =>
    button({ name, "aria-pressed": String(Boolean(on)), title: t(`units.${name}-help`) }, action, t(`units.${name}`));
  const slide = () => {
    hand.sliding = !hand.sliding;
    page.staged();
  };
  const tabs = subjects.map((id) =>
    button({ class: "tab", "aria-pressed": String(id === unit.id) }, () => hand.choose(id), page.cast[id].name),
  );
  const mixed = new Set(unit.members.map((id) => page.battle.fighters[id].independent)).size > 1;
  redraw(
    element,
    hand.staged && button({ name: "confirm", class: "confirm" }, () => hand.confirm(), t("units.confirm")),
    decision.kind.startsWith("deploy") &&
      button({ name: "rest" }, () => page.act("POST", "/play-out"), t("units.deploy-the-rest")),
    tabs.length > 1 && html("div", { class: "row", role: "group", "aria-label": t("units.which") }, ...tabs),
    html(
      "div",
      { class: "row", role: "group", "aria-label": t("units.formation") },
      press("narrower", () => hand.reform([front - 1, scattered, sheltered]), "−"),
      html("output", {}, t("units.front", { front })),
      press("wider", () => hand.reform([front + 1, scattered, sheltered]), "+"),
      press("left", () => hand.turn(-15), "↺"),
      press("right", () => hand.turn(15), "↻"),
      toggle("scattered", scattered, () => hand.reform([front, 1 - scattered, sheltered])),
      mixed && toggle("sheltered", sheltered, () => hand.reform([front, scattered, 1 - sheltered])),
      decision.kind === "move" && toggle("sliding", hand.sliding, slide),
    ),
  );
}

/** The card of one member, under what there is to say of his Unit. @param {import("../game/card.js").FighterCard} card @param {BattlePage} page @param {number | undefined} subject */
export function showUnit(card, page, subject) {
  const table = page.battle;
  const pointed = table.fighters[subject ?? -1];
  const unit = page.unit(pointed?.unit ?? subject);
  const shown = pointed ?? table.fighters[unit?.members[0] ?? -1];
  card.querySelector(".unit-heading")?.remove();
  if (!unit || !shown) return card.show(undefined, table);
  const bears = unit.bears.map(([id, x, label]) => /** @type {Fighter["bears"][0]} */ ([id, x, label]));
  const shared = { ...shown, bears, ends: unit.bears.map(([, , , until = "game"]) => until) };
  card.show({ ...shown, effects: [...effectsOf(shared, table), ...shown.effects] }, table);
  const members = unit.members.map((id) => table.fighters[id]);
  const troops = members.filter((one) => !one.independent);
  const titled = (/** @type {Soldier} */ { name, effects }) =>
    effects.some(({ id }) => id === "leader") ? t("units.leader", { name }) : name;
  const tabs = [...troops.slice(0, 1), ...members.filter((one) => one.independent)].map((one) =>
    button(
      { class: "quiet tab", "aria-pressed": String(one.independent ? one.id === shown.id : !shown.independent) },
      () => showUnit(card, page, one.id),
      one.independent ? titled(one) : t("setup.card", { count: troops.length, names: one.name }),
    ),
  );
  const domination = table.domination[unit.id];
  const facts = [
    t(`units.${unit.state}`),
    t(unit.shape[1] ? "units.in-scattered" : "units.in-close", { front: unit.shape[0] }),
    domination !== undefined && t("units.domination", { domination }),
    unit.in_reserve && t("units.in-reserve"),
  ];
  const orders = countersOf(
    unit,
    page.knownOrders
      .find(([id]) => id === unit.id)
      ?.slice(1)
      .map(String),
  );
  card.prepend(
    html(
      "div",
      { class: shown.name === unit.name ? "unit-heading namesake" : "unit-heading", "data-seat": unit.seat },
      html(
        "div",
        { class: "row" },
        html("h2", {}, unit.name),
        ...orders.map(([order, side]) =>
          html("span", {}, orderIcon(order, side), table.glossary[order]?.name ?? t("units.down")),
        ),
        html("span", { class: "notes" }, facts.filter(Boolean).join(" · ")),
      ),
      tabs.length > 1 && html("div", { class: "row" }, ...tabs),
    ),
  );
}

/** @param {HTMLElement} panel @param {Battle} table @param {(() => void) | undefined} playOut */
export function showFray(panel, { fray, sides, cast }, playOut) {
  panel.hidden = !fray;
  if (!fray) return;
  const rows = sides.map(({ fighters, attack, defence }, seat) =>
    html(
      "tr",
      { "data-seat": seat },
      html("th", { scope: "row" }, t("setup.card", { count: fighters.length, names: cast[fighters[0]]?.name ?? "" })),
      ...[attack, defence].map((dice) => html("td", {}, attack + defence > 0 ? String(dice) : "–")),
    ),
  );
  const heads = ["title", "attack", "defence"].map((key) => html("th", { scope: "col" }, t(`fray.${key}`)));
  put(
    panel,
    html("strong", {}, t("units.fray", { names: fray.units.map((id) => cast[id].name).join(", ") })),
    rows.length > 0 && html("table", {}, html("tr", {}, ...heads), ...rows),
    playOut && button({}, playOut, t("fray.play-out")),
  );
}

/** @param {BattlePage} page */
export function openUnitCorrections(page) {
  const { fighters, gauges, camps } = page.battle;
  const units = page.battle.units.filter(({ pose }) => pose);
  const standing = fighters.filter(({ pose }) => pose);
  const notable = standing.filter(({ independent }) => independent);
  const chooser = (/** @type {(Unit | Soldier)[]} */ among) => {
    const name = (/** @type {Unit | Soldier} */ one) =>
      "unit" in one
        ? `${one.name} (${page.cast[one.unit].name}, ${one.id + 1})`
        : `${one.name} (${camps[one.seat].name})`;
    const items = among.map((one) => ({ id: String(one.id), name: name(one) }));
    return field(t("units.whom"), menu("subject", items, String(page.pointed)));
  };
  const troops = (/** @type {number} */ id) => standing.filter((one) => one.unit === id && !one.independent).length;
  const mages = notable.filter(({ profile }) => profile.pow !== undefined);
  const faithful = notable.filter(({ profile }) => profile.aspects);
  /** @type {Record<string, () => Node[]>} */
  const parts = {
    "set-troops": () => following(chooser(units), (id) => [field(t("units.troops"), number(0, troops(id), 999))]),
    "set-levels": () =>
      following(chooser(standing.filter((one) => one.independent || gauges[one.id])), (id) => {
        const most = gauges[id] || 1;
        return [field(t("units.levels"), number(0, most - (fighters[id]?.wound ?? 0), most))];
      }),
    "set-position": () => [chooser(units), html("p", { class: "notes" }, t("units.position-help"))],
    "set-morale": () => [
      chooser(units),
      field(t("correct.state"), menu("name", worded(["valour", "disorganisation", "control", "rout"], "units"))),
    ],
    "set-modifier": () => [chooser([...units, ...notable]), ...modifierFields()],
    "set-counter": () => [chooser([...units, ...notable]), ...counterFields()],
    ...(mages.length > 0 && { "set-mana": () => following(chooser(mages), (id) => gemFields(fighters[id])) }),
    ...(faithful.length > 0 && {
      "set-faith": () =>
        following(chooser(faithful), (id) => [field(t("correct.faith"), number(0, fighters[id].faith ?? 0))]),
    }),
    "free-die": () => [],
  };
  const verbs = Object.keys(parts).map((id) => ({ id, name: page.say(`correct.${id}`) }));
  correctionForm(page, verbs, parts);
}

/** The skirmish's key, with a Unit's signs in place of a fighter's states. @param {Battle} table */
export function unitLegend({ glossary }) {
  const key = legend(true);
  const sign = (/** @type {SVGElement} */ chip) => patch(24, svg("g", { class: "camp-0" }, chip));
  const orders = Object.keys(ORDERS).map((id) => html("li", {}, sign(orderChip(id, "shown")), glossary[id].name));
  key.prepend(
    section("units.key", [
      ...["down", "secret", "shown", "done"].map(
        (side) => /** @type {[SVGElement, string]} */ ([sign(orderChip("charge", side)), `units.${side}`]),
      ),
      ...Object.keys(TROUBLES).map(
        (id) => /** @type {[SVGElement, string]} */ ([sign(troubleChip(id)), `units.${id}`]),
      ),
      [patch(9, pack([0, 0, 0], 0, 2, "alahan")), "units.pack"],
    ]),
    html("section", {}, html("h3", {}, t("units.orders")), html("ul", {}, ...orders)),
  );
  const skirmish = ["states", "turn"].map((name) => t(`art_legend.${name}`));
  for (const title of key.querySelectorAll("h3"))
    if (skirmish.includes(title.textContent)) title.parentElement?.remove();
  return key;
}
