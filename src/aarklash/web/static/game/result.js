// The end of a game.

import { button, html } from "../shared/dom.js";
import { address } from "../shared/editions.js";
import { trying } from "../shared/widgets.js";
import { decimal, t } from "../shared/words.js";

/** @typedef {import("./page.js").GamePage} GamePage */

/** @param {GamePage} page @param {Result} result @param {GameEvent | undefined} last */
export function verdict(page, { winner, points, rounds }, last) {
  const { seats, mode, owner, rematch, occasion } = page.sight;
  const { camps, scenario } = page.table;
  const { name } = camps[winner ?? 0];
  const cutShort = last?.id === "event.concede" || last?.id === "event.out-of-time";
  const title =
    winner === null
      ? t("result.draw")
      : seats.length === 1
        ? t(winner === seats[0] ? "result.victory" : "result.defeat")
        : t("result.won-by", { name });
  const again = mode !== "tutorial" && mode !== "imported" && (owner || seats.length > 0) && !rematch && !occasion;
  return [
    html("h2", { class: "verdict" }, title),
    html("p", {}, t("result.ended", { scenario: scenario.name, rounds })),
    cutShort ? html("p", {}, last.text) : tally(page.table, points),
    !cutShort && mode !== "tutorial" && html("p", { class: "notes" }, scenario.summary),
    page.game.farewell && html("p", { class: "lesson" }, page.game.farewell),
    mode === "tutorial" && html("a", { class: "button primary", href: address(["new", "bot"]) }, t("mode.bot")),
    again && button({ class: "primary" }, () => page.act("POST", "/rematch"), t("result.rematch")),
    occasion &&
      html(
        "a",
        { class: "button primary", href: `#/${occasion.kind}/${occasion.id}` },
        t("club.back", { name: occasion.name }),
      ),
    rematch &&
      html(
        "a",
        { class: "button", href: `#/${owner || seats.length > 0 ? "game" : "watch"}/${rematch}/${page.seat.token}` },
        t("result.to-rematch"),
      ),
    button({ name: "review" }, () => page.review.open(), t("review.open")),
    button({}, () => page.timeline.play(0), t("game.watch-again")),
    button(
      {},
      trying(() => page.seat.download()),
      t("game.export"),
    ),
    html("a", { class: "button", href: "#/" }, t("result.home")),
  ];
}

/** Each camp's score, and how many of its fighters are left. @param {Picture} table @param {number[]} points */
function tally({ camps, fighters }, points) {
  const rows = camps.map(({ name }, seat) => {
    // Barricades and the like cost nothing.
    const own = fighters.filter((one) => one.seat === seat && one.cost > 0);
    const left = `${own.filter(({ out }) => !out).length} / ${own.length}`;
    return html(
      "tr",
      { "data-seat": seat },
      html("th", { scope: "row" }, name),
      html("td", {}, decimal(points[seat])),
      html("td", {}, left),
    );
  });
  const heads = ["points", "left"].map((key) => html("th", { scope: "col" }, t(`result.${key}`)));
  return html("table", { class: "tally" }, html("tr", {}, html("td"), ...heads), ...rows);
}
