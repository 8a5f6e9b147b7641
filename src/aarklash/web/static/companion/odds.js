// Chances, fetched apart from play so that nobody waits for them.

import { html } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** @typedef {import("./page.js").Companion} Companion */

/** One request at a time, so that a change of mind does not pile work on the server. */
let queue = Promise.resolve();

/**
 * Nothing is asked or drawn for a box that has left the page meanwhile.
 * @param {Companion} page @param {CompanionAction | undefined} action @param {HTMLElement} box
 * @param {(odds: CompanionOdds) => void} draw
 */
export function fetchOdds(page, action, box, draw) {
  queue = queue.then(async () => {
    await new Promise((wake) => setTimeout(wake, 120));
    if (!box.isConnected) return;
    try {
      const odds = await page.ask("odds", { action });
      box.replaceChildren();
      draw(odds);
    } catch (error) {
      box.replaceChildren(html("p", { class: "notes" }, error instanceof Error ? error.message : ""));
    }
  });
}

export function waiting() {
  return html("div", { class: "mate-odds", role: "status" }, html("p", { class: "notes" }, t("companion.working")));
}

/** Only what is certain shows as 0% or 100%. @param {number} chance */
function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 1e-9) return t("chances.nearly-none");
  return t(whole === 100 && chance < 1 - 1e-9 ? "chances.nearly-all" : "chances.percent", { whole });
}

/** @param {string} name @param {number} chance @param {boolean} [grave] */
function bar(name, chance, grave = false) {
  const fill = html("span", { class: grave ? "fill grave" : "fill" });
  fill.style.width = `${chance * 100}%`;
  return html(
    "div",
    { class: "mate-bar" },
    html("span", {}, name),
    html("span", { class: "track" }, fill),
    html("span", {}, percent(chance)),
  );
}

/** @param {CompanionOdds} odds @param {Fighter[]} fighters */
export function charts(odds, fighters) {
  const notes = [
    odds.split && t("companion.split-first"),
    odds.margin && t("companion.sampled", { margin: percent(odds.margin) }),
  ];
  return [
    ...(odds.fighters ?? []).map(({ fighter, healths }) =>
      html(
        "div",
        { "data-seat": fighters[fighter].seat },
        html("h3", {}, t("companion.ends", { name: fighters[fighter].name })),
        ...healths.map(([name, chance, worse]) => bar(name, chance, worse > 0)),
      ),
    ),
    ...(odds.options ? [html("h3", {}, t("companion.unopposed"))] : []),
    ...(odds.options ?? []).map(({ label, success = 0 }) => bar(label ?? t("companion.success"), success)),
    ...notes.flatMap((note) => (note ? [html("p", { class: "notes" }, note)] : [])),
  ];
}

/** A line for one option's button. @param {CompanionOdds} odds @param {Fighter[]} fighters */
export function inBrief({ success, best, fighters: each = [], margin }, fighters) {
  if (success !== undefined) return t("companion.succeeds", { chance: percent(success) });
  const hurt = each.map(({ fighter, healths }) => {
    const chance = healths.reduce((sum, [, share, worse]) => sum + (worse > 0 ? share : 0), 0);
    return t("companion.hurt", { name: fighters[fighter].name, chance: (margin ? "≈" : "") + percent(chance) });
  });
  return [...(best ? [t("companion.best")] : []), ...hurt].join(" · ");
}
