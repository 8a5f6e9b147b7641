// The editor of tables and scenarios. A scenario is drawn over whichever table is open.

import { button, html, put } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { arrangements, clamp, Draft, newObjective } from "./draft.js";
import { Fields } from "./fields.js";
import { ask, filePanel, reporter, sized, translate } from "./files.js";
import { map } from "./map.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** @type {DesignKind[]} */
const KINDS = ["tables", "scenarios"];
const GROUNDS = ["open", "encumbered", "uncrossable"];
const MOST_SEED = 999_999;

/** @param {Child[]} children */
const row = (...children) => html("div", { class: "row" }, ...children);
/** @param {Child[]} children */
const grid = (...children) => html("div", { class: "editor-fields" }, ...children);
/** @param {string} title @param {Child[]} children */
const panel = (title, ...children) => html("section", { class: "panel" }, html("h2", {}, title), ...children);
/** @param {string} key */
const label = (key) => t(`editor-fields.${key}`);

/** @param {HTMLElement} root */
export async function show(root) {
  const fields = new Fields(new Draft());
  const { draft } = fields;
  /** @type {Scenery[]} */
  const presets = await ask("presets");
  const [tableFiles, scenarioFiles] = await Promise.all(KINDS.map((kind) => filePanel(fields, kind)));
  /** @param {DesignKind} kind @param {HTMLElement} element */
  const only = (kind, element) => fields.when(() => draft.state.kind === kind, element);
  const field = map(draft);
  const editor = html(
    "div",
    { class: "stack" },
    html("h1", {}, t("editor.title")),
    toolbar(fields),
    html(
      "div",
      { class: "editor-desk" },
      html(
        "div",
        { class: "editor-stage" },
        only("tables", palette(fields, presets)),
        only("scenarios", zoneTools(fields)),
        field,
        only("scenarios", verdict(draft)),
        html("p", { class: "notes" }, t("editor.help")),
        html("p", { class: "notes editor-keys", id: "editor-keys" }, t("editor.keys")),
      ),
      inspector(fields, presets, field),
    ),
    only("tables", html("div", { class: "columns" }, tablePanel(fields), randomPanel(draft), tableFiles)),
    only("scenarios", html("div", { class: "columns" }, scenarioPanel(fields), scenarioFiles)),
  );
  editor.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    const key = event.key.toLowerCase();
    if (typing || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) draft.redo();
    else draft.undo();
  });
  root.classList.add("editor");
  put(root, editor);
  draft.set({});
}

/** @param {Fields} fields */
function toolbar(fields) {
  const { draft } = fields;
  const tabs = KINDS.map((kind) => {
    const tab = button({}, () => draft.set({ kind, selected: -1 }), t(`editor-${kind}.tab`));
    draft.watchers.push(() => tab.setAttribute("aria-pressed", String(draft.state.kind === kind)));
    return tab;
  });
  return html(
    "div",
    { class: "row editor-bar" },
    html("div", { class: "row", role: "group", "aria-label": t("editor.part") }, ...tabs),
    row(
      fields.button(
        t("editor.undo"),
        () => draft.undo(),
        () => draft.past.length,
      ),
      fields.button(
        t("editor.redo"),
        () => draft.redo(),
        () => draft.future.length,
      ),
    ),
  );
}

/** @param {string} title @param {Child[]} children */
function tools(title, ...children) {
  return html(
    "div",
    { class: "row", role: "group", "aria-label": title },
    html("span", { class: "notes" }, title),
    ...children,
  );
}

/** @param {Fields} fields @param {Scenery[]} presets */
function palette(fields, presets) {
  const { draft } = fields;
  const buttons = presets.map((preset) => {
    const name = t(`editor-looks.${preset.look}`);
    const add = () => draft.add({ ...preset, name, x: draft.state.tables.length / 2, y: draft.state.tables.width / 2 });
    return fields.button(name, add, () => !draft.full);
  });
  return tools(t("editor.add"), ...buttons);
}

/** @param {Fields} fields */
function zoneTools(fields) {
  const { draft } = fields;
  const ways = /** @type {const} */ (["west-east", "north-south", "corners"]).map((way) =>
    button({}, () => draft.edit({ deployment: arrangements(draft.state.tables)[way] }), t(`editor.${way}`)),
  );
  const add = () => draft.add(newObjective(draft.state.tables, draft.state.scenarios.objectives.length + 1));
  return html(
    "div",
    { class: "row editor-bar" },
    tools(t("editor.arrange"), ...ways),
    fields.button(t("editor.add-objective"), add, () => !draft.full),
  );
}

/** The server's word on the scenario, asked for once a change has settled. @param {Draft} draft */
function verdict(draft) {
  const element = html("div", { role: "status" });
  let [timer, asked] = [0, ""];
  draft.watchers.push(() => {
    const { kind, tables, scenarios } = draft.state;
    const question = JSON.stringify([tables.name, sized(tables), scenarios]);
    if (kind !== "scenarios" || question === asked) return;
    asked = question;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      /** @type {string[]} */
      const problems = await ask(`check?${sized(tables)}`, { body: scenarios }).catch((error) => [error.message]);
      if (question !== asked) return;
      const fine = !problems.length && html("p", {}, t("editor.fits", { table: tables.name }));
      put(element, fine, ...problems.map((problem) => html("p", { class: "warning" }, problem)));
    }, 250);
  });
  return element;
}

/** @param {Fields} fields @param {Scenery[]} presets @param {HTMLElement} field */
function inspector(fields, presets, field) {
  const { draft } = fields;
  const shape = () => /** @type {Partial<EditorShape & Scenery>} */ (draft.shape ?? {});
  /** @param {"x" | "y" | "length" | "width" | "angle" | "height"} key @param {[number, number, 1?]} range */
  const number = (key, range) =>
    fields.number(
      label(key),
      range,
      () => shape()[key],
      (value) => draft.reshape({ [key]: value }),
    );
  /** @param {"look" | "ground"} key @param {() => string[][]} options */
  const choice = (key, options) =>
    fields.choice(
      label(key),
      options,
      () => shape()[key],
      (value) => draft.reshape({ [key]: value }),
    );
  const points = [0, 1].map((seat) =>
    fields.number(
      t("editor-fields.points", { number: seat + 1 }),
      [0, 99, 1],
      () => shape().points?.[seat],
      (value) => draft.reshape({ points: shape().points?.with(seat, value) }),
    ),
  );
  const everything = () => [
    ["-1", t("editor.nothing")],
    ...draft.shapes.map((_, index) => [
      `${index}`,
      t("editor.numbered", { number: index + 1, name: draft.nameOf(index) }),
    ]),
  ];
  function looks() {
    const known = presets.map(({ look }) => [look, t(`editor-looks.${look}`)]);
    const { look } = shape();
    // A file may have a look of its own.
    return look && !known.some(([id]) => id === look) ? [...known, [look, look]] : known;
  }
  function remove() {
    draft.remove();
    field.focus({ preventScroll: true });
  }
  const actions = row(
    fields.button(
      t("editor.duplicate"),
      () => draft.shape && draft.add(draft.shape),
      () => !draft.full,
    ),
    fields.button(
      t("editor.mirror"),
      () => draft.mirror(),
      () => !draft.full,
    ),
    button({}, remove, t("editor.remove")),
  );
  return html(
    "div",
    { class: "panel" },
    grid(
      fields.choice(
        t("editor.selected"),
        everything,
        () => `${draft.state.selected}`,
        (index) => draft.set({ selected: +index }),
        "editor-wide",
      ),
      fields.name(
        label("name"),
        () => shape().name,
        (name) => draft.reshape({ name }),
      ),
      number("x", [0, 500]),
      number("y", [0, 500]),
      number("length", [0.5, 500]),
      number("width", [0.5, 500]),
      number("angle", [-360, 360, 1]),
      number("height", [0, 500]),
      choice("look", looks),
      choice("ground", () => GROUNDS.map((ground) => [ground, t(`editor-ground.${ground}`)])),
      ...points,
    ),
    fields.when(() => draft.removable, actions),
  );
}

/** @param {Fields} fields */
function tablePanel(fields) {
  const { draft } = fields;
  const table = () => draft.state.tables;
  return panel(
    t("editor-tables.tab"),
    grid(
      fields.name(
        label("name"),
        () => table().name,
        (name) => draft.edit({ name }),
      ),
      fields.number(
        label("length"),
        [50, 500],
        () => table().length,
        (length) => draft.resize(length, table().width),
      ),
      fields.number(
        label("width"),
        [20, 500],
        () => table().width,
        (width) => draft.resize(table().length, width),
      ),
    ),
  );
}

/** @param {Draft} draft */
function randomPanel(draft) {
  const [attempt, news] = reporter();
  const input = html("input", { type: "number", min: 0, max: MOST_SEED, value: 1 });
  /** @param {number} seed */
  const layOut = (seed) =>
    attempt(async () => {
      input.value = String(clamp(Math.floor(seed), 0, MOST_SEED));
      const table = await ask(`random?seed=${input.value}&${sized(draft.state.tables)}`);
      translate(table);
      draft.open("tables", { ...table, name: t("editor.seeded", { seed: input.value }) });
      return t("editor-files.opened", { name: draft.state.tables.name });
    });
  return panel(
    t("editor.random"),
    html("label", { class: "field" }, label("seed"), input),
    row(
      button({}, () => layOut(+input.value), t("editor.lay-out")),
      button({}, () => layOut(Math.random() * MOST_SEED), t("editor.surprise")),
    ),
    html("p", { class: "notes" }, t("editor.random-note")),
    news,
  );
}

/** @param {Fields} fields */
function scenarioPanel(fields) {
  const { draft } = fields;
  const scenario = () => draft.state.scenarios;
  const victories = () => ["control", "execution"].map((victory) => [victory, t(`editor-victory.${victory}`)]);
  return panel(
    t("editor-scenarios.tab"),
    grid(
      fields.name(
        label("name"),
        () => scenario().name,
        (name) => draft.edit({ name }),
      ),
      fields.prose(
        label("summary"),
        () => scenario().summary,
        (summary) => draft.edit({ summary }),
      ),
      fields.number(
        label("rounds"),
        [1, 100, 1],
        () => scenario().rounds,
        (rounds) => draft.edit({ rounds }),
      ),
      fields.choice(
        label("victory"),
        victories,
        () => scenario().victory,
        (victory) => draft.edit({ victory }),
      ),
    ),
  );
}
