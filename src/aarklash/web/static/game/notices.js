// What stands around the decision: the round and the clocks, proposals and faults.

import { emblem } from "../art/glyphs.js";
import { button, html } from "../shared/dom.js";
import { edition, editionName } from "../shared/editions.js";
import { recall } from "../shared/memory.js";
import { trying } from "../shared/widgets.js";
import { listed, t, titled } from "../shared/words.js";
import { cardName } from "./card.js";
import { phaseName } from "./panels.js";

/** @typedef {import("./page.js").GamePage} GamePage */

/** @param {GamePage} page @param {number} elapsed Seconds since the clocks were read. */
export function status({ table, game, sight, timeline }, elapsed) {
  const { round, rounds, scenario, camps } = table;
  const phase = timeline.live && game.result ? "over" : table.phase;
  const when =
    phase === "approach" || phase === "over"
      ? t(`phase.${phase}`)
      : t("game.round", { round, rounds, phase: phaseName(table) });
  const sides = camps.map(({ name, people, pile, reserve, counters }, seat) => {
    const due = timeline.live && game.waiting.includes(seat);
    const clock = game.clocks[seat];
    const left =
      clock === null ? undefined : Math.max(Math.ceil(clock - (game.waiting.includes(seat) ? elapsed : 0)), 0);
    const facts = [
      sight.seats.length === 1 && sight.seats[0] === seat && t("game.you"),
      timeline.live &&
        pile.length + reserve.length > 0 &&
        t(!reserve.length ? "game.pile" : pile.length ? "game.cards" : "game.reserve", {
          pile: pile.length,
          reserve: reserve.length,
        }),
      timeline.live && counters && t("game.counters", { counters }),
      game.own_dice.includes(seat) && t("game.own-dice"),
    ];
    return html(
      "span",
      { class: due ? "camp due" : "camp", "data-seat": seat },
      emblem(people),
      html("span", { class: "name" }, name),
      html(
        "small",
        {},
        left !== undefined && html("time", {}, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`),
        facts.filter(Boolean).join(" · "),
      ),
    );
  });
  return [
    html("h1", {}, when),
    html(
      "span",
      { class: "notes", title: scenario.summary },
      [editionName(edition()), ...sight.packs.map(({ name }) => name), scenario.name].join(" · "),
    ),
    ...sides,
  ];
}

/** Where the cards lie that both players can see. @param {Picture} table */
export function faceUp({ camps, fighters }) {
  const name = (/** @type {number | null} */ card) => cardName(card, { fighters });
  return camps.flatMap(({ name: camp, pile, reserve, face_up = [] }, seat) => {
    const cards = [...pile, ...reserve].flatMap((card, n) =>
      card !== null && face_up.includes(card) && name(card)
        ? [t(n < pile.length ? "game.in-pile" : "game.in-reserve", { card: name(card), place: n + 1 })]
        : [],
    );
    const text = t("game.face-up", { camp, cards: listed(cards) });
    return cards.length > 0 ? [html("p", { class: "notes face-up", "data-seat": seat }, text)] : [];
  });
}

/** @param {GamePage} page */
export function notices(page) {
  const { proposal, fault, runaway } = page.game;
  const { seats } = page.sight;
  const boxes = [];
  if (proposal && seats.length > 0) {
    const reply = (/** @type {boolean} */ agree) => () =>
      page.act("POST", "/consent", { proposal: proposal.id, agree });
    const mine = seats.includes(proposal.seat);
    boxes.push(
      html(
        "div",
        { class: "notice", role: "alert" },
        html("p", {}, t(mine ? "proposal.waiting" : `proposal.${proposal.kind}`, { text: proposal.text })),
        html(
          "div",
          { class: "row" },
          !mine && button({ class: "primary" }, reply(true), t("proposal.agree")),
          button({}, reply(false), t(mine ? "proposal.withdraw" : "proposal.decline")),
        ),
      ),
    );
  }
  const { mismatches = [], fighters, phase } = page.table;
  // It makes way once the first base is down, and stays among the Terms.
  if (mismatches.length > 0 && phase === "approach" && !fighters.some(({ pose }) => pose)) {
    const causes = mismatches.map((text) => html("p", { class: "notes" }, titled(text)));
    boxes.push(html("div", { class: "notice" }, html("p", {}, t("game.mismatch")), ...causes));
  }
  if (fault) {
    boxes.push(
      html(
        "div",
        { class: "notice", role: "alert" },
        html(
          "p",
          {},
          runaway.length > 0 ? t("packs.runaway", { names: runaway.join(", ") }) : t("game.fault", { fault }),
        ),
        button(
          {},
          trying(() => page.seat.download()),
          t("game.report"),
        ),
      ),
    );
  }
  return boxes;
}

/** Say in the tab's title, and if asked by a notification, that the game waits for this player. @param {boolean} due */
export function summon(due) {
  const title = due ? t("game.your-turn") : t("app.name");
  const allowed = recall("notify", false) && "Notification" in window && Notification.permission === "granted";
  if (due && document.title !== title && !document.hasFocus() && allowed) {
    try {
      new Notification(title, { tag: "turn", icon: "/static/icon.svg" });
    } catch {
      // Some phones notify only from a service worker. The title still says it.
    }
  }
  document.title = title;
}
