// The home page's picture: two hosts face each other under the moon.

import { svg } from "../shared/dom.js";
import { disc, glyph, PEOPLES, star } from "./glyphs.js";
import { chances } from "./scenery.js";

const NIGHT = "#14100f";
const BRASS = "#e2b659";

// Figures face right, with their feet at the origin.
const BODY = "M-12 0l5-17-7 2q2-16 9-24h10l4 7 8 2-1 4-10-2 1 11 5 9 1 6 3 2H8L5-8l-5-7-7 13 2 2z";
const HELM = "M-4-38v-7q0-4 4.5-8Q5-49 5-45l1 3-2 1v3z";
const HORNS = "M-4-38v-7q-6-3-4-11 1 6 6 7h5q5-1 6-7 2 8-4 11v7z";
const SHIELD = "M5-35h13v10q0 7-6.5 11Q5-18 5-25z";
const SPEAR = "M12 0l9-72-2-2 4.5-13 1 13.5-2 1.5-9 72z";
const SCYTHE = "M12 0l5-76q16-3 25 11-12-8-23.5-6L13.5 0z";
const SWORD = "M3-37l9-11-3-3 1-1.5 3 2L29-73l4-2-1 4.5L15.5-48.5l3 2.5-1 1.5-3-2L8-33z";
const HORSE =
  "M-26-38q-12 0-17 20 9-4 14-14l2 9-6 10 1 13h4l-.5-11 9-10 2 9 5 12h4l-4-13 1-9q12 3 22 0l3 10-1 13h4l2-14-1-10 10 1 1 10 4-1-1-13-10-5q4-7 5-15l9 5 4-4-9-14 0-6-5 4Q14-62 8-42q-14 4-34 4z";
const KNIGHT = "M-7-39q-9 3-19-3 12-6 17-21H2l5 10-3 10 3 17-6 1zM-8-61v-8q-6-2-11 2 3-11 13-7 8-2 8 6v7z";
const LANCE = "M-6-42L44-98-3-39zM35-88l-15-5 5 6-6 4 11 1z";
const BRUTE =
  "M-24 0l5-22q-10-26 8-42l-2-9 8 5 2-9 6 8 8 2q-1-8 4-13-1 8 5 13l9 7-1 8-8 3 6 9 9-4 6-20q4-10 11-6 4 4-3 12L36-34l-14 4-9-9-2 16 7 19 5 4H7L-3-19l-9 15 3 4z";
const KEEP = "M0 0v-34h4v4h4v-4h4v14h12v-34l-3 0 11-22 11 22h-3v26h10v-14h4v4h4v-4h4v4h4v-4h4V0z";

/** @param {string} fill @param {string} d @param {import("../shared/dom.js").Attributes} [more] */
const shape = (fill, d, more = {}) => svg("path", { fill, d, ...more });

/** @param {number} x @param {number} y @param {number} size @param {SVGElement[]} parts */
const stand = (x, y, size, ...parts) => svg("g", { transform: `translate(${x} ${y}) scale(${size})` }, ...parts);

/** @param {string} cloth @param {string} sign */
function standard(cloth, sign) {
  return [
    shape(cloth, "M13-104q-14-5-28 0t-30-2l12 16-12 16q16 6 30 1t28 0z", { stroke: BRASS, "stroke-width": 0.8 }),
    svg("g", { fill: "#f6e7bd" }, glyph(sign, "sign", 21, [-7, -88.5])),
    shape(NIGHT, "M12 0v-107l-2-3 3-8 3 8-2 3V0z"),
  ];
}

/** One host, marching on the middle from the left. @param {boolean} dead */
function host(dead) {
  const chance = chances(dead ? 3 : 8);
  /** @param {string} fill */
  const soldier = (fill) =>
    [BODY, dead ? HORNS : HELM, SHIELD, chance() < 0.25 ? SWORD : dead && chance() < 0.6 ? SCYTHE : SPEAR].map((d) =>
      shape(fill, d),
    );
  /** @param {number} count @param {number} step @param {number} y @param {number} size @param {string} fill */
  const rank = (count, step, y, size, fill) =>
    Array.from({ length: count }, (_, n) =>
      stand(n * step + chance() * 9, y + n * 0.5, size + chance() * 0.12, ...soldier(fill)),
    );
  const flag = () => [
    ...standard(dead ? "#9c3420" : "#24589c", dead ? PEOPLES.acheron : PEOPLES.alahan),
    shape(NIGHT, BODY),
    shape(NIGHT, dead ? HORNS : HELM),
  ];
  return svg(
    "g",
    { transform: dead ? "translate(1200 0) scale(-1 1)" : null },
    ...rank(27, 16, 213, 0.62, "#352c3a"),
    ...rank(12, 33, 236, 1, NIGHT),
    stand(150, 240, 1.3, ...flag()),
    stand(412, 242, 1.15, ...flag()),
    stand(508, 241, 1.4, ...(dead ? [BRUTE] : [HORSE, KNIGHT, LANCE]).map((d) => shape(NIGHT, d))),
  );
}

/** @param {"linearGradient" | "radialGradient"} tag @param {import("../shared/dom.js").Attributes} attributes @param {string[]} colours */
function gradient(tag, attributes, colours) {
  const stops = colours.map((colour, n) => svg("stop", { offset: n / (colours.length - 1), "stop-color": colour }));
  return svg(tag, attributes, ...stops);
}

export function banner() {
  const chance = chances(21);
  const stars = Array.from({ length: 70 }, () => {
    const size = 1 + chance() ** 3 * 3.5;
    return star(4, size, size / 3, chance() * 1200, 10 + chance() * 115);
  });
  return svg(
    "svg",
    { class: "banner", viewBox: "0 0 1200 260", preserveAspectRatio: "xMidYMid slice", "aria-hidden": "true" },
    svg(
      "defs",
      {},
      gradient("linearGradient", { id: "art-sky", x2: 0, y2: 1 }, [
        "#131a2e",
        "#28304d",
        "#6b5058",
        "#d39a58",
        "#e8bd6e",
      ]),
      gradient("radialGradient", { id: "art-glow" }, ["#f8dfa0cc", "#f0c87855", "#f0c87800"]),
    ),
    shape("url(#art-sky)", "M0 0h1200v260H0z"),
    shape("#f6e7bd", stars.join(""), { opacity: 0.8 }),
    shape("url(#art-glow)", disc(600, 118, 200)),
    shape("none", disc(600, 118, 88) + disc(600, 118, 93), { stroke: BRASS, "stroke-width": 0.8, opacity: 0.7 }),
    shape("#f8ecc6", disc(600, 118, 76)),
    shape("#ecdaa8", disc(572, 92, 15) + disc(628, 128, 20) + disc(618, 74, 7) + disc(566, 138, 8) + disc(650, 96, 5)),
    shape(
      "#4d4560",
      "M430 92q40-11 80-5 30-8 62 3-70 8-142 2zM636 146q44-12 84-6 40-7 80 5-80 7-164 1zM790 62q50-12 100-5 30-4 60 4-80 6-160 1zM180 58q50-11 90-5 40-5 70 4-80 6-160 1z",
      { opacity: 0.75 },
    ),
    shape(
      "#74585a",
      "M0 160l60-28 44 20 70-38 56 40 40-12 70 34 60-12 90 30 110 10 100-12 80-28 50 12 70-44 40 22 50-34 70 44 60-22 80 28v110H0z",
    ),
    stand(232, 168, 1, shape("#584652", KEEP)),
    shape("#584652", "M0 184q120-6 200-18 70-8 140 14 130 34 260 36t280-28q150-26 320-6v80H0z"),
    shape("#c9a06a", "M380 222q220-16 440 0v24H380z", { opacity: 0.35 }),
    shape("#352c3a", "M0 210q280 2 470 17 130 8 260 0 190-15 470-17v50H0z"),
    host(false),
    host(true),
    shape(NIGHT, "M0 233q260 4 500 7 60 0 100 6 40-6 100-6 240-3 500-7v27H0z"),
    shape("none", "M6 6h1188v248H6z", { stroke: BRASS, opacity: 0.7 }),
  );
}
