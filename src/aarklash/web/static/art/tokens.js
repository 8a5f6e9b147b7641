// A fighter's token. The base turns with him; the marks on it stay upright.

import { titleOf } from "../game/health.js";
import { svg } from "../shared/dom.js";
import { medallion, pictureOf } from "../shared/pictures.js";
import { chips, stockOf } from "./chips.js";
import { DROP, disc, glyph, ROLES, STATES, signOf, star } from "./glyphs.js";

/**
 * What a token shows.
 * @typedef {object} Marks
 * @property {number} seat
 * @property {[number, number]} base
 * @property {string} [people]
 * @property {string} [role]
 * @property {boolean} [character]
 * @property {string} [label]
 * @property {string} [picture]
 * @property {number} [wound]
 * @property {number} [gauge] His hit points, where they are counted.
 * @property {string[]} [states]
 * @property {import("./chips.js").Chip[]} [stock] What he holds.
 * @property {Point} [side] Where that is shown: under the base, unless it would cover a neighbour.
 * @property {number} [level]
 * @property {number} [bound]
 */

const INFANTRY = 2.5;
const MACHINES = ["machine", "vehicle", "obstacle"];

/** @param {[number, number]} base @param {string} kind @param {number} [margin] */
function slab([width, depth], kind, margin = 0) {
  const [x, y] = [depth / 2 + margin, width / 2 + margin];
  return svg("rect", { class: kind, x: -x, y: -y, width: 2 * x, height: 2 * y, rx: 0.12 + Math.max(margin, 0) });
}

/** A band along the front edge, drawn out to a point. @param {[number, number]} base */
function front([width, depth]) {
  const [x, y] = [depth / 2, width / 2];
  return svg("path", { class: "front", d: `M${x} ${-y}V-.55l.5 .55l-.5 .55V${y}h-.3V${-y}z` });
}

/** Four corner brackets. @param {[number, number]} base */
function brackets([width, depth]) {
  const [x, y] = [depth / 2 + 0.2, width / 2 + 0.2];
  return [-1, 1].flatMap((i) => [-1, 1].map((j) => `M${i * (x - 0.7)} ${j * y}H${i * x}V${j * (y - 0.7)}`)).join("");
}

/** @param {Fighter} fighter @param {Pose} pose @param {string} kind */
export function ghost({ base }, [x, y, facing], kind) {
  const [i, j] = [base[1] / 4, base[0] / 4];
  return svg(
    "g",
    { class: `ghost ${kind}`, transform: `translate(${x} ${y})` },
    svg(
      "g",
      { transform: `rotate(${facing})` },
      slab(base, "base"),
      front(base),
      svg("path", { class: "cross", d: `M${-i} ${-j}L${i} ${j}M${-i} ${j}L${i} ${-j}` }),
    ),
  );
}

/** @param {string} state @param {Point} at */
export function badge(state, [x, y]) {
  return svg(
    "g",
    { class: "state-badge", "data-state": state },
    svg("circle", { cx: x, cy: y, r: 0.47 }),
    glyph(STATES[state], "state-sign", 0.68, [x, y]),
  );
}

/** The people's emblem and the label, on a scroll. @param {string} label @param {string | undefined} people */
function scroll(label, people) {
  const text = [...label].length * 0.4;
  const half = (text + 0.72) / 2;
  return svg(
    "g",
    { class: "scroll", transform: "translate(0 .84)" },
    svg("rect", { x: -half, y: -0.34, width: 2 * half, height: 0.68, rx: 0.14 }),
    glyph(signOf(people), "scroll-sign", 0.48, [0.32 - half, 0]),
    svg(
      "text",
      { transform: "translate(.26 .24) scale(.05)", textLength: text * 20, lengthAdjust: "spacingAndGlyphs" },
      label,
    ),
  );
}

/** How far from its true place a token is drawn at an altitude. @returns {Point} */
export function lift(level = 0) {
  return [-0.8 * level, -1.4 * level];
}

/** In the air, the shadow is where the base truly is. @param {Marks} marks @param {number} facing */
export function counter(marks, facing) {
  const { base, role = "", stock = [], side: [across, down] = [0, 1], level = 0, bound } = marks;
  const turn = (facing * Math.PI) / 180;
  const half = (Math.abs(Math.cos(turn)) * base[0] + Math.abs(Math.sin(turn)) * base[1]) / 2;
  const altitude = bound === undefined ? `${level}` : `${level}›${bound}`;
  const parts = [
    ...piece(marks, facing),
    // A machine is large enough to carry its own, and has its crew all round it.
    stock.length > 0 &&
      (MACHINES.includes(role)
        ? chips(stock, 0.3 - half)
        : chips(stock, down * (half + 0.75), across * (half + 1.2 * Math.min(stock.length, 3)))),
    (level > 0 || bound !== undefined) && chips([["level", altitude]], -half - 0.8),
  ];
  if (!level) return parts;
  const [x, y] = lift(level);
  return [
    svg("g", { transform: `rotate(${facing})` }, slab(base, "cast-shadow")),
    svg("path", { class: "stand", d: `M0 0L${x} ${y}` }),
    svg("g", { class: "lifted", transform: `translate(${x} ${y})` }, ...parts),
  ];
}

/** A bar with a cell for each hit point, which empties from the top. @param {number} most @param {number} lost @param {number} x */
function hitPoints(most, lost, x) {
  const height = 1.56 / most;
  const cells = Array.from({ length: most }, (_, n) =>
    svg("rect", { class: n < lost ? "lost" : null, x: x - 0.21, y: -0.96 + n * height, width: 0.42, height }),
  );
  return svg("g", { class: "hit-points" }, ...cells);
}

/** @param {Marks} marks @param {number} facing */
function piece(
  { seat, base, people, role = "", character, label, picture, wound = 0, gauge = 0, states = [] },
  facing,
) {
  const turn = (facing * Math.PI) / 180;
  // Wounds and states keep to the rear, so that they never hide the front.
  const rear = Math.cos(turn) < -0.01 ? 1 : -1;
  const scale = (Math.min(...base) / INFANTRY) ** 0.85;
  const shift = `${(-0.12 * Math.cos(turn)).toFixed(3)} ${(-0.12 * Math.sin(turn)).toFixed(3)}`;
  const y = label ? -0.2 : 0;
  const device = glyph(ROLES[role] ?? signOf(people), "device", 1.3, [0, label ? y - 0.04 : y]);
  return [
    svg(
      "g",
      { transform: `rotate(${facing})` },
      slab(base, "halo-edge", 0.16),
      slab(base, "halo", 0.16),
      svg("path", { class: "brackets-edge", d: brackets(base) }),
      svg("path", { class: "brackets", d: brackets(base) }),
      slab(base, `base camp-${seat}`),
      slab(base, `rim camp-${seat}`, -0.16),
      front(base),
    ),
    svg(
      "g",
      { class: `marks camp-${seat}`, transform: `translate(${shift}) scale(${scale})` },
      character && svg("path", { class: "rays", d: star(14, 1.17, 0.88, 0, y) }),
      svg("path", { class: "boss", d: seat ? star(4, 0.9, 0.9, 0, y) : disc(0, y, 0.86) }),
      medallion(picture, device, 0.8, y),
      label && scroll(label, people),
      gauge > 0 && hitPoints(gauge, wound, rear * 1.06),
      ...Array.from({ length: gauge ? 0 : wound }, (_, n) => glyph(DROP, "drop", 0.64, [rear * 0.98, 0.26 - n * 0.6])),
      ...states.map((state, n) =>
        badge(state, [
          rear * (0.75 - (n % 3) * 0.88),
          -1.2 - (wound > 2 && !gauge ? 0.5 : 0) - Math.floor(n / 3) * 0.88,
        ]),
      ),
    ),
  ];
}

/** "Ford spearman 2" is "Fs2", and "Archer d'Alahan (1) 2" is "AA2". @param {Fighter} fighter */
function initials({ name, profile }) {
  const words = profile.name.replace(/(?<=.)\(.*?\)/g, "").match(/[\p{L}\p{N}]+/gu) ?? [profile.name];
  const [first, last] = [words[0], words[words.length - 1]].map((word) => [...word]);
  const letters = words.length > 1 ? [first[0], last[0]] : first.slice(0, 2);
  return letters.join("") + name.slice(profile.name.length).trim();
}

/** @param {Fighter} fighter @param {string} id */
const has = (fighter, id) => fighter.effects.some((effect) => effect.id === id);

/** The one role that says most about him. @param {Fighter} fighter */
export function roleOf(fighter) {
  const { base, profile } = fighter;
  if (fighter.card < 0) return "obstacle";
  if (profile.machine) return profile.machine.crew ? "machine" : "vehicle";
  if (profile.pow !== undefined) return "magician";
  if (profile.aspects) return "faithful";
  if (profile.role && Object.hasOwn(ROLES, profile.role)) return profile.role;
  if (!profile.role && has(fighter, "leadership")) return "commander";
  if (base[1] > base[0]) return "rider";
  if (profile.weapon) return "marksman";
  if (profile.rank === "creature" || base[0] >= 2 * INFANTRY) return "monster";
  return profile.character ? "character" : "warrior";
}

/** @param {Fighter} fighter @param {Picture} table @returns {Marks} */
export function marksOf(fighter, table) {
  const { seat, base, wound, level, bound } = fighter;
  const { people, character } = fighter.profile;
  const under = fighter.effects.map(({ id, school }) => (school ? (school === "spell" ? school : "miracle") : id));
  if (titleOf(fighter, table)) under.push("titled");
  const states = Object.keys(STATES).filter((id) =>
    id === "quarry" ? table.camps.some((camp) => camp.quarry === fighter.id) : under.includes(id),
  );
  const [role, label, stock] = [roleOf(fighter), initials(fighter), stockOf(fighter, table)];
  const picture = pictureOf(fighter.profile);
  const gauge = table.gauges[fighter.id];
  return { seat, base, wound, gauge, level, bound, people, character, states, role, label, stock, picture };
}
