// What the rules ask now: dice, a choice, or who is within a reach.

import { dieFace } from "../art/glyphs.js";
import { ruleLink } from "../reference/entries.js";
import { button, html, put } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { fetchOdds, inBrief } from "./odds.js";

/** @typedef {import("./page.js").Companion} Companion */

/** A button that stays down. @param {string} label @param {boolean} on @param {(on: boolean) => void} change */
export function toggle(label, on, change) {
  const made = button(
    { "aria-pressed": String(on) },
    () => {
      made.ariaPressed = String(made.ariaPressed !== "true");
      change(made.ariaPressed === "true");
    },
    label,
  );
  return made;
}

/** @param {Companion} page @param {number} dice */
function pad(page, dice) {
  /** @type {number[]} */
  const faces = [];
  const slots = html("div", { class: "row mate-slots", role: "status" });
  const refresh = () => {
    const slot = (/** @type {number} */ n) =>
      n < faces.length
        ? button({ "aria-label": t("companion.take-back", { face: faces[n] }) }, () => takeBack(n), dieFace(faces[n]))
        : html("span", { class: "empty" });
    put(slots, ...Array.from({ length: dice }, (_, n) => slot(n)));
  };
  const takeBack = (/** @type {number} */ n) => {
    faces.splice(n, 1);
    refresh();
  };
  const enter = (/** @type {number} */ face) => {
    // The last die is not kept, so that it can be tapped again if the server was not reached.
    if (faces.length === dice - 1) return page.sending({ answer: { verb: "faces", values: [...faces, face] } })();
    faces.push(face);
    refresh();
  };
  refresh();
  const keys = [1, 2, 3, 4, 5, 6].map((face) =>
    button({ class: "face", "aria-label": String(face) }, () => enter(face), dieFace(face)),
  );
  return [
    dice > 1 && slots,
    html("div", { class: "mate-pad" }, ...keys),
    button({}, page.sending({ answer: { verb: "roll-for-me" } }), t("companion.roll-for-me")),
  ];
}

/** @param {Companion} page @param {number[]} others @param {number[]} before */
function survey(page, others, before) {
  const reply = (/** @type {number[]} */ values) => page.sending({ answer: { verb: "near", values } });
  if (others.length === 1) {
    const [yes, no] = [button({}, reply(others), t("companion.yes")), button({}, reply([]), t("companion.no"))];
    return [html("div", { class: "mate-chips mate-pair" }, yes, no)];
  }
  const inside = new Set(before);
  const chips = html("div", { class: "mate-chips" });
  const done = button({ class: "primary" }, () => reply([...inside])());
  const count = () => put(done, t(inside.size ? "companion.these" : "companion.nobody", { count: inside.size }));
  const refresh = () => {
    const chip = (/** @type {number} */ one) =>
      toggle(page.fighters[one].name, inside.has(one), (on) => {
        inside[on ? "add" : "delete"](one);
        count();
      });
    put(chips, ...others.map(chip));
    count();
  };
  const everyone = () => {
    const all = inside.size === others.length;
    for (const one of others) inside[all ? "delete" : "add"](one);
    refresh();
  };
  refresh();
  return [chips, html("div", { class: "mate-chips mate-pair" }, button({}, everyone, t("companion.all")), done)];
}

/** @param {Companion} page @param {NonNullable<CompanionQuestion["options"]>} options */
function choice(page, options) {
  const buttons = options.map(({ answer, label }) => button({}, page.sending({ answer }), label));
  const box = html("div", { class: "mate-odds" });
  fetchOdds(page, undefined, box, (odds) => {
    for (const [n, one] of (odds.options ?? []).entries())
      buttons[n].append(html("small", {}, inBrief(one, page.fighters)));
  });
  return [html("div", { class: "stack mate-options" }, ...buttons), box];
}

/** @param {Companion} page @param {CompanionQuestion} asked */
export function question(page, { kind, seat, prompt, rule, context, dice, options = [], others, before = [] }) {
  const { table, document: game } = page.sight;
  const hands = table.hands
    .filter(({ attack, defence, spare, fighter }) => attack + defence + spare > 0 && !page.fighters[fighter].out)
    .map((hand) =>
      html(
        "p",
        { class: "notes" },
        t(hand.spare ? "companion.hand-spare" : "companion.hand", { ...hand, name: page.fighters[hand.fighter].name }),
      ),
    );
  const cancel =
    game.actions.at(-1)?.action.kind !== "begin" &&
    button({ class: "quiet" }, page.sending({ undo: "action" }), t("companion.cancel-action"));
  return html(
    "section",
    { class: "panel mate-ask", "data-seat": seat, "data-kind": kind },
    html("p", { class: "mate-camp" }, table.camps[seat].name),
    html("h2", { tabindex: -1 }, prompt),
    context && html("p", {}, context),
    ...(others ? survey(page, others, before) : dice ? pad(page, dice) : choice(page, options)),
    ...hands,
    html("div", { class: "row spread" }, cancel, rule && ruleLink(rule, t("companion.rule"))),
  );
}
