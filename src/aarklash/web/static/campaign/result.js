// The result of a game with miniatures, and the organiser's correction of any result.

import { button, html } from "../shared/dom.js";
import { menu, note, tick } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";
import { asking } from "./parts.js";

/** @param {string} label @param {{ id: string, name: string }[]} items @param {string} [chosen] */
function labelled(label, items, chosen) {
  const select = menu("", items, chosen);
  select.ariaLabel = label;
  return select;
}

/** @param {string} label @param {boolean} checked */
function box(label, checked) {
  const element = tick("", label, checked);
  return { element, input: /** @type {HTMLInputElement} */ (element.firstChild) };
}

/** Who won which experience card. @param {BattleSide} side @param {Boon[]} cards */
function exploits({ fighters = [], outcome }, cards) {
  const list = html("div", { class: "stack" });
  const who = fighters.map(({ name }, at) => ({ id: String(at), name }));
  const what = [{ id: "", name: t("result-form.none") }, ...cards.map(({ prize, name }) => ({ id: prize.name, name }))];
  /** @type {HTMLSelectElement[][]} */
  const rows = [];
  const add = (at = 0, card = "") => {
    const row = [labelled(t("result-form.who"), who, String(at)), labelled(t("result-form.card"), what, card)];
    rows.push(row);
    list.append(html("div", { class: "exploit" }, ...row));
  };
  for (const [at, card] of outcome?.told.exploits ?? []) add(at, card);
  const more = button({ class: "quiet" }, () => add(), t("result-form.exploit"));
  return {
    element: html("div", { class: "stack" }, list, html("div", {}, more)),
    won: () => rows.flatMap(([at, card]) => (card.value ? [[Number(at.value), card.value]] : [])),
  };
}

/** @param {string} title @param {BattleSide} side @param {Boon[]} cards */
function sideForm(title, side, cards) {
  const told = side.outcome?.told;
  const accomplished = box(t("result-form.accomplished"), told?.accomplished ?? false);
  const [slain, reborn] = [
    box(t("result-form.shadow-slain"), told?.shadow_slain ?? false),
    box(t("result-form.reborn"), told?.reborn ?? false),
  ];

  const forgotten = [...(told?.lost ?? [])];
  const lines = (side.fighters ?? []).map(({ name, mortal, experience }, at) => {
    const [killed, risen] = [told?.killed.includes(at), told?.resurrected?.includes(at)];
    const fates = worded(mortal ? ["alive", "killed", "dead", "risen"] : ["alive", "killed"], "result-fate");
    const rolled = risen ? "risen" : mortal && told?.resurrected ? "dead" : "killed";
    const fate = labelled(name, fates, killed ? rolled : "alive");
    const uses = experience.map((card) => {
      const lost = forgotten.findIndex(([who, id]) => who === at && id === card.id);
      if (lost >= 0) forgotten.splice(lost, 1);
      const label = t("result-form.held", { name, card: card.name });
      return {
        card,
        select: labelled(label, worded(["kept", "used", "lost"], "result-use"), lost < 0 ? "kept" : "lost"),
      };
    });
    return { at, name, fate, uses };
  });
  const line = (/** @type {string} */ text, /** @type {Element} */ select, kind = "fate") =>
    html("div", { class: kind }, html("span", {}, text), select);
  const won = exploits(side, cards);
  const element = html(
    "fieldset",
    { class: "options" },
    html("legend", {}, title),
    note(side.scenario?.objective ?? ""),
    accomplished.element,
    side.act === 3 && slain.element,
    side.act === 3 && reborn.element,
    ...lines.flatMap(({ name, fate, uses }) => [
      line(name, fate),
      ...uses.map(({ card, select }) => line(card.name, select, "fate held")),
    ]),
    side.learns && won.element,
  );
  const fated = (/** @type {string[]} */ ...values) =>
    lines.flatMap(({ at, fate }) => (values.includes(fate.value) ? [at] : []));
  const marked = (/** @type {string} */ value) =>
    lines.flatMap(({ at, uses }) =>
      uses.flatMap(({ card, select }) => (select.value === value ? [[at, card.id]] : [])),
    );
  const body = () => ({
    accomplished: accomplished.input.checked,
    killed: fated("killed", "dead", "risen"),
    resurrected: fated("dead", "risen").length > 0 ? fated("risen") : null,
    exploits: won.won(),
    used: marked("used"),
    lost: marked("lost"),
    reborn: reborn.input.checked,
    shadow_slain: slain.input.checked,
  });
  return { element, body };
}

/** @param {CampaignDesk} desk @param {CampaignBattle} battle */
export async function typeResult(desk, battle) {
  /** @type {QuestChoices} */
  const { prizes } = await desk.send("GET", `/players/${battle.sides[0].player}/choices`);
  const cards = prizes.filter(({ prize }) => prize.kind === "experience");
  const sides = battle.sides.map((side) => sideForm(desk.sight.players[side.player].name, side, cards));
  const send = () =>
    desk.send("PUT", `/battles/${battle.number}/result`, {
      sides: sides.map(({ body }) => body()),
      correction: battle.over,
    });
  const form = asking(
    t(battle.over ? "result-form.correct" : "battle-plan.type"),
    t("result-form.record"),
    send,
    note(t(battle.over ? "result-form.correct-note" : "result-form.note")),
    html("div", { class: "result-sides" }, ...sides.map(({ element }) => element)),
  );
  form.closest("dialog")?.classList.add("wide");
}
