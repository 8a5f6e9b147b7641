// One fighter: picked from the library or typed, then changed figure by figure. The question holds his stat line.

import { html, put } from "../shared/dom.js";
import { field, options } from "../shared/widgets.js";
import { colon, t, words } from "../shared/words.js";
import { ask, Latest } from "./asking.js";
import { chips, itemsOf, numberInput, panel } from "./fields.js";

export const FIGURES = ["ini", "att", "str", "def", "res", "cou", "fear", "dis"];
const TEXTS = ["ranges", "aspects"];

/**
 * @typedef {object} Part
 * @property {string} key Where the question holds him.
 * @property {string} title
 * @property {number} seat
 * @property {string[]} figures The cells that matter to this question.
 * @property {OddsListed[]} [from] Those who can take this part, if not everyone can.
 * @property {OddsListed} [usual]
 */

/** The nth plainest fighter, so that the first answer comes quickly. @param {OddsDesk} desk @param {number} n */
export function commoner({ catalogue }, n) {
  const melee = catalogue.fighters.filter((one) => !(one.marksman || one.magician || one.faithful || one.machine));
  return melee.sort((a, b) => Number(a.converted) - Number(b.converted) || a.abilities - b.abilities)[n];
}

/** @param {OddsDesk} desk @param {Part} part */
export function fighterPanel(desk, { key, title, seat, figures, from = desk.catalogue.fighters, usual = from[0] }) {
  const { params, edition } = desk;
  if (!params.has(key)) params.set(key, usual?.id ?? "");
  // Changes are kept beside what they change, so that a slow reply cannot undo a later one.
  let base = params.get(key) ?? "";
  /** @type {Record<string, string>} */
  let changes = {};
  /** @type {string[]} */
  let equipment = [];
  const latest = new Latest();
  const custom = html("option", { value: "", disabled: true });
  const listed = from.map((one) => ({ id: one.id, name: t("odds-fighter.option", { ...one }), group: one.people }));
  const picker = html("select", { "aria-label": t("odds-fighter.pick") }, custom, ...options(listed));
  const line = html("textarea", { rows: 4, maxlength: 2000, spellcheck: "false" }, base);
  const warning = html("p", { class: "warning notes" });
  const held = chips(desk, (items) => {
    const part = (/** @type {boolean} */ worn) => items.filter((one) => equipment.includes(one) === worn).join(", ");
    change({ abilities: part(false), equipment: part(true) });
  });
  const inputs = figures.map((name) => {
    const label = words[`odds-fighter.${name}`] ?? t(`stat.${name}`);
    const more = { name, placeholder: "–" };
    const input = TEXTS.includes(name) ? html("input", { ...more, maxlength: 30 }) : numberInput(label, 0, 99, more);
    input.addEventListener("input", () => (input.validity.valid ? change({ [name]: input.value }) : desk.changed()));
    return { name, input, element: field(label, input) };
  });

  /** @param {Record<string, string>} cells */
  function change(cells) {
    changes = { ...changes, ...cells };
    read();
  }

  /** @param {string} text @param {number} [pause] */
  function become(text, pause) {
    [base, changes] = [text, {}];
    read(pause);
  }

  /** @param {string} fault */
  function settle(fault) {
    line.setCustomValidity(fault);
    line.dataset.fault = `${colon(title)} ${fault}`;
    element.removeAttribute("aria-busy");
    if (element.isConnected) desk.changed();
  }

  /** @param {OddsSheet} sheet */
  function draw(sheet) {
    const card = from.find(({ id }) => id === sheet.id);
    if (document.activeElement !== line) line.value = sheet.line;
    custom.textContent = t("odds-fighter.typed", { name: sheet.name });
    custom.hidden = Boolean(card);
    picker.value = card?.id ?? "";
    put(warning, sheet.left_out.length > 0 && t("odds.left-out", { names: sheet.left_out.join(", ") }));
    for (const { name, input } of inputs) {
      const edited = name in changes || (input === document.activeElement && !input.validity.valid);
      if (!edited) input.value = sheet.cells[name] ?? "";
    }
    if ("abilities" in changes) return;
    equipment = itemsOf(sheet.cells.equipment);
    held.show([...itemsOf(sheet.cells.abilities), ...equipment]);
  }

  /** @param {number} [pause] */
  function read(pause) {
    element.setAttribute("aria-busy", "true");
    if (element.isConnected) desk.changed();
    latest.run(
      async (signal) => {
        /** @type {OddsSheet} */
        const sheet = await ask("fighter", { edition, fighter: base, changes }, signal);
        draw(sheet);
        if (params.has(key)) params.set(key, sheet.line);
        settle("");
      },
      (error) => {
        put(warning, error.message);
        if (Object.keys(changes).length === 0) {
          typing.open = true;
          Object.assign(custom, { textContent: t("odds-fighter.pick"), hidden: false, selected: true });
        }
        settle(error.message);
      },
      pause,
    );
  }

  picker.addEventListener("change", () => become(picker.value, 0));
  line.addEventListener("input", () => become(line.value, 400));
  const typing = html(
    "details",
    {},
    html("summary", {}, t("odds-fighter.type")),
    field(t("odds-fighter.line"), line, html("p", { class: "notes" }, t("odds-fighter.example"))),
  );
  const row = html("div", { class: "odds-figures" }, ...inputs.map((one) => one.element));
  const element = panel(title, seat, picker, row, held.element, typing, warning);
  read(0);
  return element;
}
