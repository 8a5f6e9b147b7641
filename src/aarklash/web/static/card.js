import { html, put } from "./dom.js";
import { emblem } from "./drawing.js";
import { ruleLink } from "./widgets.js";
import { t } from "./words.js";

/** A fighter's card, with printed and current values and each ability explained. */
export class FighterCard extends HTMLElement {
  #drawn = "";

  /** @param {Fighter | undefined} fighter @param {Picture["values"]} values */
  show(fighter, values) {
    const mine = values.filter(([id]) => id === fighter?.id);
    const drawn = JSON.stringify([fighter?.id, fighter?.bears, fighter?.wound, fighter?.out, mine]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.tabIndex = 0;
    if (!fighter) return put(this, html("p", { class: "notes" }, t("card.none")));
    const { character, role, rank, size, cost, people, weapon } = fighter.profile;
    const standing = [
      character && t("card.character"),
      role && t(`card.${role}`),
      t(`rank.${rank}`),
      t(`size.${size}`),
      t("card.cost", { cost }),
    ];
    const stats = Object.entries(fighter.printed).map(([stat, printed]) => {
      const now = mine.find((value) => value[1] === stat)?.[2] ?? printed;
      const shown = now === printed ? [String(now)] : [String(now), html("small", {}, t("card.printed", { printed }))];
      return html(
        "div",
        { class: now === printed ? null : "changed" },
        html("dt", {}, t(`stat.${stat}`)),
        html("dd", {}, ...shown),
      );
    });
    const passing = (/** @type {{ kind: string }} */ effect) => effect.kind === "state" || effect.kind === "mark";
    const effects = fighter.effects.toSorted((a, b) => Number(passing(b)) - Number(passing(a)));
    const health =
      (fighter.out || fighter.wound > 0) &&
      html("strong", { class: "warning" }, t(fighter.out ? "card.out" : `wound.${fighter.wound}`));
    put(
      this,
      html(
        "div",
        { class: "row heading", "data-seat": fighter.seat },
        emblem(people),
        html("h2", {}, fighter.name),
        health,
      ),
      html("p", { class: "notes" }, standing.filter(Boolean).join(" · ")),
      html("dl", {}, ...stats),
      weapon && entry(weapon.name, t("card.weapon", { str: weapon.str, ranges: weapon.ranges.join(" / ") })),
      ...effects.map((effect) =>
        entry(ruleLink(effect.id, effect.name), effect.summary, passing(effect) ? "passing" : null),
      ),
      ...fighter.unenforced.map((name) => entry(name, t("card.unenforced"), "warning")),
    );
  }
}

/** @param {string | Node} name @param {string} text @param {string | null} [kind] */
function entry(name, text, kind) {
  return html("p", { class: kind }, html("strong", {}, name, ". "), text);
}

customElements.define("fighter-card", FighterCard);
