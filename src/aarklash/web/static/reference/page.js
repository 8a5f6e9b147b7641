// The rules reference, searched and filtered.

import { button, html, put } from "../shared/dom.js";
import { edition, editionName, editionTabs } from "../shared/editions.js";
import { t } from "../shared/words.js";
import { article, load, unknownRule } from "./entries.js";
import { KINDS, rank, Sieve } from "./sieve.js";

/** @typedef {import("./entries.js").Rule} Rule */

/** The kinds that have a heading for each group. */
const GROUPED = ["topic", "spell", "miracle", "virtue", "artefact", "capacity", "innate", "faction", "solo"];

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
  const sieve = new Sieve(
    all.map(({ rule }) => rule.kind),
    refresh,
  );
  const list = html("div", { class: "rule-list" });
  const index = html("div", { class: "row rule-index" });

  function refresh() {
    const { query, kind: chosen } = sieve;
    const found = all
      .filter(({ rule }) => !chosen || rule.kind === chosen)
      .map(({ rule, heading, element }) => ({ heading, element, place: rank(rule, query) }))
      .filter(({ place }) => place >= 0)
      .sort((a, b) => a.place - b.place);
    sieve.found(found.length);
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
    ...sieve.controls,
    index,
    sieve.count,
    list,
  );
  if (marked) {
    marked.setAttribute("aria-current", "true");
    marked.tabIndex = -1;
    marked.focus({ preventScroll: true });
    marked.scrollIntoView({ block: "center" });
  }
}
