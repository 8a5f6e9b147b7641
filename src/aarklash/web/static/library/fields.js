// The controls of the card editor. Each writes what is typed into the draft, and has a place for its fault.

import { button, html, put } from "../shared/dom.js";
import { inEnglish, termed } from "../shared/names.js";
import { colon, decimal, t } from "../shared/words.js";

/** @param {string} path */
const labelOf = (path) => t(`library-field.${path}`);

export class CardFields {
  /** @type {Map<string, { note: HTMLElement, box: HTMLElement }>} */
  #faults = new Map();
  /** @type {Set<string>} */
  #visited = new Set();
  #ids = 0;

  /** @param {LibraryDraft} draft @param {() => void} changed */
  constructor(draft, changed) {
    this.draft = draft;
    this.changed = changed;
  }

  /** @param {string} path */
  get(path) {
    const [first, second] = path.split(".");
    return second ? this.draft.card[first]?.[second] : this.draft.card[first];
  }

  /** @param {string} path @param {unknown} value */
  set(path, value) {
    const [first, second] = path.split(".");
    this.draft.card[first] = second ? { ...this.draft.card[first], [second]: value } : value;
    this.changed();
  }

  /**
   * Show each fault beside its field, once that field has been typed in. Returns the faults that have no field.
   * @param {Record<string, string>} faults @param {boolean} [all] Of every field, from now on.
   */
  blame(faults, all = false) {
    for (const [path, { note, box }] of this.#faults) {
      if (all) this.#visited.add(path);
      const fault = (this.#visited.has(path) && faults[path]) || "";
      if (note.textContent !== fault) put(note, fault);
      for (const control of box.querySelectorAll("input, select, textarea")) {
        control.setAttribute("aria-invalid", String(fault !== ""));
        if (!control.hasAttribute("aria-describedby")) control.setAttribute("aria-describedby", note.id);
      }
    }
    return Object.entries(faults).filter(([path]) => !this.#faults.has(path));
  }

  /** @param {string} path @param {HTMLElement} box */
  framed(path, box) {
    const note = html("p", { class: "warning library-fault", id: `fault-${path}` });
    box.append(note);
    box.dataset.field = path;
    box.addEventListener("input", () => this.#visited.add(path));
    this.#faults.set(path, { note, box });
    return box;
  }

  /** @param {string} path @param {string} label @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control @param {import("../shared/dom.js").Child[]} more */
  #single(path, label, control, ...more) {
    const value = this.get(path) ?? "";
    control.value = typeof value === "number" ? decimal(value) : value;
    control.addEventListener("input", () => this.set(path, control.value));
    return this.framed(
      path,
      html("div", { class: "field" }, html("label", { class: "field" }, label, control), ...more),
    );
  }

  /** @param {string[]} words */
  #suggestions(words) {
    return html(
      "datalist",
      { id: `words-${++this.#ids}` },
      ...words.map((word) => html("option", { value: termed(word) })),
    );
  }

  /** @param {string} path @param {string[]} [words] @param {string} [label] */
  text(path, words = [], label = labelOf(path)) {
    const input = html("input", { autocomplete: "off" });
    if (words.length === 0) return this.#single(path, label, input);
    const [list, before] = [this.#suggestions(words), this.get(path) ?? ""];
    const box = this.#single(path, label, input, list);
    input.setAttribute("list", list.id);
    input.value = termed(before);
    input.addEventListener("input", () => this.set(path, inEnglish(input.value, [before, ...words])));
    return box;
  }

  /** Text, since a number's own control hides what it cannot read. @param {string} path @param {string} [label] */
  figure(path, label = labelOf(path)) {
    const box = this.#single(path, label, html("input", { inputmode: "decimal", autocomplete: "off" }));
    box.lastElementChild?.setAttribute("data-label", colon(label));
    return box;
  }

  /** @param {string} path */
  prose(path) {
    return this.#single(path, labelOf(path), html("textarea", { rows: 5 }));
  }

  /** @param {string} path @param {string[][]} options Each a value and its name. @param {string} [usual] */
  choice(path, options, usual = options[0][0]) {
    const select = html("select", {}, ...options.map(([value, name]) => html("option", { value }, name)));
    const box = this.#single(path, labelOf(path), select);
    select.value ||= usual;
    return box;
  }

  /** @param {string} path */
  tick(path) {
    const input = html("input", { type: "checkbox", checked: Boolean(this.get(path)) });
    input.addEventListener("input", () => this.set(path, input.checked));
    return this.framed(
      path,
      html("div", { class: "library-tick" }, html("label", { class: "tick" }, input, labelOf(path))),
    );
  }

  /** A weapon or a machine, which a card may lack. @param {string} path @param {HTMLElement[]} fields */
  optional(path, ...fields) {
    const { draft } = this;
    const input = html("input", {
      type: "checkbox",
      checked: Boolean(draft.card[path]) && !draft.without.includes(path),
    });
    const inner = html("div", { class: "library-grid", hidden: !input.checked }, ...fields);
    input.addEventListener("input", () => {
      inner.hidden = !input.checked;
      draft.without = [...draft.without.filter((other) => other !== path), ...(input.checked ? [] : [path])];
      this.set(path, draft.card[path] ?? {});
    });
    return html("div", { class: "stack" }, html("label", { class: "tick" }, input, labelOf(path)), inner);
  }

  /** @param {string} path @param {string[]} parts */
  trio(path, parts) {
    const inputs = parts.map((_, at) =>
      html("input", { inputmode: "decimal", value: decimal(this.get(path)?.[at] ?? "") }),
    );
    const labelled = inputs.map((input, at) => html("label", { class: "field" }, labelOf(parts[at]), input));
    const row = html("div", { class: "library-trio" }, ...labelled);
    row.addEventListener("input", () =>
      this.set(
        path,
        inputs.map((input) => input.value),
      ),
    );
    return this.framed(path, html("fieldset", { class: "library-wide" }, html("legend", {}, labelOf(path)), row));
  }

  /** A long list, one to a line. @param {string} path */
  names(path) {
    const area = html("textarea", { rows: 4 }, (this.get(path) ?? []).join("\n"));
    area.addEventListener("input", () => this.set(path, area.value.split("\n")));
    return this.framed(path, html("div", { class: "field" }, html("label", { class: "field" }, labelOf(path), area)));
  }

  /**
   * A list with a control for each line, and always a blank line at its end.
   * @param {string} path @param {string[]} words @param {{ label?: string, pair?: string[] }} [options]
   */
  lines(path, words, { label = labelOf(path), pair } = {}) {
    const [list, rows] = [this.#suggestions(words), html("div", { class: "field" })];
    // A card holds English, whatever the language in which its lines are shown and typed.
    const among = [...(this.get(path) ?? []).map((/** @type {string} */ line) => (pair ? line[0] : line)), ...words];
    const typed = () =>
      [...rows.children].map((row) =>
        [...row.querySelectorAll("input")].map(({ value }, at) => (at ? value : inEnglish(value, among))),
      );
    const blank = (/** @type {string[]} */ values) => values.every((value) => !value.trim());

    /** @param {string[]} values */
    const add = (values) => {
      const note = html("p", { class: "library-reading", id: `reading-${++this.#ids}` });
      const inputs = (pair ?? [""]).map((part, at) =>
        html("input", {
          value: at ? values[at] : termed(values[0] ?? ""),
          list: at === 0 && list.id,
          autocomplete: "off",
          placeholder: part ? labelOf(part) : t("library-editor.add-line"),
          "aria-describedby": `${note.id} fault-${path}`,
        }),
      );
      const remove = () => {
        row.nextElementSibling?.querySelector("input")?.focus();
        row.remove();
        store();
      };
      const row = html("div", { class: "library-line" }, html("div", {}, ...inputs, button({}, remove, "×")), note);
      rows.append(row);
    };
    const tidy = () => {
      const last = typed().at(-1);
      if (!last || !blank(last)) add([]);
      const lines = typed();
      [...rows.children].forEach((row, at) => {
        row.setAttribute("data-text", lines[at][0]);
        const place = { label, number: at + 1 };
        row.querySelector("button")?.setAttribute("aria-label", t("library-editor.remove-line", place));
        row.querySelectorAll("input").forEach((input, part) => {
          const name = t("library-editor.line", place);
          input.ariaLabel = pair ? t("library-editor.part", { label: name, part: labelOf(pair[part]) }) : name;
        });
      });
    };
    const store = () => {
      tidy();
      const filled = typed().filter((values) => !blank(values));
      this.set(path, pair ? filled : filled.flat());
    };
    for (const line of this.get(path) ?? []) add(pair ? line : [line]);
    tidy();
    rows.addEventListener("input", store);
    rows.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
        rows.lastElementChild?.querySelector("input")?.focus();
      }
    });
    return this.framed(path, html("fieldset", {}, html("legend", {}, label), rows, list));
  }
}
