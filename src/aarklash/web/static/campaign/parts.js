// What the parts of a campaign's page are drawn with.

import { html } from "../shared/dom.js";
import { figureList, STATS } from "../shared/figures.js";
import { askInDialog, form, submit } from "../shared/forms.js";
import { note } from "../shared/widgets.js";
import { decimal, t } from "../shared/words.js";

/** A story's paragraphs. @param {string} text */
export function prose(text) {
  const paragraphs = text.split(/\n\s*\n/).filter((one) => one.trim());
  return paragraphs.length > 0 && html("div", { class: "prose" }, ...paragraphs.map((one) => html("p", {}, one)));
}

/** @param {Boon} boon */
export function boonName({ prize, name }) {
  return prize.kind === "incarnation" ? t("quest.incarnation") : name;
}

/** @param {Boon} boon */
export function boonText({ prize, summary }) {
  return prize.kind === "incarnation" ? t("quest.incarnation-text") : summary;
}

/** @param {Boon} boon @param {string} [label] */
export function boonLine(boon, label) {
  const name = label ? t("quest.labelled", { label, name: boonName(boon) }) : boonName(boon);
  // How it was won no longer matters.
  const figures = boon.figures.filter(([key]) => key !== "exploit" && key !== "conditions");
  return html(
    "div",
    { class: "boon" },
    html("p", {}, html("strong", {}, name, ". "), boonText(boon)),
    figures.length > 0 && figureList(figures, true),
  );
}

/** His figures, his abilities and all that he has won. @param {Likeness} fighter */
export function likeness({ profile, extras, cost = profile.cost, experience = [], elixirs = [] }) {
  const stats = STATS.filter((stat) => profile[stat]).map((stat) =>
    html("div", {}, html("dt", {}, t(`stat.${stat}`)), html("dd", {}, decimal(profile[stat] ?? 0))),
  );
  const traits = [t("quest.cost", { cost }), ...extras];
  return [
    html("dl", { class: "stats" }, ...stats),
    note(traits.join(" · ")),
    ...elixirs.map((one) => boonLine(one, t("quest.elixir"))),
    ...experience.map((one) => boonLine(one)),
  ];
}

/** @param {NextBonus} bonus */
export function bonusInWords(bonus) {
  const parts = Object.entries(bonus).filter(([, amount]) => amount);
  const signed = (/** @type {unknown} */ amount) => (Number(amount) > 0 ? `+${amount}` : String(amount));
  return parts.map(([key, amount]) => t(`campaign-bonus.${key}`, { amount: signed(amount) })).join(", ");
}

/** A scenario card. @param {MissionCard} card @param {{ story?: boolean, acts?: boolean }} shown */
export function mission(card, { story = true, acts = true } = {}) {
  const facts = [
    acts && t(`quest-state.act-${card.act}`),
    t("quest.cost", { cost: card.points }),
    card.duration ? t("mission.duration", { rounds: card.duration }) : t("mission.endless"),
    t(`mission-deployment.${card.deployment}`),
    card.resurrection <= 6 && t("mission.resurrection", { face: card.resurrection }),
  ];
  const [victory, defeat] = [bonusInWords(card.victory), bonusInWords(card.defeat)];
  const stakes = [
    victory && t("mission.victory", { bonus: victory }),
    defeat && t("mission.defeat", { bonus: defeat }),
  ];
  return [
    html("h3", {}, card.name),
    story && prose(card.history),
    html("p", {}, html("strong", {}, t("mission.objective"), " "), card.objective),
    note(facts.filter(Boolean).join(" · ")),
    Boolean(victory || defeat) && note(stakes.filter(Boolean).join(" · ")),
  ];
}

/** Hands on only the reply to the latest question. @template T @param {(reply: T) => void} hear */
export function latest(hear) {
  let asked = 0;
  return async (/** @type {Promise<T>} */ reply) => {
    const mine = ++asked;
    const heard = await reply;
    if (mine === asked) hear(heard);
  };
}

/** A form with one button. @param {string} verb @param {(data: FormData) => Promise<unknown>} send @param {import("../shared/dom.js").Child[]} fields */
export function sending(verb, send, ...fields) {
  return form(send, ...fields, submit(verb));
}

/**
 * The same in a dialog, which news of the campaign leaves alone.
 * @param {string} title @param {string} verb @param {(data: FormData) => Promise<unknown>} send
 * @param {import("../shared/dom.js").Child[]} fields
 */
export function asking(title, verb, send, ...fields) {
  const box = askInDialog(title, send, ...fields, submit(verb));
  box.classList.add("campaign-dialog");
  return /** @type {HTMLFormElement} */ (box.querySelector("form"));
}
