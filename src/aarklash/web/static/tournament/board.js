// The projector's page: the clock, the tables and the standings, turning their own pages.

import { table } from "../club/ranking.js";
import { button, html, put } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { Countdown } from "./clock.js";
import { idleText, status } from "./heat.js";
import { standingsTable } from "./parts.js";

const ROWS = 12;
const TURN_MS = 10_000;

/** @param {HTMLElement} root @param {import("./parts.js").Visit} visit @returns {() => void} What draws it again. */
export function projector(root, visit) {
  const [title, stage, body] = [html("h1"), html("p"), html("div", { class: "projected-body" })];
  const countdown = new Countdown();
  let turn = 0;

  /** @template T @param {string} heading @param {T[]} items @param {(some: T[]) => Node} draw */
  function paged(heading, items, draw) {
    const pages = Math.max(Math.ceil(items.length / ROWS), 1);
    const page = turn % pages;
    const count = pages > 1 && html("small", {}, t("projector.page", { page: page + 1, pages }));
    return html("section", {}, html("h2", {}, heading, count), draw(items.slice(page * ROWS, (page + 1) * ROWS)));
  }

  function draw() {
    const { sight, current } = visit;
    const heat = sight.stage === "playing" ? sight.heats[current - 1] : undefined;
    title.textContent = sight.name;
    stage.textContent = t(`tournament-stage.${sight.stage}`, { heat: current, heats: sight.planned });
    countdown.set(heat?.pairings.some((one) => !one.outcome) ? heat.clock : null, visit.seen);
    const tables = heat && [
      ...heat.pairings.map((one, index) => {
        const [first, second] = visit
          .names(one)
          .map((name, seat) => html("td", { "data-won": one.outcome?.winner === ["first", "second"][seat] }, name));
        const ending = one.outcome ? t(`projector.${one.outcome.winner}`) : "";
        return html(
          "tr",
          {},
          html("td", {}, String(index + 1)),
          first,
          second,
          html("td", { title: status(visit, one) }, ending),
        );
      }),
      ...heat.idle.map((id) => html("tr", {}, html("td"), html("td", { colspan: 3 }, idleText(visit, id)))),
    ];
    const headings = [t("projector.table"), t("projector.player"), t("projector.opponent"), t("projector.result")];
    put(
      body,
      heat &&
        tables &&
        paged(heat.scenario[0], tables, (rows) =>
          html("div", { class: "projected-tables" }, table(t("projector.tables"), headings, rows)),
        ),
      paged(t(sight.stage === "registration" ? "tournament.entrants" : "standings.title"), sight.standings, (lines) =>
        standingsTable(visit, lines, ({ name }) => name),
      ),
    );
  }

  setInterval(() => {
    turn += 1;
    draw();
  }, TURN_MS);
  const fill = button({ class: "quiet" }, () => void root.requestFullscreen?.(), t("projector.full-screen"));
  root.className = "projected";
  put(root, html("div", { class: "projected-head" }, html("div", {}, title, stage), fill, countdown.face), body);
  return draw;
}
