// What the hand and the keyboard do on the table: pick, drag, place, measure and ping.

import { line } from "../art/drawing.js";
import { ghost } from "../art/tokens.js";
import { put, svg } from "../shared/dom.js";
import { ARROWS, watchGestures } from "../shared/gestures.js";
import { t } from "../shared/words.js";
import { spot } from "./board.js";

/** Pixels from a base at which a finger still means it. */
export const NEAR = 12;

/** @param {number[]} a @param {number[]} b */
export const far = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {number[]} from @param {number[]} to */
export const bearing = (from, to) =>
  Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI + 360) % 360;

export class Pointing {
  /** "ruler", "ping", or "" for playing. */
  tool = "";
  /** Whether a second tap gives the facing. Otherwise a base faces the nearest enemy. */
  turning = false;
  /** A place wanted for something other than the decision. @type {{ fighter: number, take: (at: Pose) => void } | undefined} */
  errand;
  /** A base that is down, and waits for its facing. @type {{ fighter: number, point: Point } | undefined} */
  #dropped;
  /** The base that the arrow keys move. @type {Pose | undefined} */
  #nudged;
  /** The latest place that the server has not been asked about. @type {Answer | undefined} */
  #unasked;
  #asking = false;

  /** @param {import("./page.js").GamePage} page */
  constructor(page) {
    this.page = page;
    this.board = page.board;
    watchGestures(this.board.viewport, {
      hover: (point) => this.hover(point),
      tap: (point, byFinger) => this.tap(point, byFinger),
      grab: (point) => this.grab(point),
      leave: () => this.leave(),
    });
    this.board.svg.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
    this.board.svg.addEventListener("focusin", ({ target }) => page.point(tokenId(target)));
  }

  leave() {
    if (!this.#dropped) this.#preview(undefined);
  }

  reset() {
    this.#dropped = this.#nudged = this.#unasked = undefined;
  }

  /** Whose base the next tap on the ground puts down. */
  get #inHand() {
    const decision = this.page.decision;
    return this.errand?.fighter ?? (decision?.placement ? (decision.subject ?? undefined) : undefined);
  }

  /** @template {{ pose?: Pose | null, base: number[], level?: number }} T @param {Point} point @param {T[]} things */
  #nearest(point, things) {
    const off = (/** @type {T} */ one) =>
      one.pose ? far(point, spot(one)) - Math.max(...one.base) / 2 : Number.POSITIVE_INFINITY;
    // Where tokens overlap, as a flyer's and one beneath him do, each has the part nearer to its centre.
    const [nearest] = things.toSorted((a, b) =>
      off(a) < 0 && off(b) < 0 ? far(point, spot(a)) - far(point, spot(b)) : off(a) - off(b),
    );
    return nearest && off(nearest) < NEAR / this.board.viewport.scale ? nearest : undefined;
  }

  /** @param {number} fighter @param {Point} point @returns {Pose} */
  #pose(fighter, point) {
    if (this.#dropped) return [...this.#dropped.point, bearing(this.#dropped.point, point)];
    const { fighters, phase, scenario } = this.page.table;
    const { seat } = fighters[fighter];
    const enemies = fighters.flatMap((one) => (one.pose && one.seat !== seat ? [one.pose] : []));
    const [nearest] = enemies.sort((a, b) => far(a, point) - far(b, point));
    if (nearest && phase !== "approach") return [...point, bearing(point, nearest)];
    const [mine, theirs] = [seat, 1 - seat]
      .map((side) => scenario.deployment[side])
      .map(([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2]);
    return [...point, (Math.round(bearing(mine, theirs) / 90) * 90) % 360];
  }

  /** @param {Point} point */
  hover(point) {
    const fighter = this.#dropped?.fighter ?? this.#inHand;
    const under = this.#nearest(point, this.page.table.fighters);
    if (under) this.page.point(under.id);
    if (fighter !== undefined && !this.tool)
      this.#preview({ verb: "place", subject: fighter, at: this.#pose(fighter, point) });
    else if (under) this.page.panel.foretell(under.id);
  }

  /** @param {Point} point @param {boolean} byFinger */
  tap(point, byFinger) {
    const { page } = this;
    if (this.tool === "ping") return page.ping(point);
    const fighter = this.#dropped?.fighter ?? this.#inHand;
    if (fighter !== undefined && !this.tool) return this.#put(fighter, point);
    const base = page.table.fighters[page.decision?.subject ?? -1]?.base ?? [0];
    const berth = this.#nearest(
      point,
      (page.decision?.options ?? []).map(({ answer }) => ({ answer, pose: answer.at, base })),
    );
    const under = this.#nearest(point, page.table.fighters);
    if (berth && !this.tool) return page.answer(berth.answer);
    page.point(under?.id);
    if (under && !this.tool) page.panel.pick(under.id, byFinger);
  }

  /** @param {number} fighter @param {Point} point */
  #put(fighter, point) {
    if (this.turning && !this.#dropped) {
      this.#dropped = { fighter, point };
      put(this.board.layers.hand, ghost(this.page.table.fighters[fighter], [...point, 0], "allowed"));
      this.page.panel.note(t("board.now-face"));
      return;
    }
    this.#commit(fighter, this.#pose(fighter, point));
  }

  /** @param {number} fighter @param {Pose} at */
  #commit(fighter, at) {
    const { errand } = this;
    this.reset();
    this.errand = undefined;
    put(this.board.layers.hand);
    if (errand) errand.take(at);
    else this.page.answer({ verb: "place", subject: fighter, at });
  }

  /** @param {Point} from @returns {import("../shared/gestures.js").Drag | undefined} */
  grab(from) {
    if (this.tool === "ruler") return this.#ruler(from);
    const { page } = this;
    const fighter = this.#nearest(from, page.table.fighters)?.id;
    const movable = page.decision?.options.some(({ answer }) => answer.subject === fighter);
    const moving = page.decision?.placement || ["announce", "act"].includes(page.decision?.kind ?? "");
    if (fighter === undefined || this.tool || this.#dropped || !movable || !moving) return undefined;
    page.point(fighter);
    page.showReach(fighter);
    return {
      move: (point) => this.#preview({ verb: "place", subject: fighter, at: this.#pose(fighter, point) }),
      drop: (point) => {
        this.#preview(undefined);
        if (!page.decision?.placement) page.showReach(undefined);
        if (point) this.#put(fighter, point);
      },
    };
  }

  /** @param {Point} from */
  #ruler(from) {
    const move = (/** @type {Point} */ to) => {
      const length = t("board.cm", { cm: far(from, to).toFixed(1) });
      put(
        this.board.layers.hand,
        line([from, to], "ruler"),
        svg("text", { class: "caption loud", x: to[0], y: to[1] - 1.6 }, length),
      );
      this.page.panel.note(length);
    };
    return { move, drop: () => {} };
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key meant anything. */
  key({ key, shiftKey, target }) {
    const { page, board } = this;
    const [fighter, arrow, token] = [this.#inHand, ARROWS[key], tokenId(target)];
    if (token !== undefined && (key === "Enter" || key === " ")) page.panel.pick(token);
    else if (token !== undefined && key === "p")
      page.ping(/** @type {Point} */ (page.table.fighters[token].pose?.slice(0, 2)));
    else if ("+=-".includes(key)) board.viewport.zoom(key === "-" ? 1 / 1.4 : 1.4);
    else if (fighter === undefined) {
      if (arrow) board.viewport.pan(-60 * arrow[0], -60 * arrow[1]);
      return Boolean(arrow);
    } else {
      const start = this.errand ? undefined : page.decision?.advice.answer.at;
      const [x, y, facing] = this.#nudged ?? start ?? page.table.fighters[fighter].pose ?? [10, 10, 0];
      const [step, turn] = [shiftKey ? 0.2 : 1, { q: -15, e: 15 }[key] ?? 0];
      if (key === "Enter") this.#commit(fighter, [x, y, facing]);
      else if (!arrow && !turn) return false;
      else {
        this.#nudged = [x + step * (arrow?.[0] ?? 0), y + step * (arrow?.[1] ?? 0), (facing + turn + 360) % 360];
        board.viewport.reveal(this.#nudged);
        this.#preview({ verb: "place", subject: fighter, at: this.#nudged });
      }
    }
    return true;
  }

  /** Show a base where it would go. The server is asked about one place at a time. @param {Answer | undefined} answer */
  async #preview(answer) {
    const { page, board } = this;
    const fighter = page.table.fighters[answer?.subject ?? -1];
    this.#unasked = answer;
    if (!answer?.at) return this.tool ? undefined : put(board.layers.hand);
    if (this.errand) return put(board.layers.hand, ghost(fighter, answer.at, "allowed"));
    if (this.#asking) return;
    this.#asking = true;
    for (let asked; this.#unasked?.at && asked !== this.#unasked; ) {
      asked = this.#unasked;
      /** @type {Preview | undefined} */
      const verdict = await page.seat.send("POST", "/previews", asked).then(
        (reply) => reply.json(),
        () => undefined,
      );
      if (!verdict || !asked.at || !this.#unasked) break;
      const base = page.ghostOf(asked, verdict.refusal ? "refused" : "allowed");
      const cost = verdict.path && t(`board.${verdict.pace ?? "cm"}`, { cm: verdict.cost?.toFixed(1) });
      put(
        board.layers.hand,
        verdict.path && line(verdict.path, "way"),
        base,
        cost && svg("text", { class: "caption loud", x: asked.at[0], y: asked.at[1] - 3.2 }, cost),
      );
      const warnings = [page.panel.hurries(asked.subject, verdict.pace), page.panel.forfeits(asked.subject)];
      page.panel.note(verdict.refusal ?? [cost, warnings.join(" ").trim()].filter(Boolean).join(". "));
    }
    this.#asking = false;
  }
}

/** @param {EventTarget | null} target */
export function tokenId(target) {
  const id = target instanceof SVGElement ? target.dataset.fighter : undefined;
  return id === undefined ? undefined : Number(id);
}
