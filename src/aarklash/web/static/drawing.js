// The table's shapes, in centimetres.

import { WOUNDS } from "./card.js";
import { svg } from "./dom.js";

const BADGES = { rout: "!", stunned: "✶", "charge-penalty": "↯", "under-cover": "◒", held: "▣", dying: "†" };

/** @param {Bounds} bounds @param {string} kind @param {number} [seat] */
export function area([left, top, right, bottom], kind, seat) {
  return svg("rect", { class: kind, "data-seat": seat, x: left, y: top, width: right - left, height: bottom - top });
}

/** @param {Point[]} points @param {string} kind @param {number} [seat] */
export function line(points, kind, seat) {
  return svg("polyline", { class: kind, "data-seat": seat, points: points.join(" ") });
}

/** @param {Picture} table @param {number} seat */
export function ground({ battlefield, scenario, phase }, seat) {
  const zones = scenario.objectives.length > 1 ? scenario.objectives : [];
  return [
    area([0, 0, battlefield.length, battlefield.width], "turf"),
    ...(phase === "approach" ? scenario.deployment.map((zone, owner) => area(zone, "zone", owner)) : []),
    ...zones.flatMap(({ bounds, points }) => [
      area(bounds, "objective"),
      svg("text", { class: "caption", x: (bounds[0] + bounds[2]) / 2, y: 2.2 }, `${points[seat]} V.P. for you`),
    ]),
    ...battlefield.scenery.map(scenery),
    line(
      [
        [2, battlefield.width - 1.5],
        [12, battlefield.width - 1.5],
      ],
      "scale",
    ),
    svg("text", { class: "caption", x: 7, y: battlefield.width - 2.8 }, "10 cm"),
  ];
}

/** @param {Scenery} piece */
function scenery({ name, look, x, y, length, width, angle, height, ground }) {
  return svg(
    "g",
    { class: `scenery ${ground}`, "data-look": look },
    svg("title", {}, `${name}: ${ground} ground${height ? `, ${height} cm high` : ""}`),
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
    svg("title", {}, `${fighter.name}: ${WOUNDS[fighter.wound]}`),
    base(fighter, facing),
    svg("text", { class: fighter.profile.character ? "initials character" : "initials" }, initials(fighter)),
    ...pips,
    svg("text", { class: "badges", y: -edge - 0.1 }, badges.join("")),
  ];
}
