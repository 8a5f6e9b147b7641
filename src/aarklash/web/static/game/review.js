// The review of a finished game: a chart of the chance of winning, and the costliest decisions on the table.

import { caption, line } from "../art/drawing.js";
import { causeOf } from "../shared/api.js";
import { button, html, put, svg } from "../shared/dom.js";
import { decimal, t } from "../shared/words.js";

/** @typedef {{ events: number, round: number, chance: number }} Moment The chance is the first seat's. */
/** @typedef {{ answer: Answer, label: string }} Move */
/**
 * @typedef {{ seat: number, events: number, round: number, prompt: string, played: Move, better: Move, loss: number }} Mistake
 */
/** @typedef {{ done: number, seats: number[], names?: string[], curve: Moment[] | null, mistakes: Mistake[] | null }} Review */

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [320, 150, 36, 9, 16];
const ASKING_MS = 400;

/** @param {number} chance */
const percent = (chance) => Math.round(100 * chance);
/** @param {number} chance */
const height = (chance) => TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM);

export class ReviewPanel {
  element = html("section", { class: "panel review", hidden: true, tabindex: -1, "aria-label": t("review.title") });
  #page;
  /** @type {Moment[]} */
  #curve = [];
  /** The first of each round. @type {Moment[]} */
  #openings = [];
  /** The camps', told apart where the armies have one name. @type {string[]} */
  #names = [];
  /** @type {Map<Mistake, HTMLElement>} */
  #buttons = new Map();
  /** @type {Mistake | undefined} */
  #chosen;
  /** Counts the openings and closings, so that a late reply to an old one is dropped. */
  #asked = 0;
  #now = svg("line", { class: "now", y1: TOP, y2: HEIGHT - BOTTOM });
  #moment = html("p", { class: "review-moment" });

  /** @param {import("./page.js").GamePage} page */
  constructor(page) {
    this.#page = page;
  }

  async open() {
    const asked = ++this.#asked;
    const [note, bar] = [html("p", {}), html("progress", { max: 1, value: 0, "aria-label": t("review.title") })];
    this.#put(note, bar);
    this.element.hidden = false;
    this.element.focus();
    try {
      while (asked === this.#asked) {
        /** @type {Review} */
        const {
          done,
          seats,
          names = [],
          curve,
          mistakes,
        } = await (await this.#page.seat.send("GET", "/review")).json();
        if (asked !== this.#asked) return;
        this.#names = names;
        if (curve && mistakes) return this.#show(seats, curve, mistakes);
        [note.textContent, bar.value] = [t("review.working", { percent: percent(done) }), done];
        await new Promise((wake) => setTimeout(wake, ASKING_MS));
      }
    } catch (error) {
      this.#put(html("p", { class: "warning", role: "alert" }, causeOf(error)));
    }
  }

  close() {
    this.#asked++;
    [this.element.hidden, this.#curve, this.#chosen] = [true, [], undefined];
  }

  /** Keep up with the timeline. @param {number} position */
  follow(position) {
    if (this.#curve.length === 0) return;
    if (this.#chosen?.events !== position) this.#chosen = undefined;
    for (const [mistake, element] of this.#buttons) element.ariaPressed = String(mistake === this.#chosen);
    for (const end of ["x1", "x2"]) this.#now.setAttribute(end, String(this.#across(position)));
    const { round, chance } = this.#at(position);
    const name = this.#names[this.#page.side ?? 0];
    this.#moment.textContent = t("review.moment", { round, name, percent: percent(this.#own(chance)) });
    if (this.#chosen) this.#draw(this.#chosen);
  }

  /** @param {import("../shared/dom.js").Child[]} children */
  #put(...children) {
    const close = () => {
      this.close();
      this.#page.timeline.seek(Number.POSITIVE_INFINITY);
    };
    const heading = html("h2", {}, t("review.title"));
    put(this.element, html("div", { class: "row spread" }, heading, button({}, close, t("app.close"))), ...children);
  }

  /** The viewer's own chance is drawn upwards. @param {number} chance */
  #own(chance) {
    return this.#page.side === 1 ? 1 - chance : chance;
  }

  /** @param {number} events */
  #at(events) {
    return this.#curve.findLast((one) => one.events <= events) ?? this.#curve[0];
  }

  /** Every round is as wide as the others, or the dice of the combats would crowd out the moves. @param {number} events */
  #across(events) {
    const starts = [...this.#openings, this.#curve[this.#curve.length - 1]].map((one) => one.events);
    const round = starts.findLastIndex((start) => start <= events);
    const within =
      round < 0 || round === starts.length - 1 ? 0 : (events - starts[round]) / (starts[round + 1] - starts[round]);
    return LEFT + ((Math.max(round, 0) + within) / (starts.length - 1 || 1)) * (WIDTH - LEFT - 8);
  }

  /** @param {number[]} seats @param {Moment[]} curve @param {Mistake[]} mistakes */
  #show(seats, curve, mistakes) {
    const { side = 0 } = this.#page;
    this.#curve = curve;
    this.#openings = curve.slice(0, -1).filter((one, n) => one.round !== curve[n - 1]?.round);
    this.#buttons.clear();
    const lists = seats.map((seat) => mistakes.filter((one) => one.seat === seat));
    this.#put(
      curve.length > 1 && this.#chart(lists),
      this.#moment,
      curve.length > 1 &&
        html("p", { class: "notes" }, t("review.key", { first: this.#names[side], second: this.#names[1 - side] })),
      ...seats.map((seat, n) =>
        html(
          "div",
          { "data-seat": seat },
          html("h3", {}, t("review.costliest", { name: this.#names[seat] })),
          lists[n].length > 0
            ? html("ol", {}, ...lists[n].map((one, place) => html("li", {}, this.#entry(one, place))))
            : html("p", {}, t("review.none")),
        ),
      ),
      html("p", { class: "notes" }, t("review.caveat")),
    );
    this.follow(this.#page.timeline.position);
  }

  /** @param {Mistake[][]} lists */
  #chart(lists) {
    const [curve, { side = 0, timeline }] = [this.#curve, this.#page];
    const [right, even, last] = [WIDTH - 8, height(0.5), curve[curve.length - 1]];
    /** @param {Moment} one @returns {Point} */
    const spot = (one) => [this.#across(one.events), height(this.#own(one.chance))];
    const points = curve.map(spot);
    const openings = this.#openings;
    const figures = [
      ...openings.map(({ round, chance }) => t("review.figure", { round, percent: percent(this.#own(chance)) })),
      t("review.ending", { percent: percent(this.#own(last.chance)) }),
    ];
    /** The ground between the line and evens, on one side. @param {number} seat @param {number} y */
    const lead = (seat, y) =>
      svg(
        "svg",
        { "aria-hidden": "true", y, height: even - TOP, width: WIDTH, viewBox: `0 ${y} ${WIDTH} ${even - TOP}` },
        svg("polygon", {
          class: "lead",
          "data-seat": seat,
          points: [[LEFT, even], ...points, [right, even]].join(" "),
        }),
      );
    const label = t("review.chart", { name: this.#names[side], figures: figures.join(", ") });
    const chart = svg(
      "svg",
      { class: "review-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      lead(side, TOP),
      lead(1 - side, even),
      ...[0, 0.5, 1].flatMap((chance) => [
        svg("line", { class: "grid", x1: LEFT, x2: right, y1: height(chance), y2: height(chance) }),
        svg("text", { x: LEFT - 3, y: height(chance) + 3, "text-anchor": "end" }, decimal(`${percent(chance)}%`)),
      ]),
      ...openings.flatMap((one) => [
        svg("line", { class: "grid", x1: spot(one)[0], x2: spot(one)[0], y1: TOP, y2: HEIGHT - 4 }),
        svg("text", { x: spot(one)[0] + 3, y: HEIGHT - 4 }, t("review.round", one)),
      ]),
      svg("polyline", { class: "curve", points: points.join(" ") }),
      this.#now,
      ...this.#slips(lists),
    );
    chart.addEventListener("click", ({ clientX }) => {
      const box = chart.getBoundingClientRect();
      const x = ((clientX - box.left) / box.width) * WIDTH;
      const off = (/** @type {{ events: number }} */ one) => Math.abs(this.#across(one.events) - x);
      timeline.seek([...curve].sort((a, b) => off(a) - off(b))[0].events);
    });
    return chart;
  }

  /** A numbered disc for each mistake, moved off the line where it would hide another. @param {Mistake[][]} lists */
  #slips(lists) {
    /** @type {Point[]} */
    const taken = [];
    return lists.flatMap((list) =>
      list.map((mistake, place) => {
        const [x, on] = [this.#across(mistake.events), height(this.#own(this.#at(mistake.events).chance))];
        const heights = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5].map((step) => on + 14 * step);
        const clear = (/** @type {number} */ y) => taken.every(([i, j]) => Math.hypot(x - i, y - j) > 13);
        const y = heights.find((y) => y >= TOP && y <= HEIGHT - BOTTOM && clear(y)) ?? on;
        taken.push([x, y]);
        const parts = [svg("circle", { cx: x, cy: y, r: 7 }), svg("text", { x, y }, String(place + 1))];
        const disc = svg("g", { class: "slip", "data-seat": mistake.seat }, ...parts);
        disc.addEventListener("click", (event) => {
          event.stopPropagation();
          this.#choose(mistake);
        });
        return disc;
      }),
    );
  }

  /** @param {Mistake} mistake @param {number} place */
  #entry(mistake, place) {
    const { round, loss, prompt } = mistake;
    /** @param {"played" | "better"} which */
    const said = (which) => {
      const { answer, label } = mistake[which];
      if (answer.at) return t(`review.${which}-place`);
      // An option that has a target names only him.
      const name = answer.target === undefined ? undefined : this.#page.cast[answer.subject ?? -1]?.name;
      return t(name ? `review.${which}-by` : `review.${which}`, { label, name });
    };
    const element = button(
      { "aria-pressed": "false" },
      () => this.#choose(mistake),
      html("strong", {}, `${place + 1}. `, t("review.mistake", { round, points: (100 * loss).toFixed(1) })),
      html("span", { class: "notes" }, prompt),
      html("span", {}, said("played")),
      html("span", {}, said("better")),
    );
    this.#buttons.set(mistake, element);
    return element;
  }

  /** @param {Mistake} mistake */
  #choose(mistake) {
    this.#chosen = mistake;
    this.#page.pointed = mistake.played.answer.subject ?? mistake.better.answer.subject ?? this.#page.pointed;
    this.#page.timeline.seek(mistake.events);
    const { answer } = mistake.better;
    for (const id of [answer.target, answer.subject ?? mistake.played.answer.subject]) {
      const pose = this.#page.cast[id ?? -1]?.pose;
      if (pose) this.#page.board.viewport.reveal(pose);
    }
    if (answer.at) this.#page.board.viewport.reveal(answer.at);
  }

  /** @param {Mistake} mistake */
  #draw({ played, better }) {
    const { board } = this.#page;
    board.mark("lit", [played.answer.subject, better.answer.subject]);
    const [first, second] = [played, better].map(({ answer }) => this.#goal(answer)?.[1] ?? 0);
    put(
      board.layers.hand,
      this.#mark(played.answer, "played", first < second),
      this.#mark(better.answer, "better", first >= second),
    );
  }

  /** @param {Answer} answer */
  #goal({ at, target }) {
    return at ?? this.#page.cast[target ?? -1]?.pose;
  }

  /**
   * A line from whoever acts to his place or his target, with a caption `above` it or below.
   * @param {Answer} answer @param {"played" | "better"} kind @param {boolean} above
   */
  #mark(answer, kind, above) {
    const [from, to] = [this.#page.cast[answer.subject ?? -1]?.pose, this.#goal(answer)];
    if (!to) return undefined;
    const [x, y] = to;
    return svg(
      "g",
      { class: `reviewed ${kind}` },
      from &&
        line(
          [from, to].map(([x, y]) => [x, y]),
          "",
          undefined,
        ),
      answer.at ? this.#page.ghostOf(answer, "") : svg("circle", { cx: x, cy: y, r: kind === "better" ? 2.6 : 3.2 }),
      caption(x, y + (above ? -4.2 : 5.4), t(`review.${kind}-mark`), "caption loud"),
    );
  }
}
