// The chances beside a decision's options. They are asked for ahead of being shown, and play never waits for them.

import { html, put } from "../shared/dom.js";
import { decimal, t } from "../shared/words.js";

/** The most options that one request may name. */
const MOST_ASKED = 100;
/** The most options of a decision that are asked about before they are on show. */
const MOST_AHEAD = 12;
/** Facts that go without saying when they are certain. */
const EXPECTED = ["dares", "fights"];

/** Never 0% or 100% for what is not sure. @param {number} chance @param {boolean} estimated */
function percent(chance, estimated) {
  const whole = Math.round(100 * chance);
  const sure = Math.abs(100 * chance - whole) < 1e-7;
  if (estimated) return t("chances.about", { whole });
  if (sure || (whole > 0 && whole < 100)) return t("chances.percent", { whole });
  return t(whole ? "chances.nearly-all" : "chances.nearly-none");
}

/** The figures of a line that are worth reading, as a name and a percentage. @param {Forecast["lines"][0]} line */
function figures({ chances, means = {}, margin }) {
  const plain = (/** @type {string} */ fact) =>
    (EXPECTED.includes(fact) && chances[fact] > 1 - 1e-9) ||
    (fact === "fights" && Math.abs(chances.fights - chances.dares) < 1e-9);
  const averages = Object.entries(means).map(([fact, mean]) => ({
    fact,
    name: t(`mean-of.${fact}`),
    share: margin ? t("chances.roughly", { mean: mean.toFixed(1) }) : decimal(mean.toFixed(1)),
  }));
  const shares = Object.keys(chances)
    .filter((fact) => !plain(fact))
    .map((fact) => ({ fact, name: t(`chance-of.${fact}`), share: percent(chances[fact], margin > 0) }));
  return [...averages, ...shares];
}

/** @param {Forecast} forecast @param {boolean} overruled Whether the hint is another option. */
function draw({ lines, best }, overruled) {
  const estimated = lines.some((line) => line.margin);
  const mark =
    best &&
    html(
      "span",
      { class: "best", title: t("chances.best-help") },
      t(estimated ? "chances.best-estimated" : "chances.best"),
    );
  // A finger and a keyboard never see the mark's tooltip.
  const why = best && overruled && html("span", { class: "line estimate" }, t("chances.best-help"));
  const drawn = lines.map((line, n) => {
    const shown = (line.case === "absorb" ? [] : figures(line)).map(({ fact, name, share }) =>
      html("span", { class: "figure", "data-fact": fact }, `${name} `, html("b", {}, share), " "),
    );
    const lead = line.case && html("span", { class: "case" }, `${t(`chance-case.${line.case}`)} `);
    const margin = Math.round(100 * line.margin);
    const caveat = margin > 0 && html("span", { class: "estimate" }, t("chances.estimate", { margin }));
    return (shown.length > 0 || lead) && html("span", { class: "line" }, lead, ...shown, caveat, n === 0 && mark);
  });
  return [...drawn, why];
}

/** The places of the options that have chances, those of the advised fighter first. @param {Decision} decision */
function likely({ options, advice }) {
  const advised = (/** @type {number} */ place) => Number(options[place].answer.subject === advice.answer.subject);
  const places = [...options.keys()].filter((place) => options[place].foreseen);
  return places.sort((a, b) => advised(b) - advised(a)).slice(0, MOST_AHEAD);
}

export class Chances {
  /** @type {Decision | undefined} */
  #decision;
  /** By the option's place in the decision. Null is an option that has none. @type {Map<number, Forecast | null>} */
  #known = new Map();
  /** Where each option's figures go. @type {Map<number, HTMLElement>} */
  #slots = new Map();
  /** The options that are likely to be shown next. @type {number[]} */
  #ahead = [];
  #asking = false;

  /** @param {import("../shared/api.js").Seat} seat @param {boolean} hints */
  constructor(seat, hints) {
    this.seat = seat;
    this.hints = hints;
  }

  /** Begin to draw a decision or to expect it, or with nothing stop asking about the last. @param {Decision} [decision] */
  turnTo(decision) {
    if (decision && decision.id !== this.#decision?.id) this.#known = new Map();
    this.#decision = decision ?? this.#decision;
    this.#slots.clear();
    this.#ahead = decision ? likely(decision) : [];
    queueMicrotask(() => this.#ask());
  }

  /** The place for an option's figures, which fills itself. @param {Choice} choice */
  slot(choice) {
    const option = this.#place(choice.answer);
    if (!choice.foreseen || option < 0) return undefined;
    const slot = html("span", { class: "chances", "data-state": "waiting" });
    this.#slots.set(option, slot);
    this.#fill(option);
    queueMicrotask(() => this.#ask());
    return slot;
  }

  /** An option's figures in one line, if they have come. @param {Answer} answer */
  inWords(answer) {
    const slot = this.#slots.get(this.#place(answer));
    return slot?.textContent?.trim() ?? "";
  }

  /** @param {Answer} answer */
  #place(answer) {
    const wanted = JSON.stringify(answer);
    return this.#decision?.options.findIndex((option) => JSON.stringify(option.answer) === wanted) ?? -1;
  }

  /** @param {number} option */
  #fill(option) {
    const [slot, forecast] = [this.#slots.get(option), this.#known.get(option)];
    if (!slot || forecast === undefined) return;
    slot.dataset.state = forecast ? "known" : "none";
    const advice = this.hints ? this.#decision?.advice.answer : undefined;
    put(slot, ...(forecast ? draw(forecast, advice !== undefined && this.#place(advice) !== option) : []));
  }

  /** One request at a time, for the options on show and then for those ahead, the advised one first. */
  async #ask() {
    const [decision, known] = [this.#decision, this.#known];
    const unknown = (/** @type {number[]} */ options) => options.filter((option) => !known.has(option));
    const shown = unknown([...this.#slots.keys()]);
    const wanted = shown.length > 0 ? shown : unknown(this.#ahead);
    if (this.#asking || !decision || wanted.length === 0) return;
    const advised = this.#place(decision.advice.answer);
    wanted.sort((a, b) => Number(b === advised) - Number(a === advised));
    const query = new URLSearchParams(wanted.slice(0, MOST_ASKED).map((option) => ["option", String(option)]));
    this.#asking = true;
    /** @type {Record<number, Forecast | null>} */
    const found = await this.seat
      .send("GET", `/chances/${decision.id}?${query}`)
      .then((reply) => reply.json())
      .catch(() => ({}));
    this.#asking = false;
    // An empty reply means that the decision has passed, or that the server cannot say.
    const answered = Object.keys(found).map(Number);
    for (const option of answered.length > 0 ? answered : wanted) {
      known.set(option, found[option] ?? null);
      if (known === this.#known) this.#fill(option);
    }
    this.#ask();
  }
}
