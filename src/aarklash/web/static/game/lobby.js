import { bringDraft } from "../builder/share.js";
import { armyNames, roster } from "../home/armies.js";
import { termFields, termsOf } from "../home/terms.js";
import { agreedPacks } from "../packs/choice.js";
import { button, html, put, update } from "../shared/dom.js";
import { field, filePicker, menu, shareable, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/** Where two people agree on terms, and each picks an army that the other does not see. */
export class Lobby {
  #parts = {
    invitation: html("div"),
    terms: html("form", { class: "panel" }),
    mine: html("div", { class: "stack" }),
    theirs: html("div", { class: "panel" }),
  };

  /** @param {HTMLElement} root @param {import("../shared/api.js").Seat} seat @param {Choices} offered @param {HTMLElement} chat @param {boolean} plays */
  constructor(root, seat, offered, chat, plays) {
    this.seat = seat;
    this.offered = offered;
    const { invitation, terms, mine, theirs } = this.#parts;
    const armies = menu("army", [{ id: "", name: t("lobby.choose") }, ...armyNames(offered)]);
    const bring = (/** @type {string} */ name, /** @type {File | undefined} */ file) =>
      seat.send("PUT", `/army?name=${encodeURIComponent(name)}`, file);
    armies.addEventListener(
      "change",
      trying(async () => {
        const data = offered.armies.find(({ id }) => id === armies.value)?.data;
        return data ? bringDraft(seat, data) : armies.value && bring(armies.value, undefined);
      }),
    );
    terms.addEventListener(
      "change",
      trying(() => {
        const wanted = termsOf(terms);
        // Scenarios, tables and options belong to an edition.
        const anew = wanted.edition !== offered.usual.edition && {
          scenario: null,
          table: null,
          options: [],
          packs: [],
        };
        return seat.send("PUT", "/terms", { ...wanted, ...anew });
      }),
    );
    terms.addEventListener("submit", (event) => event.preventDefault());
    const upload = filePicker(t("lobby.upload"), ".toml,.txt", (file) =>
      bring(file.name, file).then(() => armies.form?.reset()),
    );
    const own = html(
      "div",
      { class: "panel" },
      html("form", {}, field(t("setup.against-bot-0"), armies)),
      upload,
      mine,
    );

    put(
      root,
      html("h1", {}, t("lobby.title")),
      invitation,
      terms,
      html("div", { class: "columns" }, plays && own, theirs),
      html("div", { class: "panel" }, chat),
    );
  }

  /** @param {Sight} sight */
  show({ lobby, seats, terms, invitation, packs }) {
    if (!lobby) return;
    const parts = this.#parts;
    const [me] = seats;
    update(parts.invitation, invitation, () => [
      invitation &&
        html("div", { class: "panel" }, shareable(t("lobby.invitation"), `#/join/${this.seat.id}/${invitation}`)),
    ]);
    update(parts.terms, terms, () => [
      html("div", { class: "row spread" }, html("h2", {}, t("lobby.terms")), agreedPacks(this.seat, packs)),
      ...termFields(this.offered, terms, "online"),
    ]);
    parts.terms.inert = me === undefined;
    const theirs = lobby[me === 1 ? 0 : 1];
    const state = !theirs.present ? "absent" : theirs.ready ? "ready" : theirs.chosen ? "chosen" : "choosing";
    update(parts.theirs, state, () => [
      html("h2", {}, t("lobby.opponent")),
      html("p", { role: "status" }, t(`lobby.${state}`)),
      html("p", { class: "notes" }, t("lobby.hidden")),
    ]);
    if (me === undefined) return;
    const { army, ready } = lobby[me];
    const declare = trying(() => this.seat.send("PUT", "/ready", { ready: !ready, terms }));
    update(parts.mine, [army, ready, terms], () => [
      army && html("h2", {}, t("setup.army", { ...army })),
      ...(army ? roster(army) : []),
      button(
        { class: ready ? null : "primary", name: "ready", disabled: !army },
        declare,
        t(ready ? "lobby.not-ready" : "lobby.declare"),
      ),
    ]);
  }
}
