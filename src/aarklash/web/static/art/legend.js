// The key to the map, drawn with the same parts as the map.

import { html, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { chips, ELEMENTS, marker } from "./chips.js";
import { emblem, PEOPLES, ROLES, STATES } from "./glyphs.js";
import { scenery } from "./scenery.js";
import { badge, counter } from "./tokens.js";

/** A patch of turf `size` cm wide. @param {number} size @param {SVGElement[]} children */
export function patch(size, ...children) {
  const corner = -size / 2;
  return svg(
    "svg",
    { class: "field-map swatch", viewBox: `${corner} ${corner} ${size} ${size}`, "aria-hidden": "true" },
    svg("rect", { class: "turf", x: corner, y: corner, width: size, height: size }),
    ...children,
  );
}

/** @param {Partial<import("./tokens.js").Marks>} marks @param {string} [kind] */
function sample(marks, kind = "") {
  const parts = counter({ seat: 0, base: [2.5, 2.5], people: "alahan", ...marks }, 0);
  return patch(3.8, svg("g", { class: kind, "data-seat": marks.seat ?? 0 }, ...parts));
}

/** @param {string} look @param {string} ground */
function plot(look, ground) {
  return patch(6, scenery({ name: "", look, ground, x: 0, y: 0, length: 4.6, width: 4.6, angle: 0, height: 0 }));
}

/** @param {string} title @param {[picture: SVGElement, id: string][]} entries */
export function section(title, entries) {
  const items = entries.map(([picture, id]) => html("li", {}, picture, html("span", {}, t(id))));
  return html("section", {}, html("h3", {}, t(title)), html("ul", {}, ...items));
}

/** @param {string[]} names @param {string} prefix @param {(name: string) => SVGElement} draw @returns {[SVGElement, string][]} */
const each = (names, prefix, draw) => names.map((name) => [draw(name), prefix + name]);

/** @param {boolean} counted Whether the edition counts hit points. */
export function legend(counted = false) {
  return html(
    "div",
    { class: "map-legend" },
    section("art_legend.tokens", [
      [sample({}), "art_legend.first_seat"],
      [sample({ seat: 1, people: "acheron" }), "art_legend.second_seat"],
      [sample({ label: "Fs2" }), "art_legend.front"],
      counted ? [sample({ wound: 1, gauge: 4 }), "art_legend.hit_points"] : [sample({ wound: 2 }), "art_legend.wounds"],
    ]),
    section("art_legend.peoples", each(Object.keys(PEOPLES), "art_people.", emblem)),
    section(
      "art_legend.roles",
      each(["warrior", ...Object.keys(ROLES)], "art_role.", (role) =>
        sample({ role, character: role === "character" }),
      ),
    ),
    section(
      "art_legend.states",
      each(Object.keys(STATES), "art_state.", (state) => patch(1.3, badge(state, [0, 0]))),
    ),
    section("art_legend.stock", [
      ...each([...ELEMENTS, "faith", "structure", "passengers"], "art_chip.", (kind) =>
        patch(3, chips([[kind, "2"]], 0)),
      ),
      [
        patch(
          7.5,
          svg("g", { transform: "translate(.4 1.5)" }, ...counter({ seat: 0, base: [2.5, 2.5], level: 1 }, 0)),
        ),
        "art_legend.aloft",
      ],
      ...each(["unknown", "trap", "decoy"], "art_marker.", (side) => patch(3, marker([0, 0], 0, side))),
    ]),
    section(
      "art_legend.turn",
      each(["able", "selected", "target", "fighting", "spent"], "art_legend.", (kind) => sample({}, kind)),
    ),
    section("art_legend.ground", [
      [plot("building", "uncrossable"), "art_ground.uncrossable"],
      [plot("marsh", "encumbered"), "art_ground.encumbered"],
      ...each(["clear", "partial", "none"], "art_legend.sight_", (kind) =>
        patch(4, svg("polyline", { class: `sight ${kind}`, points: "-1.5,1.5 1.5,-1.5" })),
      ),
    ]),
  );
}
