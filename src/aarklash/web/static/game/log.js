import { dieFace } from "../art/glyphs.js";
import { ruleLink } from "../reference/entries.js";
import { button, html, put } from "../shared/dom.js";
import { t } from "../shared/words.js";

const HEADINGS = new Set([
  "approach",
  "round",
  "combat-phase",
  "divination-phase",
  "shooting-phase",
  "mystic-phase",
  "victory",
  "draw",
  "concede",
  "out-of-time",
  "call-time",
]);
const PAGE = 150;

/** Which way a die has opened, in an edition whose dice open both ways. @param {string | undefined} sign */
function opening(sign) {
  const way = sign === "-" ? "down" : "up";
  return sign && html("span", { class: `opens ${way}`, title: t(`log.${way}`) }, sign === "-" ? "▼" : "▲");
}

/** One event. A roll shows its dice, and opens into the parts of its total. @param {GameEvent} event @param {Record<number, Actor>} fighters */
export function tell({ id, text, brief, terms, against, params }, fighters) {
  const kind = id.replace("event.", "");
  const seat = params.seat ?? fighters[params.subject ?? -1]?.seat;
  const faces = (params.rolls ?? []).flat();
  const dice =
    faces.length > 0 &&
    html(
      "span",
      { class: "dice", role: "img", "aria-label": t("log.rolled", { faces: faces.join(", ") }) },
      ...(params.rolls ?? []).flatMap((some, n) => [opening(params.signs?.[n - 1]), ...some.map(dieFace)]),
    );
  const attributes = { class: `told is-${kind}`, "data-seat": seat };
  if (!brief || !terms) return html(HEADINGS.has(kind) ? "h3" : "p", attributes, dice, text);
  const rows = (/** @type {string} */ title, /** @type {Term[]} */ parts) =>
    html(
      "table",
      {},
      html("caption", {}, title),
      ...parts.map(([source, amount, rule]) =>
        html(
          "tr",
          {},
          html("td", {}, rule ? ruleLink(rule, source) : source),
          html("td", {}, amount < 0 ? `−${-amount}` : `+${amount}`),
        ),
      ),
    );
  const details = html("details", attributes, html("summary", {}, dice, brief));
  const open = () =>
    details.append(
      html(
        "div",
        { class: "sums" },
        rows(t("log.total"), params.natural === undefined ? terms : [[t("log.die"), params.natural, null], ...terms]),
        against && rows(t("log.difficulty"), against),
      ),
    );
  details.addEventListener("toggle", open, { once: true });
  return details;
}

/** Everything that has happened. Only the latest is drawn until more is asked for. */
export class GameLog extends HTMLElement {
  #lines = html("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("game.log") });
  /** The last event drawn. @type {GameEvent | undefined} */
  #last;
  #until = 0;

  connectedCallback() {
    put(this, this.#lines);
  }

  /** @param {GameEvent[]} events @param {number} position @param {Record<number, Actor>} fighters */
  show(events, position, fighters) {
    const follows = events[this.#until - 1] === this.#last && position >= this.#until && position - this.#until < PAGE;
    if (follows && position === this.#until) return;
    const draw = (/** @type {number} */ from, /** @type {number} */ to) =>
      events.slice(from, to).map((event) => tell(event, fighters));
    const from = Math.max(position - PAGE, 0);
    const earlier = button({ class: "quiet" }, () => earlier.replaceWith(...draw(0, from)), t("log.earlier"));
    if (follows) this.#lines.append(...draw(this.#until, position));
    else put(this.#lines, from > 0 && earlier, ...draw(from, position));
    [this.#last, this.#until] = [events[position - 1], position];
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}

customElements.define("game-log", GameLog);
