// Cards as the builder shows them, and small parts that its panels share.

import { emblem } from "../art/glyphs.js";
import { conversionNotes } from "../shared/conversion.js";
import { button, html, put } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { STATS } from "../shared/figures.js";
import { named, termed } from "../shared/names.js";
import { dialog, report } from "../shared/widgets.js";
import { colon, decimal, t, titled } from "../shared/words.js";
import { ask } from "./store.js";

const OPTIONAL = ["aim", "cou", "fear", "pow"];

/** @param {BuilderCatalogue} catalogue @param {string} id */
export function peopleOf(catalogue, id) {
  return catalogue.peoples.find((one) => one.id === id) ?? { id, name: titled(id), summary: t("armies.other-people") };
}

/** @param {CardProfile} profile */
export function standing({ character, role, rank }) {
  return [character && t("card.character"), t(`rank.${rank}`), role && t(`card.${role}`)].filter(Boolean).join(" · ");
}

/** @param {CardProfile} profile */
function stats(profile) {
  const shown = STATS.filter((stat) => stat in profile || !(profile.machine || OPTIONAL.includes(stat)));
  const value = (/** @type {CardStat} */ stat) =>
    decimal(`${profile[stat] ?? 0}${stat === "mov" && profile.mov_flying ? `/${profile.mov_flying}` : ""}`);
  return html(
    "dl",
    { class: "build-stats" },
    ...shown.map((stat) => html("div", {}, html("dt", {}, t(`stat.${stat}`)), html("dd", {}, value(stat)))),
  );
}

/** @param {RuleSummary} rule @param {import("../shared/dom.js").Child} [action] */
export function ruleCard({ kind, name, text, figures, cost, enforced, own_text, caveat }, action) {
  const bought = !["ability", "equipment"].includes(kind);
  return html(
    "div",
    { class: bought ? "build-rule bought" : "build-rule" },
    bought &&
      html(
        "div",
        { class: "row spread" },
        html("h3", {}, name),
        html("span", { class: "price" }, cost === null ? t("build.no-cost") : t("armies.cost", { cost })),
        action,
      ),
    figures.length > 0 &&
      html(
        "p",
        { class: "notes" },
        figures
          .map(
            ([label, value]) =>
              `${colon(titled(termed(label)))} ${label === "gems" ? value.replace(/[a-z]+/g, termed) : value}`,
          )
          .join(" · "),
      ),
    html("p", { class: "text" }, !bought && html("strong", {}, `${name}. `), text),
    own_text && html("p", { class: "notes text" }, own_text),
    caveat && html("p", { class: "notes" }, caveat),
    (bought || !enforced) &&
      html("p", { class: enforced ? "mark played" : "mark" }, t(enforced ? "build.enforced" : "build.unenforced")),
  );
}

/** @param {CardProfile} profile @param {string[]} byRight */
function facts({ abilities, equipment, weapon, elements, paths, aspects, cult, aura, machine }, byRight) {
  const lines = [
    [t("build.abilities"), abilities?.map(named).join(", ")],
    [t("build.by-right"), byRight.join(", ")],
    [t("card.gear"), equipment?.map(named).join(", ")],
    [
      weapon && named(weapon.name),
      weapon && t("card.weapon", { str: weapon.str, ranges: weapon.ranges.map(decimal).join(" / ") }),
    ],
    [weapon?.artillery && t(`card.${weapon.artillery}`), weapon?.artillery && named(weapon.name)],
    [t("card.elements"), elements?.map(titled).map(named).join(", ")],
    [t("card.paths"), paths?.map(titled).map(named).join(", ")],
    [t("card.aspects"), aspects && t("card.aspect-values", { ...aspects })],
    [t("card.cult"), cult && named(titled(cult))],
    [t("card.aura"), aura && t("board.cm", { cm: aura })],
    [t("build.structure"), machine?.structure],
    [t("card.weight"), machine?.weight],
    [t("card.crew"), machine?.crew],
  ];
  return lines.flatMap(([label, text]) =>
    text ? [html("p", {}, html("strong", {}, `${colon(`${label}`)} `), `${text}`)] : [],
  );
}

/** A fighter's whole card, with each rule explained. @param {import("./draft.js").Draft} draft @param {DraftCard} card @param {() => void} [add] */
export function showCard(draft, card, add) {
  const profile = draft.profile(card.fighter);
  const [printed, rules] = [html("div", {}, ...facts(profile, [])), html("div", { class: "stack" })];
  const about = [peopleOf(draft.catalogue, profile.people).name, standing(profile), t(`size.${profile.size}`)];
  const enlist = () => {
    box.close();
    add?.();
  };
  const box = dialog(
    named(profile.name),
    html(
      "div",
      { class: "row spread" },
      emblem(profile.people),
      html("p", { class: "notes grow" }, about.join(" · ")),
      html("strong", { class: "price" }, t("armies.cost", { cost: profile.cost })),
      add && button({ class: "primary" }, enlist, t("build.add")),
    ),
    stats(profile),
    printed,
    html("hr"),
    rules,
  );
  box.classList.add("build-dialog");
  const alone = draft.catalogue.unit_sizes ? { units: [card] } : { cards: [card] };
  const data = { ...draft.data, ...alone, fighters: { ...draft.data.fighters, [card.fighter]: profile } };
  ask("card", { data }).then((told) => {
    /** @type {Conversion | null} */
    const conversion = told.conversion;
    const from = conversion && t("conversion.from", { edition: editionName(conversion.source) });
    put(
      printed,
      ...facts(conversion?.card ?? profile, told.by_right),
      from && html("h3", {}, from),
      conversion && conversionNotes(conversion),
    );
    put(rules, ...[...told.rules, ...told.extras].map((rule) => ruleCard(rule)));
  }, report);
}

/** One fighter of a list to choose from. @param {import("./draft.js").Draft} draft @param {string} id @param {() => void} add @param {string[]} asides */
export function fighterRow(draft, id, add, asides = []) {
  const profile = draft.profile(id);
  const open = () => showCard(draft, { fighter: id, count: 1 }, add);
  const abilities = [profile.weapon?.name ?? "", ...(profile.abilities ?? [])].filter(Boolean).map(named).join(", ");
  return html(
    "li",
    { class: "build-fighter" },
    emblem(profile.people),
    html(
      "div",
      { class: "grow" },
      button({ class: "name", "data-key": `card ${id}` }, open, named(profile.name)),
      html("span", { class: "notes" }, standing(profile)),
      ...asides.map((text) => html("span", { class: "mark" }, text)),
      stats(profile),
      abilities && html("p", { class: "notes" }, abilities),
    ),
    html(
      "div",
      { class: "buy" },
      html("strong", { class: "price" }, t("armies.cost", { cost: profile.cost })),
      button(
        { "aria-label": t("build.add-one", { name: named(profile.name) }), "data-key": `add ${id}` },
        add,
        t("build.add"),
      ),
    ),
  );
}
