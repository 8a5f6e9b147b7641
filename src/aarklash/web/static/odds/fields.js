// Controls, each bound to one part of the question. What a link leaves out takes the usual value.

import { button, html, put } from "../shared/dom.js";
import { field, options, tick } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** @param {string} title @param {number | undefined} seat @param {Child[]} children */
export function panel(title, seat, ...children) {
  const attributes = { class: "panel odds-panel", "data-seat": seat, role: "group", "aria-label": title };
  return html("div", attributes, html("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function grid(...children) {
  return html("div", { class: "odds-grid" }, ...children);
}

/** @param {OddsDesk} desk @param {string} key @param {string} usual */
function initial({ params }, key, usual) {
  if (!params.has(key) && usual) params.set(key, usual);
  return params.get(key) ?? "";
}

/** @param {OddsDesk} desk @param {string} key @param {string} value */
function store(desk, key, value) {
  if (value) desk.params.set(key, value);
  else desk.params.delete(key);
  desk.changed();
}

/** @param {OddsDesk} desk @param {string} key @param {string} label @param {OddsChoice[]} choices */
export function choice(desk, key, label, choices, usual = choices[0]?.id ?? "") {
  const value = initial(desk, key, usual);
  // A link may ask for what is not on the list. The server then answers it, or says what is wrong.
  const all = choices.some(({ id }) => id === value) ? choices : [{ id: value, name: value }, ...choices];
  const select = html("select", { name: key }, ...options(all));
  select.value = value;
  select.addEventListener("change", () => store(desk, key, select.value));
  return field(label, select);
}

/** @param {string} label @param {number} min @param {number} max @param {import("../shared/dom.js").Attributes} more */
export function numberInput(label, min, max, more) {
  const fault = t(more.step ? "odds.range-decimal" : "odds.range", { label, min, max });
  return html("input", { type: "number", min, max, "data-fault": fault, ...more });
}

/**
 * With no usual value, it may be left empty.
 * @param {OddsDesk} desk @param {string} key @param {string} label @param {[number, number]} limits
 * @param {number} [usual] @param {string} [step]
 */
export function number(desk, key, label, [min, max], usual, step) {
  const required = usual !== undefined;
  const value = initial(desk, key, String(usual ?? ""));
  const input = numberInput(label, min, max, { name: key, value, required, step, placeholder: required ? null : "–" });
  input.addEventListener("input", () => store(desk, key, input.value));
  return field(label, input);
}

/** @param {OddsDesk} desk @param {string} key @param {string} label */
export function flag(desk, key, label) {
  const box = tick(key, label, desk.params.has(key));
  box.addEventListener("change", () => store(desk, key, box.querySelector("input")?.checked ? "1" : ""));
  return box;
}

/** The items of a list as a card prints it. Commas in quotes or brackets do not part it. @param {string} [text] */
export function itemsOf(text = "") {
  return (text.match(/(?:"(?:[^"\\]|\\.)*"|\([^)]*\)|[^,])+/g) ?? []).map((item) => item.trim()).filter(Boolean);
}

/** A list of abilities, to add to and take from. @param {OddsDesk} desk @param {(items: string[]) => void} changed */
export function chips(desk, changed) {
  /** @type {string[]} */
  let items = [];
  const list = html("div", { class: "row odds-chips" });
  const input = html("input", { list: "odds-abilities", maxlength: 200, placeholder: t("odds-fighter.add") });
  const summaries = new Map(desk.catalogue.abilities.map(({ name, summary }) => [name, summary]));

  const titles = new Map(desk.catalogue.abilities.map(({ name, title }) => [name, title]));
  const titled = (/** @type {string} */ name) => name.replace(/^[^/]+/, (bare) => titles.get(bare) ?? bare);

  /** @param {string[]} now */
  function show(now) {
    items = now;
    const chip = (/** @type {string} */ name) =>
      button(
        { "aria-label": t("odds-fighter.remove", { name: titled(name) }), title: summaries.get(name.split("/")[0]) },
        () => {
          change(items.filter((one) => one !== name));
          adder.focus();
        },
        titled(name),
      );
    put(list, ...items.map(chip));
  }

  /** @param {string[]} now */
  function change(now) {
    show(now);
    changed(now);
  }

  function add() {
    const added = itemsOf(input.value).map((item) => item.replace(/\/$/, ""));
    input.value = "";
    if (added.length) change([...new Set([...items, ...added])]);
  }

  const adder = button({}, add, t("odds-fighter.add-button"));
  input.addEventListener("keydown", (event) => event.key === "Enter" && add());
  // A pick from the list is added at once, unless its X is still to be typed.
  input.addEventListener("input", (event) => {
    const picked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (picked && summaries.has(input.value)) add();
  });
  const entry = html("div", { class: "odds-adding" }, field(t("odds-fighter.abilities"), input), adder);
  return { element: html("div", { class: "field" }, entry, list), show };
}

/** @param {OddsDesk} desk @param {string} key */
export function abilities(desk, key) {
  const { element, show } = chips(desk, (items) => store(desk, key, items.join(", ")));
  show(itemsOf(initial(desk, key, "")));
  return element;
}
