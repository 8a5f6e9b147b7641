import { banner } from "../art/banner.js";
import { emblem } from "../art/glyphs.js";
import { isHost, json, Seat } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { address, edition, editionName, editions, editionTabs } from "../shared/editions.js";
import { hold, wallet } from "../shared/memory.js";
import { confirmThen, filePicker, trying } from "../shared/widgets.js";
import { dated, t } from "../shared/words.js";
import { choices } from "./armies.js";
import { start } from "./setup.js";

/** The ways to play, and the games that this browser has a place in. @param {HTMLElement} root */
export async function show(root) {
  const held = Object.entries(wallet()).slice(-500);
  /** @type {Summary[]} */
  const games = await json("/api/summaries", { body: { games: held } });
  const taught = editions.find(({ id, tutorial }) => tutorial && id === edition()) ?? editions[0];
  const blurb = (/** @type {string} */ mode) => [
    html("strong", {}, t(`mode.${mode}`)),
    html("small", {}, t(`mode.${mode}-blurb`, { edition: taught.name })),
  ];
  const ways = [
    button(
      { class: "way" },
      trying(() => start({ mode: "tutorial", edition: taught.id })),
      ...blurb("tutorial"),
    ),
    html("a", { class: "button way", href: address(["new", "bot"]) }, ...blurb("bot")),
    button(
      { class: "way" },
      trying(async () =>
        start({
          mode: "online",
          packs: (await choices()).packs.filter(({ on }) => on).map(({ id }) => id),
          edition: edition(),
          points: editions.find(({ id }) => id === edition())?.points,
          measuring: false,
          hints: false,
        }),
      ),
      ...blurb("online"),
    ),
    ...["hot-seat", "bots"].map((mode) =>
      html("a", { class: "button way", href: address(["new", mode]) }, ...blurb(mode)),
    ),
    html(
      "a",
      { class: "button way", href: "#/campaign/adventures" },
      html("strong", {}, t("campaign.way")),
      html("small", {}, t("campaign.way-blurb")),
    ),
  ];
  const takeIn = async (/** @type {File} */ file) => {
    const { id, token } = await json(`/api/imports?name=${encodeURIComponent(file.name)}`, { body: file });
    location.hash = `#/game/${id}/${token}`;
  };
  const list = (/** @type {string} */ title, /** @type {Summary[]} */ some) =>
    some.length > 0 &&
    html("section", { class: "panel" }, html("h2", {}, t(title)), ...some.map((game) => line(game, () => show(root))));
  put(
    root,
    html("div", { class: "hero" }, banner()),
    html("h1", {}, t("home.title")),
    editionTabs([""]),
    html("div", { class: "ways" }, ...ways),
    html(
      "div",
      { class: "row" },
      html("a", { class: "button", href: "#/armies" }, t("armies.invitation")),
      isHost() && html("a", { class: "button", href: "#/cards" }, t("armies.cards")),
      isHost() && filePicker(t("home.import"), ".json", takeIn),
    ),
    list(
      "home.unfinished",
      games.filter((game) => !over(game)),
    ),
    list("home.finished", games.filter(over)),
    html("p", { class: "notes" }, t("home.unofficial")),
  );
}

/** @param {Summary} game */
function over(game) {
  return game.result !== null || game.mode === "imported";
}

/** @param {Summary} game */
function standing({ result, armies, round, waiting, seats }) {
  if (armies.length === 0) return t("home.lobby");
  if (result) return result.winner === null ? t("result.draw") : t("result.won-by", { name: armies[result.winner][0] });
  const when = round > 0 ? t("home.round", { round }) : t("phase.approach");
  return waiting.some((seat) => seats.includes(seat)) ? t("home.your-turn", { when }) : when;
}

/** @param {Summary} game @param {() => Promise<void>} refresh */
function line(game, refresh) {
  const seat = new Seat(game.id, game.token);
  const [begun, plays] = [game.armies.length > 0, game.seats.length > 0];
  const go = (/** @type {string} */ page) => () => {
    if (plays || game.owner) hold(game.id, game.token);
    location.hash =
      plays || game.owner ? `#/${page}/${game.id}` : `#/${page === "game" ? "watch" : page}/${game.id}/${game.token}`;
  };
  const remove = async () => {
    if (game.owner || isHost()) await seat.send("DELETE", "");
    hold(game.id, undefined);
    await refresh();
  };
  const concede = () => seat.send("POST", "/concession").then(refresh);
  const [first, second] = game.armies.map(([name]) => name);
  const date = dated(game.updated);
  const removal = game.owner || isHost() ? "delete" : "forget";
  return html(
    "article",
    { class: "listed" },
    html(
      "div",
      { class: "row" },
      ...game.armies.map(([, people], side) => html("span", { "data-seat": side }, emblem(people))),
    ),
    html(
      "div",
      {},
      html("h3", {}, begun ? t("home.against", { first, second }) : t("lobby.title")),
      html(
        "p",
        { class: "notes" },
        [standing(game), editionName(game.edition), t(`mode.${game.mode}`), date].join(" · "),
      ),
    ),
    html(
      "div",
      { class: "row" },
      !over(game) && button({ class: "primary" }, go("game"), t(plays ? "home.resume" : "home.watch")),
      begun && button({}, go("again"), t("game.watch-again")),
      begun &&
        button(
          {},
          trying(() => seat.download()),
          t("game.export"),
        ),
      begun &&
        plays &&
        !over(game) &&
        button({}, () => confirmThen(t("game.concede-sure"), t("game.concede"), concede), t("game.concede")),
      button({}, () => confirmThen(t(`home.${removal}-sure`), t(`home.${removal}`), remove), t(`home.${removal}`)),
    ),
  );
}
