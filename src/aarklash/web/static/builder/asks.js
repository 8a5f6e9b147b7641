// The figures and profiles that the book leaves to a card, which its player types in.

import { html } from "../shared/dom.js";
import { named } from "../shared/names.js";
import { plain } from "../shared/search.js";
import { field } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { cardsOf } from "./units.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {Draft} draft @param {number} index @param {Asked} asked @param {[number, number]} span */
function figure(draft, index, { key, default: ours }, [min, max]) {
  const value = cardsOf(draft.data)[index].figures?.[key];
  const input = html("input", { type: "number", min, max, step: "any", value, placeholder: ours });
  input.addEventListener("change", () => {
    if (!input.reportValidity()) return;
    draft.change((data) => {
      const card = cardsOf(data)[index];
      card.figures = { ...card.figures, [key]: input.valueAsNumber };
      if (input.value === "") delete card.figures[key];
    });
  });
  return input;
}

/** Namesakes of the stand-in come first. @param {Draft} draft @param {number} index @param {Asked} asked */
function profile(draft, index, { key, default: ours, people }) {
  const chosen = cardsOf(draft.data)[index].summons?.[key];
  const unlike = (/** @type {string} */ name) => Number(!plain(name).includes(plain(ours)));
  const fighters = Object.entries({ ...draft.catalogue.fighters, ...draft.data.fighters })
    .filter(([id, one]) => id === chosen || (one.people === people && !one.character) || !unlike(one.name))
    .sort(
      ([, one], [, other]) => unlike(one.name) - unlike(other.name) || named(one.name).localeCompare(named(other.name)),
    );
  const select = html(
    "select",
    {},
    html("option", { value: "" }, t("build.stand-in", { name: named(ours) })),
    ...fighters.map(([id, { name }]) => html("option", { value: id, selected: id === chosen }, named(name))),
  );
  select.addEventListener("change", () => {
    const id = select.value;
    draft.change((data) => {
      const card = cardsOf(data)[index];
      card.summons = { ...card.summons, [key]: id };
      if (id) data.fighters[id] = draft.profile(id);
      else delete card.summons[key];
    });
  });
  return select;
}

/** @param {Draft} draft @param {number} index @param {Asked[]} asks */
export function questions(draft, index, asks) {
  if (asks.length === 0) return null;
  const fields = asks.map((asked) => {
    const control = asked.span ? figure(draft, index, asked, asked.span) : profile(draft, index, asked);
    control.dataset.key = `ask ${index} ${asked.key}`;
    return field(t("build.ask", { what: asked.what, label: asked.label }), control);
  });
  return html("div", { class: "stack build-asks" }, html("p", { class: "notes" }, t("build.asks")), ...fields);
}
