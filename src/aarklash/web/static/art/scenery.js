// Scenery from above. Each look is a few paths within the piece's true footprint.

import { svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { disc } from "./glyphs.js";

/** @typedef {() => number} Chance */
/** Path data by class, for a piece `w` by `h` from the origin. @typedef {(w: number, h: number, chance: Chance) => Record<string, string>} Look */

/** The same numbers for the same seed, so that a drawing never flickers. @param {number} seed @returns {Chance} */
export function chances(seed) {
  let state = (Math.floor(Math.abs(seed) * 7919) % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** @param {number} count @param {(n: number) => string} draw */
const times = (count, draw) => Array.from({ length: count }, (_, n) => draw(n)).join("");

/** How many steps fit in a length. Capped, to keep a huge piece cheap. @param {number} length @param {number} step */
const fit = (length, step, most = 40) => Math.max(1, Math.min(most, Math.round(length / step)));

/** Spots on a loose grid, each with a radius that stays in the piece. @param {number} w @param {number} h @param {number} step @param {Chance} chance */
function scatter(w, h, step, chance) {
  const [across, down] = [fit(w, step, 20), fit(h, step, 20)];
  const cell = Math.min(w / across, h / down);
  return Array.from({ length: across * down }, (_, n) => {
    const r = Math.min(cell * (0.5 + chance() * 0.2), w / 2, h / 2);
    const place = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.max(r, Math.min(side - r, at + (chance() - 0.5) * cell * 0.55));
    return {
      x: place((((n % across) + 0.5) * w) / across, w),
      y: place(((Math.floor(n / across) + 0.5) * h) / down, h),
      r,
    };
  });
}

/** Uneven corners around a point. @param {number} x @param {number} y @param {number} r @param {number} count @param {Chance} chance */
function ring(x, y, r, count, chance) {
  const start = chance() * 6;
  return Array.from({ length: count }, (_, n) => {
    const [angle, far] = [start + ((n + chance() * 0.4) * 2 * Math.PI) / count, r * (0.85 + chance() * 0.15)];
    return `${(x + far * Math.cos(angle)).toFixed(2)} ${(y + far * Math.sin(angle)).toFixed(2)}`;
  });
}

/** A scalloped crown of leaves. @param {number} x @param {number} y @param {number} r @param {Chance} chance */
function crown(x, y, r, chance) {
  const corners = ring(x, y, r * 0.86, 9, chance);
  const arc = `A${(r * 0.33).toFixed(2)} ${(r * 0.33).toFixed(2)} 0 0 1 `;
  return `M${corners[8]}${corners.map((corner) => arc + corner).join("")}z`;
}

/** @param {{ x: number, y: number, r: number }[]} trees @param {Chance} chance */
function foliage(trees, chance) {
  /** @param {number} shift @param {number} size */
  const layer = (shift, size) =>
    trees.map(({ x, y, r }) => crown(x - r * shift, y - r * shift, r * size, chance)).join("");
  return { leaves: layer(0, 1), "leaves-mid": layer(0.1, 0.68), "leaves-lit": layer(0.22, 0.33) };
}

/** Staggered joints, as of tiles or stones. @param {number} w @param {number} h @param {number} long @param {number} rows */
function courses(w, h, long, rows) {
  const [count, high] = [fit(w, long), h / rows];
  return times(rows, (row) => {
    const joints = times(count - (row % 2), (n) => `M${((n + (row % 2 ? 1 : 0.5)) * w) / count} ${row * high}v${high}`);
    return `M0 ${row * high}h${w}${joints}`;
  });
}

/** @param {number} x @param {number} y @param {number} r */
const ripple = (x, y, r) => `M${x - r * 0.75} ${y}q${r / 4} ${-r / 4} ${r / 2} 0t${r / 2} 0t${r / 2} 0`;

/** @type {Record<string, Look>} */
const LOOKS = {
  building(w, h) {
    const [hip, stack] = [h * 0.42, h * 0.13];
    const [x, y] = [w * 0.62, h * 0.18];
    return {
      "face-lit": `M0 0H${w}L${w - hip} ${h / 2}H${hip}z`,
      "face-dark": `M0 ${h}H${w}V0L${w - hip} ${h / 2}H${hip}z`,
      joints: courses(w, h, 0.8, fit(h, 0.55)),
      ridge: `M0 0L${hip} ${h / 2}L0 ${h}M${w} 0L${w - hip} ${h / 2}L${w} ${h}M${hip} ${h / 2}H${w - hip}`,
      stones: `M${x} ${y}h${stack}v${stack}h${-stack}z`,
      soot: `M${x + stack / 4} ${y + stack / 4}h${stack / 2}v${stack / 2}h${-stack / 2}z`,
    };
  },
  wall: (w, h, chance) => ({
    "face-lit": `M0 0H${w}v${h * 0.3}H0z`,
    "face-dark": `M0 ${h}H${w}v${-h * 0.25}H0z`,
    moss: times(fit(w, 2.5), () => crown(h / 3 + chance() * (w - h), h * (0.3 + chance() * 0.4), h * 0.24, chance)),
    joints: courses(w, h, 1.2, fit(h, 0.65)),
  }),
  rock(w, h, chance) {
    const inset = () => h * (0.14 + chance() * 0.16);
    const [a, b, c, d] = [
      `${inset()} ${inset()}`,
      `${w - inset()} ${inset()}`,
      `${w - inset()} ${h - inset()}`,
      `${inset()} ${h - inset()}`,
    ];
    return {
      "face-lit": `M0 0H${w}L${b}L${a}L${d}L0 ${h}z`,
      "face-dark": `M${w} ${h}V0L${b}L${c}L${d}L0 ${h}z`,
      joints: `M${a}L${b}L${c}L${d}zM0 0L${a}M${w} 0L${b}M${w} ${h}L${c}M0 ${h}L${d}M${b}l${-h * 0.2} ${h * 0.12}l${-h * 0.03} ${h * 0.14}l${-h * 0.14} ${h * 0.06}`,
      moss: crown(h * 0.3, h * 0.72, h * 0.17, chance),
    };
  },
  tree: (w, h, chance) =>
    foliage(
      Array.from({ length: fit(w, h) }, (_, n) => ({ x: ((n + 0.5) * w) / fit(w, h), y: h / 2, r: h / 2 })),
      chance,
    ),
  wood: (w, h, chance) => foliage(scatter(w, h, 2.3, chance), chance),
  marsh(w, h, chance) {
    const pools = scatter(w, h, 3, chance);
    const reeds = scatter(w, h, 1.7, chance).filter(() => chance() < 0.65);
    return {
      pools: pools
        .map(
          ({ x, y, r }) =>
            `M${x - r * 0.85} ${y}c0 ${-r * 0.6} ${r * 0.7} ${-r * 0.2} ${r} ${-r * 0.45}s${r * 1.1} ${r * 0.45} ${r * 0.4} ${r * 0.7}s${-r * 1.4} ${r * 0.3} ${-r * 1.4} ${-r * 0.25}z`,
        )
        .join(""),
      ripples: pools.map(({ x, y, r }) => ripple(x, y, r / 2)).join(""),
      reeds: reeds
        .map(
          ({ x, y, r }) =>
            `M${x - r / 2} ${y + r / 3}h${r}m${-r / 2} 0v${-r}m-.1 ${r}l${-r / 3} ${-r * 0.7}M${x + 0.1} ${y + r / 3}l${r / 3} ${-r * 0.7}`,
        )
        .join(""),
    };
  },
  water(w, h, chance) {
    const shelf = (/** @type {number} */ e) =>
      `M${2 * e} ${e}H${w - 2 * e}q${e} 0 ${e} ${e}V${h - 2 * e}q0 ${e} ${-e} ${e}H${2 * e}q${-e} 0 ${-e} ${-e}V${2 * e}q0 ${-e} ${e} ${-e}z`;
    return {
      depths: shelf(h * 0.07),
      "depths deeper": shelf(h * 0.17),
      ripples: scatter(w, h, 1.9, chance)
        .map(({ x, y, r }) => ripple(x, y, r * 0.75))
        .join(""),
    };
  },
  rubble(w, h, chance) {
    const blocks = scatter(w, h, 1.5, chance).map(({ x, y, r }) =>
      ring(x, y, r * (0.35 + chance() * 0.55), chance() < 0.5 ? 4 : 5, chance),
    );
    return {
      grit: scatter(w, h, 0.8, chance)
        .map(({ x, y, r }) => disc(x, y, r * 0.25 * chance()))
        .join(""),
      stones: blocks.map((corners) => `M${corners.join("L")}z`).join(""),
      "face-dark": blocks.map((corners) => `M${corners.slice(0, 3).join("L")}z`).join(""),
    };
  },
};

/** An unknown look is hatched, as on a surveyor's plan. @type {Look} */
function hatched(w, h) {
  const count = fit(w + h, 0.8, 120);
  return {
    joints: times(count, (n) => {
      const far = ((n + 0.5) * (w + h)) / count;
      return `M${Math.min(far, w)} ${Math.max(0, far - w)}L${Math.max(0, far - h)} ${Math.min(far, h)}`;
    }),
  };
}

/** @param {Scenery} piece */
export function scenery({ name, look, x, y, length, width, angle, height, ground }) {
  // Looks are drawn lying along their longer side, and as near upright as a rectangle allows.
  const [w, h] = [Math.max(length, width), Math.min(length, width)];
  const turn = ((((angle + (width > length ? 90 : 0) + 90) % 180) + 180) % 180) - 90;
  const layers = (Object.hasOwn(LOOKS, look) ? LOOKS[look] : hatched)(w, h, chances(x * 131 + y));
  const going = ["uncrossable", "encumbered"].includes(ground) ? ground : "open";
  const place = `rotate(${turn}) translate(${-w / 2} ${-h / 2})`;
  const lift = Math.min(0.5, 0.15 + height * 0.04);
  /** @param {string} kind @param {string} [transform] */
  const footprint = (kind, transform) => svg("rect", { class: kind, width: w, height: h, transform });
  return svg(
    "g",
    { class: `scenery ${going}`, "data-look": look, transform: `translate(${x} ${y})` },
    svg(
      "title",
      {},
      t(height ? "art.scenery_high" : "art.scenery", { name, height, ground: t(`art_ground.${going}`) }),
    ),
    going === "uncrossable" && height > 0 && footprint("shadow", `translate(${lift} ${lift}) ${place}`),
    svg(
      "g",
      { transform: place },
      footprint("floor"),
      ...Object.entries(layers).map(([kind, d]) => svg("path", { class: kind, d })),
      footprint("outline"),
    ),
    h > 5 && name && svg("text", { class: "caption place-name" }, name),
  );
}
