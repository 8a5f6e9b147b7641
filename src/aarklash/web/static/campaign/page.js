// A campaign's page: the next battle, the hero's sheet and the history, with a club's standings and players.

import { belong, memberships } from "../club/links.js";
import { follow, json } from "../shared/api.js";
import { html, put, update } from "../shared/dom.js";
import { editionName, playUnder, route } from "../shared/editions.js";
import { note, report } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { nextBattle } from "./battle.js";
import { organising, standings, underWay } from "./club.js";
import { history as chronicle } from "./history.js";
import { shadowsOwed } from "./quest.js";
import { company, heroSheet } from "./sheet.js";

/** A part of the page that is drawn again only when what it shows has changed, so that a form keeps its ticks. */
function slot() {
  const element = html("div", { class: "stack slot" });
  /** @param {unknown} shown @param {() => import("../shared/dom.js").Child[]} draw */
  const redraw = (shown, draw) => update(element, shown, draw);
  return { element, update: redraw };
}

/** @param {CampaignDesk} desk */
function heading(desk) {
  const { name, edition, adapted, me, players, organiser, adventure } = desk.sight;
  const role = me !== null ? t("campaign.playing", { name: players[me].name }) : !organiser && t("campaign.watching");
  return [
    html("h1", {}, name),
    html(
      "p",
      { class: "notes" },
      [editionName(edition), organiser && !adventure && t("campaign.organising"), role].filter(Boolean).join(" · "),
    ),
    adapted && note(t("campaign.adapted")),
    organiser &&
      !adventure &&
      me !== null &&
      html("p", {}, html("a", { href: desk.as(null) }, t("campaign.stop-acting"))),
  ];
}

/** Remember a link, unless that would cost this browser the organiser's. @param {string} id @param {string} token */
async function keep(id, token) {
  const held = memberships()[id];
  /** @type {import("../club/page.js").ClubLine[]} */
  const lines = held ? await json("/api/club/summaries", { body: { events: [[id, held]] } }) : [];
  if (!lines.some((one) => one.id === id && one.organiser)) belong(id, token);
}

/** @param {HTMLElement} root @param {string} id @param {string[]} rest A link's token, and whom the organiser acts for. */
function open(root, id, rest) {
  const acting = rest.find((part) => /^as-\d+$/.test(part))?.slice(3);
  const linked = rest.find((part) => part && !/^as-\d+$/.test(part));
  const token = linked ?? memberships()[id];
  const [path, here] = [`/api/campaigns/${encodeURIComponent(id)}`, `#/campaign/${id}${linked ? `/${linked}` : ""}`];
  const [top, owed, next, others, ranks, sheet, troops, past, office] = Array.from({ length: 9 }, slot);
  const column = (/** @type {{ element: Element }[]} */ ...slots) =>
    html("div", { class: "stack" }, ...slots.map(({ element }) => element));
  put(
    root,
    top.element,
    html("div", { class: "campaign-columns" }, column(owed, next), column(sheet, troops), column(ranks, others, past)),
    office.element,
  );
  /** @type {CampaignDesk["send"]} */
  const send = (method, more, body) => json(path + more, { method, body, token });
  let kept = false;
  const hear = (/** @type {CampaignSight} */ sight) => {
    if (linked && !kept) keep(id, linked).catch(report);
    kept = true;
    playUnder(sight.edition);
    document.title = sight.name;
    /** @type {CampaignDesk} */
    const desk = { sight, token, send, as: (player) => (player === null ? here : `${here}/as-${player}`) };
    const { me, players, battles, adventure, scenarios } = sight;
    const shown = adventure ? 0 : me;
    const mine = battles.find(({ over, sides }) => !over && sides.some(({ player }) => player === shown));
    const names = players.map(({ name, hindrance }) => [name, hindrance]);
    top.update([sight.name, me], () => heading(desk));
    owed.update([players.map(({ quest }) => quest)], () => shadowsOwed(desk));
    // While he musters, it does not matter to his form whether his opponent has.
    const seen = mine?.sides.find(({ player }) => player === me);
    const stage = seen?.suggested ? [mine?.number, seen] : (mine ?? names);
    const lately = adventure && !mine && battles.at(-1);
    next.update([stage, shown !== null && players[shown], scenarios, adventure, lately], () => nextBattle(desk, mine));
    sheet.update([shown !== null && players[shown]], () => (shown === null ? [] : [heroSheet(desk, shown)]));
    troops.update([shown !== null && players[shown]], () => (shown === null ? [] : [company(desk, shown)]));
    ranks.update([sight.standings, players, sight.scoring], () => (adventure ? [] : [standings(desk)]));
    others.update([battles.filter(({ over }) => !over), names], () => (adventure ? [] : [underWay(desk, mine)]));
    past.update([battles.filter(({ over }) => over)], () => [chronicle(desk)]);
    const settings = [sight.name, sight.points, sight.merciful, sight.scoring];
    office.update([names, players.map((one) => one.token), settings], () => [organising(desk)]);
  };
  const seen = acting ? `${path}/players/${acting}` : path;
  return follow((after) => json(`${seen}?after=${after}`, { token }), hear, report);
}

/** @param {HTMLElement} root */
export async function show(root) {
  root.className = "sheet campaign";
  const [, id = "adventures", ...rest] = route();
  if (id === "new" || id === "adventures") return (await import("./new.js")).show(root, id);
  return open(root, id, rest);
}
