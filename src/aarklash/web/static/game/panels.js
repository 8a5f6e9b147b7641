// What the edition shows beside the table: its phases, its own panels, and what the players agreed on.

import { ruleLink } from "../reference/entries.js";
import { html } from "../shared/dom.js";
import { edition, editionName } from "../shared/editions.js";
import { dialog } from "../shared/widgets.js";
import { t, titled } from "../shared/words.js";

/** @param {Picture} table */
export function phaseName({ phase, phases }) {
  return phases.find(([id]) => id === phase)?.[1] ?? t(`phase.${phase}`);
}

/** @param {Picture} table */
export function phaseTrack({ phase, phases }) {
  const steps = phases.map(([id, name]) => html("li", { "aria-current": id === phase && "step" }, titled(name)));
  return (
    phases.some(([id]) => id === phase) &&
    html("ol", { class: "phase-track", "aria-label": t("game.phases") }, ...steps)
  );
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

/**
 * The options that are figures, in a row for each heading.
 * @param {Choice[]} options
 * @param {(attributes: import("../shared/dom.js").Attributes, answer: Answer, ...parts: Node[]) => HTMLElement} press
 */
export function ladders(options, press) {
  const rungs = options.flatMap(({ rung, ...choice }) => (rung ? [{ rung, ...choice }] : []));
  return [...new Set(rungs.map(({ rung }) => rung[0]))].flatMap((heading) => {
    const buttons = rungs
      .filter(({ rung }) => rung[0] === heading)
      .sort((one, other) => one.rung[1] - other.rung[1])
      .map(({ rung: [, figure, note], answer, label, refusal }) =>
        press(
          { class: "option", title: label, disabled: Boolean(refusal) },
          answer,
          html("strong", {}, String(figure)),
          html("small", {}, note),
        ),
      );
    return [
      html("p", { class: "notes" }, heading),
      html("div", { class: "ladder", role: "group", "aria-label": heading }, ...buttons),
    ];
  });
}

/** @param {Picture} table @param {import("../shared/dom.js").Child} packs */
export function showTerms({ scenario, battlefield, options, glossary, mismatches = [] }, packs) {
  const entry = (/** @type {{ name: string, summary: string }} */ { name, summary }) =>
    html("p", {}, html("strong", {}, `${name}. `), summary);
  dialog(
    editionName(edition()),
    packs,
    entry(scenario),
    entry({ name: battlefield.name, summary: t("game.table-size", battlefield) }),
    ...mismatches.map((text) => html("p", { class: "warning" }, titled(text))),
    options.length > 0 && html("h3", {}, t("setup.options")),
    ...options.map((id) => entry(glossary[id] ?? { name: id, summary: "" })),
  );
}
