// The Odds page: its tabs, the link that holds the question, and asking again whenever the question changes.

import { packsButton } from "../packs/choice.js";
import { button, html, put } from "../shared/dom.js";
import { editions, edition as usualEdition } from "../shared/editions.js";
import { dialog, menu, shareable } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask, Latest, LINK_VERSION, linkTo } from "./asking.js";
import { duel } from "./duel.js";
import { matchup } from "./matchup.js";
import { damage, power, shot, test } from "./trials.js";
import { clash, fire } from "./units.js";

/** @type {Map<string, (desk: OddsDesk) => OddsTab>} */
const TABS = new Map(Object.entries({ duel, matchup, test, damage, shot, power, fire, clash }));
const SLOW = 3000;
let written = "";

/** One tab, which keeps its question while another is shown. */
class Sheet {
  #latest = new Latest();
  #slow = 0;
  #headline = html("h2", { class: "odds-headline" }, t("odds.answer"));
  #note = html("p", { class: "notes odds-note" });
  // On a phone the answer is below the fields, so its headline also follows at the foot of the screen.
  #strip = html("p", { class: "odds-strip", "aria-hidden": "true" });

  /** @param {string} name @param {OddsCatalogue} catalogue @param {string} edition @param {URLSearchParams} params */
  constructor(name, catalogue, edition, params) {
    this.link = () => linkTo(name, edition, params);
    this.params = params;
    this.tab = (TABS.get(name) ?? duel)({ catalogue, edition, params, changed: () => this.refresh() });
    this.fields = html("div", { class: "stack odds-fields" }, ...this.tab.fields, this.#strip);
    const status = html("div", { class: "field", role: "status" }, this.#headline, this.#note);
    const figures = html("div", { class: "stack odds-found" }, ...this.tab.answer);
    this.answer = html("section", { class: "panel odds-answer", "aria-label": t("odds.answer") }, status, figures);
    this.element = html("div", { class: this.tab.wide ? "stack" : "odds-sheet" }, this.fields, this.answer);
  }

  /** @param {"working" | "failed" | "done"} state @param {string} note @param {string} [headline] */
  #say(state, note, headline) {
    clearTimeout(this.#slow);
    this.answer.dataset.state = state;
    if (state !== "working") put(this.#headline, headline ?? t("odds.answer"));
    put(this.#note, note);
    put(this.#strip, headline ?? note);
    // Only a change is written, or an answer could take back a link that has just been followed.
    if (this.element.isConnected && written !== this.link()) {
      written = this.link();
      history.replaceState(null, "", written);
    }
  }

  refresh() {
    if (!this.element.isConnected) return;
    this.stop();
    // A fighter who is still being read says so when he is ready.
    const reading = this.fields.querySelector("[aria-busy]");
    const fault = !reading && this.fields.querySelector("[data-fault]:invalid")?.getAttribute("data-fault");
    if (fault) return this.#say("failed", t("odds.mend", { fault }));
    this.#say("working", t("odds.working"));
    if (reading) return;
    this.#slow = setTimeout(() => this.#say("working", t("odds.slow")), SLOW);
    this.#latest.run(
      (signal) => this.tab.ask(signal, (headline, note) => this.#say("done", note, headline)),
      (error) => {
        this.stop();
        this.#say("failed", error.message);
      },
    );
  }

  stop() {
    clearTimeout(this.#slow);
    this.#latest.stop();
  }
}

/** @param {HTMLElement} root */
export async function show(root) {
  const [, , wanted, ...query] = location.hash.split("/");
  const params = new URLSearchParams(query.join("/"));
  const edition = params.get("edition") ?? (params.size ? editions[0].id : usualEdition());
  const title = html("h1", {}, t("odds.title"));
  root.className = "sheet odds";
  put(root, title);
  if ((params.get("v") ?? LINK_VERSION) !== LINK_VERSION) throw new Error(t("odds.newer-link"));
  for (const key of ["v", "edition"]) params.delete(key);
  /** @type {OddsCatalogue} */
  const catalogue = await ask(`catalogue?${new URLSearchParams({ edition })}`);

  const names = catalogue.asks.filter((name) => name !== "power" || catalogue.powers.length);
  let chosen = names.includes(wanted) ? wanted : names[0];
  // A question that this edition does not answer is left behind.
  const kept = chosen === wanted || !TABS.has(wanted);
  let sheet = new Sheet(chosen, catalogue, edition, kept ? params : new URLSearchParams());
  const sheets = new Map([[chosen, sheet]]);
  const place = html("div");
  const tabs = names.map((name) => button({ value: name }, () => turnTo(name), t(`odds-tab.${name}`)));

  /** @param {string} name */
  function turnTo(name) {
    sheet.stop();
    sheet = sheets.get(name) ?? new Sheet(name, catalogue, edition, new URLSearchParams());
    sheets.set(name, sheet);
    chosen = name;
    for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === name));
    put(place, sheet.element);
    sheet.refresh();
  }

  const chooser = menu("edition", catalogue.editions, edition);
  chooser.setAttribute("aria-label", t("odds.edition"));
  // The question is kept, to compare editions. A spell or a kind of shot belongs to one.
  chooser.addEventListener("change", () => {
    location.hash = linkTo(
      chosen,
      chooser.value,
      [...sheet.params].filter(([key]) => key !== "name" && !(chosen === "shot" && key === "kind")),
    );
  });
  const share = button({}, () => dialog(t("odds.share"), shareable(t("odds.link"), sheet.link())), t("odds.share"));
  const abilities = catalogue.abilities.map(({ name, title, takes_x }) =>
    html("option", { value: takes_x ? `${name}/` : name, label: title !== name && title }),
  );
  put(
    root,
    html(
      "div",
      { class: "row odds-top" },
      title,
      html("div", { class: "row odds-tabs", role: "group", "aria-label": t("odds.tabs") }, ...tabs),
      html("div", { class: "row" }, chooser, packsButton(edition), share),
    ),
    place,
    html("datalist", { id: "odds-abilities" }, ...abilities),
  );
  turnTo(chosen);
}
