// A heat's clock. The server says how long is left, and the page counts down from there.

import { json, Refusal } from "../shared/api.js";
import { find, html, styled } from "../shared/dom.js";
import { t } from "../shared/words.js";

const HURRY = 10 * 60;
const BETWEEN_LOOKS = 15;

export class Countdown {
  face = html("span", { class: "heat-clock", role: "timer", "aria-label": t("clock.title"), hidden: true });
  /** @type {HeatClock | null} */
  #clock = null;
  #seen = 0;

  constructor() {
    setInterval(() => this.#tick(), 250);
  }

  /** @param {HeatClock | null | undefined} clock @param {number} seen When it stood so, by `performance.now`. */
  set(clock, seen = performance.now()) {
    this.#clock = clock ?? null;
    this.#seen = seen;
    this.#tick();
  }

  #tick() {
    const clock = this.#clock;
    this.face.hidden = !clock;
    if (!clock) return;
    const left = Math.ceil(Math.max(clock.seconds - (clock.running ? (performance.now() - this.#seen) / 1000 : 0), 0));
    const two = (/** @type {number} */ value) => String(Math.floor(value) % 60).padStart(2, "0");
    const text = left ? `${Math.floor(left / 3600)}:${two(left / 60)}:${two(left)}` : t("clock.over");
    if (this.face.textContent !== text) this.face.textContent = text;
    this.face.dataset.state = !clock.running ? "paused" : left <= HURRY ? "late" : "running";
  }
}

/**
 * Show the heat's clock in the header of one of its games. It asks now and then, since a browser has few
 * connections to spare for long polls; and it asks as the time runs out, which makes the server call it.
 * @param {string} tournament @param {string} game
 */
export async function showInGame(tournament, game) {
  await styled("/static/tournament/style.css");
  const countdown = new Countdown();
  const link = html("a", { class: "to-tournament", href: `#/tournament/${tournament}` }, t("tournament.one"));
  find("header nav", HTMLElement).prepend(link);
  find("#status", HTMLElement).after(countdown.face);
  for (;;) {
    let pause = BETWEEN_LOOKS;
    try {
      /** @type {{ clock: HeatClock | null }} */
      const { clock } = await json(`/api/tournaments/${tournament}/games/${game}/clock`);
      countdown.set(clock);
      if (clock?.running && clock.seconds > 0) pause = Math.min(pause, clock.seconds + 0.2);
    } catch (error) {
      // The game itself tells of a lost connection.
      if (error instanceof Refusal && error.status === 404) return countdown.set(null);
    }
    await new Promise((wake) => setTimeout(wake, pause * 1000));
  }
}
