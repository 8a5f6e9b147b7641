// Beginning an adventure, or a club campaign.

import { emblem } from "../art/glyphs.js";
import { belong } from "../club/links.js";
import { choices } from "../home/armies.js";
import { json } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { address, edition } from "../shared/editions.js";
import { field, menu, note, tick } from "../shared/widgets.js";
import { botName, t } from "../shared/words.js";
import { boonName, boonText, likeness, prose, sending } from "./parts.js";

const SCORES = /** @type {const} */ (["win", "draw", "loss", "elixir"]);

/** @param {string} path @param {object} body */
async function begin(path, body) {
  const { id, token } = await json(`/api/campaigns${path}`, { body });
  belong(id, token);
  location.hash = `#/campaign/${id}`;
}

/** @param {string[]} bots */
export function botNames(bots) {
  return bots.map((id) => ({ id, name: t("campaign.bot", { name: botName(id) }) }));
}

/** @param {"gift" | "elixir"} name @param {Boon[]} boons */
function boonChoice(name, boons) {
  const options = boons.map((boon, value) =>
    html(
      "label",
      { class: "tick" },
      html("input", { type: "radio", name, value, checked: value === 0 }),
      html("span", {}, html("strong", {}, boonName(boon), ". "), boonText(boon)),
    ),
  );
  return html("fieldset", { class: "options" }, html("legend", {}, t(`quest.${name}`)), ...options);
}

/** @param {StoryLine} story @param {CampaignChoices} offered */
function adventure(story, offered) {
  const send = (/** @type {FormData} */ data) =>
    begin("/adventures", {
      edition: offered.edition,
      adventure: story.id,
      gift: Number(data.get("gift")),
      elixir: Number(data.get("elixir")),
      bot: data.get("bot") || null,
    });
  const foes = [...botNames(offered.bots), { id: "", name: t("campaign.second-player") }];
  return html(
    "section",
    { class: "panel", "data-adventure": story.id },
    html("h2", { class: "row" }, emblem(story.hero.profile.people), story.name),
    note(story.summary),
    prose(story.prologue),
    html("h3", {}, story.hero.name),
    ...likeness(story.hero),
    sending(
      t("campaign.set-out"),
      send,
      boonChoice("gift", story.gifts),
      boonChoice("elixir", story.elixirs),
      field(t("campaign.enemy-played-by"), menu("bot", foes, "veteran")),
    ),
  );
}

/** @param {CampaignSettings} settings */
export function settingFields({ name, points, merciful, scoring }) {
  const score = (/** @type {(typeof SCORES)[number]} */ key) =>
    field(
      t(`campaign-score.${key}`),
      html("input", { type: "number", name: key, min: 0, max: 100, required: true, value: scoring[key] }),
    );
  const limit = { type: "number", name: "points", min: 1, max: 100000, value: points };
  return [
    field(t("campaign.name"), html("input", { name: "name", required: true, maxlength: 100, value: name })),
    field(t("campaign.points"), html("input", { ...limit, placeholder: t("campaign.points-usual") })),
    html("div", {}, tick("merciful", t("campaign.merciful"), merciful), note(t("campaign.merciful-note"))),
    html("div", { class: "scores" }, ...SCORES.map(score)),
  ];
}

/** @param {FormData} data */
export function settingsOf(data) {
  return {
    name: data.get("name"),
    points: Number(data.get("points")) || null,
    merciful: data.has("merciful"),
    ...Object.fromEntries(SCORES.map((key) => [key, Number(data.get(key))])),
  };
}

/** @param {CampaignChoices} offered */
async function clubForm(offered) {
  const { packs } = await choices(offered.edition, []);
  const send = (/** @type {FormData} */ data) =>
    begin("", {
      ...settingsOf(data),
      edition: offered.edition,
      packs: packs.map(({ id }) => id).filter((id) => data.has(`pack-${id}`)),
      players: String(data.get("players"))
        .split("\n")
        .filter((name) => name.trim()),
    });
  const usual = { name: "", points: null, merciful: false, scoring: { win: 3, draw: 1, loss: 0, elixir: 3 } };
  const ticks = packs.map(({ id, name }) => tick(`pack-${id}`, name, false));
  const form = sending(
    t("campaign.create"),
    send,
    ...settingFields(usual),
    field(t("campaign.names"), html("textarea", { name: "players", rows: 4 }), note(t("campaign.names-note"))),
    ticks.length > 0 && html("fieldset", { class: "options" }, html("legend", {}, t("packs.choose")), ...ticks),
  );
  return html("section", { class: "panel" }, form);
}

/** @param {HTMLElement} root @param {"new" | "adventures"} page */
export async function show(root, page) {
  // Unless the address names another, the edition is the one whose book has these rules.
  const query = location.hash.includes("/edition=") ? `?edition=${encodeURIComponent(edition())}` : "";
  /** @type {CampaignChoices} */
  const offered = await json(`/api/campaigns/choices${query}`);
  const tabs = offered.editions.map(({ id, name }) =>
    html(
      "a",
      { class: "button", href: address(["campaign", page], id), "aria-current": String(id === offered.edition) },
      name,
    ),
  );
  const body =
    page === "new"
      ? await clubForm(offered)
      : html("div", { class: "stories" }, ...offered.adventures.map((one) => adventure(one, offered)));
  put(
    root,
    html("h1", {}, t(page === "new" ? "campaign.new" : "campaign.adventures")),
    html("p", {}, t(page === "new" ? "campaign.new-lead" : "campaign.adventures-lead")),
    html("nav", { class: "row editions", "aria-label": t("setup.edition") }, ...tabs),
    offered.editions.some(({ id, adapted }) => adapted && id === offered.edition) && note(t("campaign.adapted")),
    body,
    html("p", {}, html("a", { href: "#/club" }, t("campaign.yours"))),
  );
}
