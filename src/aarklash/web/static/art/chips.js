// Small counters: gems, faith, structure points, passengers and altitude beside a token, and mines on the ground.

import { html, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { DROP, disc, glyph, ROLES, STATES, star } from "./glyphs.js";

/** @typedef {[kind: string, count: string]} Chip */

/** In the order of a fighter's `gems`. */
export const ELEMENTS = ["light", "darkness", "air", "fire", "earth", "water", "neutral"];

/** Each has a shape of its own, so that colour is not needed. @type {Record<string, string>} */
const SIGNS = {
  light: star(8, 12, 6, 12, 12),
  darkness: "M16 1A11.5 11.5 0 1 0 23 17 9.5 9.5 0 0 1 16 1z",
  air: "M1 3h17l-2 4H1zM5 10h18l-2 4H5zM1 17h14l-2 4H1z",
  fire: STATES.fury,
  earth: "M0 21 8 4l5 9 3-5 8 13z",
  water: DROP,
  neutral: "M12 0l10 12-10 12L2 12z",
  faith: STATES.miracle,
  structure: ROLES.obstacle,
  passengers: `${disc(12, 6, 5)}M2 23q0-10 10-10t10 10z`,
  level: "M12 1l11 11h-6l-5-5-5 5H1zM12 12l11 11h-6l-5-5-5 5H1z",
};
const [HEIGHT, SIGN, DIGIT, GAP] = [1.4, 1.3, 0.68, 0.1];
const MOST_IN_A_ROW = 3;

/** @param {number[] | undefined} gems @returns {Chip[]} */
export function gemsOf(gems = []) {
  return gems.flatMap((count, n) => (count ? [[ELEMENTS[n], String(count)]] : []));
}

/** @param {Fighter} fighter @param {Picture} table @returns {Chip[]} */
export function stockOf({ id, gems, faith, breaches = 0, profile }, { fighters }) {
  const stock = gemsOf(gems);
  const whole = profile.machine?.structure;
  const riders = fighters.filter((one) => one.aboard === id && !one.out).length;
  if (faith) stock.push(["faith", String(faith)]);
  if (whole) stock.push(["structure", `${Math.max(whole - breaches, 0)}/${whole}`]);
  if (riders) stock.push(["passengers", String(riders)]);
  return stock;
}

/** @param {Chip} chip */
export function stockInWords([kind, count]) {
  return ELEMENTS.includes(kind)
    ? t("stock.gems", { count, element: t(`element.${kind}`) })
    : t(`stock.${kind}`, { count });
}

/** @param {Chip} chip */
const widthOf = ([, count]) => SIGN + count.length * DIGIT + 0.2;

/** Centred rows of chips, the first at `y`. @param {Chip[]} stock @param {number} y */
export function chips(stock, y, x = 0) {
  const drawn = stock.map((chip, n) => {
    const first = n - (n % MOST_IN_A_ROW);
    const span = (/** @type {number} */ end) =>
      stock.slice(first, end).reduce((sum, one) => sum + widthOf(one) + GAP, 0);
    const [left, width] = [span(n) - (span(first + MOST_IN_A_ROW) - GAP) / 2, widthOf(chip)];
    return svg(
      "g",
      {
        class: "chip",
        "data-chip": chip[0],
        transform: `translate(${x + left}  ${y + (first / MOST_IN_A_ROW) * (HEIGHT + GAP)})`,
      },
      svg("rect", { y: -HEIGHT / 2, width, height: HEIGHT, rx: 0.45 }),
      glyph(SIGNS[chip[0]], "chip-sign", 0.95, [0.72, 0]),
      svg("text", { transform: `translate(${(width + SIGN - 0.2) / 2} .43) scale(.085)` }, chip[1]),
    );
  });
  return svg("g", { class: "chips" }, ...drawn);
}

/** The same chips in a line of text. Without `worded` they only adorn words that say as much. @param {Chip[]} stock */
export function purse(stock, worded = true) {
  const drawn = stock.map((chip) =>
    html(
      "span",
      { class: "coin", "data-chip": chip[0] },
      svg(
        "svg",
        { viewBox: "0 0 24 24", "aria-hidden": "true" },
        svg("path", { d: SIGNS[chip[0]], "fill-rule": "evenodd" }),
      ),
      worded && stockInWords(chip),
    ),
  );
  return html("span", { class: "purse" }, ...drawn);
}

/** @param {Point} at @param {number} seat @param {string} side "trap", "decoy" or "unknown". */
export function marker([x, y], seat, side, label = "?") {
  return svg(
    "g",
    {
      class: `marker camp-${seat} ${side}`,
      transform: `translate(${x} ${y})`,
      role: "img",
      "aria-label": t(`art_marker.${side}`),
    },
    svg("circle", { r: 1.1 }),
    side === "unknown"
      ? svg("text", { transform: "translate(0 .55) scale(.11)" }, label)
      : svg("path", {
          d: side === "trap" ? star(8, 0.95, 0.45) : disc(0, 0, 0.6) + disc(0, 0, 0.38),
          "fill-rule": "evenodd",
        }),
  );
}
