// The tournaments and campaigns that this browser has a place in.

import { call, isHost, json } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { confirmThen, filePicker, trying } from "../shared/widgets.js";
import { dated, t } from "../shared/words.js";
import { belong, download, memberships } from "./links.js";

/**
 * @typedef {{ id: string, kind: string, name: string, updated: number, organiser: boolean, opens: boolean }} Filed
 * @typedef {Filed & Record<string, any>} ClubLine With its kind's summary.
 * @typedef {object} ClubSection
 * @property {string} kind Its pages are at `#/kind/id`.
 * @property {string} title
 * @property {string} blurb
 * @property {Node[]} actions Such as the link that makes a new one.
 * @property {(line: ClubLine) => string[]} notes
 */

/** Each of these modules exports a `section`. @type {Promise<{ section: ClubSection }>[]} */
const SECTIONS = [import("../campaign/section.js"), import("../tournament/section.js")];

/** @param {HTMLElement} root */
export async function show(root) {
  const events = Object.entries(memberships()).slice(-500);
  /** @type {ClubLine[]} */
  const lines = await json("/api/club/summaries", { body: { events } });
  const takeIn = async (/** @type {File} */ file) => {
    const reply = await call(`/api/club/imports?name=${encodeURIComponent(file.name)}`, { body: file });
    const { kind, id, token } = await reply.json();
    belong(id, token);
    location.hash = `#/${kind}/${id}`;
  };
  const sections = (await Promise.all(SECTIONS)).map(({ section }) =>
    html(
      "section",
      { class: "panel club-section", "data-kind": section.kind },
      html(
        "div",
        { class: "row spread" },
        html("h2", {}, section.title),
        html("div", { class: "row" }, ...section.actions),
      ),
      html("p", { class: "notes" }, section.blurb),
      ...lines.filter(({ kind }) => kind === section.kind).map((one) => line(one, section, () => show(root))),
    ),
  );
  put(
    root,
    html("h1", {}, t("club.title")),
    html("p", {}, t("club.blurb")),
    ...sections,
    isHost() && filePicker(t("club.import"), ".json", takeIn),
  );
}

/** @param {ClubLine} one @param {ClubSection} section @param {() => Promise<void>} refresh */
function line(one, section, refresh) {
  const { id, kind, name } = one;
  const removal = one.organiser || isHost() ? "delete" : "forget";
  const remove = async () => {
    if (removal === "delete") await call(`/api/club/${kind}/${id}`, { method: "DELETE", token: memberships()[id] });
    belong(id, undefined);
    await refresh();
  };
  const date = dated(one.updated);
  return html(
    "article",
    { class: "listed" },
    html("div", {}, html("h3", {}, name), html("p", { class: "notes" }, [...section.notes(one), date].join(" · "))),
    html(
      "div",
      { class: "row" },
      one.opens && html("a", { class: "button primary", href: `#/${kind}/${id}` }, t("club.open")),
      one.organiser &&
        button(
          {},
          trying(() => download(kind, id, name)),
          t("club.export"),
        ),
      button(
        {},
        () => confirmThen(t(`club.${removal}-sure`, { name }), t(`club.${removal}`), remove),
        t(`club.${removal}`),
      ),
    ),
  );
}
