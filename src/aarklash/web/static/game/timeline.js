import { button, html, put } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { menu } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";

const SPEEDS = { slow: 0.5, normal: 1, fast: 3, instant: Number.POSITIVE_INFINITY };
/** Events that draw something worth a look. */
const LINGERING = ["event.template", "event.trajectory", "event.invokes-on"];
export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Plays events one after another at the player's speed, and goes to any of them. */
export class GameTimeline extends HTMLElement {
  position = 0;
  /** How many ms a roll is shown for. */
  dwell = 650;
  /** @type {GameEvent[]} */
  #events = [];
  #playing = true;
  /** Whether the past is being watched, which is never instant. */
  #reviewing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {(event: GameEvent | undefined, duration: number) => void} */
  #show = () => {};
  /** @type {(event: GameEvent) => boolean} */
  #mine = () => false;
  #slider = html("input", { type: "range", min: 0, max: 0, "aria-label": t("timeline.label") });
  #toggle = button({ class: "quiet" }, () =>
    this.#playing && !this.live ? this.seek(this.position) : this.play(this.live ? 0 : this.position),
  );
  #speed = menu(
    "speed",
    worded(Object.keys(SPEEDS), "speed"),
    recall("speed", stillness.matches ? "instant" : "normal"),
  );

  /** @param {(event: GameEvent | undefined, duration: number) => void} show @param {(event: GameEvent) => boolean} mine */
  connect(show, mine) {
    [this.#show, this.#mine] = [show, mine];
    this.#speed.ariaLabel = t("timeline.speed");
    this.#speed.addEventListener("change", () => remember("speed", this.#speed.value));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    put(this, this.#toggle, this.#slider, this.#speed);
  }

  get live() {
    return this.position >= this.#events.length;
  }

  /** Take the events as they now stand. Any new ones are played, unless the player has paused. @param {GameEvent[]} events */
  extend(events) {
    this.#events = events;
    this.position = Math.min(this.position, events.length);
    if (this.#timer !== undefined) return;
    if (this.#playing) this.#advance();
    else this.#draw();
  }

  /** @param {number} position */
  seek(position) {
    this.#stop();
    this.position = Math.min(position, this.#events.length);
    this.#playing = this.live;
    this.#reviewing = !this.live;
    this.#draw();
  }

  /** @param {number} position */
  play(position) {
    this.#stop();
    [this.position, this.#playing, this.#reviewing] = [position, true, true];
    this.#advance();
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #advance() {
    this.#timer = undefined;
    const chosen = SPEEDS[/** @type {keyof typeof SPEEDS} */ (this.#speed.value)];
    const speed = this.#reviewing ? Math.min(chosen, SPEEDS.fast) : document.hidden ? SPEEDS.instant : chosen;
    while (!this.live) {
      const event = this.#events[this.position++];
      // A player need not sit through his own moves.
      const usual =
        event.params.rolls || LINGERING.includes(event.id)
          ? this.dwell
          : this.#mine(event) && !this.#reviewing
            ? 0
            : event.params.path || event.params.length
              ? 550
              : 120;
      if (usual / speed > 0) {
        if (!this.live) this.#timer = setTimeout(() => this.#advance(), usual / speed);
        this.#reviewing &&= !this.live;
        this.#draw(event, usual / speed);
        return;
      }
    }
    this.#reviewing = false;
    this.#draw();
  }

  /** @param {GameEvent} [event] */
  #draw(event, duration = 0) {
    this.#slider.max = String(this.#events.length);
    this.#slider.value = String(this.position);
    this.#toggle.textContent = t(this.live ? "timeline.again" : this.#playing ? "timeline.pause" : "timeline.play");
    this.#show(event, duration);
  }
}

customElements.define("game-timeline", GameTimeline);
