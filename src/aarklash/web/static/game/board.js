import { marker, stockInWords } from "../art/chips.js";
import { area, caption, defs, ground, line, objectives } from "../art/drawing.js";
import { counter, ghost, lift, marksOf } from "../art/tokens.js";
import { patches, patchGhost } from "../art/zones.js";
import { put, svg } from "../shared/dom.js";
import { Viewport } from "../shared/viewport.js";
import { t } from "../shared/words.js";
import { healthOf, titleOf } from "./health.js";
import { stillness } from "./timeline.js";

/** Pixels to the centimetre. */
const LEAST_SCALE = 6.5;
/** How many of the latest events leave a trail. */
const TRAILS = 14;
export const narrow = matchMedia("(max-width: 60rem)");
const LAYERS = /** @type {const} */ ([
  "ground",
  "zones",
  "patches",
  "cells",
  "marks",
  "markers",
  "trails",
  "measures",
  "power",
  "tokens",
  "machines",
  // Mystics, whose counters lie beside the base, then each altitude, so that none is covered by a lower one.
  "laden",
  "low",
  "high",
  "shots",
  "ghosts",
  "hand",
  "pings",
]);

/** Draws the table. `pointing.js` makes it answer to the hand. */
export class GameBoard extends HTMLElement {
  layers = /** @type {Record<typeof LAYERS[number], SVGGElement>} */ (
    Object.fromEntries(LAYERS.map((name) => [name, svg("g")]))
  );
  svg = svg(
    "svg",
    { class: "field-map", role: "group", tabindex: 0, "aria-label": t("board.label") },
    defs(),
    ...Object.values(this.layers),
  );
  viewport = new Viewport(this.svg);
  /** @type {Map<number, { element: SVGGElement, drawn: string }>} */
  #tokens = new Map();
  #phase = "";

  connectedCallback() {
    this.prepend(this.svg);
  }

  /** @param {Picture} table @param {number | undefined} seat @param {GameEvent[]} recent The latest events, which may leave a trace. */
  show(table, seat, recent) {
    if (!this.#phase) {
      this.viewport.fit(table.battlefield.length, table.battlefield.width);
      // On a phone the whole table is too small to touch.
      if (narrow.matches) this.viewport.zoom(LEAST_SCALE / this.viewport.scale);
    }
    const phase = table.phase === "approach" ? "approach" : "battle";
    if (phase !== this.#phase) put(this.layers.ground, ...ground(table, seat));
    this.#phase = phase;
    put(this.layers.patches, ...patches(table));
    put(this.layers.trails, ...recent.slice(-TRAILS).flatMap((event) => trail(event, table)));
    const thisRound = recent.slice(recent.findLastIndex(({ id }) => id === "event.round") + 1);
    put(this.layers.shots, ...thisRound.flatMap(shot));
    for (const fighter of table.fighters) this.#stand(fighter, table);
    // An undo may take a newcomer out of the game altogether.
    for (const [id, { element }] of this.#tokens) {
      if (id < table.fighters.length) continue;
      element.remove();
      this.#tokens.delete(id);
    }
  }

  /** Counters on the ground. The pair being laid is `numbered`. @param {Picture} table @param {boolean} numbered */
  showMarkers({ markers, traps }, numbered) {
    const pair = numbered ? markers.length - 2 + (markers.length % 2) : markers.length;
    const drawn = markers.map(({ x, y, seat, real }, n) => {
      const known = n >= pair ? null : (real ?? traps[n] ?? null);
      const side = known === null ? "unknown" : known ? "trap" : "decoy";
      const element = marker([x, y], seat, side, n >= pair ? String(n - pair + 1) : "?");
      element.classList.toggle("sprung", real !== null);
      return element;
    });
    put(this.layers.markers, ...drawn);
  }

  /** @param {Fighter} fighter @param {Picture} table */
  #stand(fighter, table) {
    let known = this.#tokens.get(fighter.id);
    if (!fighter.pose) {
      known?.element.remove();
      this.#tokens.delete(fighter.id);
      return;
    }
    if (!known) {
      known = {
        element: svg("g", { class: "token", role: "button", tabindex: 0, "data-fighter": fighter.id }),
        drawn: "",
      };
      this.#tokens.set(fighter.id, known);
    }
    const { element } = known;
    const marks = marksOf(fighter, table);
    if (marks.stock?.length && !fighter.level) marks.side = clearSide(fighter, table);
    const { tokens, machines, laden, low, high } = this.layers;
    const grounded = fighter.profile.machine ? machines : marks.stock?.length ? laden : tokens;
    const layer = [grounded, low, high][fighter.level ?? 0];
    if (element.parentNode !== layer) layer.append(element);
    element.dataset.seat = String(fighter.seat);
    element.classList.toggle("over", Boolean(fighter.level) && table.fighters.some((other) => beneath(other, fighter)));
    const [x, y, facing] = fighter.pose;
    element.style.transform = `translate(${x}px, ${y}px)`;
    element.classList.toggle("spent", fighter.activated && table.phase === "activation");
    element.classList.toggle(
      "fighting",
      table.hands.some((hand) => hand.fighter === fighter.id),
    );
    element.classList.toggle(
      "unseen",
      fighter.effects.some((effect) => effect.id === "hidden"),
    );
    const drawn = JSON.stringify([facing, fighter.name, marks]);
    if (drawn === known.drawn) return;
    known.drawn = drawn;
    put(element, ...counter(marks, facing));
    // The label on the token is part of its name, for those who point by voice.
    const said = [
      fighter.name,
      titleOf(fighter, table),
      healthOf(fighter, table),
      ...(marks.stock ?? []).map(stockInWords),
      fighter.level && t("card.level", { level: fighter.level }),
      element.textContent,
    ];
    element.setAttribute("aria-label", said.filter(Boolean).join(", "));
  }

  /** Carry a token along the path of a move. @param {GameEvent} event @param {number} duration */
  follow({ params: { subject, path, x, y } }, duration) {
    if (x !== undefined && y !== undefined) this.viewport.reveal([x, y]);
    if (!path || subject === undefined) return;
    this.viewport.reveal(path[path.length - 1]);
    if (stillness.matches || path.length < 2) return;
    const legs = path.map(([x, y], n) => (n ? Math.hypot(x - path[n - 1][0], y - path[n - 1][1]) : 0));
    const upTo = (/** @type {number} */ count) => legs.slice(0, count).reduce((sum, leg) => sum + leg, 0);
    const frames = path.map(([x, y], n) => ({
      transform: `translate(${x}px, ${y}px)`,
      offset: upTo(n + 1) / (upTo(path.length) || 1),
    }));
    this.#tokens.get(subject)?.element.animate(frames, { duration, easing: "ease-in-out" });
  }

  /** Give a class to these tokens, and take it from the rest. @param {string} name @param {(number | undefined)[]} fighters */
  mark(name, fighters) {
    for (const [id, { element }] of this.#tokens) element.classList.toggle(name, fighters.includes(id));
  }

  /** @param {Picture} table @param {Decision | null} decision @param {Choice[]} offered */
  offer(table, decision, offered) {
    const open = (decision?.options ?? []).filter((option) => !option.refusal);
    this.mark(
      "able",
      open.map((option) => option.answer.subject),
    );
    this.mark(
      "target",
      offered.filter((option) => !option.futile && !option.refusal).map((option) => option.answer.target),
    );
    this.mark("lit", []);
    this.mark("aimed", decision?.targets ?? []);
    const fighter = table.fighters[decision?.subject ?? -1];
    const placement = decision?.placement;
    const { verb, subject, at } = decision?.advice.answer ?? {};
    this.svg.classList.toggle("placing", Boolean(placement));
    const { length, width } = table.battlefield;
    // The whole table as bounds only means that something else limits the place.
    const bounded = placement?.reach === null && String(placement.bounds) !== String([0, 0, length, width]);
    const rings = placement?.rings ?? [];
    // One caption does for all, and a ring that only means contact needs none.
    const [first, ...others] = rings.map((ring) => band(ring, ring.reach, "reach"));
    put(
      this.layers.marks,
      bounded && area(placement.bounds, "reach"),
      ...others.map(([shape]) => shape),
      ...(first?.slice(0, rings[0].reach < 1 ? 1 : 2) ?? []),
    );
    put(
      this.layers.ghosts,
      verb === "place" &&
        at &&
        (placement?.shape
          ? patchGhost(placement.shape, at, "advised")
          : ghost(table.fighters[subject ?? -1], at, "advised")),
      ...offered.map(({ answer }) => answer.at && ghost(fighter, answer.at, "berth")),
    );
    put(this.layers.hand);
  }

  /** @param {Picture} table @param {number | undefined} seat @param {boolean} shown */
  showZones(table, seat, shown) {
    put(this.layers.zones, ...(shown ? objectives(table, seat) : []));
  }

  /** Where a fighter can go. @param {Measures | undefined} measures */
  showReach(measures) {
    const size = measures?.cell ?? 0;
    const paths = ["walk", "run"].map((pace) => {
      const cells = (measures?.cells ?? []).filter((cell) => cell[2] === pace);
      return svg("path", {
        class: `cells ${pace}`,
        d: cells.map(([x, y]) => `M${x - size / 2} ${y - size / 2}h${size}v${size}h${-size}z`).join(""),
      });
    });
    put(this.layers.cells, ...(measures ? paths : []));
  }

  /** @param {Picture} table @param {Fighter | undefined} fighter @param {Measures | undefined} measures @param {Set<string>} wanted */
  showMeasures(table, fighter, measures, wanted) {
    this.mark("believer", wanted.has("leadership") ? (measures?.believers ?? []) : []);
    if (!fighter?.pose || !measures) return put(this.layers.measures);
    const [x, y] = fighter.pose;
    const rays = measures.sight.flatMap(([other, seen]) => {
      const to = table.fighters[other].pose;
      return to
        ? [
            line(
              [
                [x, y],
                [to[0], to[1]],
              ],
              `sight ${seen}`,
            ),
          ]
        : [];
    });
    put(
      this.layers.measures,
      ...(wanted.has("sight") ? rays : []),
      ...(wanted.has("ranges") ? measures.ranges.flatMap((reach) => band(fighter, reach, "range")) : []),
      ...(wanted.has("leadership") ? band(fighter, measures.aura, "aura", t("board.leadership"), -40) : []),
      ...(wanted.has("leadership") ? band(fighter, measures.faith, "faith-aura", t("board.faith"), 40) : []),
    );
  }

  /** The range of a power. @param {Fighter | undefined} caster */
  showPower(caster, reach = 0) {
    put(this.layers.power, ...(caster ? band(caster, reach, "power-range") : []));
  }

  /** @param {Point} point @param {number} seat */
  ping([cx, cy], seat) {
    const ring = svg("circle", { class: "ping", "data-seat": seat, cx, cy, r: 2.5 });
    this.layers.pings.append(ring);
    this.viewport.reveal([cx, cy]);
    setTimeout(() => ring.remove(), 4000);
  }
}

/**
 * Distances run from the edge of the base, so a band is the base grown by one. Its caption is `aside` degrees off the front.
 * @param {{ pose?: Pose | null, base: number[] }} fighter @param {number} reach @param {string} kind
 */
export function band({ pose, base: [width, depth] }, reach, kind, name = "", aside = 0) {
  if (!pose || !reach) return [];
  const [x, y, facing] = pose;
  const [turn, far] = [((facing + aside) * Math.PI) / 180, reach + depth / 2];
  return [
    svg("rect", {
      class: kind,
      x: -depth / 2 - reach,
      y: -width / 2 - reach,
      width: depth + 2 * reach,
      height: width + 2 * reach,
      rx: reach,
      transform: `translate(${x} ${y}) rotate(${facing})`,
    }),
    caption(
      x + Math.cos(turn) * far,
      y + Math.sin(turn) * far,
      t(name ? "board.named-cm" : "board.cm", { name, cm: reach }),
      "caption loud",
    ),
  ];
}

/** The side of a base that is most clear of others, and under it if that will do. @param {Fighter} fighter @param {Picture} table */
function clearSide(fighter, { fighters }) {
  const [[x, y], out] = [spot(fighter), Math.max(...fighter.base) / 2 + 1];
  const others = fighters.filter((one) => one.pose && one !== fighter);
  const cover = (/** @type {Point} */ [i, j]) =>
    others.reduce(
      (sum, one) =>
        sum +
        Math.max(
          Math.max(...one.base) / 2 + 0.8 - Math.hypot(spot(one)[0] - x - i * out, spot(one)[1] - y - j * out),
          0,
        ),
      0,
    );
  /** @type {Point[]} */
  const sides = [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
  ];
  return sides.sort((a, b) => cover(a) - cover(b))[0];
}

/** Whether a flyer's token may hide this one. @param {Fighter} other @param {Fighter} flyer */
function beneath(other, flyer) {
  if (!other.pose || !flyer.pose || (other.level ?? 0) >= (flyer.level ?? 0)) return false;
  const [[x, y], [i, j]] = [spot(other), spot(flyer)];
  return Math.hypot(x - i, y - j) < (Math.max(...other.base) + Math.max(...flyer.base)) / 2;
}

/** Where a token is drawn. @param {{ pose?: Pose | null, level?: number }} thing @returns {Point} */
export function spot({ pose, level }) {
  const [x, y] = lift(level);
  return [(pose?.[0] ?? 0) + x, (pose?.[1] ?? 0) + y];
}

/** What artillery leaves over the tokens. @param {GameEvent} event @returns {SVGElement[]} */
function shot({ id, params }) {
  const { x, y, radius } = params;
  if (id === "event.template") return [svg("circle", { class: "template", cx: x, cy: y, r: radius })];
  if (id === "event.trajectory" && params.line) return [line(params.line, "trajectory")];
  return [];
}

/** The line that a move, a shot or a power leaves. @param {GameEvent} event @param {Picture} table */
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
  if (id === "event.invokes-on" && subject.pose) {
    const targets = (params.targets ?? []).map((one) => fighters[one]).filter((one) => one.pose);
    return targets.map((one) => line([spot(subject), spot(one)], "beam"));
  }
  return params.path && params.path.length > 1 ? [line(params.path, "trail", subject.seat)] : [];
}

customElements.define("game-board", GameBoard);
