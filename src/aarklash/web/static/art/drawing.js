// The table's shapes, in centimetres.

import { svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { disc, star } from "./glyphs.js";
import { chances, scenery } from "./scenery.js";

/** @param {string} id @param {number} width @param {number} height @param {SVGElement[]} children */
function pattern(id, width, height, ...children) {
  return svg("pattern", { id, width, height, patternUnits: "userSpaceOnUse" }, ...children);
}

/** A colour that fades outwards. @param {string} id */
function wash(id) {
  return svg(
    "radialGradient",
    { id, class: id },
    svg("stop", { offset: 0, "stop-opacity": 0.6 }),
    svg("stop", { offset: 0.5, "stop-opacity": 0.3 }),
    svg("stop", { offset: 1, "stop-opacity": 0 }),
  );
}

export function defs() {
  const chance = chances(11);
  const spot = () => 0.6 + chance() * 21.8;
  const tufts = Array.from({ length: 17 }, () => `M${spot()} ${spot()}l-.22-.35m.37 .35l.02-.52m.13 .52l.25-.36`);
  const specks = Array.from({ length: 110 }, () => disc(spot(), spot(), 0.03 + chance() * 0.05));
  return svg(
    "defs",
    {},
    wash("art-lush"),
    wash("art-dry"),
    pattern(
      "art-grass",
      23,
      23,
      svg("path", { class: "tufts", d: tufts.join("") }),
      svg("path", { class: "specks", d: specks.join("") }),
    ),
    pattern("art-hatch", 1, 1, svg("path", { class: "hatch", d: "M-.5 .5l1-1M0 1l1-1M.5 1.5l1-1" })),
  );
}

/** @param {Bounds} bounds @param {string} kind @param {number} [seat] */
export function area([left, top, right, bottom], kind, seat) {
  return svg("rect", { class: kind, "data-seat": seat, x: left, y: top, width: right - left, height: bottom - top });
}

/** @param {Point[]} points @param {string} kind @param {number} [seat] */
export function line(points, kind, seat) {
  return svg("polyline", { class: kind, "data-seat": seat, points: points.join(" ") });
}

/** @param {number} x @param {number} y @param {string} text @param {string} [kind] */
export function caption(x, y, text, kind = "caption") {
  return svg("text", { class: kind, x, y, "transform-origin": `${x} ${y}` }, text);
}

/** Grass, under uneven washes of colour. @param {number} length @param {number} width */
function turf(length, width) {
  const chance = chances(5);
  const washes = Array.from({ length: 16 }, (_, n) => {
    const [rx, ry] = [length * (0.08 + chance() * 0.1), width * (0.12 + chance() * 0.14)];
    const [cx, cy] = [rx + chance() * (length - 2 * rx), ry + chance() * (width - 2 * ry)];
    return svg("ellipse", { cx, cy, rx, ry, fill: n % 2 ? "url(#art-lush)" : "url(#art-dry)" });
  });
  return [area([0, 0, length, width], "turf"), ...washes, area([0, 0, length, width], "grass")];
}

/** A border graduated every 5 cm, the scale and a compass rose. @param {number} length @param {number} width */
function frame(length, width) {
  const [e, y] = [0.25, width - 2.2];
  const edges = `M0 ${e}H${length}M0 ${width - e}H${length}M${e} 0V${width}M${length - e} 0V${width}`;
  return svg(
    "g",
    { class: "map-frame" },
    svg("path", { class: "edge", d: edges }),
    svg("path", { class: "graduation", d: edges }),
    area([0.9, 0.9, length - 0.9, width - 0.9], "fillet"),
    svg("path", { class: "edge", d: `M2.5 ${y}h10` }),
    svg("path", { class: "graduation fine", d: `M2.5 ${y}h10` }),
    caption(7.5, y - 1.3, t("art.scale")),
    svg(
      "g",
      { class: "rose", transform: `translate(${length - 5.2} ${width - 5.2})` },
      svg("path", { class: "fillet", d: disc(0, 0, 2.1) + disc(0, 0, 1.8) }),
      svg("path", { d: star(4, 2.2, 0.5), transform: "rotate(45)" }),
      svg("path", { class: "needle", d: star(4, 3.2, 0.7) }),
      svg("path", { d: "M0 0V-3.2L.5-.5zH3.2L.5.5zV3.2L-.5.5zH-3.2L-.5-.5z" }),
    ),
  );
}

/** @param {Picture} table @param {number | undefined} seat The viewer's, if he plays one side. */
export function ground({ battlefield, scenario, phase, camps }, seat) {
  const { length, width } = battlefield;
  const zones = phase === "approach" ? scenario.deployment : [];
  return [
    ...turf(length, width),
    ...zones.map((zone, owner) => area(zone, "zone", owner)),
    frame(length, width),
    ...battlefield.scenery.map(scenery),
    ...zones.map(([left, top, right, bottom], owner) => {
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const text = seat === undefined ? camps[owner].name : t(owner === seat ? "art.your_zone" : "art.their_zone");
      const label = caption(x, y, text, "caption zone-name");
      // A narrow zone is named along its length.
      if (right - left < 25 && bottom - top > right - left) label.style.rotate = "-90deg";
      return label;
    }),
  ];
}

/** @param {Picture} table @param {number | undefined} seat */
export function objectives({ scenario, camps }, seat) {
  /** @type {{ bounds: Bounds, points: number[], name?: string | null }[]} */
  const areas = scenario.objectives;
  return areas.flatMap(({ bounds, points, name }) => {
    const [x, y] = [(bounds[0] + bounds[2]) / 2, bounds[1] + 2.4];
    const scored = seat === undefined ? t("art.both_points", { ...points }) : t("art.points", { points: points[seat] });
    // A scenario card's place is one side's, or both sides', and is worth no points.
    const whose = points[0] === points[1] ? "" : camps[points.indexOf(1)]?.name;
    const worth = scenario.victory === "cards" ? whose : scored;
    return [
      area(bounds, "objective"),
      ...(name ? [caption(x, y, name, "caption loud"), caption(x, y + 2, worth)] : [caption(x, y, worth)]),
    ];
  });
}
