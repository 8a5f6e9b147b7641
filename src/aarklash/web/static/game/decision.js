import { gemsOf, purse, stockOf } from "../art/chips.js";
import { dieFace } from "../art/glyphs.js";
import { ruleLink } from "../reference/entries.js";
import { button, html, put } from "../shared/dom.js";
import { figureList, figuresInBrief } from "../shared/figures.js";
import { colon, t } from "../shared/words.js";
import { narrow } from "./board.js";
import { cardName } from "./card.js";
import { Chances } from "./chances.js";
import { ladders } from "./panels.js";
import { standingOrder } from "./toolbar.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/** The answers whose buttons show the card of the effect that they name. */
const CARDED = ["cast", "call", "initiate", "work", "use", "learn", "acquire", "lay-card", "reveal-card", "play-card"];
/** Those by which a fighter may win a card, whose A.P. he then carries in later games. */
const PRICED = ["lay-card", "reveal-card"];
/** The placements that have a help of their own. @type {Record<string, string>} */
const PLACING = { "lay-mine": "lay", barricade: "lay", alight: "alight" };

/** The small line on the gold button. @param {string} text */
export function kicker(text) {
  return html("span", { class: "kicker" }, text, html("kbd", {}, ` · ${t("decision.key")}`));
}

/** Shows any decision from its own description: options, an order to make, dice to enter, or a base to place. */
export class DecisionPanel extends HTMLElement {
  /** The fighter whose options are shown, when several have some. @type {number | undefined} */
  #selected;
  /** The cards put in order, or the faces entered, so far. @type {number[]} */
  #picks = [];
  /** @type {Answer | undefined} */
  #touched;
  #note = html("p", { class: "note", role: "status" });
  /** @type {Chances | undefined} */
  #chances;

  /** @param {import("./page.js").GamePage} page */
  constructor(page) {
    super();
    this.page = page;
  }

  /** Show the page's decision. */
  ask() {
    const { decision } = this.page;
    if (!decision || this.dataset.decision === String(decision.id)) return;
    this.#picks = [];
    this.#selected = decision.subject ?? decision.advice.answer.subject ?? this.#subjects()[0];
    this.note("");
    Object.assign(this.dataset, { decision: decision.id, kind: decision.kind });
    this.#draw();
    this.scrollTop = 0;
  }

  redraw() {
    this.#draw();
  }

  /** Ask for the chances of a decision that is not on show yet. @param {Decision} decision */
  expect(decision) {
    this.#chances ??= new Chances(this.page.seat, this.page.sight.terms.hints);
    this.#chances.turnTo(decision);
  }

  /** Show something else. @param {string} kind @param {Child[]} children */
  tell(kind, ...children) {
    if (this.dataset.kind !== kind) this.note("");
    Object.assign(this.dataset, { decision: "none", kind });
    this.#chances?.turnTo();
    this.#fill(...children, this.#note);
  }

  /** @param {string} text */
  note(text) {
    this.#note.textContent = text;
  }

  /** What a tap on a fighter would do, or why it would do nothing. @param {number} fighter @returns {{ answer?: Answer, words: string }} */
  #meaning(fighter) {
    const options = this.#offered().filter(({ answer }) => !answer.at && (answer.target ?? answer.subject) === fighter);
    const open = options.filter((option) => !option.refusal);
    const useful = open.find((option) => !option.futile);
    const refused = options.find((option) => option.refusal)?.refusal;
    // Once a power has its target, a tap on him cannot say how much to pay.
    const { verb = "", target } = useful?.answer ?? {};
    const paying = this.#power && verb !== "aim" && !(CARDED.includes(verb) && target !== undefined);
    if (useful && !paying && (useful.answer.target !== undefined || open.length === 1)) {
      const chances = this.#chances?.inWords(useful.answer);
      return {
        answer: useful.answer,
        words: [refused, useful.label, useful.remark, chances].filter(Boolean).join(" · "),
      };
    }
    return { words: this.page.decision?.idle[fighter] ?? [refused, open[0]?.remark].filter(Boolean).join(" ") };
  }

  /** A warning, if running may cost this fighter his spells or miracles. @param {number | undefined} fighter @param {string | null | undefined} pace */
  hurries(fighter, pace) {
    return pace === "run" && this.#isMystic(fighter) ? t("decision.hurries") : "";
  }

  /** @param {number | undefined} fighter */
  #isMystic(fighter) {
    return this.page.table.fighters[fighter ?? -1]?.powers.length > 0;
  }

  /** Whether the selected fighter is about to move, and his camp has a vehicle that takes passengers. */
  #mayBoard() {
    const { table, decision } = this.page;
    const me = table.fighters[this.#selected ?? -1];
    const paces = this.page.sight.terms.measuring ? ["act", "walk", "run"] : ["walk", "run"];
    if (!me || me.profile.machine || !paces.includes(decision?.kind ?? "")) return false;
    return table.fighters.some(
      ({ seat, pose, effects }) => seat === me.seat && pose && effects.some(({ id }) => id === "transport"),
    );
  }

  /** The card of the spell or the miracle that is being decided on. */
  get #power() {
    const card = this.page.table.glossary[this.page.decision?.about ?? ""];
    return card?.school ? card : undefined;
  }

  /** Who gives an answer, where neither its label nor the prompt says so. @param {Choice} choice */
  #giver({ answer: { subject }, label }) {
    const asked = this.page.decision?.subject ?? null;
    const plain = subject === undefined || asked === null || subject === asked || label.includes(this.#name(subject));
    return plain ? "" : `${colon(this.#name(subject))} `;
  }

  /** The gems and T.F. of those who could spend some here. */
  #purses() {
    const { table, decision } = this.page;
    const spenders = this.#offered().flatMap(({ answer }) =>
      this.#power || answer.verb === "gems" || table.glossary[answer.name ?? ""]?.school ? (answer.subject ?? []) : [],
    );
    return [...new Set(spenders)].flatMap((id) => {
      const stock = id in table.fighters ? stockOf(table.fighters[id], table) : [];
      const mine = stock.length > 0 && table.fighters[id].seat === decision?.seat;
      return mine
        ? [html("p", { class: "notes holds" }, t("decision.holds", { name: this.#name(id) }), purse(stock))]
        : [];
    });
  }

  /** @param {number} fighter */
  foretell(fighter) {
    if (this.page.decision) this.note(this.#subjects().includes(fighter) ? "" : this.#meaning(fighter).words);
  }

  /** A tap selects a fighter who has options, or takes the option that names him. @param {number} fighter */
  pick(fighter, byFinger = false) {
    if (this.#subjects().includes(fighter)) {
      this.#selected = fighter;
      this.#draw();
      return;
    }
    const { answer, words } = this.#meaning(fighter);
    if (!answer || this.page.decision?.placement) {
      this.note(words);
      this.page.holdUp(fighter, words);
    } else if (byFinger && this.#touched !== answer) {
      // A finger cannot hover, so its first tap only says what the second will do.
      this.#touched = answer;
      this.page.highlight(answer);
      this.note(t("decision.tap-again", { words }));
    } else this.page.answer(answer);
  }

  /** A warning, if moving this fighter now would give up another's assault. @param {number | undefined} fighter */
  forfeits(fighter) {
    const { decision } = this.page;
    const open = (decision?.options ?? []).filter(
      (one) => !one.refusal && !one.futile && one.answer.target !== undefined,
    );
    return decision?.kind === "announce" && open.some(({ answer }) => answer.subject !== fighter)
      ? t("decision.forfeits")
      : "";
  }

  /** The fighters to choose among first, where the options' labels do not name them. */
  #subjects() {
    const { decision } = this.page;
    if (!decision || decision.subject !== null) return [];
    const unnamed = decision.options.some(
      ({ answer, label }) => answer.subject !== undefined && !label.includes(this.#name(answer.subject)),
    );
    return unnamed ? [...new Set(decision.options.flatMap(({ answer }) => answer.subject ?? []))] : [];
  }

  /** @param {number} fighter */
  #name(fighter) {
    return this.page.cast[fighter].name;
  }

  #offered() {
    const options = this.page.decision?.options ?? [];
    if (this.#subjects().length === 0) return options;
    return options.filter(({ answer }) => answer.subject === undefined || answer.subject === this.#selected);
  }

  /** Replace the content, and keep the keyboard's place in the panel. @param {Child[]} children */
  #fill(...children) {
    const focused = this.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
    put(this, ...children);
    // On a phone the fighters' tabs slide sideways.
    const tab = narrow.matches && this.querySelector(".tabs > [aria-pressed=true]");
    if (tab) tab.parentElement?.scrollTo(tab.getBoundingClientRect().left - 60, 0);
    const next = this.querySelector(".tab[aria-pressed=true], .card, .face") ?? this.querySelector("button");
    if (focused && next instanceof HTMLElement)
      (this.#picks.length || next.matches(".tab") ? next : (this.querySelector("button") ?? next)).focus();
  }

  #draw() {
    const { page } = this;
    const { decision } = page;
    if (!decision) return;
    this.expect(decision);
    page.offer(this.#selected, decision.ordering ? [] : this.#offered());
    const { answer, label } = decision.advice;
    const who =
      this.#subjects().length > 0 && answer.subject !== undefined
        ? `${colon(this.#name(answer.subject))} `
        : this.#giver(decision.advice);
    const power = this.#power;
    const placing = decision.placement?.shape ? "lay" : PLACING[decision.kind];
    const moves = !placing && page.cast[answer.subject ?? -1]?.pose;
    const advice = decision.ordering
      ? t("decision.advised-order")
      : answer.verb === "place"
        ? who + t(moves ? "decision.advised-place" : "decision.advised-spot")
        : who + label;
    const kind = decision.lesson ? "lesson" : page.sight.terms.hints && !decision.dice ? "hint" : "default";
    const helm = page.helm(decision);
    const help = helm.help
      ? helm.help
      : decision.placement
        ? `decision.${placing ?? "place"}-help`
        : decision.kind === "announce" && page.sight.terms.measuring
          ? "decision.drag-help"
          : decision.options.some((option) => option.answer.verb === "aim")
            ? "decision.aim-help"
            : "";
    this.#fill(
      page.sight.seats.length > 1 &&
        html("p", { class: "whose", "data-seat": decision.seat }, page.table.camps[decision.seat].name),
      decision.lesson && html("p", { class: "lesson" }, decision.lesson),
      html("h2", {}, decision.prompt),
      helm.primary ?? this.#button({ class: "primary advice" }, answer, kicker(t(`decision.${kind}`)), advice),
      this.#note,
      helm.controls,
      ...this.#purses(),
      ...(decision.ordering
        ? this.#ordering(decision.ordering)
        : decision.dice
          ? this.#faces(decision.dice)
          : this.#options(helm)),
      power &&
        html(
          "div",
          { class: "power-card" },
          html("p", {}, html("strong", {}, `${power.name}. `), power.summary),
          figureList(power.figures ?? [], true),
        ),
      html(
        "p",
        { class: "notes" },
        help && !decision.lesson && `${t(help)} `,
        decision.kind === "announce" && this.#isMystic(this.#selected) && `${t("decision.powers-later")} `,
        this.#mayBoard() && `${t("decision.board-help")} `,
        decision.rule && ruleLink(decision.rule, t("decision.rule")),
      ),
      standingOrder(page, decision),
    );
  }

  /** @param {import("../shared/dom.js").Attributes} attributes @param {Answer} answer @param {Child[]} children */
  #button(attributes, answer, ...children) {
    const element = button({ ...attributes, "data-verb": answer.verb }, () => this.page.answer(answer), ...children);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => this.page.highlight(answer));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.page.highlight(undefined));
    return element;
  }

  /** @param {Helm} helm */
  #options({ omits, folds, adorn, qualify }) {
    const draw = (/** @type {Choice} */ choice) => {
      const { answer, label, remark, refusal } = choice;
      const aside = [qualify?.(answer), refusal ?? remark].filter(Boolean).join(" · ");
      // A power that is offered for each of its targets shows its card once.
      const first = offered.find((one) => one.answer.verb === answer.verb && one.answer.name === answer.name);
      const repeats = answer.target !== undefined && first !== choice;
      const card =
        CARDED.includes(answer.verb) && !this.#power && !repeats
          ? this.page.table.glossary[answer.name ?? ""]
          : undefined;
      return this.#button(
        { class: "option", disabled: Boolean(refusal) },
        answer,
        adorn?.(answer),
        answer.verb === "gems" && purse(gemsOf(answer.values), false),
        answer.verb === "aim" ? this.#name(answer.target ?? 0) : this.#giver(choice) + label,
        aside !== "" && html("small", {}, aside),
        this.#chances?.slot(choice),
        card?.figures && html("small", { class: "brief" }, figuresInBrief(card.figures, PRICED.includes(answer.verb))),
        card && html("small", {}, card.summary),
      );
    };
    const tabs = this.#subjects().map((id) =>
      button({ class: "tab", "aria-pressed": String(id === this.#selected) }, () => this.pick(id), this.#name(id)),
    );
    const offered = this.#offered().filter(({ rung, answer }) => !rung && !omits?.(answer));
    // The rules put the default first, where a player expects a scale from attack to defence.
    const attack = (/** @type {Choice} */ { answer }) => answer.values?.[0] ?? 0;
    if (offered.every(({ answer }) => answer.verb.startsWith("dice"))) offered.sort((a, b) => attack(b) - attack(a));
    // Long lists keep their hopeless options folded away.
    const folded = offered.length > 5 ? offered.filter((option) => option.futile || option.refusal) : [];
    const rare = offered.filter((option) => !folded.includes(option) && folds?.(option.answer));
    const shown = offered.filter((option) => !folded.includes(option) && !rare.includes(option));
    const general = tabs.length > 0 ? shown.filter(({ answer }) => answer.subject === undefined) : [];
    return [
      tabs.length > 0 && html("div", { class: "row tabs" }, ...tabs),
      ...ladders(this.#offered(), (attributes, answer, ...parts) => this.#button(attributes, answer, ...parts)),
      ...general.map(draw),
      ...shown.filter((option) => !general.includes(option)).map(draw),
      rare.length > 0 &&
        html("details", {}, html("summary", {}, t("decision.rare", { count: rare.length })), ...rare.map(draw)),
      folded.length > 0 &&
        html("details", {}, html("summary", {}, t("decision.hopeless", { count: folded.length })), ...folded.map(draw)),
    ];
  }

  /** @param {number[]} picks */
  #repick(picks) {
    this.#picks = picks;
    this.#draw();
  }

  /** @param {number[]} cards */
  #ordering(cards) {
    const { table, board } = this.page;
    const name = (/** @type {number} */ card) => cardName(card, table);
    const draw = (/** @type {number} */ card) => {
      const element = button({ class: "card" }, () => this.#repick([...this.#picks, card]), name(card));
      const ids = table.fighters.flatMap((one) => (one.card === card && !one.out ? [one.id] : []));
      for (const type of ["pointerenter", "focus"]) {
        element.addEventListener(type, () => {
          this.page.point(ids[0]);
          board.mark("lit", ids);
        });
      }
      element.addEventListener("pointerleave", () => board.mark("lit", []));
      return element;
    };
    const advised = this.page.decision?.advice.answer.values ?? cards;
    const rest = advised.filter((card) => !this.#picks.includes(card));
    return [
      html("p", { class: "notes" }, t("decision.order-help")),
      this.#picks.length > 0 && html("ol", {}, ...this.#picks.map((card) => html("li", {}, name(card)))),
      ...rest.map(draw),
      this.#picks.length > 0 &&
        html(
          "div",
          { class: "row" },
          this.#button(
            { class: "option" },
            { verb: "order", values: [...this.#picks, ...rest] },
            t("decision.use-order"),
          ),
          button({}, () => this.#repick([]), t("decision.again")),
        ),
    ];
  }

  /** Take one more face of real dice. @param {number} face */
  enter(face) {
    const values = [...this.#picks, face];
    if (values.length === this.page.decision?.dice) this.page.answer({ verb: "faces", values });
    else if (this.page.decision?.dice) this.#repick(values);
  }

  /** @param {number} dice */
  #faces(dice) {
    const faces = [1, 2, 3, 4, 5, 6].map((face) =>
      button({ class: "face", "aria-label": String(face) }, () => this.enter(face), dieFace(face)),
    );
    return [
      html("div", { class: "row faces" }, ...faces),
      html(
        "p",
        { class: "notes" },
        t("decision.entered", { count: this.#picks.length, dice, faces: this.#picks.join(" ") }),
      ),
      this.#picks.length > 0 && button({}, () => this.#repick([]), t("decision.again")),
    ];
  }
}

customElements.define("decision-panel", DecisionPanel);
