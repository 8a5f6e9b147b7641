// One army's fighters against another's, filled in a duel at a time.

import { Refusal } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { named } from "../shared/names.js";
import { t } from "../shared/words.js";
import { ask, linkTo } from "./asking.js";
import { heat, lossesOf, percent, scrolling, signed } from "./charts.js";
import { termFields, termsOf } from "./duel.js";
import { choice, grid, panel } from "./fields.js";

const AT_ONCE = 2;
const MOST_FIGHTERS = 100;
const TERMS = ["rounds", "charge", "plain"];

/** @typedef {{ name: string, fighters: OddsSheet[] }} Side */

/**
 * Whoever follows a link has the starter armies, but not the host's own, so the link carries those fighters.
 * @param {OddsDesk} desk @param {string} key @param {AbortSignal} signal @returns {Promise<Side>}
 */
async function sideOf(desk, key, signal) {
  const { params, edition, catalogue } = desk;
  const id = params.get(key) ?? "";
  const lines = params.getAll(`${key}_fighter`).slice(0, MOST_FIGHTERS);
  if (lines.length) {
    const fighters = await Promise.all(lines.map((fighter) => ask("fighter", { edition, fighter }, signal)));
    return { name: params.get(`${key}_name`) ?? id, fighters };
  }
  /** @type {Side} */
  const side = await ask(`army?${new URLSearchParams({ id, edition })}`, undefined, signal);
  if (catalogue.armies.some((army) => army.id === id && army.own)) {
    params.set(`${key}_name`, side.name);
    for (const { line } of side.fighters) params.append(`${key}_fighter`, line);
  }
  return side;
}

/** @param {OddsDesk} desk @param {string} key @param {string | undefined} usual */
function armyField(desk, key, usual) {
  const listed = desk.catalogue.armies.map(({ id, name, people }) => ({ id, name, group: people }));
  const element = choice(desk, key, t(`odds-matchup.${key}`), listed, usual);
  element.addEventListener("change", () => {
    for (const part of ["name", "fighter"]) desk.params.delete(`${key}_${part}`);
  });
  return element;
}

/** @param {OddsSheet} fighter @param {number} seat */
function heading({ name, cost }, seat) {
  const attributes = { scope: seat ? "col" : "row", "data-seat": seat };
  return html("th", attributes, named(name), html("small", {}, t("odds-matchup.cost", { cost })));
}

/** @param {OddsCell} cell @param {{ a: string, b: string }} names @param {string} href */
function filled({ value, killed: [own, other], margin }, names, href) {
  const shown = margin === undefined ? signed(value, 1) : t("odds.about", { chance: signed(value, 1) });
  const figures = { value: shown, killed: percent(other, 0), dies: percent(own, 0) };
  const title = t("odds-matchup.cell", { ...names, ...figures });
  return html("a", { href, title }, shown, html("small", {}, t("odds-matchup.kills", figures)));
}

/** @param {OddsDesk} desk @returns {OddsTab} */
export function matchup(desk) {
  const { params, edition, catalogue } = desk;
  const { length, charge, plain } = termFields(desk);
  const first = catalogue.armies[0];
  const second = catalogue.armies.find(({ people }) => people !== first.people) ?? first;
  const controls = grid(armyField(desk, "a", first?.id), armyField(desk, "b", second?.id), length, charge);
  const [place, remarks] = [html("div"), html("div", { class: "stack warning notes" })];
  const death = Math.max(...catalogue.healths.map(({ loss }) => loss));
  const formula = t("odds-matchup.formula", { losses: lossesOf(desk, (loss) => percent(loss / death, 0)) });
  const notes = [t("odds-matchup.legend"), formula, t("odds-matchup.bare")];
  return {
    wide: true,
    fields: [panel(t("odds-matchup.armies"), undefined, controls, plain)],
    answer: [place, remarks, ...notes.map((text) => html("p", { class: "notes" }, text))],
    async ask(signal, tell) {
      const [a, b] = await Promise.all(["a", "b"].map((key) => sideOf(desk, key, signal)));
      const title = t("odds-matchup.title", { a: named(a.name), b: named(b.name) });
      const terms = [...params].filter(([key]) => TERMS.includes(key));
      const rows = a.fighters.map((one) => ({
        one,
        mean: html("td", { class: "odds-mean" }),
        cells: b.fighters.map((other) => ({ other, element: html("td", {}, "…"), value: Number.NaN })),
      }));
      const mean = html("th", { scope: "col" }, t("odds-matchup.mean"));
      const head = html("tr", {}, html("td"), ...b.fighters.map((one) => heading(one, 1)), mean);
      const body = rows.map((row) =>
        html("tr", {}, heading(row.one, 0), ...row.cells.map((cell) => cell.element), row.mean),
      );
      const table = html(
        "table",
        { class: "odds-heat odds-matchup" },
        html("thead", {}, head),
        html("tbody", {}, ...body),
      );
      put(place, scrolling(title, table));
      const names = [...new Set([...a.fighters, ...b.fighters].flatMap((one) => one.left_out))].map(named).join(", ");
      put(remarks, names && html("p", {}, t("odds.left-out", { names })));

      const all = rows.flatMap((row) => row.cells.map((cell) => ({ row, cell })));
      // Cheap fighters have few choices, so their duels are answered soonest.
      all.sort((x, y) => x.row.one.cost + x.cell.other.cost - y.row.one.cost - y.cell.other.cost);
      let [done, margin] = [0, -1];
      function progress() {
        const known = all.map(({ cell }) => cell).filter(({ value }) => !Number.isNaN(value));
        const most = Math.max(1, ...known.map(({ value }) => Math.abs(value)));
        for (const { element, value } of known) heat(element, value, most);
        const exactness = margin < 0 ? t("odds.exact") : t("odds-matchup.sampled", { margin: margin.toFixed(1) });
        tell(title, done < all.length ? t("odds-matchup.progress", { done, total: all.length }) : exactness);
      }

      /** @param {(typeof all)[number]} pair */
      async function fill({ row, cell }) {
        const [lines, who] = [
          { a: row.one.line, b: cell.other.line },
          { a: named(row.one.name), b: named(cell.other.name) },
        ];
        try {
          /** @type {OddsCell} */
          const found = await ask("matchup", { ...termsOf(desk), ...lines }, signal);
          put(cell.element, filled(found, who, linkTo("duel", edition, [...Object.entries(lines), ...terms])));
          [cell.value, margin] = [found.value, Math.max(margin, found.margin ?? -1)];
        } catch (error) {
          if (!(error instanceof Refusal && error.status)) throw error;
          put(cell.element, "?");
          remarks.append(html("p", {}, t("odds-matchup.failed", { ...who, why: error.message })));
        }
        const total = row.cells.reduce((sum, { value }) => sum + value, 0);
        if (!Number.isNaN(total)) put(row.mean, signed(total / row.cells.length, 1));
        done++;
        progress();
      }

      progress();
      const waiting = all.values();
      const work = async () => {
        for (const pair of waiting) await fill(pair);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    },
  };
}
