// One rule of the reference: on its page, or in a dialog over a game.

import { call } from "../shared/api.js";
import { html } from "../shared/dom.js";
import { address, edition } from "../shared/editions.js";
import { figureList } from "../shared/figures.js";
import { dialog } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/**
 * @typedef {object} Rule
 * @property {string[]} also Its names in the other languages.
 * @property {string} id
 * @property {string} kind
 * @property {string} name
 * @property {string} group
 * @property {number} chapter
 * @property {string} text Each line is a paragraph.
 * @property {string[]} see
 * @property {Figure[]} [figures] What its card prints.
 * @property {string} [caveat]
 * @property {string[][]} [table] The first row and the first column are headings.
 */

const COMPARED = ["topic", "ability", "equipment", "machine-ability", "rule", "state"];

/** By edition. @type {Record<string, Map<string, Rule>>} */
const known = Object.create(null);

/** @type {import("../shared/api.js").Seat | undefined} */
let game;

/** In a game, the rules are its own, with its packs. @param {import("../shared/api.js").Seat} seat */
export function readFrom(seat) {
  game = seat;
}

export async function load(id = edition()) {
  if (!known[id]) {
    /** @type {Rule[]} */
    const rules = await (
      await (game?.send("GET", "/rules") ?? call(`/api/rules?edition=${encodeURIComponent(id)}`))
    ).json();
    known[id] = new Map(rules.map((rule) => [rule.id, rule]));
  }
  return known[id];
}

/** @param {string} name @param {string[][]} rows */
function table(name, [head, ...rows]) {
  return html(
    "div",
    { class: "rule-table", role: "group", tabindex: 0, "aria-label": name },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...head.map((cell) => html("th", { scope: "col" }, cell)))),
      html(
        "tbody",
        {},
        ...rows.map(([first, ...cells]) =>
          html("tr", {}, html("th", { scope: "row" }, first), ...cells.map((cell) => html("td", {}, cell))),
        ),
      ),
    ),
  );
}

/** What an entry says, without its heading and its links. @param {Rule} rule */
export function wording(rule) {
  return [
    rule.figures && figureList(rule.figures),
    ...rule.text.split("\n").map((line) => html("p", {}, line)),
    rule.caveat && html("p", { class: "notes caveat" }, rule.caveat),
    rule.table && table(rule.name, rule.table),
  ];
}

/** @param {Rule} rule @param {Map<string, Rule>} rules */
export function article(rule, rules) {
  const chapter = rule.chapter > 0 && t("reference.chapter", { chapter: rule.chapter });
  const about = [t(`reference-kind.${rule.kind}`), rule.group, chapter].filter(Boolean).join(" · ");
  const links = rule.see.map((id) => html("a", { href: address(["rules", id]) }, rules.get(id)?.name));
  return html(
    "article",
    { class: "panel rule-entry", "data-rule": rule.id },
    html("div", { class: "rule-head" }, html("h3", {}, rule.name), html("p", { class: "notes" }, about)),
    ...wording(rule),
    html(
      "p",
      { class: "notes rule-links" },
      links.length > 0 && html("span", {}, t("reference.see")),
      ...links,
      COMPARED.includes(rule.kind) &&
        html("a", { class: "compared", href: address(["compare", rule.id]) }, t("compare.this")),
    ),
  );
}

/** @param {string} id */
export function unknownRule(id) {
  return html("p", { class: "warning" }, t("reference.unknown", { id }));
}

/** One entry on its own, for a dialog. @param {string} id @returns {Promise<HTMLElement>} */
async function entry(id) {
  const rules = await load();
  const rule = rules.get(id);
  return rule ? article(rule, rules) : unknownRule(id);
}

/** A link that opens a rule without leaving the game. @param {string} id @param {string} text */
export function ruleLink(id, text) {
  const link = html("a", { href: address(["rules", id]) }, text);
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const box = dialog(t("app.rules"), await entry(id));
    for (const inner of box.querySelectorAll("a")) inner.target = "_blank";
  });
  return link;
}
