// A Unit on the table: its ranks, its flag with its Orders, its ghost and its pack of cards.

import { svg } from "../shared/dom.js";
import { DROP, disc, glyph, ROLES, STATES, signOf, star } from "./glyphs.js";
import { counter, marksOf, roleOf } from "./tokens.js";

/** @param {number} y */
const up = (y) => `M12 ${y}l9 8-2.7 3-6.3-5.6-6.3 5.6L3 ${y + 8}z`;
/** @param {number} y */
const down = (y) => `M12 ${y}l9-8-2.7-3-6.3 5.6-6.3-5.6L3 ${y - 8}z`;
/** @param {number} x */
const dart = (x) => `M${x} 2l3.7 7h-2.5v13h-2.4V9h-2.5z`;

/** @type {Record<string, string>} */
export const ORDERS = {
  immobile: "M5 5h14v14H5z",
  march: up(6),
  run: up(2) + up(11),
  "move-and-fire": up(12) + disc(12, 5.5, 5) + disc(12, 5.5, 2.2),
  fire: disc(12, 12, 10.5) + disc(12, 12, 7.5) + disc(12, 12, 3.6),
  "rapid-fire": dart(4) + dart(12) + dart(20),
  charge: "M12 0l4 5v10h4v3h-6v6h-4v-6H4v-3h4V5z",
  disengage: `M2 2h20v4H2z${down(22)}`,
  retreat: down(18),
  flee: down(13) + down(22),
  pursuit: `M7 1h10v4H7z${up(7)}M10 17h4v6h-4z`,
  "charge-reception": "M12 1l9.5 3.5Q22 18 12 23 2 18 2.5 4.5z",
  "counter-charge": "M1 1l6 1 5 6 5-6 6-1-1 6-6 5 6 7-3 3-7-6-7 6-3-3 6-7-6-5z",
};
/** The sign of each state, by the id of its effect. @type {Record<string, string>} */
export const TROUBLES = {
  rout: STATES.rout,
  control: STATES.held,
  disorganisation: STATES.stunned,
  charged: STATES["charge-penalty"],
  spell: STATES.spell,
  miracle: STATES.miracle,
};
/** Pixels. */
const [CHIP, LETTER] = [18, 5.8];

/** From a pose, so far ahead and so far to its right. @param {Pose} pose @param {number} ahead @returns {Point} */
export function offset([x, y, facing], ahead, beside = 0) {
  const [ux, uy] = [Math.cos((facing * Math.PI) / 180), Math.sin((facing * Math.PI) / 180)];
  return [x + ux * ahead - uy * beside, y + uy * ahead + ux * beside];
}

/** The reverse. @param {Pose} pose @param {number[]} point @returns {Point} */
export function within([x, y, facing], [px, py]) {
  return offset([0, 0, -facing], px - x, py - y);
}

/** A base, or a band along its front, as path data. @param {Pose} pose @param {number[]} base */
export function plate(pose, [width, depth], band = depth) {
  const [front, side] = [depth / 2, width / 2];
  const corners = [front, front, front - band, front - band].map((ahead, n) =>
    offset(pose, ahead, n % 3 ? side : -side),
  );
  return `M${corners.map(([x, y]) => `${x.toFixed(2)} ${y.toFixed(2)}`).join("L")}z`;
}

/** @typedef {{ pose: Pose, base: [number, number] }} Block */

/** The rectangle round a Unit's bases as they stand, square with its facing. @param {Pose} at @param {Soldier[]} members @returns {Block} */
export function blockOf(at, members) {
  const corners = members.flatMap(({ pose, base: [width, depth] }) =>
    pose ? [-1, 1].flatMap((i) => [-1, 1].map((j) => within(at, offset(pose, (i * depth) / 2, (j * width) / 2)))) : [],
  );
  const [[back, front], [left, right]] = [0, 1].map((axis) => {
    const values = corners.map((corner) => corner[axis]);
    return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  });
  return { pose: [...offset(at, (back + front) / 2, (left + right) / 2), at[2]], base: [right - left, front - back] };
}

/** @param {Block} block @param {string} kind @param {number} margin */
export function outline({ pose, base: [width, depth] }, kind, margin) {
  return svg("path", { class: kind, d: plate(pose, [width + 2 * margin, depth + 2 * margin]) });
}

/** On a table that is `turned`, keep something the right way up. @template {Element} E @param {E} element @param {number[]} at @param {boolean} turned */
export function upright(element, [x, y], turned) {
  if (turned) element.setAttribute("transform", `rotate(180 ${x} ${y}) ${element.getAttribute("transform") ?? ""}`);
  return element;
}

/** Troops are a few shapes for the whole Unit. Only an Independent has a token of his own. @param {Soldier[]} members @param {Battle} table @param {boolean} turned */
export function ranks(members, table, turned) {
  const standing = members.flatMap((one) => (one.pose ? [{ one, pose: one.pose }] : []));
  const troops = standing.filter(({ one }) => !one.independent && !one.profile.machine);
  const notable = standing.filter((place) => !troops.includes(place));
  const [first] = standing;
  // In the air, all stand on one counter.
  const aloft = first?.one.level && standing.every(({ pose }) => String(pose) === String(first.pose));
  return [
    ...(aloft
      ? [
          svg("path", {
            class: "counter",
            d: disc(first.pose[0], first.pose[1], Math.hypot(...first.one.base) / 2 + 0.4),
          }),
        ]
      : []),
    svg("path", { class: "border", d: standing.map(({ one, pose }) => plate(pose, one.base)).join("") }),
    svg("path", { class: "base", d: troops.map(({ one, pose }) => plate(pose, one.base)).join("") }),
    svg("path", { class: "fronts", d: troops.map(({ one, pose }) => plate(pose, one.base, 0.32)).join("") }),
    ...troops.flatMap(({ one, pose }) => {
      const size = Math.min(...one.base) * 0.62;
      return [
        glyph(ROLES[roleOf(one)] ?? signOf(one.profile.people), "troop", size, offset(pose, -0.15)),
        ...Array.from({ length: one.wound }, (_, n) =>
          glyph(DROP, "drop", 1.3, [pose[0] - size / 2 + n, pose[1] + size / 2]),
        ),
      ].map((sign) => upright(sign, pose, turned));
    }),
    ...notable.map(({ one, pose }) =>
      svg(
        "g",
        { transform: `translate(${pose[0]} ${pose[1]}) rotate(${turned ? 180 : 0})` },
        ...counter({ ...marksOf(one, table), level: 0, label: "" }, (pose[2] + (turned ? 180 : 0)) % 360),
      ),
    ),
  ];
}

/** An Order's counter, in pixels. It lies `down`, is known only to its player (`secret`), is `shown`, or is `done`. @param {string} order @param {string} side */
export function orderChip(order, side, x = 0) {
  return svg(
    "g",
    { class: `order-chip ${side}`, "data-order": order },
    svg("circle", { cx: x, r: CHIP / 2 - 0.5 }),
    side === "down"
      ? svg("path", { d: star(4, 5.5, 1.8, x, 0) })
      : glyph(ORDERS[order] ?? ORDERS.immobile, "", 11.5, [x, 0]),
  );
}

/** The same, in a line of text. @param {string} order */
export function orderIcon(order, side = "secret") {
  return svg("svg", { class: "order-icon", viewBox: "-10 -10 20 20", "aria-hidden": "true" }, orderChip(order, side));
}

/** @param {string} state */
export function troubleChip(state, x = 0) {
  return svg(
    "g",
    { class: "trouble-chip", "data-state": state },
    svg("rect", { x: x - 8, y: -8, width: 16, height: 16, rx: 3 }),
    glyph(TROUBLES[state], "", 12, [x, 0]),
  );
}

/** A name in one line or two, of so many letters. "Ford spearman 2" keeps its number. @param {string} name @param {number} most */
function wrapped(name, most) {
  const [, first, rest] = (name.length > most && name.match(/^(\S+) (.+)$/s)) || [name, name];
  return [first, rest].filter(Boolean).map((text) => {
    const [, words, number = ""] = /** @type {string[]} */ (text.match(/^(.*?)( \d+)?$/s));
    const [letters, room] = [[...words], most - number.length];
    return (letters.length > room + 1 ? `${letters.slice(0, room).join("").trim()}…` : words) + number;
  });
}

/** @typedef {{ name: string, count: string, orders: string[][], troubles: string[] }} Flown */

/** In pixels. @param {Block} block @param {Flown} facts @param {number} scale */
function measure({ base }, { name, count, orders, troubles }, scale) {
  const own = count ? 12 + 7 * count.length : 0;
  const lines = wrapped(name, Math.max(Math.floor(((base[0] + 1) * scale) / LETTER), 6));
  return { own, width: own + (orders.length + troubles.length) * (CHIP + 1), lines };
}

/** Half the width and height that a flag takes, in cm. @param {Block} block @param {Flown} facts @param {number} scale @param {boolean} named */
export function flagRoom(block, facts, scale, named) {
  const { width, lines } = measure(block, facts, scale);
  const shown = named ? lines : [];
  return [Math.max(width, ...shown.map(({ length }) => length * LETTER)) / 2, 11 + 5.5 * shown.length].map(
    (pixels) => pixels / scale,
  );
}

/**
 * A Unit's Numbers, Orders and states. It keeps its size on the screen.
 * @param {Block} block @param {Flown} facts @param {number} scale @param {number[]} at @param {boolean} named Whether it leaves room for its name.
 */
export function flag(block, facts, scale, [x, y], named) {
  const [{ count, orders, troubles }, { own, width, lines }] = [facts, measure(block, facts, scale)];
  const place = (/** @type {number} */ n) => own - width / 2 + (n + 0.5) * (CHIP + 1) + 1;
  return svg(
    "g",
    { transform: `translate(${x} ${y}) scale(${1 / scale}) translate(0 ${named ? -5 * lines.length : 0})` },
    svg("rect", { class: "count", x: -width / 2, y: -8, width: own, height: 16, rx: 8 }),
    svg("text", { class: "numbers", x: (own - width) / 2, y: 4 }, count),
    ...orders.map(([order, side], n) => orderChip(order, side, place(n))),
    ...troubles.map((state, n) => troubleChip(state, place(orders.length + n))),
    ...lines.map((text, n) => svg("text", { class: "unit-name", y: 18 + 10 * n }, text)),
  );
}

/** Ranks where they would stand, or the fighters who would reach the enemy. @param {Sketch} sketch @param {string} kind */
export function unitGhost({ at, bases = [], size, contacts = [] }, kind) {
  /** @type {[Pose, number[]][]} */
  const places = at ? bases.map(([ahead, beside, ...base]) => [[...offset(at, ahead, beside), at[2]], base]) : contacts;
  const tip = at &&
    size && [offset(at, size[1] / 2 + 2.2), ...[-1.6, 1.6].map((side) => offset(at, size[1] / 2 + 0.4, side))];
  return svg(
    "g",
    { class: `ghost ranks ${kind}` },
    svg("path", { class: "base", d: places.map(([pose, base]) => plate(pose, base)).join("") }),
    svg("path", {
      class: "front",
      d: places.map(([pose, base]) => plate(pose, base, 0.32)).join("") + (tip ? `M${tip.join("L")}z` : ""),
    }),
  );
}

/** Cards face down. @param {Pose} pose @param {number} seat @param {number} cards @param {string} people */
export function pack([x, y], seat, cards, people) {
  const backs = Array.from({ length: Math.min(cards, 5) }, (_, n) =>
    svg("rect", {
      class: "base",
      x: -2.2,
      y: -3,
      width: 4.4,
      height: 6,
      rx: 0.5,
      transform: `rotate(${(cards - 1 - n) * -11})`,
    }),
  );
  return svg(
    "g",
    { class: `pack camp-${seat}`, transform: `translate(${x} ${y})` },
    ...backs,
    svg("rect", { class: "rim", x: -1.8, y: -2.6, width: 3.6, height: 5.2, rx: 0.3 }),
    glyph(signOf(people), "troop", 2.8),
  );
}
