// A club campaign's standings and battles, and what its organiser does.

import { download } from "../club/links.js";
import { table } from "../club/ranking.js";
import { button, html } from "../shared/dom.js";
import { confirmThen, dialog, field, menu, note, shareable, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { battleActions, freePlayers } from "./battle.js";
import { botNames, settingFields, settingsOf } from "./new.js";
import { asking } from "./parts.js";
import { armyMenu } from "./quest.js";
import { company, heroSheet, stageOf } from "./sheet.js";

const COLUMNS = /** @type {const} */ (["points", "won", "drawn", "lost", "objectives", "experience", "elixirs"]);

/** @param {CampaignDesk} desk */
export function standings(desk) {
  const { players, me, scoring } = desk.sight;
  const heads = COLUMNS.map((key) => html("abbr", { title: t(`campaign-column.${key}`) }, t(`campaign-short.${key}`)));
  const rows = desk.sight.standings.map((line) => {
    const { name, quest, retired, soldiers } = players[line.player];
    const reading = { ...desk, sight: { ...desk.sight, me: null } };
    const read = () =>
      dialog(name, heroSheet(reading, line.player), company(reading, line.player) || note(t("company.empty")));
    const state = retired
      ? t("campaign.retired")
      : quest &&
        t("campaign.hero-state", { name: soldiers[quest.hero].name, state: t(`quest-state.${stageOf(quest)}`) });
    return html(
      "tr",
      { "aria-current": line.player === me && "true" },
      html("td", {}, String(line.rank)),
      html("th", { scope: "row" }, button({ class: "linklike" }, read, name), state && html("small", {}, state)),
      ...COLUMNS.map((key) => html("td", { class: key === "points" ? "ranking-points" : null }, String(line[key]))),
    );
  });
  const ranking = table(
    t("campaign.standings"),
    [t("campaign-short.rank"), t("campaign-short.player"), ...heads],
    rows,
  );
  return html(
    "section",
    { class: "panel campaign-standings" },
    html("h2", {}, t("campaign.standings")),
    html("div", { class: "ranking-box" }, ranking),
    note(t("campaign.standings-note", scoring)),
  );
}

/** The other players' battles. @param {CampaignDesk} desk @param {CampaignBattle | undefined} mine */
export function underWay(desk, mine) {
  const { battles, players } = desk.sight;
  const lines = battles
    .filter((one) => !one.over && one !== mine)
    .map((battle) => {
      const [first, second] = battle.sides.map(({ player }) => players[player].name);
      const step = battle.sides.every(({ chosen }) => chosen) ? "mustered" : "chosen";
      const late = battle.sides.filter((side) => !side[step]).map(({ player }) => players[player].name);
      const waiting = step === "chosen" ? "battle-plan.waiting-card" : "battle-plan.waiting-army";
      const state = late.map((name) => t(waiting, { name })).join(" ");
      return html(
        "article",
        { class: "chapter stack" },
        html("h3", {}, t("home.against", { first, second })),
        note(state || t(battle.game ? "battle-plan.playing" : "battle-plan.ready")),
        html("div", { class: "row" }, ...battleActions(desk, battle)),
      );
    });
  return (
    lines.length > 0 && html("section", { class: "panel under-way" }, html("h2", {}, t("campaign.under-way")), ...lines)
  );
}

/** @param {CampaignDesk} desk */
async function enter(desk) {
  const { element, army, bots } = await armyMenu(desk.sight.edition);
  const who = menu("bot", [{ id: "", name: t("campaign.person") }, ...botNames(bots)]);
  const armed = html("div", { hidden: true }, element);
  who.addEventListener("change", () => {
    armed.hidden = !who.value;
  });
  const send = (/** @type {FormData} */ data) =>
    desk.send("POST", "/players", { name: data.get("name"), ...(who.value ? { bot: who.value, army: army() } : {}) });
  const name = field(t("campaign.player-name"), html("input", { name: "name", required: true, maxlength: 100 }));
  asking(t("campaign.enter"), t("campaign.add"), send, name, field(t("setup.played-by"), who), armed);
}

/** @param {CampaignDesk} desk */
function pair(desk) {
  const free = freePlayers(desk.sight);
  if (free.length < 2) return dialog(t("campaign.pair"), note(t("campaign.pair-none")));
  const send = (/** @type {FormData} */ data) =>
    desk.send("POST", "/battles", { player: Number(data.get("player")), opponent: Number(data.get("opponent")) });
  return asking(
    t("campaign.pair"),
    t("campaign.add"),
    send,
    field(t("campaign-short.player"), menu("player", free)),
    field(t("battle-plan.opponent"), menu("opponent", free, free[1].id)),
  );
}

/** @param {CampaignDesk} desk @param {Campaigner} player @param {number} number */
function playerLine(desk, { name, token, retired, bot }, number) {
  const change = (/** @type {object} */ body) => desk.send("PATCH", `/players/${number}`, body);
  const link = () => {
    const renew = () => {
      box.close();
      confirmThen(t("campaign.new-link-sure", { name }), t("campaign.new-link"), () => change({ new_link: true }));
    };
    const shared = shareable(t("campaign.link-of", { name }), `#/campaign/${desk.sight.id}/${token}`);
    const box = dialog(name, shared, html("div", {}, button({ class: "quiet" }, renew, t("campaign.new-link"))));
  };
  return html(
    "div",
    { class: "row campaigner", "data-player": number },
    html("strong", {}, bot ? t("campaign.bot", { name }) : name),
    token && button({}, link, t("campaign.link")),
    html("a", { class: "button", href: desk.as(number) }, t("campaign.act-for")),
    button(
      { class: "quiet" },
      trying(() => change({ retired: !retired })),
      t(retired ? "campaign.reinstate" : "campaign.retire"),
    ),
  );
}

/** @param {CampaignDesk} desk */
export function organising(desk) {
  const { id, name, organiser, adventure, players, watcher } = desk.sight;
  if (!organiser) return false;
  const settings = () =>
    asking(
      t("campaign.settings"),
      t("campaign.save"),
      (data) => desk.send("PUT", "/settings", settingsOf(data)),
      ...settingFields(desk.sight),
    );
  const links = () =>
    dialog(
      t("campaign.links"),
      shareable(t("campaign.watch-link"), `#/campaign/${id}/${watcher}`),
      desk.token && shareable(t("campaign.own-link"), `#/campaign/${id}/${desk.token}`),
    );
  const club = [
    button(
      {},
      trying(() => enter(desk)),
      t("campaign.enter"),
    ),
    button({}, () => pair(desk), t("campaign.pair")),
    button({}, settings, t("campaign.settings")),
  ];
  const foe = adventure && players[1].token;
  return html(
    "section",
    { class: "panel organising" },
    html("h2", {}, t(adventure ? "campaign.keeping" : "campaign.organise")),
    ...(adventure ? [] : players.map((one, number) => playerLine(desk, one, number))),
    foe && shareable(t("campaign.foe-link"), `#/campaign/${id}/${foe}`),
    html(
      "div",
      { class: "row" },
      ...(adventure ? [] : club),
      button({}, links, t("campaign.links")),
      button(
        {},
        trying(() => download("campaign", id, name, desk.token)),
        t("club.export"),
      ),
    ),
  );
}
