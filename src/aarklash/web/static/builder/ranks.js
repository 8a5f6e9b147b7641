// The Units of the army's side of the page: each with its formation, and the posts of its cards.

import { html } from "../shared/dom.js";
import { named } from "../shared/names.js";
import { field, menu, tick } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";
import { cardsOf, groupsOf, regroup } from "./units.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./units.js").Group} Group */
/** @typedef {(label: string, text: string, edit: (data: ArmyDraft) => unknown, disabled?: boolean) => HTMLElement} Tool */

/** @type {DraftPost[]} */
const POSTS = ["leader", "chief", "army_standard"];

/** @param {Draft} draft @param {Group} group */
const nameOf = (draft, { plan, cards }) => named(plan.name ?? draft.profile(cards[0].fighter).name);

/** @param {Draft} draft @param {number} index @param {DraftPost[]} open */
function posts(draft, index, open) {
  const card = cardsOf(draft.data)[index];
  return POSTS.filter((post) => open.includes(post) || card[post]).map((post) => {
    const label = post === "leader" && card.count > 1 ? "unit.with-leader" : `unit.${post}`;
    const line = tick(post, t(label), Boolean(card[post]));
    const input = /** @type {HTMLInputElement} */ (line.firstChild);
    input.dataset.key = `${post} ${index}`;
    input.addEventListener("change", () =>
      draft.change((data) => {
        // An army has one chief and one standard.
        for (const other of post === "leader" || !input.checked ? [] : cardsOf(data)) other[post] = undefined;
        cardsOf(data)[index][post] = input.checked || undefined;
      }),
    );
    return line;
  });
}

/** @param {Draft} draft @param {number} unit @param {number} place */
function transfer(draft, unit, place) {
  const groups = groupsOf(draft.data);
  const names = groups.map((group, at) => ({ id: String(at), name: `${at + 1}. ${nameOf(draft, group)}` }));
  const select = menu("unit", [...names, { id: String(groups.length), name: t("unit.alone") }], String(unit));
  select.ariaLabel = t("unit.of", { name: named(draft.profile(groups[unit].cards[place].fighter).name) });
  select.dataset.key = `unit ${unit} ${place}`;
  select.addEventListener("change", () =>
    draft.change((data) =>
      regroup(data, (all) => {
        all.push({ plan: {}, cards: [] });
        all[Number(select.value)].cards.push(...all[unit].cards.splice(place, 1));
      }),
    ),
  );
  return select;
}

/** @param {Draft} draft @param {number} unit @param {Group} group @param {UnitFacts | undefined} facts */
function formation(draft, unit, group, facts) {
  const { plan } = group;
  const fighter = named(draft.profile(group.cards[0].fighter).name);
  const name = html("input", { maxlength: 200, value: plan.name ?? "", placeholder: fighter });
  const front = html("input", { type: "number", min: 1, max: 100, value: plan.front ?? "", placeholder: facts?.front });
  const ways = worded(["close", "scattered"], "unit");
  const shape = menu("formation", ways, plan.formation);
  /** @type {[string, HTMLInputElement | HTMLSelectElement, () => unknown][]} */
  const controls = [
    ["name", name, () => name.value.trim()],
    ["front", front, () => Number(front.value)],
    ["formation", shape, () => shape.selectedIndex > 0 && shape.value],
  ];
  const fields = controls.map(([key, control, value]) => {
    control.dataset.key = `${key} ${unit}`;
    control.addEventListener("input", () => {
      const edit = (/** @type {Group[]} */ all) => Reflect.set(all[unit].plan, key, value() || undefined);
      if (control.checkValidity()) draft.change((data) => regroup(data, edit), `${key} ${unit}`);
    });
    return field(t(`unit.${key}`), control);
  });
  return html("div", { class: "build-shape" }, ...fields);
}

/**
 * `tools` makes the buttons of something by its name and key, and `line` draws a card with the controls given.
 * @param {Draft} draft @param {(name: string, key: string) => Tool} tools
 * @param {(index: number, controls: HTMLElement[]) => HTMLElement} line
 */
export function unitLines(draft, tools, line) {
  const { review, reviewed, data } = draft;
  let next = 0;
  return groupsOf(data).map((group, unit) => {
    const facts = reviewed?.units?.[unit]?.fighter === group.cards[0].fighter ? review?.units[unit] : undefined;
    const name = nameOf(draft, group);
    /** @param {(groups: Group[]) => unknown} edit */
    const whole = (edit) => (/** @type {ArmyDraft} */ data) => regroup(data, edit);
    const cards = group.cards.map((card, place) => {
      const index = next++;
      const remove = whole((all) => all[unit].cards.splice(place, 1));
      const apart = place > 0 || draft.catalogue.unit_sizes?.[card.fighter] === 0;
      return line(index, [
        ...posts(draft, index, (facts && review?.posts[index]) ?? []),
        html(
          "span",
          { class: "row last" },
          apart && transfer(draft, unit, place),
          group.cards.length > 1 &&
            tools(named(draft.profile(card.fighter).name), `${index}`)("remove-one", "✕", remove),
        ),
      ]);
    });
    const tool = tools(t("unit.named", { name }), `unit ${unit}`);
    const copy = { plan: { ...group.plan, name: undefined }, cards: [{ ...group.cards[0], chief: undefined }] };
    return html(
      "li",
      { class: "build-unit" },
      html(
        "div",
        { class: "row" },
        html("h2", { class: "grow" }, `${unit + 1}. ${name}`),
        html("strong", { class: "price" }, facts ? t("armies.cost", { cost: facts.cost }) : ""),
        html(
          "span",
          { class: "row build-tools" },
          tool(
            "raise",
            "↑",
            whole((all) => all.splice(unit - 1, 0, ...all.splice(unit, 1))),
            unit === 0,
          ),
          tool(
            "duplicate-one",
            t("armies.duplicate"),
            whole((all) => all.splice(unit + 1, 0, structuredClone(copy))),
          ),
          tool(
            "remove-one",
            "✕",
            whole((all) => all.splice(unit, 1)),
          ),
        ),
      ),
      html("p", { class: "notes" }, facts ? t("unit.about", { ...facts }) : "\u00a0"),
      formation(draft, unit, group, facts),
      html("ul", { class: "build-list" }, ...cards),
    );
  });
}
