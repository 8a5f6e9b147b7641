// A hero's sheet, and a company's roll.

import { emblem } from "../art/glyphs.js";
import { button, html } from "../shared/dom.js";
import { confirmThen, note, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { bonusInWords, boonLine, likeness } from "./parts.js";
import { beginQuest, recruit } from "./quest.js";

/** The three Acts, with the one that he has come to. @param {QuestSheet} quest */
function road({ act, threshold, end }) {
  const reached = end === "triumph" ? 4 : threshold ? 3 : act;
  const steps = [1, 2, 3].map((number) =>
    html(
      "li",
      { class: number < reached ? "done" : null, "aria-current": !end && number === reached ? "step" : null },
      t(`quest-state.act-${number}`),
    ),
  );
  return html("ol", { class: "acts", "aria-label": t("quest.acts") }, ...steps);
}

/** @param {CampaignDesk} desk @param {number} number */
export function heroSheet(desk, number) {
  const { players, me, adventure } = desk.sight;
  const { quest, soldiers, people } = players[number];
  const own = me === number && !adventure;
  const begin = trying(() => beginQuest(desk, number));
  const anew = own && soldiers.length > 0 && html("div", {}, button({}, begin, t("quest.begin")));
  if (!quest)
    return anew && html("section", { class: "panel" }, html("h2", {}, t("quest.title")), note(t("quest.lead")), anew);
  const [hero, mentor] = [soldiers[quest.hero], soldiers[quest.mentor]];
  const abandon = () =>
    confirmThen(t("quest.abandon-sure"), t("quest.abandon"), () => desk.send("DELETE", `/players/${number}/quest`));
  return html(
    "section",
    { class: "panel hero-sheet" },
    html("h2", { class: "row" }, emblem(people), hero.name),
    road(quest),
    html("p", { class: quest.end === "fatality" ? "warning" : null }, t(`quest-stage.${stageOf(quest)}`)),
    ...likeness(hero),
    !quest.end && boonLine(quest.gift, t("quest.gift")),
    !quest.end && boonLine(quest.elixir, t("quest.elixir-sought")),
    html("p", {}, t(mentor.lost ? "quest.mentor-lost" : "quest.mentor-is", { name: mentor.name })),
    quest.shadow
      ? html(
          "details",
          {},
          html("summary", {}, t("quest.shadow-is", { name: quest.shadow.name })),
          html("div", { class: "stack" }, ...likeness(quest.shadow)),
        )
      : !quest.end && note(t("quest.shadow-awaited", { name: players[quest.adversary].name })),
    quest.end ? anew : own && html("div", {}, button({ class: "quiet" }, abandon, t("quest.abandon"))),
  );
}

/** @param {QuestSheet} quest */
export function stageOf({ end, threshold, act }) {
  return end || `act-${threshold ? 3 : act}`;
}

/** His part in a quest that is under way. @param {Campaigner} player @param {number} number */
export function roleOf({ quest, soldiers }, number) {
  const { personality } = soldiers[number];
  if (!quest || quest.end) return personality ? t("quest-role.personality") : "";
  const role = number === quest.hero ? "hero" : number === quest.mentor ? "mentor" : personality ? "ally" : "follower";
  return t(`quest-role.${role}`);
}

/** @param {CampaignDesk} desk @param {number} number */
export function company(desk, number) {
  const { players, me, adventure } = desk.sight;
  const player = players[number];
  const lines = player.soldiers.map((one, place) => {
    const notes = [one.lost ? t("company.lost") : roleOf(player, place), ...one.experience.map(({ name }) => name)];
    return html(
      "details",
      { class: one.lost ? "lost" : null },
      html("summary", {}, html("span", {}, one.name), " ", html("small", {}, notes.filter(Boolean).join(" · "))),
      html("div", { class: "stack" }, ...likeness(one), note(t("campaign.battles-count", { count: one.battles }))),
    );
  });
  const [bonus, enlist] = [bonusInWords(player.bonus), trying(() => recruit(desk, number))];
  return (
    lines.length > 0 &&
    html(
      "section",
      { class: "panel company" },
      html("h2", {}, t("company.title")),
      bonus && html("p", {}, t("company.bonus", { bonus })),
      ...lines,
      me === number && !adventure && html("div", {}, button({}, enlist, t("company.recruit"))),
    )
  );
}
