// The battles that have been fought, and what came of each.

import { button, html } from "../shared/dom.js";
import { note, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { bonusInWords, prose } from "./parts.js";
import { typeResult } from "./result.js";

/** @param {CampaignSight} sight @param {BattleSide} side */
export function sideStory({ players, adventure }, { player, scenario, outcome }) {
  if (!outcome || !scenario) return false;
  const { verdict, text, bonus, deeds, rolls } = outcome;
  const facts = { name: players[player].name, card: scenario.name, act: t(`quest-state.act-${scenario.act}`) };
  const title = t(adventure ? "chronicle.chapter" : "chronicle.side", facts);
  const lines = [
    ...rolls.map((roll) => t(`chronicle-roll.${roll.why}`, roll)),
    ...deeds.map((deed) => t(`chronicle-deed.${deed.kind}`, deed)),
    ...[bonusInWords(bonus)].flatMap((words) => (words ? [t("company.bonus", { bonus: words })] : [])),
  ];
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "row spread" },
      html("h3", {}, title),
      html("strong", { class: `outcome ${verdict}` }, t(`chronicle.${verdict}`)),
    ),
    verdict !== "fatality" && prose(text),
    lines.length > 0 && html("ul", {}, ...lines.map((line) => html("li", {}, line))),
  );
}

/** @param {CampaignDesk} desk @param {CampaignBattle} battle */
function entry(desk, battle) {
  const { sight } = desk;
  const { sides, game, typed, corrected } = battle;
  const how = [t(typed ? "chronicle.typed" : "chronicle.played"), corrected && t("chronicle.corrected")];
  const correct = trying(() => typeResult(desk, battle));
  return html(
    "article",
    { class: "chapter stack" },
    ...sides.slice(0, sight.adventure ? 1 : 2).map((side) => sideStory(sight, side)),
    html(
      "div",
      { class: "row" },
      note(how.filter(Boolean).join(" · ")),
      game && html("a", { href: `#/again/${game.id}/${game.watcher}` }, t("game.watch-again")),
      battle.may_type && button({ class: "quiet" }, correct, t("result-form.correct")),
    ),
  );
}

/** The latest comes first. @param {CampaignDesk} desk */
export function history(desk) {
  const { battles, adventure } = desk.sight;
  const fought = battles.filter(({ over }) => over).reverse();
  return html(
    "section",
    { class: "panel chronicle" },
    html("h2", {}, t("chronicle.title")),
    ...fought.map((one) => entry(desk, one)),
    adventure?.prologue
      ? html("article", { class: "chapter stack" }, html("h3", {}, t("chronicle.prologue")), prose(adventure.prologue))
      : fought.length === 0 && note(t("chronicle.empty")),
  );
}
