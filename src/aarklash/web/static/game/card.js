import { purse, stockOf } from "../art/chips.js";
import { emblem } from "../art/glyphs.js";
import { ruleLink } from "../reference/entries.js";
import { button, html, put } from "../shared/dom.js";
import { figureList } from "../shared/figures.js";
import { pictureOf, portrait } from "../shared/pictures.js";
import { plain } from "../shared/search.js";
import { decimal, t, titled } from "../shared/words.js";
import { healthNote, titleOf } from "./health.js";

/** Kinds of effect that are named as such on a card. */
const BELONGINGS = ["virtue", "liturgy", "relic", "artefact"];

/** A fighter's card, with printed and current values and each ability explained. */
export class FighterCard extends HTMLElement {
  #drawn = "";

  /** @param {Fighter | undefined} fighter @param {Picture} table */
  show(fighter, table) {
    const mine = table.values.filter(([id]) => id === fighter?.id);
    const stock = fighter ? stockOf(fighter, table) : [];
    const [health, title] = fighter ? [healthNote(fighter, table), titleOf(fighter, table)] : [];
    const drawn = JSON.stringify([{ ...fighter, pose: null, activated: null }, mine, stock, health, title]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.tabIndex = 0;
    if (!fighter) return put(this, html("p", { class: "notes" }, t("card.none")));
    const { people, weapon } = fighter.profile;
    const [facts, passes] = [factsOf(fighter), fighter.effects.filter(passing)];
    const owned = fighter.effects.filter((effect) => BELONGINGS.includes(effect.kind) && !passing(effect));
    // A passenger has no token to point at.
    const riders = table.fighters.flatMap((one) =>
      one.aboard === fighter.id && !one.out ? [button({ class: "quiet" }, () => this.show(one, table), one.name)] : [],
    );
    put(
      this,
      html(
        "div",
        { class: "row heading", "data-seat": fighter.seat },
        portrait(pictureOf(fighter.profile), 40),
        emblem(people),
        html("h2", {}, fighter.name),
        title && html("strong", {}, title),
        health && html("strong", { class: fighter.out || fighter.wound ? "warning" : "notes" }, health),
        stock.length > 0 && !fighter.out && purse(stock),
        ...whereabouts(fighter, table).map((text) => html("strong", {}, text)),
      ),
      html("p", { class: "notes" }, standingOf(fighter)),
      html("dl", { class: "stats" }, ...statsOf(fighter, mine)),
      facts.length > 0 && figureList(facts),
      riders.length > 0 && html("div", { class: "row" }, t("card.passengers"), ...riders),
      ...passes.map(explained),
      weapon && entry(weapon.name, weaponInWords(weapon)),
      ...fighter.powers.map((id) => power(id, table.glossary[id])),
      ...owned.map(explained),
      ...together(fighter.effects.filter((effect) => !passes.includes(effect) && !owned.includes(effect))).map(
        explained,
      ),
      ...fighter.unenforced.map((name) => entry(name, t("card.unenforced"), "warning")),
      fighter.gear.length > 0 && entry(t("card.gear"), fighter.gear.join(", "), "notes"),
    );
  }
}

/** @param {Fighter} fighter */
function standingOf({ cost, profile }) {
  const { character, role, rank, size } = profile;
  return [
    character && t("card.character"),
    role && t(`card.${role}`),
    t(`rank.${rank}`),
    t(`size.${size}`),
    t(cost === profile.cost ? "card.cost" : "card.cost-with-extras", { cost, printed: profile.cost }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Fighter} fighter @param {Picture} table */
function whereabouts({ out, level, bound, aboard }, { fighters }) {
  if (out) return [];
  return [
    ...(level ? [t("card.level", { level })] : []),
    ...(bound === undefined ? [] : [t(bound ? "card.bound" : "card.landing", { bound })]),
    ...(aboard === undefined ? [] : [t("card.aboard", { name: fighters[aboard].name })]),
  ];
}

/** @param {Fighter} fighter @param {Picture["values"]} values */
function statsOf({ printed: card, profile }, values) {
  // A machine's card leaves out what its crew supplies.
  const stats = Object.entries(card).filter(([, printed]) => printed || !profile.machine);
  return stats.map(([stat, printed]) => {
    const now = values.find((value) => value[1] === stat)?.[2] ?? printed;
    const flying = stat === "mov" && profile.mov_flying !== undefined;
    return html(
      "div",
      { class: now === printed ? null : "changed" },
      html("dt", {}, t(`stat.${stat}`)),
      html(
        "dd",
        {},
        decimal(now),
        now !== printed && html("small", {}, t("card.printed", { printed })),
        flying && html("small", {}, t("card.flying", { mov: profile.mov_flying })),
      ),
    );
  });
}

/** What the card of a mystic or of a machine adds. @param {Fighter} fighter @returns {Figure[]} */
function factsOf({ profile }) {
  const { elements, paths, aspects, cult, aura, machine = {} } = profile;
  const least = (/** @type {"aim" | "dis"} */ stat) =>
    machine[`substitute_${stat}`] === undefined ? [] : [`${t(`stat.${stat}`)} ${machine[`substitute_${stat}`]}`];
  const facts = {
    elements: (profile.element_names ?? elements)?.map(titled).join(", "),
    paths: paths?.map(titled).join(", "),
    aspects: aspects && t("card.aspect-values", { ...aspects }),
    cult: cult && titled(cult),
    aura: aura && t("board.cm", { cm: aura }),
    weight: machine.weight,
    crew: machine.crew,
    substitutes: [...least("aim"), ...least("dis")].join(", "),
    undermanned: machine.undermanned !== undefined && t("card.per-crewman", { 0: machine.undermanned }),
    turret: machine.turret && t("card.all-round"),
  };
  return Object.entries(facts).flatMap(([key, text]) => (text ? [[key, t(`card.${key}`), String(text)]] : []));
}

/** @param {NonNullable<Fighter["profile"]["weapon"]>} weapon */
function weaponInWords({ str, ranges, artillery, zone }) {
  const plain = t("card.weapon", { str, ranges: ranges.map(decimal).join(" / ") });
  return artillery
    ? `${plain} ${t(zone ? "card.zone" : "card.perforating", { calibre: t(`card.${artillery}`) })}`
    : plain;
}

/** Whether it has come upon him in play. @param {Borne} effect */
function passing({ kind, school, ends }) {
  return kind === "state" || kind === "mark" || Boolean(school) || ends !== "game";
}

/** Abilities that differ only in their X, as several Immunities do, are explained once. @param {Borne[]} effects */
function together(effects) {
  const alike = (/** @type {Borne} */ { id, summary, via }) =>
    effects.filter((one) => one.id === id && one.summary === summary && one.via === via);
  const names = (/** @type {Borne} */ effect) => alike(effect).map(({ name }) => name);
  return effects.filter((one) => alike(one)[0] === one).map((one) => ({ ...one, name: names(one).join(", ") }));
}

/** @param {Borne} effect */
function explained(effect) {
  const { id, name, kind, summary, school, upkeep, ends, via } = effect;
  const asides = [
    BELONGINGS.includes(kind) && `${t(`reference-kind.${kind}`)}.`,
    via && t("card.via", { via }),
    upkeep && ends === "game"
      ? t("card.kept-up", { upkeep })
      : (school || ends !== "game") && !plain(summary).includes(plain(t(`ends.${ends}`))) && t(`ends.${ends}`),
  ].filter(Boolean);
  const line = entry(ruleLink(id, name), summary, passing(effect) ? "passing" : null);
  if (asides.length > 0) line.append(" ", html("em", {}, asides.join(" ")));
  return line;
}

/** A power that he can use. @param {string} id @param {Gloss} card */
function power(id, { name, summary, school, figures = [] }) {
  const line = entry(ruleLink(id, name), summary);
  line.append(" ", html("em", {}, t(`card.${school}`)));
  return html("div", { class: "power-card" }, line, figureList(figures, true));
}

/** @param {string | Node} name @param {string} text @param {string | null} [kind] */
function entry(name, text, kind) {
  return html("p", { class: kind }, html("strong", {}, name, ". "), text);
}

customElements.define("fighter-card", FighterCard);

/** Those who are left on a card, with a name that they share said once: "Ford spearman 1 + 2". @param {number | null} card @param {Pick<Picture, "fighters">} table */
export function cardName(card, { fighters }) {
  const left = fighters.filter((one) => one.card === card && !one.out);
  const short = left.map(
    ({ name, profile }, n) => (profile.name === left[n - 1]?.profile.name && name.match(/ (\d+)$/)?.[1]) || name,
  );
  return short.join(" + ");
}
