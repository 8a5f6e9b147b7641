// The editor's map, in centimetres: drawing it, and changing shapes by pointer and by keyboard.

import { defs } from "../art/drawing.js";
import { scenery } from "../art/scenery.js";
import { html, put, svg } from "../shared/dom.js";
import { ARROWS } from "../shared/gestures.js";
import { t } from "../shared/words.js";
import { clamp } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {{ at: Point, corner?: Point }} Handle A corner's handle resizes, and the other turns. */

// In pixels, so that a finger finds a handle on a table of any size.
const MARGIN = 16;
const REACH = 16;
const SLOP = 8;
/** @type {Point[]} */
const CORNERS = [-1, 1].flatMap((u) => [-1, 1].map((v) => /** @type {Point} */ ([u, v])));

/** @param {number} value */
const snap = (value) => Math.round(value * 2) / 2;

/** @param {Point} point @param {number} degrees @returns {Point} */
function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** A point as (along the shape, across it). @param {EditorShape} shape @param {Point} point */
const local = (shape, [x, y]) => turned([x - shape.x, y - shape.y], -(shape.angle ?? 0));

/** How far outside a shape a point is. @param {EditorShape} shape @param {Point} point */
function outside(shape, point) {
  const [u, v] = local(shape, point);
  return Math.max(Math.abs(u) - shape.length / 2, Math.abs(v) - shape.width / 2, 0);
}

/** Handles stand clear of the shape, so that a small one can still be dragged. @param {EditorShape} shape @param {number} pixel @returns {Handle[]} */
function handles({ length, width, angle }, pixel) {
  const [u, v] = [Math.max(length / 2, 14 * pixel), Math.max(width / 2, 14 * pixel)];
  /** @type {Handle[]} */
  const corners = CORNERS.map((corner) => ({ at: [corner[0] * u, corner[1] * v], corner }));
  return angle === undefined ? corners : [...corners, { at: [0, -v - 18 * pixel] }];
}

/** The shape that a drag makes. @param {EditorShape} shape @param {Handle | undefined} handle @param {Point} from @param {Point} to @param {TableDesign} table */
function dragged(shape, handle, from, to, table) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  if (!handle) return { x: shape.x + snap(dx), y: shape.y + snap(dy) };
  if (!handle.corner) {
    const degrees = (Math.atan2(to[1] - shape.y, to[0] - shape.x) * 180) / Math.PI;
    return { angle: (5 * Math.round(degrees / 5) + 450) % 360 };
  }
  // The opposite corner stays where it is, so a zone can grow only as far as the table's edge.
  const [[u, v], [du, dv]] = [handle.corner, turned([dx, dy], -(shape.angle ?? 0))];
  const zone = shape.angle === undefined;
  const longest = zone ? (u > 0 ? table.length - shape.x : shape.x) + shape.length / 2 : 500;
  const widest = zone ? (v > 0 ? table.width - shape.y : shape.y) + shape.width / 2 : 500;
  const length = Math.max(Math.min(shape.length + snap(u * du), longest), 1);
  const width = Math.max(Math.min(shape.width + snap(v * dv), widest), 1);
  const shift = turned([(u * (length - shape.length)) / 2, (v * (width - shape.width)) / 2], shape.angle ?? 0);
  return { length, width, x: shape.x + shift[0], y: shape.y + shift[1] };
}

/** @param {EditorShape} shape @param {import("../shared/dom.js").Attributes} attributes */
function rectangle({ x, y, length, width }, attributes) {
  return svg("rect", { x: x - length / 2, y: y - width / 2, width: length, height: width, ...attributes });
}

/** @param {TableDesign} table */
function turf({ length, width }) {
  const marks = (/** @type {number} */ side) => Array.from({ length: Math.ceil(side / 10) - 1 }, (_, n) => 10 * n + 10);
  const lines = [...marks(length).map((x) => `M${x} 0v${width}`), ...marks(width).map((y) => `M0 ${y}h${length}`)];
  return [
    svg("rect", { class: "turf", width: length, height: width }),
    svg("path", { class: "editor-grid", d: lines.join("") }),
  ];
}

/** @param {ScenarioDesign} scenario @param {number} pixel */
function zones({ deployment, objectives }, pixel) {
  /** @param {number} x @param {number} y @param {string} text */
  const label = (x, y, text) => svg("text", { class: "editor-label", x, y, "font-size": 12 * pixel }, text);
  return [
    ...deployment.map((zone, seat) => rectangle(zone, { class: "editor-zone", "data-seat": seat })),
    ...objectives.map((zone) => rectangle(zone, { class: "editor-objective" })),
    ...deployment.map(({ x, y, width }, seat) =>
      label(x, y - width / 2 + 10 * pixel, t("editor.zone", { number: seat + 1 })),
    ),
    ...objectives.map(({ x, y, name, points = [] }) =>
      label(x, y, t("editor.worth", { name, first: points[0], second: points[1] })),
    ),
  ];
}

/** @param {EditorShape} shape @param {number} pixel */
function frame(shape, pixel) {
  const grips = handles(shape, pixel).map(({ at: [x, y], corner }) =>
    corner
      ? rectangle({ x, y, length: 9 * pixel, width: 9 * pixel }, { class: "editor-handle" })
      : svg("circle", { class: "editor-handle", cx: x, cy: y, r: 6 * pixel }),
  );
  const transform = `translate(${shape.x} ${shape.y}) rotate(${shape.angle ?? 0})`;
  return svg("g", { transform }, rectangle({ ...shape, x: 0, y: 0 }, { class: "editor-frame" }), ...grips);
}

/** @param {Draft} draft */
export function map(draft) {
  const [ground, art, marks] = [svg("g"), svg("g"), svg("g")];
  const picture = svg("svg", { class: "field-map", "aria-hidden": "true" }, defs(), ground, art, marks);
  const attributes = { class: "editor-map", role: "application", tabindex: 0, "aria-describedby": "editor-keys" };
  const spoken = html("p", { class: "unseen-text", role: "status" });
  const element = html("div", attributes, picture, spoken);
  /** Scenery is costly to draw, and a change keeps the pieces that it does not touch. @type {WeakMap<Scenery, Element>} */
  const drawn = new WeakMap();
  /** @type {Scenery[] | undefined} */
  let shown;
  let pixel = 0.15;

  function draw() {
    const { kind, tables: table, scenarios: scenario } = draft.state;
    const [across, down] = [element.clientWidth || 800, Math.max(innerHeight * 0.7, 240)];
    pixel = Math.max(table.length / (across - 2 * MARGIN), table.width / (down - 2 * MARGIN));
    const spare = across * pixel - table.length;
    picture.setAttribute(
      "viewBox",
      [-spare / 2, -MARGIN * pixel, across * pixel, table.width + 2 * MARGIN * pixel].join(" "),
    );
    element.setAttribute("aria-label", t("editor.map", { length: table.length, width: table.width }));
    put(ground, ...turf(table));
    if (shown !== table.scenery) {
      shown = table.scenery;
      for (const piece of shown) if (!drawn.has(piece)) drawn.set(piece, scenery(piece));
      put(art, ...shown.map((piece) => drawn.get(piece)));
    }
    put(marks, ...(kind === "scenarios" ? zones(scenario, pixel) : []), draft.shape && frame(draft.shape, pixel));
  }

  /** @param {PointerEvent} event @returns {Point} */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** The handle or the shape at a point. Of shapes that lie on each other, the smallest, then the selected. @param {Point} point */
  function target(point) {
    const { shape, shapes, state } = draft;
    if (shape) {
      const [u, v] = local(shape, point);
      const far = (/** @type {Point} */ [x, y]) => Math.hypot(x - u, y - v);
      const [handle] = handles(shape, pixel).sort((a, b) => far(a.at) - far(b.at));
      if (far(handle.at) < Math.min(REACH * pixel, far([0, 0]))) return { index: state.selected, handle };
    }
    const near = shapes.filter((one) => outside(one, point) <= SLOP * pixel);
    near.sort((a, b) => a.length * a.width - b.length * b.width || Number(b === shape) - Number(a === shape));
    return { index: shapes.indexOf(near.find((one) => !outside(one, point)) ?? near[0]), handle: undefined };
  }

  /** @type {{ pointer: number, shape: EditorShape, handle?: Handle, from: Point, moved: boolean } | undefined} */
  let drag;
  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    // This ends an edit in a field while its shape is still the selected one.
    element.focus({ preventScroll: true });
    const from = pointOf(event);
    const { index, handle } = target(from);
    element.setPointerCapture(event.pointerId);
    draft.set({ selected: index });
    drag = draft.shape && { pointer: event.pointerId, shape: draft.shape, handle, from, moved: false };
  });
  element.addEventListener("pointermove", (event) => {
    const to = pointOf(event);
    if (drag?.pointer === event.pointerId) {
      drag.moved ||= Math.hypot(to[0] - drag.from[0], to[1] - drag.from[1]) > 3 * pixel;
      if (drag.moved) draft.reshape(dragged(drag.shape, drag.handle, drag.from, to, draft.state.tables), drag);
    } else {
      const { index, handle } = target(to);
      element.style.cursor = handle ? "crosshair" : index < 0 ? "" : "move";
    }
  });
  element.addEventListener("lostpointercapture", () => {
    drag = undefined;
  });
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !press(draft, event)) return;
    event.preventDefault();
    const { shape, state } = draft;
    spoken.textContent = shape ? t("editor.position", { ...shape, name: draft.nameOf(state.selected) }) : "";
  });

  // In a frame of its own, since drawing sets the height of what is observed.
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(element);
  draft.watchers.push(draw);
  return element;
}

/** Do what a key does, and say whether it does anything. @param {Draft} draft @param {KeyboardEvent} event */
function press(draft, { key, shiftKey }) {
  const { shape, shapes, state } = draft;
  const sign = shiftKey ? -1 : 1;
  if (key.toLowerCase() === "n" && shapes.length) {
    const from = shiftKey ? clamp(state.selected, 0, shapes.length) : state.selected;
    draft.set({ selected: (from + sign + shapes.length) % shapes.length });
  } else if (shape && key in ARROWS) {
    const [[dx, dy], step] = [ARROWS[key], shiftKey ? 0.1 : 1];
    draft.reshape({ x: shape.x + dx * step, y: shape.y + dy * step }, `nudge ${state.kind} ${state.selected}`);
  } else if (shape?.angle !== undefined && key.toLowerCase() === "r") {
    draft.reshape({ angle: (shape.angle + 15 * sign + 720) % 360 }, `turn ${state.selected}`);
  } else if (shape && (key === "Delete" || key === "Backspace")) {
    draft.remove();
  } else if (shape && key === "Escape") {
    draft.set({ selected: -1 });
  } else {
    return false;
  }
  return true;
}
