import { put, svg } from "./dom.js";
import { area, ghost, ground, line, token } from "./drawing.js";

/** How far, in cm, the pointer is dragged before it sets the facing. */
const TURNING = 1.5;

/**
 * @typedef {object} Hands What the board does when it is used.
 * @property {(fighter: number) => void} point
 * @property {(fighter: number) => void} pick
 * @property {(answer: Answer) => void} answer
 * @property {(answer: Answer) => Promise<Preview>} preview
 * @property {(text: string) => void} note
 */

/** The table: scenery, fighters, and placing a base by pointing. */
export class GameBoard extends HTMLElement {
  #layers = { ground: svg("g"), trails: svg("g"), marks: svg("g"), tokens: svg("g"), ghosts: svg("g"), hand: svg("g") };
  #svg = svg("svg", { role: "img", "aria-label": "The table" }, ...Object.values(this.#layers));
  /** @type {Map<number, SVGGElement>} */
  #tokens = new Map();
  /** @type {Sight | undefined} */
  #sight;
  /** @type {Hands | undefined} */
  #hands;
  /** Where the pointer went down. @type {Point | undefined} */
  #anchor;
  /** The latest place that the server has not been asked about. @type {Answer | undefined} */
  #unasked;
  #asking = false;

  /** @param {Hands} hands */
  connect(hands) {
    this.#hands = hands;
    put(this, this.#svg);
    this.#svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !this.#sight?.decision?.placement) return;
      this.#anchor = this.#at(event);
      this.#svg.setPointerCapture(event.pointerId);
    });
    this.#svg.addEventListener("pointermove", (event) => this.#hover(this.#placing(event)));
    this.#svg.addEventListener("pointerup", (event) => {
      const answer = this.#anchor && this.#placing(event);
      this.#anchor = undefined;
      if (answer) hands.answer(answer);
    });
    this.#svg.addEventListener("pointercancel", () => {
      this.#anchor = undefined;
    });
    this.#svg.addEventListener("pointerleave", () => this.#hover(undefined));
  }

  /** @param {Sight} sight */
  show(sight) {
    this.#sight = sight;
    const { table, events } = sight;
    this.#svg.setAttribute("viewBox", `0 0 ${table.battlefield.length} ${table.battlefield.width}`);
    this.#svg.classList.toggle("placing", Boolean(sight.decision?.placement));
    put(this.#layers.ground, ...ground(table, sight.seat));
    const recent = events.slice(events.findLastIndex((event) => event.id === "event.round") + 1 || 0);
    const trails = (events.length === sight.cursor ? recent : events).flatMap((event) => trail(event, table));
    if (trails.length > 0) put(this.#layers.trails, ...trails);
    for (const fighter of table.fighters) this.#stand(fighter, table);
    this.#hover(undefined);
  }

  /** Mark what the decision is about. @param {number | undefined} selected @param {Choice[]} offered */
  offer(selected, offered) {
    const table = this.#sight?.table;
    const decision = this.#sight?.decision;
    if (!table) return;
    const open = (decision?.options ?? []).filter((option) => !option.refusal);
    for (const [id, element] of this.#tokens) {
      element.classList.toggle("selected", id === selected);
      element.classList.toggle(
        "able",
        open.some((option) => option.answer.subject === id),
      );
      element.classList.toggle(
        "target",
        offered.some((option) => option.answer.target === id && !option.futile && !option.refusal),
      );
    }
    const fighter = selected === undefined ? undefined : table.fighters[selected];
    const placement = decision?.placement;
    const [cx, cy] = fighter?.pose ?? [];
    put(
      this.#layers.marks,
      placement &&
        (placement.reach === null
          ? area(placement.bounds, "reach")
          : svg("circle", { class: "reach", cx, cy, r: placement.reach })),
    );
    const advised = placement && decision.advice.answer.at;
    const berths = offered.flatMap(({ answer }) => {
      if (!fighter || !answer.at) return [];
      const shape = ghost(fighter, answer.at, "berth");
      shape.addEventListener("click", () => this.#hands?.answer(answer));
      return [shape];
    });
    put(this.#layers.ghosts, fighter && advised && ghost(fighter, advised, "advised"), ...berths);
  }

  /** Light up the fighters and the place that an option names. @param {Answer | undefined} answer */
  highlight(answer) {
    const named =
      answer?.verb === "combat" || answer?.verb === "fight"
        ? (answer.values ?? [])
        : [answer?.target ?? answer?.subject];
    for (const [id, element] of this.#tokens) element.classList.toggle("lit", named.includes(id));
    const fighter = this.#sight?.table.fighters[answer?.subject ?? -1];
    put(this.#layers.hand, fighter && answer?.at && ghost(fighter, answer.at, "allowed"));
  }

  /** @param {Fighter} fighter @param {Picture} table */
  #stand(fighter, table) {
    let element = this.#tokens.get(fighter.id);
    if (!fighter.pose) {
      element?.remove();
      this.#tokens.delete(fighter.id);
      return;
    }
    if (!element) {
      element = svg("g", { class: "token", "data-seat": fighter.seat, "data-fighter": fighter.id });
      element.addEventListener("pointerenter", () => this.#hands?.point(fighter.id));
      element.addEventListener("click", () => this.#hands?.pick(fighter.id));
      this.#tokens.set(fighter.id, element);
      this.#layers.tokens.append(element);
    }
    const [x, y, facing] = fighter.pose;
    element.style.transform = `translate(${x}px, ${y}px)`;
    element.classList.remove("lit");
    element.classList.toggle("spent", fighter.activated && table.phase === "activation");
    element.classList.toggle(
      "fighting",
      table.hands.some((hand) => hand.fighter === fighter.id),
    );
    element.classList.toggle(
      "unseen",
      fighter.effects.some((effect) => effect.id === "hidden"),
    );
    put(element, ...token(fighter, facing, table));
  }

  /** @param {PointerEvent} event @returns {Point} */
  #at(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    return [Math.round(point.x * 100) / 100, Math.round(point.y * 100) / 100];
  }

  /** The base goes where the pointer went down. It faces the drag, or else the nearest enemy. @param {PointerEvent} event @returns {Answer | undefined} */
  #placing(event) {
    const sight = this.#sight;
    const subject = sight?.decision?.subject;
    if (!sight?.decision?.placement || subject === null || subject === undefined) return undefined;
    const pointer = this.#at(event);
    const [x, y] = this.#anchor ?? pointer;
    const far = (/** @type {number[]} */ point) => Math.hypot(point[0] - x, point[1] - y);
    const enemies = sight.table.fighters.flatMap((one) => (one.pose && one.seat !== sight.seat ? [one.pose] : []));
    const nearest = sight.table.phase === "approach" ? undefined : enemies.sort((a, b) => far(a) - far(b))[0];
    const [towardsX, towardsY] =
      far(pointer) > TURNING ? pointer : (nearest ?? [sight.table.scenario.deployment[1 - sight.seat][0], y]);
    const facing = Math.round((Math.atan2(towardsY - y, towardsX - x) * 180) / Math.PI + 360) % 360;
    return { verb: "place", subject, at: [x, y, facing] };
  }

  /** Show a base under the pointer, and ask the server about one place at a time. @param {Answer | undefined} answer */
  async #hover(answer) {
    const sight = this.#sight;
    const fighter = sight?.table.fighters[answer?.subject ?? -1];
    this.#unasked = answer;
    if (!fighter) put(this.#layers.hand);
    if (!fighter || !this.#hands || this.#asking) return;
    this.#asking = true;
    for (let asked; this.#unasked?.at && asked !== this.#unasked; ) {
      asked = this.#unasked;
      const verdict = await this.#hands.preview(asked).catch(() => undefined);
      if (!verdict || !asked.at || !this.#unasked || sight !== this.#sight) break;
      put(
        this.#layers.hand,
        verdict.path && line(verdict.path, "way"),
        ghost(fighter, asked.at, verdict.refusal ? "refused" : "allowed"),
      );
      this.#hands.note(verdict.refusal ?? (verdict.cost === null ? "" : `${verdict.cost.toFixed(1)} cm`));
    }
    this.#asking = false;
  }
}

/** The line that a move or a shot leaves. @param {GameEvent} event @param {Picture} table */
function trail({ id, params }, { fighters }) {
  const [subject, target] = [fighters[params.subject ?? -1], fighters[params.target ?? -1]];
  if (id === "event.shoots" && subject.pose && target.pose) {
    return [
      line(
        [
          [subject.pose[0], subject.pose[1]],
          [target.pose[0], target.pose[1]],
        ],
        "trail shot",
        subject.seat,
      ),
    ];
  }
  return params.path && params.path.length > 1 ? [line(params.path, "trail", subject.seat)] : [];
}

customElements.define("game-board", GameBoard);
