// Tournaments on the club's page.

import { html } from "../shared/dom.js";
import { address, editionName } from "../shared/editions.js";
import { t } from "../shared/words.js";

/** @type {import("../club/page.js").ClubSection} */
export const section = {
  kind: "tournament",
  title: t("tournament.section"),
  blurb: t("tournament.blurb"),
  actions: [
    html("a", { class: "button", href: "#/tournament/ratings" }, t("ratings.title")),
    html("a", { class: "button primary", href: address(["tournament", "new"]) }, t("tournament.new")),
  ],
  notes: (line) => [
    t(`tournament-stage.${line.stage}`, line),
    t("tournament.players", { count: line.entrants }),
    editionName(line.edition),
  ],
};
