import { html } from "./dom.js";

const HEADINGS = new Set(["event.approach", "event.round", "event.combat-phase", "event.victory", "event.draw"]);

/** Everything that has happened, with each roll's dice and sums. */
export class GameLog extends HTMLElement {
  /** @param {GameEvent[]} events @param {Fighter[]} fighters */
  add(events, fighters) {
    for (const line of this.querySelectorAll(".new")) line.classList.remove("new");
    for (const { id, text, params } of events) {
      const seat = params.seat ?? (params.subject === undefined ? undefined : fighters[params.subject].seat);
      const dice = (params.rolls ?? []).flat().map((face) => html("span", { class: "die" }, String(face)));
      const kind = id.replace("event.", "is-");
      const tray = dice.length > 0 && html("span", { "aria-hidden": "true" }, ...dice);
      this.append(html(HEADINGS.has(id) ? "h3" : "p", { class: `new ${kind}`, "data-seat": seat }, tray, text));
    }
    this.scrollTop = this.scrollHeight;
  }
}

customElements.define("game-log", GameLog);
