// Bars of chances, and the heat map of placements. Both are tables, so a screen reader has every figure.

import { html, put } from "../shared/dom.js";
import { decimal, listed, t, words } from "../shared/words.js";

/** The longest fraction that fits beside its percentage. */
const SHORT = 13;

/** Only what is certain or impossible is shown as 100% or 0%. @param {number} share */
export function percent(share, digits = 1) {
  const least = 10 ** -digits;
  if (share === 0 || share === 1) return decimal(`${100 * share}%`);
  if (100 * share < least) return decimal(`<${least}%`);
  return decimal(100 * share > 100 - least ? `>${100 - least}%` : `${(100 * share).toFixed(digits)}%`);
}

/** An estimate. One that is given as a bound needs no sign for that. @param {number} share */
export function roughly(share) {
  const chance = percent(share, 0);
  return /^[<>]/.test(chance) ? chance : t("odds.about", { chance });
}

/** @param {number} value @param {number} digits */
export function signed(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return decimal(Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`);
}

/** An edition that counts hit points names an outcome by the number lost. @param {string} id */
function outcomeName(id, unit = "hit-point") {
  if (/^\d+$/.test(id)) return t(`odds.${unit}s`, { count: id });
  return words[`odds-outcome.${id}`] ?? id;
}

/** @param {OddsDesk} desk @param {(loss: number) => string | number} write */
export function lossesOf({ catalogue }, write) {
  const counted = catalogue.healths.filter(({ loss }) => loss > 0);
  return listed(counted.map(({ id, loss }) => t("odds-duel.loss", { outcome: outcomeName(id), loss: write(loss) })));
}

/** Colour a cell for the side that it favours. @param {HTMLElement} cell @param {number} value @param {number} most */
export function heat(cell, value, most) {
  cell.dataset.seat = value < 0 ? "1" : "0";
  cell.style.setProperty("--heat", String(most > 0 ? Math.sqrt(Math.abs(value) / most) : 0));
}

/** A table that scrolls by itself on a narrow screen. @param {string} name @param {HTMLElement[]} children */
export function scrolling(name, ...children) {
  return html("div", { class: "odds-scroll", role: "group", tabindex: 0, "aria-label": name }, ...children);
}

/** @typedef {{ label: string, chance: OddsChance, least?: OddsChance, current?: boolean }} Bar */

/** Its rows outlast an answer, so that the bars are seen to move. */
export class Chart {
  #title = html("h3");
  #head = html("tr");
  #body = html("tbody");
  #fractions = html("div", { class: "odds-fractions notes" });
  #more = html("details", {}, html("summary", { class: "notes" }, t("odds.fractions")), this.#fractions);
  element = html(
    "div",
    { class: "odds-chart", hidden: true },
    this.#title,
    html("table", {}, html("thead", {}, this.#head), this.#body),
    this.#more,
  );

  /** @param {number} [seat] Whose colour it has, if anyone's. */
  constructor(seat) {
    if (seat !== undefined) this.element.dataset.seat = String(seat);
  }

  /** @param {string} title @param {OddsOutcome[]} outcomes @param {number} [margin] @param {string} [unit] */
  outcomes(title, outcomes, margin, unit) {
    const bars = outcomes.map((one) => ({
      label: outcomeName(one.outcome, unit),
      chance: one.chance,
      least: one.at_least,
    }));
    this.draw(title, bars, margin);
  }

  /** With a margin the chances are estimates, which have no exact fractions. @param {string} title @param {Bar[]} bars */
  draw(title, bars, margin = 0) {
    const shown = bars.flatMap(({ chance, least }) => (least ? [chance, least] : [chance]));
    const short = !margin && shown.every(({ fraction }) => fraction.length <= SHORT);
    const figure = (/** @type {OddsChance} */ { share, fraction }) => [
      margin ? roughly(share) : percent(share),
      short && fraction.includes("/") && html("small", {}, fraction),
    ];
    const heading = (/** @type {string} */ id, colspan = 1) => html("th", { scope: "col", colspan }, t(id));
    put(this.#title, title);
    put(
      this.#head,
      heading(bars[0].least ? "odds.outcome" : "odds.case", 2),
      heading("odds.chance"),
      bars[0].least && heading("odds.at-least"),
    );
    while (this.#body.rows.length > bars.length) this.#body.deleteRow(-1);
    bars.forEach(({ label, chance, least, current }, n) => {
      const row = this.#body.rows[n] ?? this.#newRow(Boolean(least));
      row.toggleAttribute("data-current", Boolean(current));
      row.style.setProperty("--chance", String(chance.share));
      row.style.setProperty("--least", String(n > 0 && least ? least.share : 0));
      put(row.cells[0], label);
      put(row.cells[2], ...figure(chance));
      if (least) put(row.cells[3], ...figure(least));
    });
    const line = (/** @type {Bar} */ { label, chance, least }) =>
      least
        ? t("odds.fraction-line", { outcome: label, chance: chance.fraction, least: least.fraction })
        : t("odds-duel.loss", { outcome: label, loss: chance.fraction });
    put(this.#fractions, ...(short || margin ? [] : bars.map((bar) => html("p", {}, line(bar)))));
    this.#more.hidden = short || margin > 0;
    this.element.hidden = false;
  }

  /** @param {boolean} cumulative */
  #newRow(cumulative) {
    const bar = html("td", { class: "odds-bar" }, html("div"));
    return this.#body.appendChild(
      html("tr", {}, html("th", { scope: "row" }), bar, html("td"), cumulative && html("td")),
    );
  }
}

/** @param {number[]} dice */
function diceText([attack, defence, spare]) {
  return spare ? t("odds-heat.spare", { dice: `${attack}/${defence}`, spare }) : `${attack}/${defence}`;
}

/** @typedef {{ first: string, ways: string[], a: string, b: string, worth: number, best: boolean }} Placed */

/** Each fighter's dice under his name. @param {OddsPlacement} placement @param {string[]} names @returns {Placed} */
function named({ placing, worth, best }, names) {
  let opponents = 0;
  const ways = placing.map(({ side, dice }) =>
    t("odds-heat.way", { side: names[side === "a" ? 0 : ++opponents] ?? "B", dice: diceText(dice) }),
  );
  const of = (/** @type {string} */ side) =>
    ways.filter((_, n) => placing[n].side === side).join("\n") || t("odds-heat.no-choice");
  return { first: placing[0].side.toUpperCase(), ways, a: of("a"), b: of("b"), worth, best };
}

/** The most dice in attack first. @param {string[]} ways */
function inOrder(ways) {
  return [...new Set(ways)].sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

/** @param {Placed[]} placements @param {number} most */
function heatMap(placements, most) {
  const title = t("odds-heat.first", { side: placements[0].first });
  const [rows, columns] = [inOrder(placements.map(({ a }) => a)), inOrder(placements.map(({ b }) => b))];
  const found = new Map(placements.map((one) => [`${one.a}|${one.b}`, one]));
  const heading = (/** @type {number} */ seat, /** @type {string} */ dice) =>
    html("th", { scope: seat ? "col" : "row", "data-seat": seat }, dice);
  const cell = (/** @type {Placed | undefined} */ one) => {
    if (!one) return html("td");
    const mark = one.best && html("span", { role: "img", "aria-label": t("odds-heat.marked") }, "★ ");
    const made = html("td", { "data-best": one.best }, mark, signed(one.worth, 2));
    heat(made, one.worth, most);
    return made;
  };
  const row = (/** @type {string} */ a) =>
    html("tr", {}, heading(0, a), ...columns.map((b) => cell(found.get(`${a}|${b}`))));
  const head = html("tr", {}, html("td"), ...columns.map((dice) => heading(1, dice)));
  const table = html("table", { class: "odds-heat" }, html("thead", {}, head), html("tbody", {}, ...rows.map(row)));
  const ways = placements.find(({ best }) => best)?.ways.join(t("odds-heat.then"));
  const best = ways && html("p", {}, t("odds-heat.best", { ways }));
  return html("div", { class: "field" }, html("h3", {}, title), scrolling(title, table), best);
}

/** A map for each order of placing. @param {OddsPlacement[]} placements @param {string[]} names A, then each opponent. */
export function heatMaps(placements, names) {
  // A roll before the Initiative gives the same ways again for each of its results, the likeliest first.
  /** @type {Map<string, Placed>} */
  const likeliest = new Map();
  for (const one of placements.map((placement) => named(placement, names))) {
    if (!likeliest.has(one.ways.join())) likeliest.set(one.ways.join(), one);
  }
  const shown = [...likeliest.values()];
  const groups = ["A", "B"].map((side) => shown.filter(({ first }) => first === side)).filter(({ length }) => length);
  const most = Math.max(...shown.map(({ worth }) => Math.abs(worth)));
  const notes = [
    t("odds-heat.intro"),
    placements.some(({ placing }) => placing.some(({ dice }) => dice[2])) && t("odds-heat.spare-note"),
    shown.length < placements.length && t("odds-heat.likeliest"),
  ];
  return [
    html("p", { class: "notes" }, notes.filter(Boolean).join(" ")),
    html("div", { class: "odds-maps" }, ...groups.map((group) => heatMap(group, most))),
  ];
}
