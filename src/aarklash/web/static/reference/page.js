import { call } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { address, edition, editionName, editionTabs } from "../shared/editions.js";
import { figureList } from "../shared/figures.js";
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

/** The kinds in the order that they are listed, and those among them that have a heading for each group. */
export const KINDS =
  "topic ability equipment shot spell miracle virtue liturgy relic artefact experience treatment capacity innate faction solo untold machine-ability rule state scenario option deployment mark".split(
    " ",
  );
const GROUPED = ["topic", "spell", "miracle", "virtue", "artefact", "capacity", "innate", "faction", "solo"];
const COMPARED = ["topic", "ability", "equipment", "machine-ability", "rule", "state"];

/** By edition. @type {Record<string, Map<string, Rule>>} */
const known = Object.create(null);

/** @type {import("../shared/api.js").Seat | undefined} */
let game;

/** In a game, the rules are its own, with its packs. @param {import("../shared/api.js").Seat} seat */
export function readFrom(seat) {
  game = seat;
}

async function load(id = edition()) {
  if (!known[id]) {
    /** @type {Rule[]} */
    const rules = await (
      await (game?.send("GET", "/rules") ?? call(`/api/rules?edition=${encodeURIComponent(id)}`))
    ).json();
    known[id] = new Map(rules.map((rule) => [rule.id, rule]));
  }
  return known[id];
}

/** Without case, accents or punctuation. @param {string} text */
export function plain(text) {
  return text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("œ", "oe")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** How well a rule fits a search: lower is better, and -1 is not at all. @param {Rule} rule @param {string} query */
export function rank(rule, query) {
  const called = [rule.name, ...rule.also];
  const names = called.map((one) => plain(one.replace(/\/X$/, "")));
  /** @param {string} text */
  const holds = (text) => query.split(" ").every((word) => plain(text).includes(word));
  return [
    names[0] === query,
    names.includes(query),
    names[0].startsWith(query),
    called.some(holds),
    holds(`${rule.name} ${rule.text} ${rule.group}`),
  ].indexOf(true);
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
function article(rule, rules) {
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

/** The heading that a rule is listed under. @param {Rule} rule */
function headingOf({ kind, group }) {
  const kinds = t(`reference-kinds.${kind}`);
  return group && GROUPED.includes(kind) ? t("reference.group", { kinds, group }) : kinds;
}

/** @param {string} id */
function unknown(id) {
  return html("p", { class: "warning" }, t("reference.unknown", { id }));
}

/** One entry on its own, for a dialog. @param {string} id @returns {Promise<HTMLElement>} */
export async function entry(id) {
  const rules = await load();
  const rule = rules.get(id);
  return rule ? article(rule, rules) : unknown(id);
}

/** The whole reference. `root` must be in the page for it to scroll. @param {Element} root @param {string | null} [id] */
export async function show(root, id) {
  const rules = await load();
  const inOrder = [...rules.values()].sort(
    (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      (a.kind === "topic" ? 0 : headingOf(a).localeCompare(headingOf(b))),
  );
  const all = inOrder.map((rule) => ({ rule, heading: headingOf(rule), element: article(rule, rules) }));
  const search = html("input", { type: "search", autocomplete: "off", spellcheck: "false" });
  const count = html("p", { class: "notes", role: "status" });
  const list = html("div", { class: "rule-list" });
  const index = html("div", { class: "row rule-index" });
  let chosen = "";
  const filters = ["", ...new Set(all.map(({ rule }) => rule.kind))].map((kind) =>
    button(
      { value: kind },
      () => {
        chosen = kind;
        refresh();
      },
      t(kind ? `reference-kind.${kind}` : "reference.all"),
    ),
  );

  function refresh() {
    const query = plain(search.value);
    const found = all
      .filter(({ rule }) => !chosen || rule.kind === chosen)
      .map(({ rule, heading, element }) => ({ heading, element, place: rank(rule, query) }))
      .filter(({ place }) => place >= 0)
      .sort((a, b) => a.place - b.place);
    for (const filter of filters) filter.setAttribute("aria-pressed", String(filter.value === chosen));
    put(
      count,
      found.length ? t("reference.count", { count: found.length, total: all.length }) : t("reference.nothing"),
    );
    // A search is in the order of the best fit, which groups would break up.
    const groups = [...new Set(query ? [] : found.map(({ heading }) => heading))];
    const titles = groups.map((heading) => html("h2", { class: "rule-group", tabindex: -1 }, heading));
    const under = (/** @type {string} */ heading) =>
      found.flatMap((one) => (one.heading === heading ? [one.element] : []));
    put(
      list,
      ...(query
        ? [html("h2", { class: "unseen-text" }, t("reference.found")), ...found.map(({ element }) => element)]
        : groups.flatMap((heading, n) => [titles[n], ...under(heading)])),
    );
    const jumps = titles.map((title, n) =>
      button(
        { class: "quiet" },
        () => {
          title.focus({ preventScroll: true });
          title.scrollIntoView();
        },
        groups[n].replace(/^.*?: /, ""),
      ),
    );
    put(index, ...(chosen && jumps.length > 1 ? jumps : []));
  }

  search.addEventListener("input", refresh);
  refresh();
  const marked = all.find(({ rule }) => rule.id === id)?.element;
  put(
    root,
    html(
      "div",
      { class: "sheet" },
      html(
        "div",
        { class: "row spread" },
        html("h1", {}, t("reference.title")),
        html("a", { href: "#/compare" }, t("compare.title")),
      ),
      editionTabs(["rules"]),
      html("p", { class: "notes" }, t("reference.intro", { edition: editionName(edition()) })),
      id && !marked ? unknown(id) : null,
      html("label", { class: "field" }, t("reference.search"), search),
      html("div", { class: "row", role: "group", "aria-label": t("reference.kinds") }, ...filters),
      index,
      count,
      list,
    ),
  );
  if (marked) {
    marked.setAttribute("aria-current", "true");
    marked.tabIndex = -1;
    marked.focus({ preventScroll: true });
    marked.scrollIntoView({ block: "center" });
  }
}
