// The game's page, for an edition whose picture has Units.

import { atTheTop } from "../art/battlefield.js";
import { offset, orderIcon, unitGhost, within } from "../art/units.js";
import { kicker } from "../game/decision.js";
import { GamePage } from "../game/page.js";
import { button, html } from "../shared/dom.js";
import { t, words } from "../shared/words.js";
import { UnitBoard } from "./board.js";
import { BattleFilm } from "./film.js";
import { OrderPalette } from "./orders.js";
import { openUnitCorrections, showFray, showHandling, showUnit, unitLegend } from "./panels.js";
import { UnitPointing } from "./pointing.js";

/** The answers whose outcome is drawn while they are pointed at. */
const SKETCHED = ["place", "advance", "withdraw", "charge", "engage"];
/** Those that are seldom wanted, and are folded away. */
const RARE = ["fire-some", "divide", "leave-unit", "regroup-with", "hang-back", "cancel"];
const folds = (/** @type {Answer} */ { verb }) => RARE.includes(verb);

export class BattlePage extends GamePage {
  /** @type {OrderPalette | undefined} */
  #palette;
  #handling = html("div", { class: "handling" });
  /** At a shared screen, the decision during which its player looks at his own Orders. @type {number | undefined} */
  #peeking;

  /** @param {HTMLElement} root @param {import("../shared/api.js").Seat} seat @param {Sight} sight @param {HTMLElement} chat @param {boolean} again */
  constructor(root, seat, sight, chat, again) {
    super(root, seat, sight, chat, again, { Board: UnitBoard, Film: BattleFilm, Pointing: UnitPointing });
    root.classList.add("battle");
    // A round has ten times a skirmish's rolls.
    this.timeline.dwell = 260;
  }

  get battle() {
    return /** @type {Battle} */ (this.table);
  }

  get units() {
    return /** @type {UnitBoard} */ (this.board);
  }

  get hand() {
    return /** @type {UnitPointing} */ (this.pointing);
  }

  get cast() {
    return this.battle.cast ?? {};
  }

  /** @param {number | undefined} id */
  unit(id) {
    const found = this.cast[id ?? -1];
    return found && "members" in found ? found : undefined;
  }

  /** The palette of the decision that is being asked. */
  get #giving() {
    return this.decision && this.#palette?.decision.id === this.decision.id ? this.#palette : undefined;
  }

  /** The Orders face down that the viewer may read. */
  get knownOrders() {
    const { decision } = this;
    return (
      this.#giving?.draft ??
      (decision?.form && decision.id === this.#peeking ? decision.form.orders : this.battle.orders)
    );
  }

  /** @param {string} id */
  say(id) {
    // A chapter may bring a standing order that the page has no words for.
    return words[`units-${id}`] ?? words[id] ?? id.replace(/^.*\./, "").replaceAll("-", " ");
  }

  /** @param {Decision} decision @returns {Helm} */
  helm(decision) {
    const { form } = decision;
    if (form?.palette) {
      const palette = this.#giving ?? new OrderPalette(this, decision, form.palette);
      this.#palette = palette;
      palette.draw();
      this.point(form.palette.units[0].id);

      const primary = button(
        { class: "primary advice" },
        () => this.answer(palette.answer),
        kicker(t("units.face-down")),
        t("units.give"),
      );
      const controls = decision.lesson
        ? html(
            "div",
            { class: "stack" },
            palette.element,
            button({}, () => this.answer(palette.answer), t("units.give-mine")),
          )
        : palette.element;
      return { primary: decision.lesson ? undefined : primary, controls, omits: () => true };
    }
    if (form?.subjects) {
      this.#handling.replaceChildren();
      this.staged();
      this.point(this.hand.inHand);
      const omits = (/** @type {Answer} */ { verb, subject }) => verb === "reserve" && subject !== this.hand.inHand;
      const above = this.side === undefined && decision.kind === "deploy" && atTheTop(this.battle, decision.seat);
      const placing = ["enter", "deploy-ranks"].includes(decision.kind) ? decision.kind : above ? "top" : "place";
      const help = this.unit(this.hand.inHand)?.pose ? (form.reach ? "move" : "turn") : placing;
      return { controls: this.#handling, omits, folds, help: `units.${help}-help` };
    }
    const peek = () => {
      this.#peeking = this.#peeking === decision.id ? undefined : decision.id;
      this.units.knowOrders(this.knownOrders);
      this.panel.redraw();
    };
    const shared = this.sight.seats.length > 1 && decision.kind === "activate";
    return {
      controls: shared
        ? button({ "aria-pressed": String(this.#peeking === decision.id) }, peek, t("units.peek"))
        : undefined,
      folds,
      adorn: (answer) => this.#orderIcons(answer),
      qualify: (answer) => this.#which(answer),
      help: `units.${decision.kind}-pointer` in words ? `units.${decision.kind}-pointer` : undefined,
    };
  }

  /** A Leader has the name of his troops, and a machine that of its Unit. @param {Answer} answer */
  #which({ verb, subject, target }) {
    const one = this.battle.fighters[(verb === "escort" ? subject : target) ?? -1];
    if (!one) return undefined;
    const leads = one.effects.some(({ id }) => id === "leader");
    return [leads && t("units.its-leader"), verb.startsWith("fire") && t("units.singled-out")]
      .filter(Boolean)
      .join(" · ");
  }

  /** @param {Answer} answer */
  #orderIcons({ verb, subject, name = "" }) {
    const [, ...hidden] = this.knownOrders.find(([id]) => id === subject) ?? [0];
    const named = this.table.glossary[name]?.kind === "order" ? [name] : [];
    const orders = verb === "activate" ? [...(this.unit(subject)?.shown ?? []), ...hidden] : named;
    const title = orders.map((order) => this.table.glossary[order].name).join(", ");
    return orders.length > 0
      ? html("span", { class: "order-icons", title }, ...orders.map((order) => orderIcon(order)))
      : undefined;
  }

  /** The Unit in hand has been turned, reformed or put somewhere for now. */
  staged() {
    if (this.decision?.form?.subjects) showHandling(this.#handling, this, this.decision);
  }

  /** @param {number} subject @param {boolean} byFinger */
  pick(subject, byFinger) {
    if (!this.#giving?.select(subject)) this.panel.pick(subject, byFinger);
  }

  /** @param {Answer | undefined} answer */
  highlight(answer) {
    if (answer?.at && !SKETCHED.includes(answer.verb)) return this.hand.show(answer);
    super.highlight(answer && { ...answer, at: undefined });
    const { subject, target, verb = "", values = [] } = answer ?? {};
    this.board.mark(
      "lit",
      verb === "fray" ? values : ["pair", "combat"].includes(verb) ? [subject, target] : [target ?? subject],
    );
    this.hand.show(undefined);
    if (SKETCHED.includes(verb)) this.hand.show(answer);
    else this.hand.leave();
  }

  /** A Unit's bases as they stand, carried to a place. @param {Answer} answer @param {string} kind */
  ghostOf({ subject, at }, kind) {
    const unit = this.unit(subject);
    const [from, laid] = [unit?.pose, this.decision?.form?.base];
    if (!unit && laid && at) return unitGhost({ unit: subject ?? 0, at, bases: [[0, 0, ...laid]] }, kind);
    if (!unit) return subject === undefined ? undefined : super.ghostOf({ verb: "place", subject, at }, kind);
    if (!at || !from) return undefined;
    /** @type {Berth[]} */
    const bases = unit.members.flatMap((id) => {
      const { pose, base } = this.table.fighters[id];
      return pose ? [[...within(from, offset(pose, 0)), ...base]] : [];
    });
    return unitGhost({ unit: unit.id, at, bases }, kind);
  }

  correct() {
    openUnitCorrections(this);
  }

  legend() {
    return unitLegend(this.battle);
  }

  showCard(card = this.card, subject = this.pointed) {
    showUnit(card, this, subject);
  }

  /** @param {GameEvent[]} _events @param {(() => void) | undefined} playOut */
  showFray(_events, playOut) {
    showFray(this.fray, this.battle, playOut);
  }

  async showReach() {}

  async showOverlays() {
    const { pointed, overlays, decision } = this;
    const unit = this.unit(this.battle.fighters[pointed ?? -1]?.unit ?? pointed);
    this.units.knowOrders(this.knownOrders);
    this.board.mark("pointed", [unit?.id]);
    this.board.showZones(this.table, this.side, overlays.has("zones"));
    // Who is within leadership settles who gets an Order, so it is shown while they are given.
    const giving = decision?.form?.palette && this.sight.terms.measuring ? decision.seat : undefined;
    const led = overlays.has("leadership") ? (unit?.seat ?? this.side ?? 0) : giving;
    const measures = overlays.has("sight") || overlays.has("ranges") ? await this.measure(unit?.id) : undefined;
    if (pointed === this.pointed)
      this.units.showUnitMeasures(this.battle, unit, /** @type {UnitMeasures | undefined} */ (measures), overlays, led);
  }
}
