// The table's shapes, in centimetres.

import { html, svg } from "./dom.js";
import { t } from "./words.js";

const BADGES = { rout: "!", stunned: "✶", "charge-penalty": "↯", "under-cover": "◒", held: "▣", dying: "†" };

/** @param {Bounds} bounds @param {string} kind @param {number} [seat] */
export function area([left, top, right, bottom], kind, seat) {
  return svg("rect", { class: kind, "data-seat": seat, x: left, y: top, width: right - left, height: bottom - top });
}

/** @param {Point[]} points @param {string} kind @param {number} [seat] */
export function line(points, kind, seat) {
  return svg("polyline", { class: kind, "data-seat": seat, points: points.join(" ") });
}

/** @param {Picture} table @param {number} _seat */
export function ground({ battlefield, scenario, phase }, _seat) {
  return [
    area([0, 0, battlefield.length, battlefield.width], "turf"),
    ...(phase === "approach" ? scenario.deployment.map((zone, owner) => area(zone, "zone", owner)) : []),
    ...battlefield.scenery.map(scenery),
    line(
      [
        [2, battlefield.width - 1.5],
        [12, battlefield.width - 1.5],
      ],
      "scale",
    ),
    svg("text", { class: "caption", x: 7, y: battlefield.width - 2.8 }, t("art.scale")),
  ];
}

/** @param {Scenery} piece */
export function scenery({ name, look, x, y, length, width, angle, ground }) {
  return svg(
    "g",
    { class: `scenery ${ground}`, "data-look": look },
    svg("rect", {
      x: -length / 2,
      y: -width / 2,
      width: length,
      height: width,
      transform: `translate(${x} ${y}) rotate(${angle})`,
    }),
    Math.min(length, width) > 5 && svg("text", { class: "caption", x, y }, name),
  );
}

/** A base about the origin, with a light band along its front. @param {Fighter} fighter @param {number} facing */
function base({ base: [width, depth] }, facing) {
  const front = depth / 2;
  return svg(
    "g",
    { transform: `rotate(${facing})` },
    svg("rect", { class: "base", x: -front, y: -width / 2, width: depth, height: width, rx: 0.15 }),
    svg("path", {
      class: "front",
      d: `M${front} ${-width / 2}v${width}h-0.25v${-width}z`,
    }),
  );
}

/** @param {Fighter} fighter @param {Pose} pose @param {string} kind */
export function ghost(fighter, [x, y, facing], kind) {
  return svg("g", { class: `ghost ${kind}`, transform: `translate(${x} ${y})` }, base(fighter, facing));
}

/** "Ford spearman 2" is "Fs2". @param {Fighter} fighter */
function initials({ name, profile }) {
  const words = profile.name.split(/\s+/).filter(Boolean);
  const letters =
    words.length > 1 ? [[...words[0]][0], [...words[words.length - 1]][0]] : [...profile.name].slice(0, 2);
  return letters.join("") + name.slice(profile.name.length).trim();
}

/** @param {Fighter} fighter @param {number} facing @param {Picture} table */
export function token(fighter, facing, table) {
  const edge = Math.min(...fighter.base) / 2;
  const has = (/** @type {string} */ id) => fighter.effects.some((effect) => effect.id === id);
  const badges = Object.entries(BADGES).flatMap(([id, badge]) => (has(id) ? [badge] : []));
  if (table.camps.some((camp) => camp.quarry === fighter.id)) badges.push("◎");
  const pips = Array.from({ length: fighter.wound }, (_, n) =>
    svg("circle", { class: "wound", r: 0.26, cx: (n - (fighter.wound - 1) / 2) * 0.62, cy: edge - 0.42 }),
  );
  return [
    base(fighter, facing),
    svg("text", { class: fighter.profile.character ? "initials character" : "initials" }, initials(fighter)),
    ...pips,
    svg("text", { class: "badges", y: -edge - 0.1 }, badges.join("")),
  ];
}

export const defs = () => svg("defs");
/** @param {Picture} table @param {number} seat */
export const objectives = ({ scenario }, seat) =>
  scenario.objectives.flatMap(({ bounds, points }) => [
    area(bounds, "objective"),
    svg(
      "text",
      { class: "caption", x: (bounds[0] + bounds[2]) / 2, y: 2.2 },
      t("art.points", { points: points[seat] }),
    ),
  ]);
/** @param {string} _people */
export const emblem = (_people) => svg("svg", { class: "emblem", "aria-hidden": "true" });
/** @param {number} _n */
export const dieFace = (_n) => svg("svg", { class: "die", "aria-hidden": "true" });
export const banner = () => svg("svg", { class: "banner", "aria-hidden": "true" });
export const legend = () => html("div", { class: "legend" });
