// Tells taps, drags, pans and pinches apart, for a mouse and for fingers alike.

/** Pixels that a pointer may wander and still be tapping. */
const SLOP = 7;

/**
 * @typedef {object} Gestures
 * @property {(point: Point) => void} hover
 * @property {(point: Point, byFinger: boolean) => void} tap
 * @property {(from: Point) => Drag | undefined} grab With no drag to offer, the table pans.
 * @property {() => void} leave
 *
 * @typedef {object} Drag
 * @property {(point: Point) => void} move
 * @property {(point: Point | undefined) => void} drop With no point, it was cancelled.
 */

/** @param {import("./viewport.js").Viewport} viewport @param {Gestures} on */
export function watchGestures(viewport, on) {
  const { svg } = viewport;
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  /** Where the one pointer went down, for as long as it may be a tap. @type {PointerEvent | undefined} */
  let start;
  /** @type {Drag | undefined} */
  let drag;

  /** @param {Point} [point] */
  function end(point) {
    drag?.drop(point);
    drag = start = undefined;
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    end();
    if (pointers.size === 1 && event.button === 0) start = event;
  });
  svg.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return on.hover(viewport.at(event));
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const far = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (other) return viewport.zoom(far(event, other) / Math.max(far(before, other), 1), viewport.at(other));
    if (start && far(start, event) < SLOP) return;
    if (start) drag = on.grab(viewport.at(start));
    start = undefined;
    if (drag) drag.move(viewport.at(event));
    else viewport.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  });
  svg.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (start) on.tap(viewport.at(event), event.pointerType === "touch");
    end(viewport.at(event));
  });
  svg.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    end();
  });
  svg.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && on.leave());
}

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
