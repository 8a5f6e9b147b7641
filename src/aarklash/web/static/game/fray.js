import { button, html, put, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { healthNote } from "./health.js";
import { tell } from "./log.js";

const SHAPES = {
  attack: "M8 1l7 7-7 7-7-7z",
  defence: "M2 2h12v6c0 4-3 6-6 7-3-1-6-3-6-7z",
  spare: "M8 2a6 6 0 100 12A6 6 0 008 2z",
};

/** @param {Swing} made @param {Fighter} attacker @param {Fighter[]} fighters */
function swing([difficulty, hits, target, guard, tried], { name, seat }, fighters) {
  const stage = !hits ? "placed" : target === null ? "succeeded" : tried ? "unparried" : guard ? "guarded" : "aimed";
  const facts = { name, guard, target: fighters[target ?? -1]?.name };
  return html(
    "li",
    { "data-seat": seat, class: hits ? "hits" : null },
    !tried && html("strong", { title: t("log.difficulty") }, String(difficulty)),
    t(`fray.${stage}`, facts),
  );
}

/** The combat under way: who has which dice left, and the latest rolls. */
export class FrayPanel extends HTMLElement {
  /** @param {Picture} table @param {GameEvent[]} events Those so far. @param {(() => void) | undefined} playOut */
  show(table, events, playOut) {
    const { hands, fighters } = table;
    this.hidden = hands.length === 0;
    if (this.hidden) return;
    const kinds = /** @type {const} */ (["attack", "defence", "spare"]).filter(
      (kind) => kind !== "spare" || hands.some((hand) => hand.spare),
    );
    const dice = (/** @type {keyof typeof SHAPES} */ kind, /** @type {number} */ count) =>
      html(
        "td",
        {},
        html("span", { class: "unseen-text" }, String(count)),
        ...Array.from({ length: count }, () =>
          svg(
            "svg",
            { class: `pip ${kind}`, viewBox: "0 0 16 16", "aria-hidden": "true" },
            svg("path", { d: SHAPES[kind] }),
          ),
        ),
      );
    const rows = hands.map((hand) => {
      const { name, seat, out, wound } = fighters[hand.fighter];
      const health = (out || wound > 0) && html("small", {}, healthNote(fighters[hand.fighter], table));
      return html(
        "tr",
        { "data-seat": seat },
        html("th", { scope: "row" }, name, health),
        ...kinds.map((kind) => dice(kind, out ? 0 : hand[kind])),
      );
    });
    const swings = hands.flatMap(({ fighter, swings = [] }) =>
      swings.map((one) => swing(one, fighters[fighter], fighters)),
    );
    const since = events.slice(events.findLastIndex((event) => event.id === "event.combat"));
    put(
      this,
      html(
        "table",
        {},
        html(
          "tr",
          {},
          html("th", { scope: "col" }, t("fray.title")),
          ...kinds.map((kind) => html("th", { scope: "col" }, t(`fray.${kind}`))),
        ),
        ...rows,
      ),
      swings.length > 0 && html("ul", { class: "swings", "aria-label": t("fray.swings") }, ...swings),
      ...since
        .filter((event) => event.params.rolls)
        .slice(-2)
        .map((event) => tell(event, fighters)),
      playOut && button({ class: "play-out" }, playOut, t("fray.play-out")),
    );
  }
}

customElements.define("fray-panel", FrayPanel);
