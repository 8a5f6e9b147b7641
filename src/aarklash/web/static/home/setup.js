// The page that sets a game up.

import { packsButton } from "../packs/choice.js";
import { json } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { edition, editionName, editionTabs } from "../shared/editions.js";
import { recall, remember } from "../shared/memory.js";
import { described, menu, report, trying } from "../shared/widgets.js";
import { botName, t, words } from "../shared/words.js";
import { armyNames, choices, roster, usualArmies } from "./armies.js";
import { randomOpponent } from "./opponent.js";
import { termFields, termsOf } from "./terms.js";

/** @param {object} game */
export async function start(game) {
  const { id, token } = await json("/api/games", { body: game });
  location.hash = `#/game/${id}/${token}`;
}

/**
 * The form for a game against a bot, at one screen, or between two bots.
 * @param {HTMLElement} root @param {string} mode @param {string} [chosen] The id of the first army.
 */
export async function show(root, mode, chosen) {
  if (!["bot", "hot-seat", "bots"].includes(mode)) throw new Error(t("denied.no-such-choice", { name: mode }));
  const offered = await choices();
  const bots = offered.bots.map((id) => ({ id, name: botName(id) }));
  const armyOf = (/** @type {unknown} */ key) => offered.armies.find(({ id }) => id === key);
  const mine = armyOf(chosen ?? recall(`army.${edition()}`, ""));
  if (chosen && !mine) report(t("armies.no-such-army", { id: chosen }));
  const menus = usualArmies(offered, mine).map((id, seat) => menu(`army-${seat}`, armyNames(offered), id));

  const sides = menus.map((armies, seat) =>
    html(
      "div",
      { class: "panel", "data-seat": seat },
      described(t(mode === "bot" ? `setup.against-bot-${seat}` : `setup.army-${seat}`), armies, offered.armies, roster),
      seat === 1 && randomOpponent(offered.armies, menus[0], armies, offered.peoples),
      (mode === "bots" || (mode === "bot" && seat === 1)) &&
        described(t("setup.played-by"), menu(seat ? "bot" : "first_bot", bots, "veteran"), bots, ({ id }) => [
          html("p", {}, words[`level.${id}`]),
        ]),
    ),
  );
  const packs = offered.packs.filter(({ on }) => on).map(({ id }) => id);
  const limits = { points: null, minutes: null, takebacks: false, real_dice: false, options: [], packs };
  const terms = { ...offered.usual, ...limits, measuring: mode !== "hot-seat", hints: true, chances: true };
  const form = html(
    "form",
    { class: "stack" },
    html("div", { class: "columns" }, ...sides),
    html("div", { class: "panel" }, ...termFields(offered, terms, mode)),
    html("button", { class: "primary afloat" }, t("setup.start")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { "army-0": first, "army-1": second, bot, first_bot } = Object.fromEntries(new FormData(form));
    remember(`army.${edition()}`, first);
    const armies = [first, second].map((id) => armyOf(id)?.data ?? id);
    trying(() => start({ ...termsOf(form), mode, armies, bot, first_bot }))();
  });
  put(
    root,
    html("h1", {}, t(`mode.${mode}`)),
    html("div", { class: "row spread wraps" }, editionTabs(["new", mode]), packsButton(edition())),
    offered.armies.length > 0
      ? form
      : html("p", { class: "warning" }, t("setup.no-armies", { edition: editionName(edition()) })),
    ...offered.errors.map((error) => html("p", { class: "warning" }, error)),
  );
}
