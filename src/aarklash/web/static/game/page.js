// Joins the parts of the game's page to one seat.

import { legend } from "../art/legend.js";
import { ghost } from "../art/tokens.js";
import { patchGhost } from "../art/zones.js";
import { button, find, html, put, redraw } from "../shared/dom.js";
import { dialog } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { GameBoard, narrow } from "./board.js";
import { FighterCard } from "./card.js";
import { openCorrections } from "./corrections.js";
import { DecisionPanel } from "./decision.js";
import { Film } from "./film.js";
import { FrayPanel } from "./fray.js";
import { GameLog, tell } from "./log.js";
import { faceUp, notices, status, summon } from "./notices.js";
import { ownPanels, phaseTrack } from "./panels.js";
import { Pointing } from "./pointing.js";
import { verdict } from "./result.js";
import { ReviewPanel } from "./review.js";
import { GameTimeline } from "./timeline.js";
import { gameMenu, tableTools } from "./toolbar.js";

/** For how many events a template stays, which is long enough for its Damage rolls. */
const RECENT = 24;

/** The parts that a table of Units has its own of. */
const PARTS = { Board: GameBoard, Film, Pointing };

export class GamePage {
  timeline = new GameTimeline();
  panel = new DecisionPanel(this);
  review = new ReviewPanel(this);
  /** What is shown on demand. @type {Set<string>} */
  overlays = new Set();
  /** The fighter whose card is shown. @type {number | undefined} */
  pointed;
  #film;
  card = new FighterCard();
  fray = new FrayPanel();
  #log = new GameLog();
  /** On a narrow screen the log is out of sight, so its last lines are repeated under the table. */
  #latest = html("div", { class: "latest", inert: true });
  #notices = html("div", { class: "stack notices" });
  #faceUp = html("div", { class: "stack notices" });
  #phases = html("div", { class: "notices" });
  #panels = html("div", { class: "stack notices" });
  #menu = html("div", { class: "row menu" });
  /** At a shared screen, the seat that has lifted the curtain. @type {number | undefined} */
  #unveiled;
  #heardAt = 0;
  /** The decision whose answer is on its way. @type {number | undefined} */
  #sent;
  /** @type {Map<number, Promise<Measures | undefined>>} */
  #measured = new Map();
  /** @type {number | undefined} */
  #reaching;
  /** The power whose range is wanted. @type {{ caster?: number | null, power?: string | null }} */
  #aiming = {};

  /** @param {HTMLElement} root @param {import("../shared/api.js").Seat} seat @param {Sight} sight @param {HTMLElement} chat @param {boolean} again */
  constructor(root, seat, sight, chat, again, parts = PARTS) {
    if (!sight.game?.table) throw new Error("a game's page starts from its table");
    this.board = new parts.Board();
    this.#film = new parts.Film();
    this.seat = seat;
    this.sight = sight;
    this.game = sight.game;
    this.table = sight.game.table;
    this.fromTheStart = again || sight.mode === "bots";
    if (this.table.scenario.objectives.length > 1 || this.table.scenario.objectives[0]?.name)
      this.overlays.add("zones");
    this.pointing = new parts.Pointing(this);
    this.timeline.connect(
      (event, duration) => this.#show(event, duration),
      ({ params }) => sight.seats.includes(params.seat ?? this.cast[params.subject ?? -1]?.seat),
    );
    const { length, width } = this.table.battlefield;
    root.className = length < 1.3 * width ? "game square" : "game";
    const side = html(
      "div",
      { class: "side" },
      this.#latest,
      this.#notices,
      this.review.element,
      this.#phases,
      this.panel,
      this.#faceUp,
      this.fray,
      this.#panels,
      this.#menu,
    );
    const strip = html("div", { class: "strip" }, tableTools(this), this.timeline);
    put(
      root,
      this.board,
      strip,
      side,
      html("div", { class: "below" }, this.card, this.#log, sight.mode === "online" && chat),
    );
    document.addEventListener("keydown", (event) => this.#key(event));
    if (this.game.clocks.some((clock) => clock !== null)) setInterval(() => this.#showStatus(), 500);
  }

  /** The decision, once the table has caught up with it and any curtain is lifted. */
  get decision() {
    const { decision } = this.game;
    return this.timeline.live && !this.#veiled ? decision : null;
  }

  /** Whatever an answer or an event may name, by its id. @returns {Record<number, Actor>} */
  get cast() {
    return this.table.fighters;
  }

  /** What stands around a decision's options, where they are not enough. @param {Decision} _decision @returns {Helm} */
  helm(_decision) {
    return {};
  }

  /** The words for a control, which another kind of table may put differently. @param {string} id */
  say(id) {
    return t(id);
  }

  correct() {
    openCorrections(this);
  }

  legend() {
    return legend(this.table.gauges.some(Boolean));
  }

  showCard(card = this.card, subject = this.pointed) {
    card.show(this.table.fighters[subject ?? -1], this.table);
  }

  /** @param {GameEvent[]} events @param {(() => void) | undefined} playOut */
  showFray(events, playOut) {
    this.fray.show(this.table, events, playOut);
  }

  /** @param {Answer} answer @param {string} kind @returns {import("../shared/dom.js").Child} */
  ghostOf({ subject, at }, kind) {
    const shape = this.decision?.placement?.shape;
    if (at && shape) return patchGhost(shape, at, kind);
    return at && ghost(this.table.fighters[subject ?? 0], at, kind);
  }

  /** The one seat that the viewer plays, if he plays just one. */
  get side() {
    return this.sight.seats.length === 1 ? this.sight.seats[0] : undefined;
  }

  get #veiled() {
    const { decision } = this.game;
    return this.sight.seats.length > 1 && Boolean(decision?.secret) && decision?.seat !== this.#unveiled;
  }

  /** @param {Sight} sight @param {Game} game */
  hear(sight, game) {
    const [first, rewritten] = [this.#heardAt === 0, game.table !== null];
    const asked = game.decision?.id !== this.game.decision?.id;
    const ended = game.result && !this.game.result;
    const due = first || ended || (asked && game.decision !== null) || game.proposal?.id !== this.game.proposal?.id;
    if (asked || rewritten) this.pointing.reset();
    if (game.decision?.seat !== this.#unveiled) this.#unveiled = undefined;
    [this.sight, this.game, this.#heardAt] = [sight, game, performance.now()];
    if (!game.result) this.review.close();
    this.#film.add(game);
    this.#measured.clear();
    if (rewritten) this.timeline.position = this.#film.events.length;
    this.timeline.extend(this.#film.events);
    if (first && this.fromTheStart) this.timeline.play(0);
    for (const { seat, ping } of first ? [] : sight.messages) if (ping) this.board.ping(ping, seat);
    put(this.#notices, ...notices(this));
    if (due && narrow.matches) this.#scrollToPrompt();
    redraw(this.#menu, ...gameMenu(this));
    summon(
      sight.mode === "online" && (game.decision !== null || sight.seats.includes(1 - (game.proposal?.seat ?? -1))),
    );
  }

  /** @param {GameEvent | undefined} event @param {number} duration */
  #show(event, duration) {
    const { position, live } = this.timeline;
    const events = this.#film.events.slice(0, position);
    this.table = this.#film.at(position);
    this.board.show(this.table, this.side, events.slice(-RECENT));
    this.board.showMarkers(this.table, ["lay-mine", "arm-mine"].includes(this.decision?.kind ?? ""));
    if (event) this.board.follow(event, duration);
    this.#log.show(this.#film.events, position, this.cast);
    if (narrow.matches) put(this.#latest, ...events.slice(-3).map((one) => tell(one, this.cast)));
    const mayPlayOut = live && this.game.in_fray && this.game.decision && this.sight.mode !== "tutorial";
    this.showFray(events, mayPlayOut ? () => this.act("POST", "/play-out") : undefined);
    put(this.#phases, !(live && this.game.result) && phaseTrack(this.table));
    put(this.#faceUp, ...(live ? faceUp(this.table) : []));
    // They tell of the present, so they would give away what is still being played back.
    if (live) put(this.#panels, ...ownPanels(this.table));
    else if (this.fromTheStart || this.game.result) put(this.#panels);
    this.#showStatus();
    this.#showPanel();
    this.showCard();
    this.showOverlays();
    const proposed = live && this.game.proposal?.correction;
    if (proposed && "at" in proposed) put(this.board.layers.hand, this.ghostOf(proposed, "advised"));
    this.review.follow(position);
  }

  /** On a narrow screen the table stays on top, and may have come to cover what is being asked. */
  #scrollToPrompt() {
    const covered =
      this.board.getBoundingClientRect().bottom - (this.panel.parentElement?.getBoundingClientRect().top ?? 0);
    if (covered > 0) scrollBy(0, -covered - 8);
  }

  #showStatus() {
    put(find("#status", HTMLElement), ...status(this, (performance.now() - this.#heardAt) / 1000));
  }

  #showPanel() {
    const { panel, game, table } = this;
    if (this.decision) return panel.ask();
    this.offer(undefined, []);
    if (!this.timeline.live) {
      const skip = button({ class: "primary" }, () => this.timeline.seek(Number.POSITIVE_INFINITY), t("game.skip"));
      if (panel.dataset.kind !== "watching") panel.tell("watching", html("h2", {}, t("game.watching")), skip);
      if (game.decision) panel.expect(game.decision);
    } else if (game.decision) {
      const { seat } = game.decision;
      const lift = () => {
        this.#unveiled = seat;
        this.#showPanel();
      };
      panel.tell(
        "curtain",
        html("h2", { "data-seat": seat }, t("game.curtain", table.camps[seat])),
        html("p", {}, t("game.curtain-help")),
        button({ class: "primary" }, lift, t("game.lift")),
      );
    } else if (game.result) {
      panel.tell("result", ...verdict(this, game.result, this.#film.events.at(-1)));
    } else {
      const names = game.waiting.map((seat) => table.camps[seat].name).join(" · ");
      panel.tell("waiting", html("h2", {}, names ? t("game.waiting", { names }) : t("game.ends-here")));
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector("dialog[open]")
    )
      return;
    if (!(target instanceof Element) || target.matches("input, select, textarea")) return;
    if ((key === "Enter" || key === " ") && (target.matches("body, div[tabindex='-1']") || target === this.board.svg)) {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (this.panel.querySelector("button.primary"))?.click();
    } else if (key === "u" && this.game.undo) this.act("POST", "/undo");
    else if (key === "t") this.board.svg.focus();
    else if (/^[1-6]$/.test(key)) this.panel.enter(Number(key));
    else if (key === "Escape") {
      this.pointing.errand = undefined;
      this.pointing.reset();
      put(this.board.layers.hand);
    }
  }

  /** Send something. What comes of it arrives as news, and a refusal is shown by the decision. @param {string} method @param {string} path @param {unknown} [body] */
  act(method, path, body) {
    return this.seat.send(method, path, body).then(
      () => true,
      (error) => {
        this.panel.note(error.message);
        return false;
      },
    );
  }

  /** @param {Answer} answer */
  async answer(answer) {
    const id = this.decision?.id;
    if (id === undefined || id === this.#sent) return;
    this.#sent = id;
    await this.act("POST", "/answers", { decision: id, answer });
    if (this.#sent === id) this.#sent = undefined;
  }

  /** @param {Point} point */
  ping(point) {
    this.act("POST", "/messages", { ping: point });
  }

  /** @param {number} fighter @param {(at: Pose) => void} take */
  askForPlace(fighter, take) {
    this.pointing.errand = { fighter, take };
    this.panel.note(t("correct.pick-place", { name: this.cast[fighter].name }));
    this.board.svg.focus();
  }

  /** Mark what the decision is about. @param {number | undefined} selected @param {Choice[]} offered */
  offer(selected, offered) {
    const { decision } = this;
    this.board.offer(this.table, decision, offered);
    this.board.mark("selected", [selected]);
    this.showReach(decision?.placement?.reach ? selected : undefined);
    this.#showPower(undefined);
    if (selected === undefined) return;
    this.point(selected);
    const { at, target } = decision?.advice.answer ?? {};
    for (const where of [at, this.cast[target ?? -1]?.pose, this.cast[selected].pose]) {
      if (where) this.board.viewport.reveal(where);
    }
  }

  /** Light up the fighters and the place that an option names. @param {Answer | undefined} answer */
  highlight(answer) {
    const group = answer?.verb === "combat" || answer?.verb === "fight";
    this.board.mark("lit", group ? (answer.values ?? []) : [answer?.target ?? answer?.subject]);
    put(this.board.layers.hand, answer && this.ghostOf(answer, "allowed"));
    this.#showPower(answer);
  }

  /** The range of the power that an option names, or else of the one being decided on. @param {Answer | undefined} answer */
  async #showPower(answer) {
    const { decision, table } = this;
    const named = table.glossary[answer?.name ?? ""]?.school;
    const aiming = named
      ? { caster: answer?.subject, power: answer?.name }
      : { caster: decision?.subject, power: decision?.about };
    this.#aiming = aiming;
    const card = table.glossary[aiming.power ?? ""];
    const measures = card?.school && this.sight.terms.measuring && (await this.measure(aiming.caster ?? undefined));
    if (this.#aiming !== aiming) return;
    if (measures) this.board.showPower(table.fighters[aiming.caster ?? -1], measures.powers[aiming.power ?? ""]);
    else this.board.showPower(undefined);
  }

  /** @param {number | undefined} fighter */
  point(fighter) {
    if (fighter === undefined || fighter === this.pointed) return;
    this.pointed = fighter;
    this.showCard();
    this.showOverlays();
  }

  /** On a narrow screen the card is far down the page, so it comes forward. @param {number} fighter @param {string} why */
  holdUp(fighter, why) {
    if (!narrow.matches) return;
    const card = new FighterCard();
    this.showCard(card, fighter);
    dialog(t("card.title"), why && html("p", { class: "warning" }, why), card);
  }

  /** @param {number | undefined} fighter */
  measure(fighter) {
    if (fighter === undefined || !this.timeline.live || !this.cast[fighter]?.pose) return undefined;
    if (!this.#measured.has(fighter)) {
      this.#measured.set(
        fighter,
        this.seat.send("GET", `/measures/${fighter}`).then(
          (reply) => reply.json(),
          () => undefined,
        ),
      );
    }
    return this.#measured.get(fighter);
  }

  /** @param {number | undefined} fighter */
  async showReach(fighter) {
    this.#reaching = fighter;
    const measures = await this.measure(fighter);
    if (this.#reaching === fighter) this.board.showReach(measures);
  }

  async showOverlays() {
    const { pointed, overlays } = this;
    this.board.showZones(this.table, this.side, overlays.has("zones"));
    const measures = [...overlays].some((name) => name !== "zones") ? await this.measure(pointed) : undefined;
    if (pointed === this.pointed)
      this.board.showMeasures(this.table, this.table.fighters[pointed ?? -1], measures, overlays);
  }
}
