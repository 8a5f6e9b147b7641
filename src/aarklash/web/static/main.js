// Joins the page's parts to one seat at one game.

import { call, Seat } from "./api.js";
import { GameBoard } from "./board.js";
import { FighterCard } from "./card.js";
import { DecisionPanel } from "./decision.js";
import { find, html, put } from "./dom.js";
import { GameLog } from "./log.js";
import { GameSetup } from "./setup.js";

const board = find("game-board", GameBoard);
const panel = find("decision-panel", DecisionPanel);
const card = find("fighter-card", FighterCard);
const log = find("game-log", GameLog);
const setup = find("game-setup", GameSetup);
const main = find("main", HTMLElement);
const trouble = find("#trouble", HTMLElement);
const routine = find("#routine input", HTMLInputElement);

/** @param {unknown} error */
function words(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
function report(error) {
  trouble.textContent = words(error);
  trouble.hidden = false;
}

/** @param {Sight} sight */
function showStatus({ table, seat }) {
  const phase =
    { approach: "Deployment", over: "The game is over" }[table.phase] ??
    `Round ${table.round} of ${table.rounds}, ${table.phase} phase`;
  const camps = [seat, 1 - seat].map((side) => {
    const { name, pile, reserve } = table.camps[side];
    const cards = pile.length + reserve.length > 0 ? `: pile ${pile.length}, reserve ${reserve.length}` : "";
    return html("span", { "data-seat": side }, `${name}${side === seat ? " (you)" : ""}${cards}`);
  });
  put(
    find("#status", HTMLElement),
    html("strong", {}, phase),
    html("span", { title: table.scenario.summary }, table.scenario.name),
    ...camps,
  );
}

/** @param {Seat} seat */
async function play(seat) {
  let sight = await seat.look();

  function show() {
    showStatus(sight);
    board.show(sight);
    panel.show(sight);
    log.add(sight.events, sight.table.fighters);
  }

  /** @param {Answer} reply */
  async function answer(reply) {
    if (!sight.decision || main.ariaBusy === "true") return;
    main.ariaBusy = "true";
    try {
      sight = await seat.answer(sight.decision.id, reply, routine.checked);
      show();
    } catch (error) {
      // Another tab may have moved the game on.
      const latest = await seat.look().catch(() => sight);
      if (latest.decision?.id !== sight.decision?.id) {
        sight = latest;
        show();
      }
      panel.note(words(error));
    }
    main.ariaBusy = "false";
  }

  async function download() {
    const href = URL.createObjectURL(await seat.record());
    html("a", { href, download: `aarklash-${seat.id}.json` }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {number | undefined} fighter */
  function point(fighter) {
    card.show(sight.table.fighters[fighter ?? -1]);
  }

  board.connect({
    answer,
    point,
    pick: (fighter) => panel.pick(fighter),
    preview: (reply) => seat.preview(reply),
    note: (text) => panel.note(text),
  });
  panel.connect({
    answer,
    download: () => download().catch(report),
    highlight: (reply) => {
      board.highlight(reply);
      if (reply?.target !== undefined) point(reply.target);
    },
    offer: (selected, offered) => {
      board.offer(selected, offered);
      point(selected);
    },
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === document.body && sight.decision) answer(sight.decision.advice.answer);
  });
  setup.hidden = trouble.hidden = true;
  main.hidden = find("#routine", HTMLElement).hidden = false;
  show();
}

async function offerSetup() {
  setup.show(await (await call("/api/choices")).json(), async (game) => {
    try {
      const { id, token } = await (await call("/api/games", { body: game })).json();
      // After the #, the seat's key stays out of server logs and survives a reload.
      location.hash = `${id}.${token}`;
    } catch (error) {
      report(error);
    }
  });
  setup.hidden = false;
}

window.addEventListener("hashchange", () => location.reload());
const [id, token] = location.hash.slice(1).split(".");
try {
  await (token ? play(new Seat(id, token)) : offerSetup());
} catch (error) {
  report(error);
  if (token) await offerSetup().catch(report);
}
