// The figures on the card of a power or of a machine.

import { html } from "./dom.js";
import { colon } from "./words.js";

/** Those that matter only while an army is built. */
const FOR_BUILDING = ["intensity", "aspects", "paths", "cults", "peoples", "cost"];
const FIRST = ["conditions", "exploit", "use", "recuperation", "gems", "fervour", "difficulty", "range"];

/** @param {Figure[]} figures */
export function figureList(figures, inPlay = false) {
  const shown = figures.filter(([id]) => !inPlay || !FOR_BUILDING.includes(id));
  const pairs = shown.map(([, heading, text]) => html("div", {}, html("dt", {}, heading), html("dd", {}, text)));
  return html("dl", { class: "figures" }, ...pairs);
}

/** One line, for a button. @param {Figure[]} figures */
export function figuresInBrief(figures, priced = false) {
  const shown = figures.filter(([id]) => FIRST.includes(id) || (priced && id === "cost"));
  return shown.map(([, heading, text]) => `${colon(heading)} ${text}`).join(" · ");
}

/** In the order of a card. @type {CardStat[]} */
export const STATS = ["mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow"];
