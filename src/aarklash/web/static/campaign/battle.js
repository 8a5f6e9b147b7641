// The next battle: a scenario card, an army, and then the game.

import { button, html, put } from "../shared/dom.js";
import { address } from "../shared/editions.js";
import { confirmThen, field, menu, note, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { sideStory } from "./history.js";
import { latest, mission, prose, sending } from "./parts.js";
import { recruit } from "./quest.js";
import { typeResult } from "./result.js";
import { roleOf } from "./sheet.js";

/** @param {CampaignDesk} desk @param {CampaignBattle | undefined} battle */
export function nextBattle(desk, battle) {
  const { me, adventure } = desk.sight;
  if (me === null && !adventure) return [];
  const { quest } = desk.sight.players[0];
  // A story reads on from the end of its last chapter.
  const last = adventure && !battle && desk.sight.battles.at(-1)?.sides[0];
  const lately = last && html("section", { class: "panel lately" }, sideStory(desk.sight, last));
  if (adventure && quest?.end) return [lately, ending(desk, adventure.ending, quest.end)];
  const body = battle ? stage(desk, battle) : adventure ? roads(desk) : challenge(desk, me ?? 0);
  return [lately, html("section", { class: "panel next-battle" }, html("h2", {}, t("battle-plan.title")), ...body)];
}

/** @param {CampaignDesk} desk @param {string} text @param {string} end */
function ending({ sight }, text, end) {
  const again = html(
    "a",
    { class: "button primary", href: address(["campaign", "adventures"], sight.edition) },
    t("campaign.new-adventure"),
  );
  const title = html("h2", {}, t(`quest-state.${end}`));
  return html("section", { class: "panel ending" }, title, prose(text), html("div", {}, again));
}

/** @param {CampaignDesk} desk @param {string} verb @param {(card: MissionCard) => Promise<unknown>} choose */
function cardsOnOffer({ sight }, verb, choose) {
  const { scenarios, adventure, players, me } = sight;
  const quest = me === null ? null : players[me].quest;
  return scenarios.map((card, place) => {
    // A written adventure tells one chapter at a time, and keeps the others folded.
    const go = button(
      { class: adventure && place > 0 ? null : "primary" },
      trying(() => choose(card)),
      verb,
    );
    const [title, ...rest] = mission(card, { acts: Boolean(quest && !quest.end) });
    const label = t(card.won ? "battle-plan.other-won" : "battle-plan.other", {
      act: t(`quest-state.act-${card.act}`),
      name: card.name,
    });
    return adventure && place > 0
      ? html(
          "details",
          { class: "mission" },
          html("summary", {}, label),
          html("div", { class: "stack" }, ...rest, html("div", {}, go)),
        )
      : html("article", { class: "mission stack" }, title, ...rest, html("div", {}, go));
  });
}

/** @param {CampaignDesk} desk */
function roads(desk) {
  const { me, players } = desk.sight;
  if (me !== 0) return [note(t("battle-plan.waiting-card", { name: players[0].name }))];
  const choose = (/** @type {MissionCard} */ card) =>
    desk.send("POST", "/battles", { player: 0, opponent: 1, scenario: card.id });
  return cardsOnOffer(desk, t("battle-plan.take-road"), choose);
}

/** Those who could be given a battle now. @param {CampaignSight} sight */
export function freePlayers({ players }) {
  return players.flatMap(({ name, hindrance }, number) => (hindrance ? [] : [{ id: String(number), name }]));
}

/** @param {CampaignDesk} desk @param {number} me */
function challenge(desk, me) {
  const { hindrance, name } = desk.sight.players[me];
  if (hindrance === "no-company") {
    const enlist = trying(() => recruit(desk, me));
    return [note(t("company.none")), html("div", {}, button({ class: "primary" }, enlist, t("company.recruit")))];
  }
  if (hindrance) return [note(t(`denied.${hindrance}`, { name }))];
  const free = freePlayers(desk.sight).filter(({ id }) => id !== String(me));
  if (free.length === 0) return [note(t("battle-plan.nobody-free"))];
  const send = (/** @type {FormData} */ data) =>
    desk.send("POST", "/battles", { player: me, opponent: Number(data.get("opponent")) });
  return [sending(t("battle-plan.challenge"), send, field(t("battle-plan.opponent"), menu("opponent", free)))];
}

/** @param {CampaignDesk} desk @param {CampaignBattle} battle @returns {import("../shared/dom.js").Child[]} */
function stage(desk, battle) {
  const { me, players, adventure } = desk.sight;
  const seat = Math.max(
    battle.sides.findIndex(({ player }) => player === me),
    0,
  );
  const [mine, theirs] = [battle.sides[seat], battle.sides[1 - seat]];
  const rival = players[theirs.player].name;
  const actions = html("div", { class: "row" }, ...battleActions(desk, battle));
  if (!mine.scenario) {
    const choose = (/** @type {MissionCard} */ card) =>
      desk.send("PUT", `/battles/${battle.number}/scenario`, { player: me, scenario: card.id });
    const lead = html("p", {}, t("battle-plan.choose-card", { name: rival }));
    return [lead, ...cardsOnOffer(desk, t("battle-plan.choose"), choose), actions];
  }
  const own = html(
    "article",
    { class: "mission stack" },
    ...mission(mine.scenario, { acts: Boolean(adventure || mine.act) }),
  );
  if (!theirs.scenario) return [own, note(t("battle-plan.waiting-card", { name: rival })), actions];
  const against = html(
    "article",
    { class: "mission theirs stack" },
    note(t("battle-plan.their-card", { name: rival })),
    ...mission(theirs.scenario, { story: !adventure || seat === 1, acts: false }),
    armyOf(desk, theirs),
    battle.ground && note(t("battle-plan.ground", battle.ground)),
  );
  if (mine.suggested) return [own, against, musterForm(desk, battle, mine.player, mine.suggested), actions];
  const late = battle.sides.find(({ mustered }) => !mustered);
  own.append(armyOf(desk, mine) || "");
  return [own, against, late && note(t("battle-plan.waiting-army", { name: players[late.player].name })), actions];
}

/** @param {CampaignDesk} desk @param {BattleSide} side */
function armyOf({ sight }, { fighters, cost, player }) {
  if (!fighters) return false;
  const names = fighters.map(({ name, experience }) =>
    experience.length > 0
      ? t("battle-plan.veteran", { name, cards: experience.map((one) => one.name).join(", ") })
      : name,
  );
  return html("p", {}, t("battle-plan.army", { name: sight.players[player].name, cost, fighters: names.join(", ") }));
}

/** @param {CampaignDesk} desk @param {CampaignBattle} battle @param {number} me @param {number[]} suggested */
function musterForm(desk, battle, me, suggested) {
  const player = desk.sight.players[me];
  const hero = player.quest && !player.quest.end ? player.quest.hero : null;
  const ticks = player.soldiers.map(({ name, lost, cost, experience }, value) => {
    const notes = [roleOf(player, value), t("quest.cost", { cost }), ...experience.map((one) => one.name)];
    const state = { checked: suggested.includes(value), disabled: value === hero };
    return (
      !lost &&
      html(
        "label",
        { class: "tick" },
        html("input", { type: "checkbox", name: "soldiers", value, ...state }),
        html("span", {}, name, " ", html("small", {}, notes.filter(Boolean).join(" · "))),
      )
    );
  });
  const verdict = html("div", { class: "stack", role: "status" });
  const body = () => ({ player: me, soldiers: new FormData(form).getAll("soldiers").map(Number) });
  const told = latest(
    (/** @type {{ cost: number, points: number, followers: number | null, problems: string[] }} */ reply) =>
      put(
        verdict,
        html("strong", {}, t(reply.followers === null ? "battle-plan.cost" : "battle-plan.cost-followers", reply)),
        ...reply.problems.map((text) => html("p", { class: "warning" }, text)),
      ),
  );
  const check = () =>
    told(desk.send("POST", `/battles/${battle.number}/trial`, body())).catch((error) =>
      put(verdict, html("p", { class: "warning" }, error.message)),
    );
  const form = sending(
    t("battle-plan.muster"),
    () => desk.send("PUT", `/battles/${battle.number}/army`, body()),
    html("fieldset", { class: "options muster" }, html("legend", {}, t("battle-plan.who-goes")), ...ticks),
    verdict,
  );
  form.addEventListener("change", check);
  check();
  return form;
}

/** What this reader may do about a battle that has no result. @param {CampaignDesk} desk @param {CampaignBattle} battle */
export function battleActions(desk, battle) {
  const { me, organiser, players } = desk.sight;
  const { number, sides, game } = battle;
  const seat = sides.findIndex(({ player }) => player === me);
  const ready = sides.every(({ mustered }) => mustered) && !game && (organiser || seat >= 0);
  const people = sides.every(({ player }) => !players[player].bot);
  const play = (/** @type {boolean} */ one_screen) =>
    trying(async () => {
      const { id, tokens, watcher } = await desk.send("POST", `/battles/${number}/game`, { one_screen });
      const token = one_screen ? tokens[0] : tokens[seat];
      if (token || !people) location.hash = token ? `#/game/${id}/${token}` : `#/watch/${id}/${watcher}`;
    });
  const callOff = () =>
    confirmThen(t("battle-plan.call-off-sure"), t("battle-plan.call-off"), () =>
      desk.send("DELETE", `/battles/${number}`),
    );
  return [
    ready && button({ class: "primary" }, play(false), t(people ? "battle-plan.play-online" : "battle-plan.play")),
    ready && people && organiser && button({}, play(true), t("battle-plan.play-one-screen")),
    game?.token &&
      html("a", { class: "button primary", href: `#/game/${game.id}/${game.token}` }, t("battle-plan.resume")),
    game && !game.token && html("a", { class: "button", href: `#/watch/${game.id}/${game.watcher}` }, t("home.watch")),
    battle.may_type &&
      button(
        {},
        trying(() => typeResult(desk, battle)),
        t("battle-plan.type"),
      ),
    battle.may_call_off && button({ class: "quiet" }, callOff, t("battle-plan.call-off")),
  ];
}
