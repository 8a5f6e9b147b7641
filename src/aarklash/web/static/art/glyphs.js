// Every small sign, as one even-odd path on a 24 by 24 grid.

import { svg } from "../shared/dom.js";

/** A circle as path data. @param {number} x @param {number} y @param {number} r */
export function disc(x, y, r) {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

/** @param {number} rays @param {number} outer @param {number} inner @param {number} [x] @param {number} [y] */
export function star(rays, outer, inner, x = 0, y = 0) {
  const corners = Array.from({ length: 2 * rays }, (_, n) => {
    const [r, angle] = [n % 2 ? inner : outer, (n * Math.PI) / rays];
    return `${(x + r * Math.sin(angle)).toFixed(3)} ${(y - r * Math.cos(angle)).toFixed(3)}`;
  });
  return `M${corners.join("L")}z`;
}

/** @type {Record<string, string>} */
export const PEOPLES = {
  alahan: `M12 1q4 2.4 9.5 2.2V11q0 8-9.5 12.5Q2.5 19 2.5 11V3.2Q8 3.4 12 1z${star(8, 7.2, 3.7, 12, 11.5)}${disc(12, 11.5, 2)}`,
  acheron:
    "M12 2C6 2 3 6 3 10.5q0 2.5 1 4L3.5 17 7 18.5V22h2.3v-2.5h1.4V23h2.6v-3.5h1.4V22H17v-3.5l3.5-1.5-.5-2.5q1-1.5 1-4C21 6 18 2 12 2z" +
    "M5.5 9.5l5.2 1.7q0 3.2-2.7 3.2T5.5 9.5zM18.5 9.5l-5.2 1.7q0 3.2 2.7 3.2t2.5-4.9zM12 14l1.5 3.2h-3z",
  wolfen:
    "M3 .5 9.3 6h5.4L21 .5l-.3 9 2.3 4.5-3 .3.5 2.7-4.5 1.3-1.7 4.7h-4.6L8 18.3 3.5 17l.5-2.7L1 14l2.3-4.5z" +
    "M5.8 10l4.7 2.2-.4 1.9-3.1-1.2zM18.2 10l-4.7 2.2.4 1.9 3.1-1.2zM10 18.5h4L12 21.2z",
  "no-dan-kar":
    "M12 4Q7.5 4 6 8.5L-1 5q1 8 6 9.5Q6 22 12 22t7-7.5Q24 13 25 5l-7 3.5Q16.5 4 12 4z" +
    "M7 10l4 1.8q-3 2.8-4-1.8zM17 10l-4 1.8q3 2.8 4-1.8zM7.2 15l2 .6 1 1.7 1-1.3h1.6l1 1.3 1-1.7 2-.6q-1 4.8-4.8 4.8T7.2 15z",
  // A griffin's head.
  akkylannie:
    "M3 23q1-7 2-11L1 9l4.5-1L3 1.5 10 4q5-1.5 8 2 6 1 5 8.5-2-3-5.5-2.5l2 2.5-4.5-.5q-1 4 3 9l-4.5-2.5L11 23.5l-3-3z" +
    "M12 7l4 1.3q-2.5 2.7-4-1.3z",
  // A bull's head.
  sessairs:
    "M3.5 .5Q3 6.5 8.5 6.5h7Q21 6.5 20.5 .5 26 8 19 10.5l3 2.5-4.5 .5-1.5 5q2 5-4 5t-4-5l-1.5-5L2 13l3-2.5Q-2 8 3.5 .5z" +
    `M7.5 11l3.3 1.6-2.5 1.2zM16.5 11l-3.3 1.6 2.5 1.2z${disc(10.4, 20, 0.9)}${disc(13.6, 20, 0.9)}`,
  // A dragon's wing.
  cynwall:
    "M1 22Q2 10 7 4.5L5.5 .5 10 3q8-1 14 4-5 1-3.5 7-5.5-1-6 5-4-2.5-7 2.5Q4 19.5 1 22z" +
    "M9.5 5.5l8.5 6.5-7.5-4.2zM8.5 7l4.5 9.5-4.5-6z",
  // A pyramid with an eye.
  sphinx: `M12 1l12 21H0zM5.5 16q6.5-7 13 0-6.5 6-13 0z${disc(12, 15.8, 2)}`,
  // A scorpion.
  dirz: "M10.5 7h3l1.3 2 2.7-1.5Q14.5 3.5 17 .5l1.5 4 2-4q4.5 5-.7 8.5L15 11.5l5 .5v1.4l-5 0 4 2-.5 1.3-4.2-1.5Q13.5 24 7.5 24 2.5 23.5 3 18l3 2.3q4.5 3 3.7-5.1L5.5 16.7 5 15.4l4-2H4V12l5-.5L4.2 9Q-1 5.5 3.5 .5l2 4L7 .5q2.5 3-.5 7L9.2 9z",
  // A stag's head.
  drune:
    "M10 10.5h4q3-1 3.3-3L15 3l1.5-.8 1.8 3L19 0h1.7l-.5 6.3L23 3l1 1.5-4.5 4.7Q18.5 11 16.5 12l4.5 .5q-2 3-5 2.5l-2.3 8.5h-3.4L8 15q-3 .5-5-2.5l4.5-.5Q5.5 11 4.5 9.2L0 4.5 1 3l2.8 3.3L3.3 0H5l.7 5.2 1.8-3L9 3 6.7 7.5q.3 2 3.3 3z" +
    "M9 14l2.2 1.2-1.5 1zM15 14l-2.2 1.2 1.5 1z",
  // A hydra.
  "mid-nor":
    "M5 23q3-7-1-11l-4 1 1-5 4-2.5L7.5 9q0 4 3 6V7.5L8.5 5 12 0l3.5 5-2 2.5V15q3-2 3-6L19 5.5 23 8l1 5-4-1q-4 4-1 11z" +
    `${disc(4, 8.7, 0.9)}${disc(12, 4.3, 0.9)}${disc(20, 8.7, 0.9)}`,
  // A spider.
  akkyshan:
    "M12 5q2 0 2.2 2.5L17 5.5 16 0l1.5 0L19 6.3 15 9.5l5.5-1L23 4l1 1.3-2.3 4.9L15.5 11.5l6.5 1.3 2 5.7-1.3 .5-2-4.5L16 13.5l3.5 3.5-.5 7h-1.3v-6.3L16 16.2Q15.5 21 12 22q-3.5-1-4-5.8l-1.7 1.5V24H5l-.5-7L8 13.5l-4.7 1-2 4.5L0 18.5l2-5.7 6.5-1.3-6.2-1.3L0 5.3 1 4l2.5 4.5 5.5 1L5 6.3 6.5 0H8L7 5.5l2.8 2Q10 5 12 5z" +
    "M12 13l1.7 3-1.7 3-1.7-3z",
  // A rearing serpent.
  ophidian:
    "M11 1q5-1 9 3l3.5 0-2 1.3 1.5 1.7-3.5-1Q16 8 12.5 6 8.5 5.5 9 8t6 4q6 2.5 5 7.5Q18.5 24 11 23.5T1 17q5 3.5 11 2.7 4-.7 3.5-2.2T9.5 14Q3.5 11.5 4.5 6.5 6 1.5 11 1z" +
    disc(15, 3.6, 0.9),
  // A hammer over an anvil.
  "tir-na-bor": "M5 1h7v2.5h10v2.3H12V8.5H5zM0 10.5h23V14l-6 1.5v3l3.5 2V23h-14v-2.5l3.5-2v-3Q3 15.5 0 10.5z",
  // A jackal's head, from the side.
  "bran-o-kor":
    "M2 23q3-7 3.5-13L4.5 0 10 7l1-6.5L14.5 9l2 2.5 7.5 3-1.5 2.5-8 .3 6 1.7-1 1.5-7-1L12 23z" +
    "M11 11l3.5 1.7-2.7 .8z",
  // Open jaws.
  devourers:
    "M1 9Q3 1 12 1t11 8l-2.5-2-2 7-2.3-7.5-2 3.5L12 6l-2.2 4-2-3.5L5.5 14l-2-7z" +
    "M1.5 14l4.5 4 2.5-5.5 1.7 6L12 15l1.8 3.5 1.7-6L18 18l4.5-4Q21 23 12 23T1.5 14z",
  // A scarab.
  daikinee:
    "M10 5Q6 3 9.5 0q-.5 3 2.5 3t2.5-3Q18 3 14 5q2.5 .7 3 3l3-1.5 .5-3.5H22v4.7L17.3 10H6.7L2 7.7V3h1.5L4 6.5 7 8q.5-2.3 3-3z" +
    "M6.5 11h5v12Q8.5 22.5 7 19.5l-2 1.5-.5 3H3l.3-4 3-2.3L6 14.5 1.5 16 1 14.5l5-2zM17.5 11h-5v12q3-.5 4.5-3.5l2 1.5 .5 3H21l-.3-4-3-2.3 .3-3.2 4.5 1.5 .5-1.5-5-2z",
  other: "M4 2h3.6v3h2.6V2h3.6v3h2.6V2H20v6l-2.5 2.5L19.5 22h-5v-4a2.5 2.5 0 0 0-5 0v4h-5l2-11.5L4 8zM11 8.5h2v4h-2z",
};

/** Each people's field, and the metal of the sign on it. @type {Record<string, [field: string, metal: string]>} */
const COLOURS = {
  alahan: ["#24589c", "#f3d47c"],
  acheron: ["#2b2433", "#e6dfc8"],
  wolfen: ["#3d4a5c", "#e4ebf2"],
  "no-dan-kar": ["#55501c", "#d5e86a"],
  akkylannie: ["#962420", "#f8f0dc"],
  sessairs: ["#1c6270", "#f7c08a"],
  cynwall: ["#e6e9e4", "#28627e"],
  sphinx: ["#e0b84e", "#1d3168"],
  dirz: ["#5c1626", "#7fe0b4"],
  drune: ["#3c2e22", "#d9c49a"],
  "mid-nor": ["#5a2c48", "#f0b4a4"],
  akkyshan: ["#38205e", "#d9bcf7"],
  ophidian: ["#12463a", "#e8cf5e"],
  "tir-na-bor": ["#45474b", "#f5a65a"],
  "bran-o-kor": ["#d08a48", "#2a160c"],
  devourers: ["#191415", "#f0604c"],
  daikinee: ["#2c6630", "#dff5bc"],
  other: ["#4a4034", "#e2b659"],
};

/** A warrior has no sign of his own: he bears his people's. @type {Record<string, string>} */
export const ROLES = {
  character: star(5, 12, 5, 12, 12.5),
  commander: `M1 5.5 7.5 11 12 2l4.5 9L23 5.5 20 17H4zM4 18.5h16v3H4z${disc(12, 12.5, 1.6)}`,
  "standard-bearer": "M6.2 0 8.4 2.7 7.5 3.5V23H5V3.5l-1-.8zM8.5 4q3.5-1.5 7 0T23 4l-4 5.5 4 5.5q-4 1.5-7.5 0t-7 0z",
  musician:
    "M0 7.5h2V9h10q7 0 10-6h1.5v15H22q-2-4.2-6-5.5V16a3.5 3.5 0 0 1-3.5 3.5h-5A3.5 3.5 0 0 1 4 16v-4H2v1.5H0zM6.3 12v3.7q0 1.5 1.5 1.5h4.4q1.5 0 1.5-1.5V12z",
  marksman:
    "M6 .5q9.5 3 10.2 10.2h1.3V8L24 12l-6.5 4v-2.7h-1.3Q15.5 20.5 6 23.5V13.3H4L2.5 15H0l1.7-3L0 9h2.5L4 10.7h2z" +
    "M7.3 3.8v6.9H13q-.7-4.5-5.7-6.9zM7.3 20.2v-6.9H13q-.7 4.5-5.7 6.9z",
  rider: `M4 22q-2-13 7-17.5L13 .5l2 4q2.5 1.5 3.5 4l4.5 5-2.5 3.2-3.5-2.2q-2.5.3-4-1.5 0 4 5.5 9z${disc(15, 8.5, 1.1)}`,
  monster: "M11 1Q2 7 1.5 18 7.5 11 11 1zM18 1Q7 10 6 23.5 15 14 18 1zM23 6q-8.5 6.5-9.5 17Q21 16 23 6z",
  magician: `M17 0q-3 4-1.5 8l2.5 8.5 6 2.5q-12 6-24 0l6-2.5L9.5 5Q12 1 17 0z${star(4, 3.6, 1.2, 12, 13.5)}`,
  faithful: `M4 1h16q0 10-6.3 12v5.5L19 21v2H5v-2l5.3-2.5V13Q4 11 4 1z${disc(12, 6, 2.2)}`,
  machine: `M1 10 21 1l2.5 5.5L16 10.5Q8 7 4 14.5z${disc(12, 17, 6.5)}${star(6, 4.6, 2, 12, 17)}`,
  vehicle: `${disc(12, 12, 11.5) + disc(12, 12, 8.5)}M10.8 3.6h2.4v7.2h7.2v2.4h-7.2v7.2h-2.4v-7.2H3.6v-2.4h7.2z`,
  obstacle: "M1 3h10v8H1zM13 3h10v8H13zM1 13h4v8H1zM7 13h10v8H7zM19 13h4v8h-4z",
};

/** In the order that they matter. @type {Record<string, string>} */
export const STATES = {
  dying: "M9.5 1h5v5.5H20v5h-5.5V23h-5V11.5H4v-5h5.5z",
  rout: "M12 3v18L1 12zM22 3v18l-10-9z",
  stunned: star(6, 12, 4.5, 12, 12),
  "charge-penalty": "M16 0 4 14h6.5L8 24 20 9.5h-6.5z",
  held: "M3 10.5h3V8a6 6.5 0 0 1 12 0v2.5h3V21H3zM9.2 10.5h5.6V8a2.8 3.2 0 0 0-5.6 0z",
  fury: "M12 0q1 5 5.5 8.5Q21 12 20 17q-1.5 5.5-6.5 6 3-4.5-1.5-9-4.5 4.5-1.5 9Q4 22 3.7 15.5 3.7 11 7 7l1.5 4Q12 7 12 0z",
  "under-cover": "M2 5h5v4.5h2.5V5h5v4.5H17V5h5v14H2z",
  hidden:
    "M0 9l2.3-2Q12 17 21.7 7L24 9l-2 2.3 2 3.2-2.5 1.7-2-3-2.7 1.4 1 3.9-2.8.7-1.2-3.9h-3.6L9 19.2l-2.8-.7 1-3.9-2.7-1.4-2 3L0 14.5l2-3.2z",
  spell: star(4, 12, 3.6, 12, 12),
  miracle: disc(12, 12, 4.5) + star(8, 12, 7.5, 12, 12) + disc(12, 12, 6.3),
  titled: "M1 5l6 6 5-9 5 9 6-6-2.5 16h-17z",
  quarry: disc(12, 12, 11) + disc(12, 12, 7.5) + disc(12, 12, 4),
};

export const DROP = "M12 0q8.5 10.5 8.5 15.5a8.5 8.5 0 0 1-17 0Q3.5 10.5 12 0z";

/** @param {string | undefined} people */
export function signOf(people) {
  return people && Object.hasOwn(PEOPLES, people) ? PEOPLES[people] : PEOPLES.other;
}

/** A sign `size` wide, centred on a point. @param {string} d @param {string} kind @param {number} size @param {Point} [at] */
export function glyph(d, kind, size, [x, y] = [0, 0]) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return svg("path", { class: kind, d, transform, "fill-rule": "evenodd" });
}

/** A people's sign on a roundel of its colours. The ring takes the colour of the camp. @param {string} people */
export function emblem(people) {
  const [field, metal] = Object.hasOwn(COLOURS, people) ? COLOURS[people] : COLOURS.other;
  return svg(
    "svg",
    {
      class: "emblem",
      viewBox: "-13 -13 26 26",
      width: "1em",
      height: "1em",
      fill: metal,
      "aria-hidden": "true",
    },
    svg("circle", { r: 12.2, fill: field, stroke: "currentColor", "stroke-width": 1.6 }),
    glyph(signOf(people), "sign", 16.5),
  );
}

/** Where each face has its pips, on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} n */
export function dieFace(n) {
  const pips = (PIPS[n] ?? []).map((cell) =>
    disc(6.5 + (cell % 3) * 5.5, 6 + Math.floor(cell / 3) * 5.5, n === 1 ? 3.25 : 2.25),
  );
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", width: "1.4em", height: "1.4em", "aria-hidden": "true" },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 4.5, fill: "#c9b585", stroke: "#3a2e1c" }),
    svg("rect", { x: 1, y: 1, width: 22, height: 20.5, rx: 4, fill: "#fbf4df" }),
    svg("path", { d: pips.join(""), fill: "#261e14" }),
  );
}
