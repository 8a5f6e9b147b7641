// Where each Unit's flag stands: behind the Unit, or failing that where it covers least.

import { offset } from "../art/units.js";

/** Degrees off the Unit's facing, the best first; and how many flags' lengths further out. */
const [SIDES, STEPS] = [
  [180, 90, 270, 135, 225, 0],
  [0, 1, 2],
];
/** To cover another flag is as bad as to cover so many bases. */
const FLAG = 20;

/** @typedef {{ at: number[], half: number[] }} Patch */

/** @param {Patch} one @param {Patch} other */
const meet = (one, other) =>
  Math.abs(one.at[0] - other.at[0]) < one.half[0] + other.half[0] &&
  Math.abs(one.at[1] - other.at[1]) < one.half[1] + other.half[1];

/** Hands out places for flags, one after another. */
export class Flagstaffs {
  /** @type {Patch[]} */
  #taken = [];

  /** @param {Soldier[]} fighters @param {number[]} size The table's. */
  constructor(fighters, size) {
    this.size = size;
    this.bases = fighters.flatMap(({ pose }) => (pose ? [{ at: pose, half: [0.6, 0.6] }] : []));
  }

  /** Its place, and whether that is anywhere but just behind the Unit. @param {import("../art/units.js").Block} block @param {number[]} half */
  plant({ pose, base }, half) {
    let best = { at: pose.slice(0, 2), half, astray: false, cost: Infinity };
    for (const [n, [step, side]] of STEPS.flatMap((step) => SIDES.map((side) => [step, side])).entries()) {
      if (best.cost <= n / 4) break;
      const [ahead, beside] = offset([0, 0, side], 1);
      const [ux, uy] = offset([0, 0, pose[2] + side], 1);
      const edge = (Math.abs(ahead) * base[1] + Math.abs(beside) * base[0]) / 2;
      const far = edge + (1 + 2 * step) * (Math.abs(ux) * half[0] + Math.abs(uy) * half[1]);
      const at = [pose[0] + ux * far, pose[1] + uy * far].map((value, axis) =>
        Math.min(Math.max(value, half[axis]), this.size[axis] - half[axis]),
      );
      const covered = (/** @type {Patch[]} */ some) => some.filter((other) => meet({ at, half }, other)).length;
      const cost = n / 4 + FLAG * covered(this.#taken) + covered(this.bases);
      if (cost < best.cost) best = { at, half, astray: n > 0, cost };
    }
    this.#taken.push(best);
    return best;
  }
}
