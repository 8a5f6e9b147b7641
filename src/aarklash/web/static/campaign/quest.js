// Recruiting, beginning a quest, and choosing another hero's Shadow.

import { armyNames, choices, roster } from "../home/armies.js";
import { button, html, put } from "../shared/dom.js";
import { described, field, menu, note, tick, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { asking, boonName, boonText, latest, likeness } from "./parts.js";

/** A menu of the armies that this browser can offer, and what to send for the one chosen. @param {string} edition */
export async function armyMenu(edition) {
  const offered = await choices(edition);
  const select = menu("army", armyNames(offered));
  const army = () => offered.armies.find(({ id }) => id === select.value)?.data ?? select.value;
  return { element: described(t("company.army"), select, offered.armies, roster), army, bots: offered.bots };
}

/** @param {CampaignDesk} desk @param {number} number */
export async function recruit(desk, number) {
  const { element, army } = await armyMenu(desk.sight.edition);
  const send = () => desk.send("POST", `/players/${number}/soldiers`, { army: army() });
  asking(t("company.recruit"), t("company.enlist"), send, note(t("company.recruit-note")), element);
}

/** @param {{ name: string }[]} all @param {(one: any, place: number) => boolean} fits */
function placesOf(all, fits) {
  return all.flatMap((one, place) => (fits(one, place) ? [{ id: String(place), name: one.name }] : []));
}

/** Put other options in a menu, and keep its choice if it is among them. @param {HTMLSelectElement} select @param {{ id: string, name: string }[]} items */
function refill(select, items) {
  put(select, ...menu("", items, select.value).children);
}

/** @param {CampaignDesk} desk @param {number} number */
export async function beginQuest(desk, number) {
  /** @type {QuestChoices} */
  const { prizes, gifts, elixirs } = await desk.send("GET", `/players/${number}/choices`);
  const { players } = desk.sight;
  const { soldiers } = players[number];
  const hero = menu(
    "hero",
    placesOf(soldiers, (one) => !one.lost),
  );
  const [mentor, gift, elixir] = ["mentor", "gift", "elixir"].map((name) => menu(name, []));
  const [giftText, elixirText, mentorText] = [note(""), note(""), note("")];
  const title = html("input", { name: "title", maxlength: 100, required: true });
  const titled = html("div", {}, field(t("quest.title-earned"), title));
  const boons = (/** @type {number[]} */ places) =>
    places.map((place) => {
      const { prize, cost } = prizes[place];
      return { id: String(place), name: t(`quest-prize.${prize.kind}`, { name: boonName(prizes[place]), cost }) };
    });
  const refresh = () => {
    const chosen = Number(hero.value);
    refill(
      mentor,
      placesOf(soldiers, (one, place) => one.personality && !one.lost && place !== chosen),
    );
    refill(gift, boons(gifts[chosen]));
    refill(elixir, boons(elixirs[chosen]));
    mentorText.textContent = mentor.value ? "" : t("denied.no-mentor");
    giftText.textContent = boonText(prizes[Number(gift.value)]);
    elixirText.textContent = boonText(prizes[Number(elixir.value)]);
    titled.hidden = title.disabled = prizes[Number(elixir.value)].prize.kind !== "incarnation";
  };
  const rivals = menu(
    "adversary",
    placesOf(players, (one, place) => place !== number && !one.retired),
  );
  mentor.required = rivals.required = true;
  const send = () =>
    desk.send("POST", `/players/${number}/quest`, {
      hero: Number(hero.value),
      mentor: Number(mentor.value),
      gift: prizes[Number(gift.value)].prize,
      elixir: prizes[Number(elixir.value)].prize,
      title: titled.hidden ? "" : title.value,
      adversary: Number(rivals.value),
    });
  refresh();
  for (const select of [hero, gift, elixir]) select.addEventListener("change", refresh);
  asking(
    t("quest.begin"),
    t("campaign.set-out"),
    send,
    field(t("quest-role.hero"), hero),
    field(t("quest-role.mentor"), mentor, mentorText),
    field(t("quest.gift"), gift, giftText),
    field(t("quest.elixir"), elixir, elixirText),
    titled,
    field(t("quest.adversary"), rivals),
  );
}

/** @param {CampaignDesk} desk @param {number} number The hero's player. @param {Trooper} hero */
async function castShadow(desk, number, hero) {
  /** @type {QuestChoices} */
  const { shadows } = await desk.send("GET", `/players/${number}/choices`);
  const named = shadows.map(({ id, name, cost }) => ({ id, name: t("setup.army", { name, cost }) }));
  const fighter = menu("fighter", named, shadows.find(({ cost }) => cost > hero.profile.cost)?.id);
  const [gear, shown] = [html("div", { class: "stack" }), html("div", { class: "stack", role: "status" })];
  let equipped = "";
  const body = () => {
    const data = equipped === fighter.value ? new FormData(form) : new FormData();
    const ticked = (/** @type {string} */ kind) =>
      [...data.keys()].flatMap((key) => (key.startsWith(`${kind}:`) ? [key.slice(kind.length + 1)] : []));
    const experience = data.get("experience") ?? "";
    return { fighter: fighter.value, spells: ticked("spell"), artefacts: ticked("artefact"), experience };
  };
  /** @param {{ shadow: Likeness, offers: { kind: string, id: string, name: string, cost: number }[], experience: Lesson[], problems: string[] }} reply */
  const hear = ({ shadow, offers, experience, problems }) => {
    put(shown, ...likeness(shadow), ...problems.map((text) => html("p", { class: "warning" }, text)));
    if (equipped === fighter.value) return;
    equipped = fighter.value;
    const lessons = experience.map(({ id, name, cost }) => ({ id, name: t("setup.army", { name, cost }) }));
    const ticks = offers.map(({ kind, id, name, cost }) =>
      tick(`${kind}:${id}`, t("setup.army", { name, cost }), false),
    );
    put(
      gear,
      field(t("quest.shadow-experience"), menu("experience", [{ id: "", name: t("result-form.none") }, ...lessons])),
      ticks.length > 0 && html("details", {}, html("summary", {}, t("quest.shadow-gear")), ...ticks),
    );
  };
  const told = latest(hear);
  const tryHim = trying(() => told(desk.send("POST", `/players/${number}/shadow/trial`, body())));
  const form = asking(
    t("quest.shadow-choose", { name: hero.name }),
    t("quest.shadow-cast"),
    () => desk.send("PUT", `/players/${number}/shadow`, body()),
    note(t("quest.shadow-rule")),
    field(t("quest-role.personality"), fighter),
    gear,
    shown,
  );
  form.addEventListener("change", tryHim);
  tryHim();
}

/** The Shadows that wait for this reader's choice. @param {CampaignDesk} desk */
export function shadowsOwed(desk) {
  const { players, me } = desk.sight;
  return players.map(({ quest, soldiers, name }, number) => {
    if (!quest || quest.end || quest.shadow || quest.adversary !== me) return false;
    const hero = soldiers[quest.hero];
    const choose = trying(() => castShadow(desk, number, hero));
    return html(
      "section",
      { class: "panel" },
      html("p", {}, t("quest.shadow-owed", { player: name, hero: hero.name })),
      html("div", {}, button({ class: "primary" }, choose, t("quest.shadow-choose", { name: hero.name }))),
    );
  });
}
