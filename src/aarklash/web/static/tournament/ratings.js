// Ratings across tournaments.

import { memberships } from "../club/links.js";
import { table } from "../club/ranking.js";
import { call, json } from "../shared/api.js";
import { html, put, saveAs } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { t } from "../shared/words.js";
import { act } from "./parts.js";

/** @param {HTMLElement} root */
export async function showRatings(root) {
  const body = { events: Object.entries(memberships()).slice(-500) };
  /** @type {Rating[]} */
  const ratings = await json("/api/tournaments/ratings", { body });
  const headings = [
    "standings.place-short",
    "standings.player",
    "ratings.rating",
    "standings.record-short",
    "ratings.events",
  ];
  const ladders = [...new Set(ratings.map((one) => one.edition))].map((edition) => {
    const rows = ratings
      .filter((one) => one.edition === edition)
      .map((one, place) =>
        html(
          "tr",
          {},
          html("td", {}, String(place + 1)),
          html("th", { scope: "row" }, one.name),
          html("td", { class: "ranking-points" }, String(Math.round(one.rating))),
          html("td", {}, [one.wins, one.draws, one.losses].join("–")),
          html("td", {}, String(one.events)),
        ),
      );
    const name = editionName(edition);
    return html(
      "section",
      { class: "panel" },
      html("h2", {}, name),
      table(
        name,
        headings.map((id) => t(id)),
        rows,
      ),
    );
  });
  const save = async () => saveAs(await call("/api/tournaments/ratings?form=csv", { body }), "ratings.csv");
  put(
    root,
    html(
      "div",
      { class: "row spread" },
      html("h1", {}, t("ratings.title")),
      ratings.length > 0 && act(t("ratings.csv"), save),
    ),
    html("p", { class: "notes" }, t("ratings.blurb")),
    ...(ladders.length > 0 ? ladders : [html("p", {}, t("ratings.none"))]),
  );
}
