// Adventures and campaigns on the club's page.

import { html } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { t } from "../shared/words.js";

/** @type {import("../club/page.js").ClubSection} */
export const section = {
  kind: "campaign",
  title: t("campaign.section"),
  blurb: t("campaign.section-blurb"),
  actions: [
    html("a", { class: "button primary", href: "#/campaign/adventures" }, t("campaign.new-adventure")),
    html("a", { class: "button", href: "#/campaign/new" }, t("campaign.new")),
  ],
  notes: ({ edition, quest, players, battles }) => [
    quest ? t(`quest-state.${quest}`) : t("campaign.players-count", { count: players }),
    t("campaign.battles-count", { count: battles }),
    editionName(edition),
  ],
};
