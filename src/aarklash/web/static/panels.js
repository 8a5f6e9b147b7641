// What the edition shows beside the table: its phases, its own panels, and what the players agreed on.

import { html } from "./dom.js";
import { edition, editionName } from "./editions.js";
import { dialog, ruleLink } from "./widgets.js";
import { t } from "./words.js";

/** @param {Picture} table */
export function phaseName({ phase, phases }) {
  return phases.find(([id]) => id === phase)?.[1] ?? t(`phase.${phase}`);
}

/** @param {Picture} table */
export function phaseTrack({ phase, phases }) {
  const steps = phases.map(([id, name]) => html("li", { "aria-current": id === phase && "step" }, name));
  return steps.length > 0 && html("ol", { class: "phase-track", "aria-label": t("game.phases") }, ...steps);
}

/** @param {Picture} table */
export function ownPanels({ panels }) {
  return panels.map(({ title, lines, rule }) =>
    html(
      "section",
      { class: "own-panel" },
      html("h2", {}, ruleLink(rule, title)),
      ...lines.map(([seat, text]) => html("p", { "data-seat": seat }, text)),
    ),
  );
}

/** @param {Picture} table */
export function showTerms({ scenario, battlefield, options, glossary, mismatches = [] }) {
  const entry = (/** @type {{ name: string, summary: string }} */ { name, summary }) =>
    html("p", {}, html("strong", {}, `${name}. `), summary);
  dialog(
    editionName(edition()),
    entry(scenario),
    entry({ name: battlefield.name, summary: t("game.table-size", battlefield) }),
    ...mismatches.map((text) => html("p", { class: "warning" }, text)),
    options.length > 0 && html("h3", {}, t("setup.options")),
    ...options.map((id) => entry(glossary[id] ?? { name: id, summary: "" })),
  );
}
