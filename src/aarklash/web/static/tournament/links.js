// A tournament's links to hand out, and its files.

import { download } from "../club/links.js";
import { button, html } from "../shared/dom.js";
import { confirmThen, shareable } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { act } from "./parts.js";

/** @param {import("./parts.js").Visit} visit @param {HTMLElement} door */
export function linksAndFiles(visit, door) {
  const { id, links, name, me } = visit.sight;
  const link = (/** @type {string} */ key, /** @type {string | null | undefined} */ token) =>
    token && shareable(t(`links.${key}`), `#/tournament/${id}/${token}`);
  const end = () => visit.send("PATCH", "", { ended: true });
  return [
    html(
      "div",
      { class: "panel" },
      html("h2", {}, t("links.title")),
      link("invited", links.invited),
      visit.organises && door,
      link("player", me === null ? null : visit.entrant(me).token),
      link("spectator", links.spectator),
      link("organiser", links.organiser),
    ),
    html(
      "div",
      { class: "panel" },
      html("h2", {}, t("links.files")),
      html(
        "div",
        { class: "row" },
        visit.saver(t("links.print-standings"), "standings.pdf"),
        visit.saver(t("links.standings-csv"), "standings.csv"),
        visit.saver(t("links.results-csv"), "results.csv"),
        visit.organises && act(t("links.export"), () => download("tournament", id, name, visit.token)),
        visit.organises &&
          button({}, () => confirmThen(t("tournament.end-sure"), t("tournament.end"), end), t("tournament.end")),
      ),
    ),
  ];
}
