// The palette from which a camp's Orders are given, all in one answer.

import { orderIcon } from "../art/units.js";
import { narrow } from "../game/board.js";
import { button, html, put, redraw } from "../shared/dom.js";
import { colon, t } from "../shared/words.js";

export class OrderPalette {
  element = html("div", { class: "orders" });
  /** @type {Map<number, string[]>} */
  #given = new Map();
  /** The Unit and the slot that the next Order fills. */
  #unit;
  #slot = 0;

  /** It starts from the advice, unless that is a lesson to learn. @param {import("./page.js").BattlePage} page @param {Decision} decision @param {Palette} palette */
  constructor(page, decision, palette) {
    this.page = page;
    this.decision = decision;
    this.palette = palette;
    this.#unit = palette.units[0].id;
    this.#take(decision.lesson ? [] : (decision.advice.answer.values ?? []));
  }

  /** @returns {Answer} */
  get answer() {
    const place = (/** @type {string} */ order) => this.palette.orders.findIndex(([id]) => id === order);
    const values = [...this.#given].flatMap(([unit, orders]) => orders.flatMap((order) => [unit, place(order)]));
    return { verb: "orders", values };
  }

  /** @returns {Battle["orders"]} */
  get draft() {
    return [...this.#given].map(([unit, orders]) => [unit, ...orders]);
  }

  /** @param {number[]} values */
  #take(values) {
    this.#given = new Map(this.palette.units.map(({ id }) => [id, []]));
    for (let n = 0; n < values.length; n += 2) this.#given.get(values[n])?.push(this.palette.orders[values[n + 1]][0]);
  }

  /** The additional Orders that are left, if `more` is given one besides. @param {number} [more] */
  #spare(more) {
    const spent = [0, 0];
    for (const { id, basic, reserved } of this.palette.units) {
      spent[Number(reserved)] += Math.max(this.#of(id).length + Number(id === more) - Number(basic), 0);
    }
    return this.palette.additional - spent[0] - Math.max(spent[1] - this.palette.reserved, 0);
  }

  /** @param {number} unit */
  #of(unit) {
    return this.#given.get(unit) ?? [];
  }

  /** Whether it takes Orders. @param {number} unit */
  select(unit, slot = 0) {
    if (!this.#given.has(unit)) return false;
    [this.#unit, this.#slot] = [unit, Math.min(slot, this.#of(unit).length)];
    this.draw();
    this.page.point(unit);
    if (!narrow.matches)
      this.element.querySelector("li:has([aria-pressed=true])")?.scrollIntoView({ block: "nearest" });
    const { pose } = this.page.cast[unit];
    if (pose) this.page.board.viewport.reveal(pose);
    return true;
  }

  /** Fill the slot, or with nothing empty it. A first Order leads on to the next Unit. @param {string} [order] */
  #give(order) {
    const [orders, { units }] = [this.#of(this.#unit), this.palette];
    if (order && this.#slot === orders.length && this.#spare(this.#unit) < 0)
      return this.page.panel.note(t("units.none-left"));
    this.page.panel.note("");
    this.#given.set(this.#unit, [...new Set(orders.toSpliced(this.#slot, 1, ...(order ? [order] : [])))]);
    const next = order && this.#slot === 0 && units[units.findIndex(({ id }) => id === this.#unit) + 1];
    this.select(next ? next.id : this.#unit, this.#slot);
  }

  /** @param {string} order */
  #swatch(order) {
    const { name, summary } = this.page.table.glossary[order];
    const allowed = this.palette.units.find(({ id }) => id === this.#unit)?.allowed.includes(order);
    const pressed = String(this.#of(this.#unit)[this.#slot] === order);
    const swatch = button(
      { name: order, "aria-pressed": pressed, "aria-disabled": String(!allowed), title: summary },
      () => (allowed ? this.#give(order) : this.page.panel.note(t("units.no-use", { name }))),
      orderIcon(order),
      name,
    );
    for (const type of ["pointerenter", "focus"]) {
      swatch.addEventListener(type, () => put(this.#summary, html("strong", {}, `${name}. `), summary));
    }
    return swatch;
  }

  #summary = html("p", { class: "notes order-summary" }, t("units.orders-help"));

  /** @param {Palette["units"][0]} unit */
  #row({ id, basic }) {
    const [orders, { name }] = [this.#of(id), this.page.cast[id]];
    const slot = (/** @type {number} */ n) => {
      const order = orders[n];
      const words = order ? this.page.table.glossary[order].name : t(n ? "units.second" : "units.no-order");
      return button(
        {
          name: `slot-${id}-${n}`,
          class: order ? "slot" : "slot empty",
          "aria-pressed": String(id === this.#unit && n === this.#slot),
          "aria-label": `${colon(name)} ${words}`,
          disabled: n > orders.length,
        },
        () => this.select(id, n),
        order && orderIcon(order),
        words,
      );
    };
    const row = html("li", {}, html("span", {}, name, !basic && html("small", {}, t("units.unled"))), slot(0), slot(1));
    row.addEventListener("pointerenter", () => this.page.board.mark("lit", [id]));
    row.addEventListener("pointerleave", () => this.page.board.mark("lit", []));
    return row;
  }

  draw() {
    const { orders, units } = this.palette;
    const known = orders.filter(([id]) => units.some(({ allowed }) => allowed.includes(id)));
    const group = (/** @type {boolean} */ reactions) =>
      html(
        "div",
        { class: "swatches", role: "group", "aria-label": t(reactions ? "units.reactions" : "units.actions") },
        ...known.filter(([, reaction]) => reaction === reactions).map(([id]) => this.#swatch(id)),
        !reactions && button({ name: "none" }, () => this.#give(), t("units.take-away")),
      );
    const restart = (/** @type {string} */ name, /** @type {number[]} */ values) =>
      button(
        { name, class: "quiet" },
        () => {
          this.#take(values);
          this.select(units[0].id);
        },
        t(`units.${name}`),
      );
    const advised = this.decision.advice.answer.values ?? [];
    redraw(
      this.element,
      html(
        "div",
        { class: "palette" },
        html(
          "p",
          { class: "spare" },
          t("units.spare", { name: this.page.cast[this.#unit].name, count: this.#spare() }),
        ),
        group(false),
        group(true),
        this.#summary,
      ),
      html("ul", {}, ...units.map((unit) => this.#row(unit))),
      html("div", { class: "row" }, advised.length > 0 && restart("suggest", advised), restart("clear", [])),
    );
    this.page.units.knowOrders(this.draft);
    this.page.board.mark("selected", [this.#unit]);
  }
}
