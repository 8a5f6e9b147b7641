import { html, put } from "./dom.js";

export const WOUNDS = ["Unhurt", "Light Wound", "Serious Wound", "Critical Wound"];

/** A fighter's card, with printed and current values and each ability explained. */
export class FighterCard extends HTMLElement {
  /** @param {Fighter | undefined} fighter */
  show(fighter) {
    if (!fighter) {
      put(this, html("p", { class: "notes" }, "Point at a fighter to read his card."));
      return;
    }
    const { profile } = fighter;
    const { weapon } = profile;
    const standing = [
      profile.character && "Character",
      profile.role,
      profile.rank,
      profile.size,
      `${profile.cost} A.P.`,
    ];
    const stats = fighter.stats.map(({ stat, printed, now }) =>
      html(
        "div",
        { class: now === printed ? null : "changed" },
        html("dt", {}, stat.toUpperCase()),
        html("dd", {}, now === printed ? String(now) : `${now} (${printed})`),
      ),
    );
    const passing = (/** @type {{ kind: string }} */ effect) => effect.kind === "state" || effect.kind === "mark";
    const effects = [...fighter.effects].sort((a, b) => Number(passing(b)) - Number(passing(a)));
    put(
      this,
      html("h2", { "data-seat": fighter.seat }, fighter.name),
      html(
        "p",
        { class: "notes" },
        [...standing.filter(Boolean), fighter.out ? "Eliminated" : WOUNDS[fighter.wound]].join(" · "),
      ),
      html("dl", {}, ...stats),
      weapon && entry(weapon.name, `STR ${weapon.str}, ranges ${weapon.ranges.join(" / ")} cm.`),
      ...effects.map((effect) => entry(effect.name, effect.summary, passing(effect) ? "changed" : null)),
      ...fighter.unenforced.map((name) => entry(name, "Not enforced by the table.", "warning")),
    );
  }
}

/** @param {string} name @param {string} text @param {string | null} [kind] */
function entry(name, text, kind) {
  return html("p", { class: kind }, html("strong", {}, `${name}. `), text);
}

customElements.define("fighter-card", FighterCard);
