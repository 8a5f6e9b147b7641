import { button, html, put } from "./dom.js";

/**
 * @typedef {object} Hands What the panel does when it is used.
 * @property {(answer: Answer) => void} answer
 * @property {(answer: Answer | undefined) => void} highlight
 * @property {(selected: number | undefined, offered: Choice[]) => void} offer
 * @property {() => void} download
 */

/** Shows any decision from its own description: options, an order to make, or a base to place. */
export class DecisionPanel extends HTMLElement {
  /** @type {Hands | undefined} */
  #hands;
  /** @type {Sight | undefined} */
  #sight;
  /** The fighter whose options are shown, when several have some. @type {number | undefined} */
  #selected;
  /** The cards put in order so far. @type {number[]} */
  #ordered = [];
  #note = html("p", { class: "note", role: "status" });

  /** @param {Hands} hands */
  connect(hands) {
    this.#hands = hands;
  }

  /** @param {Sight} sight */
  show(sight) {
    const { decision } = sight;
    this.#sight = sight;
    this.#ordered = [];
    this.#selected = decision?.subject ?? decision?.advice.answer.subject ?? this.#subjects()[0];
    this.dataset.decision = decision ? String(decision.id) : "none";
    this.dataset.kind = decision?.kind ?? "result";
    this.note("");
    this.#draw();
    this.scrollTop = 0;
  }

  /** @param {string} text */
  note(text) {
    this.#note.textContent = text;
  }

  /** A click on the table selects a fighter who has options, or takes the option that names him. @param {number} fighter */
  pick(fighter) {
    if (this.#subjects().includes(fighter)) {
      this.#selected = fighter;
      this.#draw();
      return;
    }
    const options = this.#offered().filter(({ answer }) => !answer.at && (answer.target ?? answer.subject) === fighter);
    const open = options.filter((option) => !option.refusal);
    const useful = open.find((option) => !option.futile);
    if (useful && (useful.answer.target !== undefined || open.length === 1) && !this.#sight?.decision?.placement) {
      this.#hands?.answer(useful.answer);
    } else if (options.length > 0) {
      this.note(open.length > 0 ? (open[0].remark ?? "") : (options[0].refusal ?? ""));
    }
  }

  /** The fighters to choose among first, if any of them has several options. */
  #subjects() {
    const all = (this.#sight?.decision?.options ?? []).flatMap(({ answer }) => answer.subject ?? []);
    const subjects = [...new Set(all)];
    const named = this.#sight?.decision?.options.every(
      ({ answer, label }) => answer.subject === undefined || label.includes(this.#name(answer.subject)),
    );
    return this.#sight?.decision?.subject === null && !named ? subjects : [];
  }

  /** @param {number} fighter */
  #name(fighter) {
    return this.#sight?.table.fighters[fighter].name ?? "";
  }

  #offered() {
    const options = this.#sight?.decision?.options ?? [];
    if (this.#subjects().length === 0) return options;
    return options.filter(({ answer }) => answer.subject === undefined || answer.subject === this.#selected);
  }

  #draw() {
    const sight = this.#sight;
    if (!sight) return;
    const { decision } = sight;
    this.#hands?.offer(this.#selected, decision?.ordering ? [] : this.#offered());
    if (!decision) {
      put(this, ...this.#result(sight));
      return;
    }
    const { answer, label } = decision.advice;
    const who = this.#subjects().length > 0 && answer.subject !== undefined ? `${this.#name(answer.subject)}: ` : "";
    const advice = decision.ordering
      ? "the advised order"
      : answer.verb === "place"
        ? "the outlined place"
        : who + label;
    put(
      this,
      html("h2", {}, decision.prompt),
      hands(sight.table),
      decision.placement && html("p", { class: "notes" }, "Click the table to place him. Drag from there to turn him."),
      this.#button({ class: "primary advice" }, answer, "Advice: ", advice),
      this.#note,
      ...(decision.ordering ? this.#ordering(decision.ordering, sight.table) : this.#options()),
    );
  }

  /** @param {import("./dom.js").Attributes} attributes @param {Answer} answer @param {import("./dom.js").Child[]} children */
  #button(attributes, answer, ...children) {
    const element = button({ ...attributes, "data-verb": answer.verb }, () => this.#hands?.answer(answer), ...children);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => this.#hands?.highlight(answer));
    for (const type of ["pointerleave", "blur"])
      element.addEventListener(type, () => this.#hands?.highlight(undefined));
    return element;
  }

  #options() {
    const draw = (/** @type {Choice} */ { answer, label, remark, refusal }) => {
      const aside = refusal ?? remark;
      return this.#button(
        { class: "option", disabled: Boolean(refusal) },
        answer,
        label,
        aside && html("small", {}, aside),
      );
    };
    const tabs = this.#subjects().map((id) =>
      button({ class: "tab", "aria-pressed": String(id === this.#selected) }, () => this.pick(id), this.#name(id)),
    );
    const offered = this.#offered();
    // Long lists keep their hopeless options folded away.
    const folded = offered.length > 5 ? offered.filter((option) => option.futile || option.refusal) : [];
    const shown = offered.filter((option) => !folded.includes(option));
    const general = tabs.length > 0 ? shown.filter(({ answer }) => answer.subject === undefined) : [];
    return [
      tabs.length > 0 && html("div", { class: "tabs" }, ...tabs),
      ...shown.filter((option) => !general.includes(option)).map(draw),
      folded.length > 0 &&
        html("details", {}, html("summary", {}, `Out of reach or sight (${folded.length})`), ...folded.map(draw)),
      general.length > 0 && html("hr"),
      ...general.map(draw),
    ];
  }

  /** @param {number[]} cards @param {Picture} table */
  #ordering(cards, table) {
    const name = (/** @type {number} */ card) =>
      table.fighters.flatMap((one) => (one.card === card && !one.out ? [one.name] : [])).join(", ");
    const rest = cards.filter((card) => !this.#ordered.includes(card));
    const change = (/** @type {number[]} */ ordered) => {
      this.#ordered = ordered;
      this.#draw();
    };
    return [
      html("p", { class: "notes" }, "Or click the cards in the order that you will draw them."),
      html("ol", {}, ...this.#ordered.map((card) => html("li", {}, name(card)))),
      ...rest.map((card) => button({ class: "card" }, () => change([...this.#ordered, card]), name(card))),
      html("hr"),
      this.#button({ class: "option" }, { verb: "order", values: [...this.#ordered, ...rest] }, "Use this order"),
      this.#ordered.length > 0 && button({}, () => change([]), "Start again"),
    ];
  }

  /** @param {Sight} sight */
  #result({ result, seat, table }) {
    const verdict = result?.winner === null ? "A draw" : result?.winner === seat ? "Victory" : "Defeat";
    const score = `${result?.points[seat]} to ${result?.points[1 - seat]}, after ${result?.rounds} rounds.`;
    return [
      html("h2", { class: "verdict" }, verdict),
      html("p", {}, `${table.scenario.name}: ${score}`),
      html("a", { class: "primary", href: "/" }, "Play another game"),
      button({}, () => this.#hands?.download(), "Save the record"),
      this.#note,
    ];
  }
}

/** The dice left in the combat under way. @param {Picture} table */
function hands({ hands, fighters }) {
  const row = (/** @type {string[]} */ cells, /** @type {"th" | "td"} */ tag, /** @type {number | null} */ seat) =>
    html("tr", { "data-seat": seat }, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = hands
    .filter((hand) => !fighters[hand.fighter].out)
    .map(({ fighter, attack, defence, spare }) =>
      row(
        [fighters[fighter].name, String(attack), String(defence), spare ? String(spare) : ""],
        "td",
        fighters[fighter].seat,
      ),
    );
  return (
    rows.length > 0 &&
    html(
      "table",
      {},
      row(["Dice left", "Attack", "Defence", hands.some((hand) => hand.spare) ? "Spare" : ""], "th", null),
      ...rows,
    )
  );
}

customElements.define("decision-panel", DecisionPanel);
