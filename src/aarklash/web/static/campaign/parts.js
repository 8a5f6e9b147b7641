// What the parts of a campaign's page are drawn with.

import { html } from "../shared/dom.js";
import { figureList } from "../shared/figures.js";
import { dialog } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/** @type {CardStat[]} */
const STATS = ["mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis", "pow"];

/** @param {string} text */
export function note(text) {
  return html("p", { class: "notes" }, text);
}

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
    html("div", {}, html("dt", {}, t(`stat.${stat}`)), html("dd", {}, String(profile[stat]))),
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

/**
 * A form that is sent once at a time, and shows a refusal beside its button.
 * @param {string} verb @param {(data: FormData) => Promise<unknown>} send @param {import("../shared/dom.js").Child[]} fields
 */
export function sending(verb, send, ...fields) {
  const [trouble, go] = [html("p", { class: "warning", role: "alert" }), html("button", { class: "primary" }, verb)];
  const form = html("form", { class: "stack" }, ...fields, trouble, go);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    [go.disabled, trouble.textContent] = [true, ""];
    try {
      await send(new FormData(form));
    } catch (error) {
      trouble.textContent = error instanceof Error ? error.message : String(error);
    }
    go.disabled = false;
  });
  return form;
}

/**
 * The same in a dialog, which news of the campaign leaves alone.
 * @param {string} title @param {string} verb @param {(data: FormData) => Promise<unknown>} send
 * @param {import("../shared/dom.js").Child[]} fields
 */
export function asking(title, verb, send, ...fields) {
  const form = sending(verb, (data) => send(data).then(() => box.close()), ...fields);
  const box = dialog(title, form);
  box.classList.add("campaign-dialog");
  return form;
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
