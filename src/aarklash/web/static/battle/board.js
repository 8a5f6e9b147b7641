import { arc, atTheTop, rays, storesOf, volley, zonesOf } from "../art/battlefield.js";
import { marker } from "../art/chips.js";
import { ground, line } from "../art/drawing.js";
import { ghost } from "../art/tokens.js";
import {
  blockOf,
  flag,
  flagRoom,
  offset,
  outline,
  pack,
  plate,
  ranks,
  TROUBLES,
  unitGhost,
  upright,
  within,
} from "../art/units.js";
import { band, GameBoard, narrow } from "../game/board.js";
import { NEAR } from "../game/pointing.js";
import { stillness } from "../game/timeline.js";
import { put, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { Flagstaffs } from "./flags.js";

/** Pixels to the centimetre: the least that a finger needs, and the least at which names have room. */
const [LEAST_SCALE, NAMED_SCALE] = [3.6, 4.2];

/** @typedef {{ element: SVGGElement, flag: SVGGElement, block: import("../art/units.js").Block, unit: Unit, members: Soldier[], flown: string }} Drawn */

/** The ids of the signs on a Unit's flag. @param {Unit} unit @param {Battle} table */
function troublesOf({ bears }, { glossary }) {
  const under = bears.map(([id]) =>
    glossary[id]?.school ? (glossary[id].school === "spell" ? "spell" : "miracle") : id,
  );
  return Object.keys(TROUBLES).filter((id) => under.includes(id));
}

/** Each of a Unit's counters, and how it lies. @param {Unit} unit @param {string[] | undefined} known Those face down, for their player. */
export function countersOf({ order, shown, face_down }, known) {
  const hidden = known?.map((one) => [one, "secret"]) ?? Array.from({ length: face_down }, () => ["", "down"]);
  return [...(order ? [[order, "done"]] : []), ...shown.map((one) => [one, "shown"]), ...hidden];
}

/** Draws a table of Units. Only those that have changed are drawn again. */
export class UnitBoard extends GameBoard {
  /** @type {Map<number, Drawn>} */
  #units = new Map();
  /** @type {Battle | undefined} */
  #table;
  /** The Orders that the viewer knows or is about to give. @type {Map<number, string[]>} */
  #known = new Map();
  /** The Units that the last drawing moved, and where from. @type {[Drawn, Pose][]} */
  #moved = [];
  #scale = 1;
  /** What each layer was last drawn from. @type {Map<Element, string>} */
  #drawn = new Map();
  #flags = svg("g", { class: "flags", "aria-hidden": "true" });
  #singled = svg("path", { class: "singled" });
  #victims = svg("path", { class: "victims" });
  #prizes = svg("path", { class: "prizes" });
  #bonds = svg("path", { class: "bonds" });

  connectedCallback() {
    super.connectedCallback();
    this.layers.shots.before(this.#bonds, this.#prizes, this.#victims, this.#singled, this.#flags);
    this.svg.ariaLabel = t("units.board");
    new MutationObserver(() => {
      // Reading the scale makes the browser lay the page out, so it is read only when the view has changed.
      this.#scale = this.viewport.scale || 1;
      this.#fly();
    }).observe(this.svg, { attributeFilter: ["viewBox"] });
  }

  /** @param {Picture} picture @param {number | undefined} seat @param {GameEvent[]} recent */
  show(picture, seat, recent) {
    const table = /** @type {Battle} */ (picture);
    if (!this.#table) {
      this.viewport.fit(table.battlefield.length, table.battlefield.width);
      if (atTheTop(table, seat)) this.#turn(table.battlefield);
      if (narrow.matches) this.viewport.zoom(LEAST_SCALE / this.viewport.scale);
      this.#scale = this.viewport.scale || 1;
      put(this.layers.ground, ...ground({ ...table, phase: "" }, seat));
    }
    [this.#table, this.#moved] = [table, []];
    for (const unit of table.units) if (unit.pose) this.#stand(unit, unit.pose, table);
    for (const [id, { element, flag }] of this.#units) {
      if (table.cast[id]?.pose) continue;
      element.remove();
      flag.remove();
      this.#units.delete(id);
    }
    this.knowOrders(table.orders);
    const fallen = table.fighters.flatMap(({ fell, out }) => (out && fell ? [fell.pose] : []));
    if (
      !this.#same(
        this.layers.trails,
        fallen,
        table.units.map(({ from, pose }) => from && [from, pose]),
      )
    )
      put(
        this.layers.trails,
        svg("path", {
          class: "fallen",
          d: fallen.map(([x, y]) => `M${x - 0.6} ${y - 0.6}l1.2 1.2m0-1.2l-1.2 1.2`).join(""),
        }),
        ...table.units.map(
          ({ from, pose, seat }) => from && pose && line([offset(from, 0), offset(pose, 0)], "trail march", seat),
        ),
      );
    const thisRound = recent.slice(recent.findLastIndex(({ id }) => id === "event.round") + 1);
    put(this.layers.shots, ...thisRound.map((event) => volley(event, table)));
    const pairs = (table.fray?.pairs ?? []).map((pair) => pair.map((id) => table.fighters[id].pose?.slice(0, 2)));
    this.#bonds.setAttribute("d", pairs.map(([a, b]) => (a && b ? `M${a}L${b}` : "")).join(""));
    this.#trace(this.#prizes, [...table.exits.map(([id]) => id), ...storesOf(table).map(({ id }) => id)]);
    this.mark("fighting", table.fray?.units ?? []);
  }

  /** A player sees the table from his own side. @param {Battle["battlefield"]} battlefield */
  #turn({ length, width }) {
    const layers = this.svg.querySelectorAll(":scope > g, :scope > path");
    this.svg.append(svg("g", { class: "turned", transform: `rotate(180 ${length / 2} ${width / 2})` }, ...layers));
    this.viewport.turned = true;
  }

  /** @param {Unit} unit @param {Pose} pose @param {Battle} table */
  #stand(unit, pose, table) {
    const [was, members] = [this.#units.get(unit.id), unit.members.map((id) => table.fighters[id])];
    const same = was?.members.length === members.length && members.every((one, n) => one === was.members[n]);
    const drawn = {
      element:
        was?.element ??
        svg("g", { class: `unit camp-${unit.seat}`, role: "button", tabindex: 0, "data-fighter": unit.id }),
      flag: was?.flag ?? this.#flags.appendChild(svg("g", { class: `flag camp-${unit.seat}` })),
      block: same && was.unit.pose?.[2] === pose[2] ? was.block : blockOf(pose, members),
      flown: was?.flown ?? "",
      unit,
      members,
    };
    this.#units.set(unit.id, drawn);
    const { element, block } = drawn;
    const layer = [this.layers.tokens, this.layers.low, this.layers.high][unit.level];
    if (element.parentNode !== layer) layer.append(element);
    Object.assign(element.dataset, { seat: unit.seat, shade: unit.id % 3 });
    element.classList.toggle(
      "unseen",
      unit.bears.some(([id]) => id === "hidden"),
    );
    element.classList.toggle("spent", unit.activated && table.phase === "movement");
    element.classList.toggle("aloft", unit.level > 0);
    const state = unit.state === "valour" ? [] : [table.glossary[unit.state].name];
    const said = [unit.name, table.camps[unit.seat].name, t("units.numbers", { count: members.length }), ...state];
    if (block !== was?.block) {
      if (was && !unit.engaged && String(was.unit.pose) !== String(pose)) this.#moved.push([drawn, was.block.pose]);
      put(
        element,
        outline(block, "halo-edge", 1),
        outline(block, "halo", 1),
        ...ranks(members, table, this.viewport.turned),
      );
    }
    // The figures on its tokens are part of its name, for those who point by voice.
    element.ariaLabel = [...said, element.textContent].filter(Boolean).join(", ");
  }

  /** @param {Battle["orders"]} orders */
  knowOrders(orders) {
    this.#known = new Map(orders.map(([unit, ...given]) => [unit, given]));
    this.#fly();
  }

  #fly() {
    const table = this.#table;
    if (!table) return;
    const scale = this.#scale;
    this.#flags.classList.toggle("distant", scale < NAMED_SCALE);
    const staffs = new Flagstaffs(table.fighters, [table.battlefield.length, table.battlefield.width]);
    for (const drawn of this.#units.values()) {
      const { unit, block, members } = drawn;
      const crowded = unit.engaged || members.length === 1;
      // A barricade takes no Orders and has no Numbers.
      const inert = members.every(({ cost, profile }) => !cost && profile.machine);
      drawn.flag.classList.toggle("crowded", crowded);
      drawn.flag.classList.toggle("inert", inert);
      const facts = {
        name: unit.name,
        count: `${members.length > 1 ? members.length : ""}${"↑".repeat(unit.level)}`,
        orders: countersOf(unit, this.#known.get(unit.id)),
        troubles: troublesOf(unit, table),
      };
      const named = !crowded && scale >= NAMED_SCALE;
      const { at, astray } = staffs.plant(block, inert ? [0, 0] : flagRoom(block, facts, scale, named));
      const flown = JSON.stringify([facts, block, scale, at, named]);
      // The ring is drawn with the flag, so that no neighbour covers it.
      if (flown !== drawn.flown)
        put(
          drawn.flag,
          outline(block, "halo-edge", 0.5),
          outline(block, "halo", 0.5),
          astray && !inert && line([offset(block.pose, 0), [at[0], at[1]]], "staff"),
          upright(flag(block, facts, scale, at, named), at, this.viewport.turned),
        );
      drawn.flown = flown;
    }
  }

  /** The packs of the approach, and the Minelayers' counters. @param {Picture} picture */
  showMarkers(picture) {
    const { packs, laid, camps, mines = [], traps = [] } = /** @type {Battle} */ (picture);
    if (this.#same(this.layers.markers, packs, laid, mines, traps)) return;
    const { turned } = this.viewport;
    put(
      this.layers.markers,
      ...mines.map(([n, seat, x, y]) =>
        upright(marker([x, y], seat, traps[n] ? "trap" : "unknown", String((n % 2) + 1)), [x, y], turned),
      ),
      ...laid.map((sketch) => unitGhost(sketch, "laid")),
      ...packs.map(
        ({ pose, seat, cards }) => pose && upright(pack(pose, seat, cards, camps[seat].people), pose, turned),
      ),
    );
  }

  /** Whether a layer already shows these, so that the ground under it need not be painted again. @param {Element} layer @param {unknown[]} facts */
  #same(layer, ...facts) {
    const [was, now] = [this.#drawn.get(layer), JSON.stringify(facts)];
    this.#drawn.set(layer, now);
    return was === now;
  }

  /** The Unit at a point, and its nearest member. @param {Point} point */
  under(point) {
    const off = (/** @type {{ pose: Pose | null, base: number[] }} */ { pose, base }) => {
      const [ahead, beside] = pose ? within(pose, point) : [1e6, 0];
      return Math.max(Math.abs(ahead) - base[1] / 2, Math.abs(beside) - base[0] / 2);
    };
    const slack = NEAR / this.#scale;
    const near = [...this.#units.values()].filter(({ block }) => off(block) < slack);
    const [fighter] = near.flatMap(({ members }) => members).sort((a, b) => off(a) - off(b));
    return fighter;
  }

  /** @param {number | undefined} unit */
  blockOf(unit) {
    return this.#units.get(unit ?? -1)?.block;
  }

  /** Carry the Units that have just moved. @param {GameEvent} event @param {number} duration */
  follow({ params: { subject } }, duration) {
    const at = this.#table?.cast[subject ?? -1]?.pose;
    if (at) this.viewport.reveal(at);
    for (const [{ element, flag, block }, from] of stillness.matches ? [] : this.#moved) {
      const [x, y, facing] = block.pose;
      const turn = ((from[2] - facing + 540) % 360) - 180;
      const about = (/** @type {number[]} */ [i, j], /** @type {number} */ angle) => ({
        transform: `translate(${i}px, ${j}px) rotate(${angle}deg) translate(${-x}px, ${-y}px)`,
      });
      const timing = { duration: Math.max(duration, 300), easing: "ease-in-out" };
      for (const part of [element, flag]) part.animate([about(from, turn), about([x, y], 0)], timing);
    }
  }

  /** Units take the class. Fighters are outlined, if they are lit or targets. @param {string} name @param {(number | undefined)[]} ids */
  mark(name, ids) {
    for (const [id, { element, flag }] of this.#units) {
      for (const part of [element, flag]) part.classList.toggle(name, ids.includes(id));
    }
    if (name === "lit") this.#trace(this.#singled, ids);
    if (name === "target") this.#trace(this.#victims, ids);
  }

  /** Outline the bases of those that are fighters. @param {Element} path @param {(number | undefined)[]} ids */
  #trace(path, ids) {
    const fighters = ids.map((id) => this.#table?.fighters[id ?? -1]);
    path.setAttribute("d", fighters.map((one) => (one?.pose ? plate(one.pose, one.base) : "")).join(""));
  }

  /** @param {Picture} table @param {Decision | null} decision @param {Choice[]} offered */
  offer(table, decision, offered) {
    const open = offered.filter(({ refusal, futile }) => !refusal && !futile).map(({ answer }) => answer);
    this.mark("able", decision?.subject === null ? open.map(({ subject }) => subject) : []);
    this.mark(
      "target",
      open.map(({ target }) => target),
    );
    this.mark("lit", []);
    this.svg.classList.toggle("placing", Boolean(decision?.placement));
    const [block, { reach, least } = { reach: 0 }] = [
      this.blockOf(decision?.subject ?? -1),
      decision?.form ?? undefined,
    ];
    const [cx, cy] = /** @type {Battle} */ (table).cast[decision?.subject ?? -1]?.pose ?? [];
    // A move is measured at the centre of the ranks, and a charge from their edge.
    const rings = decision?.placement
      ? [least, reach].map((r) => (r && block ? svg("circle", { class: "reach", cx, cy, r }) : undefined))
      : block && band(block, reach ?? 0, "reach");
    const near = (decision?.placement?.rings ?? []).map((ring) => band(ring, ring.reach, "reach")[0]);
    put(this.layers.marks, ...(rings ?? []), ...near);
    const advised = decision?.advice.sketch;
    const spots = offered.flatMap(({ sketch }) => (sketch ? [unitGhost(sketch, "spot")] : []));
    const { subject, at } = decision?.advice.answer ?? {};
    const single = at && table.fighters[subject ?? -1];
    put(this.layers.ghosts, advised ? unitGhost(advised, "advised") : single && ghost(single, at, "advised"), ...spots);
    put(this.layers.hand);
  }

  /** @param {Picture} picture @param {number | undefined} seat @param {boolean} shown */
  showZones(picture, seat, shown) {
    const table = /** @type {Battle} */ (picture);
    const awaited = [0, 1].map((owner) => table.units.some((one) => one.in_reserve && one.seat === owner));
    const burnt = storesOf(table).map(({ out }) => out);
    if (!this.#same(this.layers.zones, shown, table.phase === "approach", table.entries, table.exits, awaited, burnt))
      put(this.layers.zones, ...zonesOf(table, seat, shown, awaited));
  }

  showReach() {}

  /** @param {Battle} table @param {Unit | undefined} unit @param {UnitMeasures | undefined} measures @param {Set<string>} wanted @param {number | undefined} led The seat whose commanders are shown. */
  showUnitMeasures(table, unit, measures, wanted, led) {
    const auras = (/** @type {Battle["commanders"]} */ some, /** @type {string} */ kind) =>
      some.map(([id, reach]) => table.fighters[id].seat === led && band(table.fighters[id], reach, kind)[0]);
    const block = this.blockOf(unit?.id);
    put(
      this.layers.measures,
      ...auras(table.commanders, "aura"),
      ...auras(wanted.has("leadership") ? table.faithful : [], "faith-aura"),
      ...(block && measures && wanted.has("sight") ? [arc(block), ...rays(block, measures, table)] : []),
      ...(block && measures && wanted.has("ranges")
        ? [
            ...band(block, measures.charge ?? 0, "reach", t("units.charge"), 30),
            ...measures.ranges.flatMap((reach) => band(block, reach, "range")),
          ]
        : []),
    );
  }
}

customElements.define("unit-board", UnitBoard);
