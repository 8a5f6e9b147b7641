// The rules reference, searched and filtered.

import { button, html, put } from "../shared/dom.js";
import { edition, editionName, editionTabs } from "../shared/editions.js";
import { plain } from "../shared/search.js";
import { t } from "../shared/words.js";
import { article, load, unknownRule } from "./entries.js";

/** @typedef {import("./entries.js").Rule} Rule */

/** The kinds in the order that they are listed, and those among them that have a heading for each group. */
export const KINDS =
  "topic ability equipment shot spell miracle virtue liturgy relic artefact experience treatment capacity innate faction solo untold machine-ability rule state scenario option deployment mark".split(
    " ",
  );
const GROUPED = ["topic", "spell", "miracle", "virtue", "artefact", "capacity", "innate", "faction", "solo"];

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

/** The heading that a rule is listed under. @param {Rule} rule */
function headingOf({ kind, group }) {
  const kinds = t(`reference-kinds.${kind}`);
  return group && GROUPED.includes(kind) ? t("reference.group", { kinds, group }) : kinds;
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
      { class: "row spread" },
      html("h1", {}, t("reference.title")),
      html("a", { href: "#/compare" }, t("compare.title")),
    ),
    editionTabs(["rules"]),
    html("p", { class: "notes" }, t("reference.intro", { edition: editionName(edition()) })),
    id && !marked ? unknownRule(id) : null,
    html("label", { class: "field" }, t("reference.search"), search),
    html("div", { class: "row rule-kinds", role: "group", "aria-label": t("reference.kinds") }, ...filters),
    index,
    count,
    list,
  );
  if (marked) {
    marked.setAttribute("aria-current", "true");
    marked.tabIndex = -1;
    marked.focus({ preventScroll: true });
    marked.scrollIntoView({ block: "center" });
  }
}
