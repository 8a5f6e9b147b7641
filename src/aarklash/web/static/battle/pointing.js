// What the hand and the keyboard do to Units: pick one, drag it, turn it and change its front.

import { caption, line } from "../art/drawing.js";
import { offset, unitGhost } from "../art/units.js";
import { bearing, far, Pointing, tokenId } from "../game/pointing.js";
import { put } from "../shared/dom.js";
import { ARROWS } from "../shared/gestures.js";
import { t } from "../shared/words.js";

/** A Unit that is dragged within so many degrees of straight ahead does not turn. */
const STRAIGHT = 4;

export class UnitPointing extends Pointing {
  /** The Unit chosen among those that may be placed. @type {number | undefined} */
  #chosen;
  /** A formation other than the one that it has. @type {Formation | undefined} */
  #formation;
  /** The facing given to a Unit that is not on the table yet. @type {number | undefined} */
  #facing;
  /** Whether the Unit goes sideways or backwards, rather than turning to where it goes. */
  sliding = false;
  /** Where it is down, and waits for its facing. @type {Point | undefined} */
  #dropped;
  /** The place that is shown, and waits to be confirmed. @type {Pose | undefined} */
  staged;
  /** The latest answer to show, and the server's word on the last that it was asked about. @type {Answer | undefined} */
  #wanted;
  /** @type {Preview | undefined} */
  #verdict;
  #asking = false;

  get #battle() {
    return /** @type {import("./page.js").BattlePage} */ (this.page);
  }

  reset() {
    this.#chosen = this.#formation = this.#facing = this.#dropped = undefined;
    this.staged = this.#wanted = this.#verdict = undefined;
    this.sliding = false;
  }

  /** The Unit that the next tap on the ground puts down; or a single base, such as a barricade. */
  get inHand() {
    const { decision } = this.page;
    if (this.errand || !decision?.placement) return this.errand?.fighter;
    const advised = decision.advice.answer;
    return this.#chosen ?? (advised.at ? advised.subject : undefined) ?? decision.subject ?? undefined;
  }

  /** @param {number} unit */
  choose(unit) {
    this.reset();
    this.#chosen = unit;
    this.page.panel.redraw();
    this.page.point(unit);
  }

  /** @returns {Formation} */
  get formation() {
    const { subject, at, values } = this.page.decision?.advice.answer ?? {};
    const unit = this.#battle.unit(this.inHand);
    const advised = at && subject === unit?.id && !unit?.pose && values;
    return this.#formation ?? /** @type {Formation} */ (advised || (unit?.shape.map(Number) ?? [1, 0, 0]));
  }

  /** @param {Formation} formation */
  reform([front, ...rest]) {
    const most = this.#battle.unit(this.inHand)?.members.length ?? 1;
    this.#formation = [Math.min(Math.max(front, 1), most), ...rest];
    this.#stage(this.#last);
  }

  /** @param {number} degrees */
  turn(degrees) {
    const [x, y, facing] = this.#last;
    this.#facing = (facing + degrees + 360) % 360;
    const start = this.#start;
    // On the table, it wheels about where it stands and goes as far as before.
    this.#stage([
      ...(start ? offset([start[0], start[1], this.#facing], far(start, [x, y])) : /** @type {Point} */ ([x, y])),
      this.#facing,
    ]);
  }

  confirm() {
    if (this.staged) this.#commit(this.#placed(this.staged));
  }

  /** Where the Unit in hand moves from. */
  get #start() {
    return this.errand ? undefined : (this.#battle.unit(this.inHand)?.pose ?? undefined);
  }

  /** @returns {Pose} */
  get #last() {
    const { length, width } = this.page.table.battlefield;
    const standing = this.#battle.unit(this.inHand)?.pose;
    return this.staged ?? standing ?? this.page.decision?.advice.answer.at ?? [length / 2, width / 2, 0];
  }

  /** @param {Pose} at @returns {Answer} */
  #placed(at) {
    const subject = this.inHand;
    const unit = this.#battle.unit(subject);
    const changed = unit && String(this.formation) !== String(unit.shape.map(Number));
    return { verb: "place", subject, at, values: changed && !this.errand ? this.formation : [] };
  }

  /** @param {Point} point @returns {Pose} */
  #pose(point) {
    if (this.#dropped) return [...this.#dropped, bearing(this.#dropped, point)];
    const [start, unit] = [this.#start, this.#battle.unit(this.inHand)];
    if (start) {
      const heading = bearing(start, point);
      const straight = Math.abs(((heading - start[2] + 540) % 360) - 180) <= STRAIGHT || far(start, point) < 1;
      return [...point, this.sliding || straight ? start[2] : heading];
    }
    const own = this.#battle.battle.zones.filter(([seat]) => seat === this.page.cast[this.inHand ?? -1]?.seat);
    const [x, y] = point;
    const zone = own.find(([, [left, top, right, bottom]]) => left <= x && x <= right && top <= y && y <= bottom);
    // A barricade is long from front to back, and is wanted across the enemy's way.
    const across = this.page.decision?.kind === "barricade" ? 90 : 0;
    return [x, y, this.#facing ?? unit?.pose?.[2] ?? ((zone ?? own[0])[2] + across) % 360];
  }

  /** The fighter at a point if an option names him, and otherwise his Unit. @param {Point} point */
  #named(point) {
    const fighter = this.#battle.units.under(point);
    const options = this.page.decision?.options ?? [];
    const single = options.some(({ answer }) => (answer.target ?? answer.subject) === fighter?.id);
    return fighter && (single ? fighter.id : fighter.unit);
  }

  /** The option that has this as its target. @param {number | undefined} target */
  #against(target) {
    const options = this.errand || target === undefined ? [] : (this.page.decision?.options ?? []);
    return options.find(({ answer }) => answer.target === target && !answer.at)?.answer;
  }

  /** What letting go at a point would answer. @param {Point} point */
  #meant(point) {
    const assault = this.#dropped ? undefined : this.#against(this.#named(point));
    return assault ?? (this.inHand === undefined ? undefined : this.#placed(this.#pose(point)));
  }

  /** @param {Point} point */
  hover(point) {
    const fighter = this.#battle.units.under(point);
    if (fighter) this.page.point(fighter.independent ? fighter.id : fighter.unit);
    if (this.tool) return;
    const [meant, named] = [this.#meant(point), this.#named(point)];
    this.show(meant);
    if (named !== undefined && !meant?.at) this.page.panel.foretell(named);
  }

  leave() {
    if (!this.#dropped && !this.tool) this.show(this.staged && this.#placed(this.staged));
  }

  /** @param {Point} point @param {boolean} byFinger */
  tap(point, byFinger) {
    if (this.tool === "ping") return this.page.ping(point);
    const [meant, named] = [this.tool ? undefined : this.#meant(point), this.#named(point)];
    if (!meant?.at) {
      this.page.point(named);
      if (meant && this.page.decision?.placement) this.page.answer(meant);
      else if (named !== undefined && !this.tool) this.#battle.pick(named, byFinger);
    } else if (named === this.inHand && !this.#dropped) {
      this.page.panel.note(t("units.drag-it"));
    } else if (byFinger && !this.turning && !(this.staged && far(this.staged, point) < 3)) {
      // A finger cannot hover, so its first tap only shows the place.
      this.#stage(meant.at);
    } else this.#put(meant);
  }

  /** @param {Answer} answer */
  #put(answer) {
    if (!(this.turning && answer.at) || this.#dropped) return this.#commit(answer);
    const [x, y] = this.#verdict?.sketch?.at ?? answer.at;
    this.#dropped = [x, y];
    this.page.panel.note(t("units.now-face"));
  }

  /** @param {Answer} answer */
  #commit(answer) {
    const { errand } = this;
    this.errand = this.#dropped = undefined;
    this.show(undefined);
    if (errand && answer.at) errand.take(answer.at);
    else this.page.answer(answer);
  }

  /** @param {Point} from @returns {import("../shared/gestures.js").Drag | undefined} */
  grab(from) {
    if (this.tool) return super.grab(from);
    const [unit, { decision }] = [this.#battle.unit(this.#battle.units.under(from)?.unit), this.page];
    const [x, y] = unit?.pose ?? from;
    const onGhost = this.staged && far(this.staged, from) < 6;
    if (this.#dropped || !(onGhost || (unit && unit.id === (this.inHand ?? decision?.subject)))) return undefined;
    /** The Unit is held where it was taken, but a target is where the pointer is. @param {Point} to */
    const meant = (to) =>
      this.#against(this.#named(to)) ?? this.#meant(onGhost ? to : [to[0] + x - from[0], to[1] + y - from[1]]);
    return {
      move: (to) => this.show(meant(to)),
      drop: (to) => {
        const answer = to && meant(to);
        if (answer) this.#put(answer);
        else this.show(undefined);
      },
    };
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey, target }) {
    const [arrow, token, { viewport }] = [ARROWS[key], tokenId(target), this.board];
    const pose = this.page.cast[token ?? -1]?.pose;
    const [front, ...rest] = this.formation;
    if (key === "Enter" && this.staged) this.confirm();
    else if (token !== undefined && (key === "Enter" || key === " ")) {
      const assault = this.page.decision?.placement && this.#against(token);
      if (assault) this.page.answer(assault);
      else this.#battle.pick(token, false);
    } else if (pose && key === "p") this.page.ping(offset(pose, 0));
    else if ("+=-".includes(key)) viewport.zoom(key === "-" ? 1 / 1.4 : 1.4);
    else if (this.inHand === undefined) {
      if (arrow) viewport.pan(-60 * arrow[0], -60 * arrow[1]);
      return Boolean(arrow);
    } else if (arrow) {
      const [[x, y], step] = [this.#last, (shiftKey ? 0.5 : 2) * (viewport.turned ? -1 : 1)];
      this.#stage(this.#pose([x + step * arrow[0], y + step * arrow[1]]));
    } else if (key === "q" || key === "e") this.turn(key === "q" ? -15 : 15);
    else if (key === "[" || key === "]") this.reform([front + (key === "[" ? -1 : 1), ...rest]);
    else return false;
    return true;
  }

  /** @param {Pose} at */
  #stage(at) {
    this.staged = at;
    this.board.viewport.reveal(at);
    this.show(this.#placed(at));
    this.#battle.staged();
  }

  /** Show what an answer would do. The server is asked about one at a time. @param {Answer | undefined} answer */
  async show(answer) {
    const { page } = this;
    if (JSON.stringify(answer) === JSON.stringify(this.#wanted)) return;
    if (answer?.verb !== this.#wanted?.verb) this.#verdict = undefined;
    this.#wanted = answer;
    this.#draw();
    if (this.#asking || this.errand) return;
    this.#asking = true;
    for (let asked; this.#wanted && asked !== this.#wanted; ) {
      asked = this.#wanted;
      /** @type {Preview | undefined} */
      const verdict = await page.seat.send("POST", "/previews", asked).then(
        (reply) => reply.json(),
        () => undefined,
      );
      if (this.#wanted?.verb !== asked.verb) continue;
      this.#verdict = verdict;
      this.#draw();
      const eased = asked.at && verdict?.sketch?.at && asked.at[2] !== verdict.sketch.at[2];
      const told = verdict?.sketch?.note;
      const note = verdict?.refusal ?? (told && eased ? t("units.eased", { told }) : told);
      if (note || asked.at) page.panel.note(note ?? "");
    }
    this.#asking = false;
  }

  /** The lawful place, and faintly the ranks under the pointer, which do not wait for the server. */
  #draw() {
    const [wanted, { sketch, refusal } = { refusal: null }] = [this.#wanted, this.#verdict];
    const from = this.page.cast[wanted?.subject ?? -1]?.pose;
    const to = sketch?.at ?? this.page.cast[wanted?.target ?? -1]?.pose;
    const held =
      wanted?.at &&
      (sketch
        ? unitGhost({ ...sketch, at: wanted.at }, "held")
        : this.page.ghostOf(wanted, refusal ? "refused" : "allowed"));
    put(
      this.board.layers.hand,
      held,
      wanted && from && to && !refusal && line([offset(from, 0), offset(to, 0)], "way"),
      wanted && sketch && unitGhost(sketch, refusal ? "refused" : sketch.contacts ? "contacts" : "allowed"),
      wanted && sketch?.at && sketch.length
        ? caption(
            ...offset(sketch.at, (sketch.size?.[1] ?? 0) / 2 + 5),
            t(sketch.test ? "units.tested" : "board.cm", { cm: sketch.length, test: sketch.test }),
            "caption vast",
          )
        : undefined,
    );
  }
}
