// Clouds, walls and the other lasting things that cards put on the table.

import { svg } from "../shared/dom.js";
import { colon, t } from "../shared/words.js";

/** @param {number} radius @param {number[]} size @param {boolean} half @param {string} kind */
function outline(radius, [width, depth], half, kind) {
  if (half) return svg("path", { class: kind, d: `M0 ${-radius}A${radius} ${radius} 0 0 1 0 ${radius}z` });
  if (radius) return svg("circle", { class: kind, r: radius });
  return svg("rect", { class: kind, x: -depth / 2, y: -width / 2, width: depth, height: width });
}

/** @param {Zone} zone @param {Picture} table */
function patch({ effect, look, seat, at: [x, y, facing], radius, size, half, x: figure, body }, table) {
  const { name = effect, summary = "" } = table.glossary[effect] ?? {};
  const { profile, breaches = 0 } = table.fighters[body ?? -1] ?? {};
  const count = profile?.machine
    ? t("art.structure_left", { left: (profile.machine.structure ?? 0) - breaches })
    : figure;
  const label = count ? `${name} (${count})` : name;
  // A wide one is named inside its rim, and a small one above it.
  const above = radius >= 4 ? radius * 0.6 : (radius || Math.max(...size) / 2) + 1.1;
  const top = Math.max(y - above, 2.5);
  return svg(
    "g",
    { class: "patch", "data-look": look, "data-seat": seat, role: "img", "aria-label": label },
    svg("title", {}, `${colon(label)} ${summary}`),
    svg(
      "g",
      { transform: `translate(${x} ${y}) rotate(${facing})` },
      outline(radius, size, half, "spread"),
      radius >= 8 && !half && svg("circle", { class: "heart", r: 0.4 }),
    ),
    svg("text", { class: "caption", x, y: top }, label),
  );
}

/** The widest lie lowest, and none spills over the table's edge. @param {Picture} table */
export function patches(table) {
  const { length, width } = table.battlefield;
  const zones = (table.patches ?? []).toSorted((one, other) => other.radius - one.radius);
  return zones.length ? [svg("svg", { width: length, height: width }, ...zones.map((zone) => patch(zone, table)))] : [];
}

/** Where one would go. @param {number[]} shape Its radius, width and depth. @param {Pose} at @param {string} kind */
export function patchGhost([radius, ...size], [x, y, facing], kind) {
  return svg(
    "g",
    { class: `ghost ${kind}`, transform: `translate(${x} ${y}) rotate(${facing})` },
    outline(radius, size, false, "base"),
    svg("path", { class: "cross", d: "M-.5 -.5l1 1M-.5 .5l1 -1" }),
  );
}
