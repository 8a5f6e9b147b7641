// A rule, side by side in every edition.

import { json } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { address, edition, editions } from "../shared/editions.js";
import { plain } from "../shared/search.js";
import { tick } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { wording } from "./entries.js";
import { KINDS, rank, Sieve } from "./sieve.js";

/** @typedef {{ id: string, name: string, kind: string, entries: Record<string, import("./entries.js").Rule> }} Row */

/** @param {Row} row */
function sideBySide({ id, name, kind, entries }) {
  const columns = editions.map((one) => {
    const rule = entries[one.id];
    return html(
      "div",
      { class: rule ? "reading" : "reading lacking", "data-edition": one.id },
      html("h3", {}, rule ? html("a", { href: address(["rules", rule.id], one.id) }, one.name) : one.name),
      rule &&
        plain(rule.name) !== plain(name) &&
        html("p", { class: "notes" }, t("compare.called", { name: rule.name })),
      ...(rule
        ? wording(rule)
        : [html("p", { class: "notes" }, t(kind === "topic" ? "compare.no-entry" : "compare.lacks"))]),
    );
  });
  return html(
    "article",
    { class: "panel rule-entry", "data-rule": id },
    html(
      "div",
      { class: "rule-head" },
      html("h2", {}, name),
      html("p", { class: "notes" }, t(`reference-kind.${kind}`)),
    ),
    html("div", { class: "readings" }, ...columns),
  );
}

/** @param {HTMLElement} root @param {string} [id] A rule of the address's edition, to show first. */
export async function show(root, id) {
  /** @type {Row[]} */
  const rows = await json("/api/comparison");
  rows.sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || (a.kind === "topic" ? 0 : a.name.localeCompare(b.name)),
  );
  const wanted = id
    ? (rows.find((row) => row.entries[edition()]?.id === id) ?? rows.find((row) => row.id === id))
    : null;
  const sieve = new Sieve(
    rows.map(({ kind }) => kind),
    refresh,
  );
  sieve.search.value = wanted?.name ?? id ?? "";
  const shared = tick("shared", t("compare.shared"), !id);
  const list = html("div", { class: "rule-list" });

  function refresh() {
    const { query, kind: chosen } = sieve;
    const least = shared.querySelector("input")?.checked ? 2 : 1;
    const fit = (/** @type {Row} */ row) =>
      Math.min(
        ...Object.values(row.entries)
          .map((rule) => rank(rule, query))
          .filter((place) => place >= 0),
      );
    const found = rows
      .filter(({ kind, entries }) => (!chosen || kind === chosen) && Object.keys(entries).length >= least)
      .map((row) => ({ row, place: fit(row) }))
      .filter(({ place }) => Number.isFinite(place))
      .sort((a, b) => a.place - b.place || Number(b.row === wanted) - Number(a.row === wanted));
    const kinds = rows.filter(({ entries }) => Object.keys(entries).length >= least).map(({ kind }) => kind);
    for (const filter of sieve.filters) filter.hidden = !["", chosen, ...kinds].includes(filter.value);
    sieve.found(found.length);
    put(list, ...found.map(({ row }) => sideBySide(row)));
  }

  shared.addEventListener("input", refresh);
  refresh();
  root.className = "sheet compare";
  put(
    root,
    html(
      "div",
      { class: "row spread" },
      html("h1", {}, t("compare.title")),
      html("a", { href: "#/rules" }, t("reference.title")),
    ),
    html("p", { class: "notes" }, t("compare.intro")),
    ...sieve.controls,
    shared,
    sieve.count,
    list,
  );
}
