// What is drawn on a battlefield to explain it: zones, entry edges, objectives, arcs and shots.

import { svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { area, caption, line } from "./drawing.js";
import { offset } from "./units.js";

/** The cm from an edge within which a Unit has reached it. */
const BRINK = 2.5;

/** Whether a player's army starts at the top, where he would expect the enemy's. @param {Battle} table @param {number | undefined} seat */
export function atTheTop({ zones }, seat) {
  const own = zones.filter(([owner]) => owner === seat);
  return own.length === 1 && own[0][2] === 90;
}

/** @param {Soldier} fighter @param {Bounds} edge @param {Battle["battlefield"]} battlefield */
function wayOut({ name, seat }, [left, top, right, bottom], { length, width }) {
  const inside = (/** @type {number} */ value, /** @type {number} */ most, margin = 0) =>
    Math.min(Math.max(value, margin), most - margin);
  const [x0, x1] = [left - BRINK, right + BRINK].map((x) => inside(x, length));
  const [y0, y1] = [top - BRINK, bottom + BRINK].map((y) => inside(y, width));
  // Off the middle, where a zone has its name.
  const [x, y] = [inside(left + (right - left) / 5, length, 24), inside(top + (bottom - top) / 5, width, 6)];
  return [area([x0, y0, x1, y1], "way-out", seat), caption(x, y, t("units.way-out", { name }), "caption vast")];
}

/** The stores of a Scorched earth, in the order of its objectives. @param {Battle} table */
export function storesOf({ fighters }) {
  return fighters.filter(({ profile }) => profile.people === "stores");
}

/** @param {Battle} table @param {number | undefined} seat @param {boolean} shown @param {boolean[]} awaited Whether each seat has reserves. */
export function zonesOf(table, seat, shown, awaited) {
  const { zones, entries, goals, phase, camps, battlefield } = table;
  const zoned = shown || phase === "approach";
  const named = (/** @type {number} */ owner) =>
    seat === undefined ? camps[owner].name : t(owner === seat ? "art.your_zone" : "art.their_zone");
  const inwards = (/** @type {number} */ value, /** @type {number} */ most, /** @type {number} */ owner) =>
    Math.min(Math.max(value, 1.4 + owner), most - 1.4 - owner);
  return [
    ...table.exits.flatMap(([fighter, edge]) => wayOut(table.fighters[fighter], edge, battlefield)),
    ...(zoned ? zones : []).flatMap(([owner, bounds, facing]) => [
      area(bounds, "zone", owner),
      caption((bounds[0] + bounds[2]) / 2, facing === 90 ? bounds[1] + 4 : bounds[3] - 4, named(owner), "caption vast"),
    ]),
    ...entries.map(([owner, [left, top, right, bottom]]) => {
      const ends = [
        [left, top],
        [right, bottom],
      ].map(
        ([x, y]) =>
          /** @type {Point} */ ([inwards(x, battlefield.length, owner), inwards(y, battlefield.width, owner)]),
      );
      return (shown || awaited[owner]) && line(ends, "entry", owner);
    }),
    ...goals.flatMap(({ x, y, radius, name, points, structure }, n) => [
      svg("circle", { class: "objective", cx: x, cy: y, r: radius || 3 }),
      svg("circle", { class: "goal", cx: x, cy: y, r: 0.8 }),
      // Stores stand on their place, and would cover its name.
      caption(
        x,
        structure ? y + (y < battlefield.width / 2 ? 9 : -7) : y - 3,
        [
          name || (structure && t(storesOf(table)[n]?.out ? "units.burnt" : "units.stores")),
          points && t("units.worth", { points }),
        ]
          .filter(Boolean)
          .join(" · "),
        "caption vast",
      ),
    ]),
  ];
}

/** The front arc: 45 degrees from each front corner. @param {import("./units.js").Block} block */
export function arc({ pose, base: [width, depth] }, far = 60) {
  const edge = (/** @type {number} */ side) => [0, far].map((n) => offset(pose, depth / 2 + n, side * (width / 2 + n)));
  return svg("path", { class: "arc", d: `M${[...edge(-1).reverse(), ...edge(1)].join("L")}` });
}

/** @param {import("./units.js").Block} block @param {UnitMeasures} measures @param {Battle} table */
export function rays({ pose, base }, { sight }, { cast }) {
  return sight.map(([other, seen]) => {
    const to = cast[other]?.pose;
    return to && line([offset(pose, base[1] / 2), offset(to, 0)], `sight ${seen}`);
  });
}

/** What a volley, a shell or a power leaves on the table. @param {GameEvent} event @param {Battle} table */
export function volley({ id, params: { subject, target, x, y, radius } }, { cast }) {
  if (radius && x !== undefined) return svg("circle", { class: "template", cx: x, cy: y, r: radius });
  const [from, to] = [cast[subject ?? -1], cast[target ?? -1]];
  const drawn = ["event.aims", "event.fires"].includes(id) && from?.pose && to?.pose;
  return drawn && from.pose && to.pose && line([offset(from.pose, 0), offset(to.pose, 0)], "trail shot", from.seat);
}
