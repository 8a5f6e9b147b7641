// A heat's tables, their games and their results.

import { button, html } from "../shared/dom.js";
import { askInDialog, submit } from "../shared/forms.js";
import { hold } from "../shared/memory.js";
import { confirmThen, field, menu, tick } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { act, verdict } from "./parts.js";

/** @typedef {import("./parts.js").Visit} Visit */

/** @param {Visit} visit @param {HeatPairing} pairing */
function askResult(visit, pairing) {
  const names = visit.names(pairing);
  const known = pairing.outcome ?? pairing.claim?.outcome;
  const path = `/pairings/${pairing.id}/result`;
  const choice = (/** @type {Winner} */ winner, /** @type {string} */ label) =>
    html("button", { name: "winner", value: winner, "aria-pressed": known?.winner === winner && "true" }, label);
  const points = names.map((name, seat) =>
    field(
      t("heat.points-of", { name }),
      html("input", {
        type: "number",
        name: `points-${seat}`,
        min: -100000,
        max: 100000,
        placeholder: 0,
        value: known?.points[seat] || null,
      }),
    ),
  );
  const send = (/** @type {FormData} */ data) =>
    data.has("clear")
      ? visit.send("DELETE", path)
      : visit.send("PUT", path, {
          winner: data.get("winner"),
          points: [0, 1].map((seat) => Number(data.get(`points-${seat}`))),
          forfeit: data.has("forfeit"),
        });
  askInDialog(
    t("home.against", { first: names[0], second: names[1] }),
    send,
    // Enter presses a form's first button, and must not pick a winner.
    html("button", { disabled: true, hidden: true }),
    html("div", { class: "columns" }, ...points),
    visit.organises && tick("forfeit", t("heat.not-played"), known?.forfeit ?? false),
    html(
      "div",
      { class: "heat-choices" },
      choice("first", t("heat.wins", { name: names[0] })),
      choice("draw", t("heat.draw")),
      choice("second", t("heat.wins", { name: names[1] })),
    ),
    visit.organises
      ? html(
          "div",
          { class: "row" },
          choice("neither", t("heat.neither")),
          pairing.outcome && html("button", { name: "clear" }, t("heat.clear")),
        )
      : html("p", { class: "notes" }, t("heat.needs-both")),
  );
}

/** What this link may do about a pairing. @param {Visit} visit @param {HeatPairing} pairing */
function actions(visit, pairing) {
  const { id, outcome, claim, game, players } = pairing;
  const { me, ended } = visit.sight;
  const mine = me !== null && players.includes(me);
  const [open, listed] = [!outcome && !ended, players.every((one) => visit.entrant(one).has_list)];
  const begin = async () => {
    const opened = await (await visit.send("POST", `/pairings/${id}/game`, {})).json();
    if (!opened.token) return;
    hold(opened.id, opened.token);
    location.hash = `#/game/${opened.id}`;
  };
  const confirms = open && claim && (visit.organises || (mine && claim.entrant !== me));
  return [
    confirms &&
      act(t("heat.confirm"), () => visit.send("PUT", `/pairings/${id}/result`, claim.outcome), {
        class: "primary",
        name: `confirm-${id}`,
      }),
    mine && open && listed && act(t(game ? "heat.resume" : "heat.play"), begin, { class: !confirms && "primary" }),
    game &&
      !(mine && open) &&
      html("a", { class: "button", href: `#/watch/${game.id}/${game.watcher}` }, t("heat.watch")),
    visit.organises && open && listed && !game && act(t("heat.open"), begin),
    (visit.organises || (mine && open)) &&
      button({ name: `result-${id}` }, () => askResult(visit, pairing), t(outcome ? "heat.correct" : "heat.enter")),
  ];
}

/** @param {Visit} visit @param {HeatPairing} pairing */
export function status(visit, pairing) {
  const { outcome, claim, game } = pairing;
  const names = visit.names(pairing);
  if (claim)
    return t("heat.claimed", { name: visit.entrant(claim.entrant).name, result: verdict(claim.outcome, names) });
  return !outcome && game ? t("heat.under-way") : verdict(outcome, names);
}

/** @param {Visit} visit @param {HeatPairing} pairing @param {number} number The table's. */
export function pairingRow(visit, pairing, number) {
  const names = visit.names(pairing);
  const side = (/** @type {number} */ seat) =>
    html("span", { "data-won": pairing.outcome?.winner === ["first", "second"][seat] }, names[seat]);
  const amended = visit.sight.amendments.filter((one) => one.pairing === pairing.id);
  return html(
    "article",
    {
      class: "heat-table",
      "data-done": Boolean(pairing.outcome),
      "aria-current": pairing.players.includes(visit.sight.me ?? -1) && "true",
    },
    html("strong", { class: "heat-number", title: t("heat.table", { number }) }, String(number)),
    html(
      "div",
      {},
      html("h3", {}, side(0), html("small", {}, ` ${t("heat.versus")} `), side(1)),
      html("p", { class: "notes" }, status(visit, pairing)),
      ...amended.map((one) => html("p", { class: "notes" }, t("heat.amended", { result: verdict(one.before, names) }))),
    ),
    html("div", { class: "row" }, ...actions(visit, pairing)),
  );
}

/** @param {Visit} visit @param {number} id */
export function idleText(visit, id) {
  return t(visit.sight.regulations.system === "swiss" ? "heat.bye" : "heat.rests", { name: visit.entrant(id).name });
}

/** @param {Visit} visit @param {number} number */
export function clockButtons(visit, number) {
  const { clock, pairings } = visit.sight.heats[number - 1];
  const work = (/** @type {string} */ action, minutes = 0) =>
    visit.send("POST", `/heats/${number}/clock`, { action, minutes });
  if (!(clock || visit.sight.regulations.minutes) || pairings.every((one) => one.outcome)) return [];
  const action = clock?.running ? "pause" : "start";
  return [
    act(t(`clock.${action}`), () => work(action), { name: "clock", class: action === "start" && "primary" }),
    act(t("clock.more"), () => work("add", 5), { name: "more" }),
    act(t("clock.less"), () => work("add", -5), { name: "less" }),
    button({}, () => confirmThen(t("clock.reset-sure"), t("clock.reset"), () => work("reset")), t("clock.reset")),
    button({}, () => confirmThen(t("clock.end-sure"), t("clock.end"), () => work("end")), t("clock.end")),
  ];
}

/** Printing, and for the organiser the ways to change the last pairing. @param {Visit} visit @param {number} number */
export function heatTools(visit, number) {
  const { heats } = visit.sight;
  const heat = heats[number - 1];
  const seated = [...heat.pairings.flatMap(({ players }) => players), ...heat.idle]
    .map((id) => ({ id: String(id), name: visit.entrant(id).name }))
    .sort((one, other) => one.name.localeCompare(other.name));
  const swap = () =>
    askInDialog(
      t("heat.swap"),
      (data) => visit.send("POST", `/heats/${number}/swaps`, { entrants: data.getAll("who").map(Number) }),
      html(
        "div",
        { class: "columns" },
        ...[0, 1].map((n) => field(t(`heat.swap-${n}`), menu("who", seated, seated[n].id))),
      ),
      html("p", { class: "notes" }, t("heat.swap-note")),
      submit(t("heat.swap-them")),
    );
  const unpair = () => visit.send("DELETE", `/heats/${number}`);
  const changes = visit.organises && number === heats.length && heat.pairings.some((one) => !one.outcome);
  return [
    visit.saver(t("heat.print-pairings"), "pairings.pdf", number),
    visit.saver(t("heat.print-sheets"), "score-sheets.pdf", number),
    changes && button({}, swap, t("heat.swap")),
    changes && button({}, () => confirmThen(t("heat.unpair-sure"), t("heat.unpair"), unpair), t("heat.unpair")),
  ];
}
