// The table and the scenario being edited, and their history.

import { t } from "../shared/words.js";

const KEPT = "aarklash-editor-1";
const MOST_UNDOS = 200;
const MOST_SHAPES = { tables: 200, scenarios: 22 };

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
/** @param {number} value */
const tidy = (value) => Math.round(value * 1000) / 1000;

/** Deployment zones for a table, by the id of their words. @param {{ length: number, width: number }} table */
export function arrangements({ length, width }) {
  /** @param {number} along @param {number} across */
  const opposite = (along, across) => [
    { x: along / 2, y: across / 2, length: along, width: across },
    { x: tidy(length - along / 2), y: tidy(width - across / 2), length: along, width: across },
  ];
  return {
    "west-east": opposite(Math.round(length / 4), width),
    "north-south": opposite(length, Math.round(width / 4)),
    corners: opposite(Math.ceil(length * 0.4), Math.round(width / 2)),
  };
}

/** @returns {TableDesign} */
export function newTable() {
  return { name: t("editor-tables.new"), length: 120, width: 60, scenery: [] };
}

/** @param {TableDesign} table @param {number} number @returns {EditorShape} */
export function newObjective({ length, width }, number) {
  const name = t("editor.objective", { number });
  return { name, x: length / 2, y: width / 2, length: 16, width: 16, points: [1, 1] };
}

/** @param {TableDesign} table @returns {ScenarioDesign} */
export function newScenario(table) {
  const shapes = { deployment: arrangements(table)["west-east"], objectives: [newObjective(table, 1)] };
  return { name: t("editor-scenarios.new"), summary: "", rounds: 6, victory: "control", ...shapes };
}

/** @returns {EditorState} */
function recall() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
    if (kept) return kept;
  } catch {
    // Storage may be turned off.
  }
  const tables = newTable();
  return {
    kind: "tables",
    selected: -1,
    tables,
    scenarios: newScenario(tables),
    ids: { tables: null, scenarios: null },
  };
}

export class Draft {
  state = recall();
  /** @type {EditorState[]} */
  past = [];
  /** @type {EditorState[]} */
  future = [];
  /** @type {(() => void)[]} */
  watchers = [];
  /** @type {unknown} */
  #gesture;

  /** What can be selected: the scenery, or the two zones and then the objectives. @returns {EditorShape[]} */
  get shapes() {
    const { kind, tables, scenarios } = this.state;
    return kind === "tables" ? tables.scenery : [...scenarios.deployment, ...scenarios.objectives];
  }

  /** @returns {EditorShape | undefined} */
  get shape() {
    return this.shapes[this.state.selected];
  }

  /** The two deployment zones can be neither removed nor copied. */
  get removable() {
    return this.shape?.name !== undefined;
  }

  get full() {
    return this.shapes.length >= MOST_SHAPES[this.state.kind];
  }

  /** @param {number} index */
  nameOf(index) {
    return this.shapes[index].name ?? t("editor.zone", { number: index + 1 });
  }

  /** A change that is no step of undo. @param {Partial<EditorState>} patch */
  set(patch) {
    this.state = { ...this.state, ...patch };
    try {
      sessionStorage.setItem(KEPT, JSON.stringify(this.state));
    } catch {
      // Then the draft lasts only as long as the page.
    }
    for (const watcher of this.watchers) watcher();
  }

  /** Changes in a row with the same `gesture` are undone as one. @param {Partial<EditorState>} patch @param {unknown} [gesture] */
  change(patch, gesture) {
    if (JSON.stringify({ ...this.state, ...patch }) === JSON.stringify(this.state)) return;
    if (gesture === undefined || gesture !== this.#gesture) this.past = [...this.past, this.state].slice(-MOST_UNDOS);
    this.#gesture = gesture;
    this.future = [];
    this.set(patch);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {EditorState[]} from @param {EditorState[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#gesture = undefined;
    this.set(state);
  }

  /** @param {DesignKind} kind @param {TableDesign | ScenarioDesign} design @param {string | null} [id] */
  open(kind, design, id = null) {
    this.change({ kind, [kind]: design, selected: -1, ids: { ...this.state.ids, [kind]: id } });
  }

  /** A deleted file's id may be given to another, which undo must not then save over. @param {DesignKind} kind @param {string} id */
  forget(kind, id) {
    for (const state of [...this.past, this.state, ...this.future]) {
      if (state.ids[kind] === id) state.ids = { ...state.ids, [kind]: null };
    }
    this.set({});
  }

  /** Change the design that is being edited. @param {Partial<TableDesign & ScenarioDesign>} patch */
  edit(patch) {
    this.change({ [this.state.kind]: { ...this.state[this.state.kind], ...patch } });
  }

  /** Scenery keeps its place in proportion, so that a fair table stays fair. @param {number} length @param {number} width */
  resize(length, width) {
    const old = this.state.tables;
    const scenery = old.scenery.map((piece) => ({
      ...piece,
      x: tidy(Math.min((piece.x * length) / old.length, length)),
      y: tidy(Math.min((piece.y * width) / old.width, width)),
    }));
    this.edit({ length, width, scenery });
  }

  /** @param {Partial<EditorShape & Scenery>} patch @param {unknown} [gesture] */
  reshape(patch, gesture) {
    const { shape, state } = this;
    if (shape)
      this.#lay(this.shapes.with(state.selected, this.#onTable({ ...shape, ...patch })), state.selected, gesture);
  }

  /** @param {EditorShape} shape */
  add(shape) {
    if (this.full) return;
    let placed = this.#onTable(shape);
    // One shape exactly on another would look like nothing had happened.
    for (let tries = 0; tries < 20 && this.shapes.some(({ x, y }) => x === placed.x && y === placed.y); tries++) {
      placed = this.#onTable({ ...placed, x: placed.x + 4, y: placed.y + 4 });
    }
    this.#lay([...this.shapes, placed], this.shapes.length);
  }

  /** Add what a half turn of the table makes of the selected shape. */
  mirror() {
    const { shape, state } = this;
    if (!shape) return;
    const twin = { ...shape, x: state.tables.length - shape.x, y: state.tables.width - shape.y };
    if (shape.angle !== undefined) twin.angle = (shape.angle + 540) % 360;
    if (shape.points) twin.points = shape.points.toReversed();
    this.add(twin);
  }

  remove() {
    if (this.removable) this.#lay(this.shapes.toSpliced(this.state.selected, 1), -1);
  }

  /** Scenery may hang over an edge, and a zone may not. @param {EditorShape} shape */
  #onTable(shape) {
    const table = this.state.tables;
    const whole = this.state.kind === "scenarios" ? 0.5 : 0;
    const length = tidy(Math.min(shape.length, whole ? table.length : 500));
    const width = tidy(Math.min(shape.width, whole ? table.width : 500));
    const x = tidy(clamp(shape.x, length * whole, table.length - length * whole));
    const y = tidy(clamp(shape.y, width * whole, table.width - width * whole));
    return { ...shape, x, y, length, width };
  }

  /** @param {EditorShape[]} shapes @param {number} selected @param {unknown} [gesture] */
  #lay(shapes, selected, gesture) {
    const { kind } = this.state;
    const parts =
      kind === "tables" ? { scenery: shapes } : { deployment: shapes.slice(0, 2), objectives: shapes.slice(2) };
    this.change({ [kind]: { ...this.state[kind], ...parts }, selected }, gesture);
  }
}
