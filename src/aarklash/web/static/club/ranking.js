// The table of a tournament's or a campaign's standings.

import { html } from "../shared/dom.js";

/** @param {string} label @param {import("../shared/dom.js").Child[]} headings @param {HTMLTableRowElement[]} rows */
export function table(label, headings, rows) {
  const head = html("tr", {}, ...headings.map((one) => html("th", { scope: "col" }, one)));
  return html("table", { class: "ranking", "aria-label": label }, html("thead", {}, head), html("tbody", {}, ...rows));
}
