// The companion for the real table. This browser holds the game, and the server plays its rules.

import { effectsOf } from "../game/effects.js";
import { tell } from "../game/log.js";
import { phaseName } from "../game/panels.js";
import { json } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { playUnder, route } from "../shared/editions.js";
import { confirmThen, report, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { rosters } from "./fighters.js";
import { actionForm, KINDS } from "./forms.js";
import { question } from "./question.js";
import { download, keep, kept, STORED, setUp } from "./setup.js";

export class Companion {
  #busy = false;
  /** The action that the players are describing. @type {CompanionAction | undefined} */
  #draft;
  #latest = html("div", { class: "mate-latest", role: "log", tabindex: 0, "aria-label": t("companion.latest") });
  #log = html("details", { class: "panel mate-log" });

  /** @param {HTMLElement} root @param {CompanionSight} sight */
  constructor(root, sight) {
    this.root = root;
    this.sight = sight;
    this.#log.addEventListener("toggle", () => this.#drawLog());
    history.replaceState(null, "", "#/companion");
    playUnder(sight.document.armies[0].edition);
    this.#take(sight);
  }

  get fighters() {
    return this.sight.table.fighters;
  }

  /** @param {string} path @param {object} [more] */
  async ask(path, more = {}) {
    return json(`/api/companion/${path}`, { body: { document: this.sight.document, ...more } });
  }

  /** A second tap, made before the reply, would answer the next question. @param {object} turn */
  async send(turn) {
    if (this.#busy) return;
    this.#busy = true;
    this.root.ariaBusy = "true";
    report();
    try {
      this.#take(await this.ask("play", turn));
    } finally {
      this.#busy = false;
      this.root.ariaBusy = null;
    }
  }

  /** @param {object} turn */
  sending(turn) {
    return trying(() => this.send(turn));
  }

  /** @param {CompanionAction} [draft] */
  describe(draft) {
    this.#draft = draft;
    report();
    this.#draw();
  }

  /** @param {CompanionSight} sight */
  #take(sight) {
    this.sight = sight;
    this.#draft = undefined;
    for (const fighter of this.fighters) fighter.effects = effectsOf(fighter, sight.table);
    this.#draw();
    if (!keep(sight.document)) report(t("companion.no-storage"));
    else if (sight.cut) report(t("companion.cut"));
  }

  #draw() {
    const { table, log, undo, tactician } = this.sight;
    const title = table.round
      ? t("companion.round", { round: table.round, phase: phaseName(table) })
      : t("companion.before");
    const asked = this.sight.question;
    const now = asked ? question(this, asked) : this.#draft ? actionForm(this, this.#draft) : this.#menu();
    const events = log.findLast((some) => some.length > 0) ?? [];
    put(this.#latest, ...(asked ? (log.at(-1) ?? []) : events).map((event) => tell(event, this.fighters)));
    this.#latest.hidden = Boolean(this.#draft);
    this.#latest.classList.toggle("steady", Boolean(asked));
    const lead = !asked && t("companion.tactician", { name: table.camps[tactician].name });
    const leave = async () => setUp(this.root, (sight) => new Companion(this.root, sight), true);
    put(
      this.root,
      html(
        "div",
        { class: "stack mate-now" },
        html(
          "div",
          { class: "row spread" },
          html("h1", { tabindex: -1 }, title),
          button(
            { disabled: !undo || Boolean(this.#draft), class: "mate-undo" },
            this.sending({ undo: "reply" }),
            t("companion.undo"),
          ),
        ),
        this.#latest,
        now,
      ),
      html(
        "div",
        { class: "stack" },
        ...rosters(this),
        lead && html("p", { class: "notes" }, lead),
        this.#log,
        html(
          "div",
          { class: "row" },
          button({}, () => download(JSON.stringify(this.sight.document)), t("companion.export")),
          button({}, trying(leave), t("companion.another")),
        ),
      ),
    );
    this.#drawLog();
    this.#latest.scrollTop = this.#latest.scrollHeight;
    now.querySelector("h2")?.focus({ preventScroll: true });
    if (this.root.getBoundingClientRect().top < -120) this.root.scrollIntoView();
  }

  #drawLog() {
    const lines = () => [
      ...this.sight.document.told.map((text) => html("p", { class: "told" }, text)),
      ...this.sight.log.flat().map((event) => tell(event, this.fighters)),
    ];
    put(this.#log, html("summary", {}, t("companion.log")), this.#log.open && html("div", {}, ...lines()));
  }

  #menu() {
    const { frays, fighters } = this.sight;
    const way = (/** @type {string} */ kind, /** @type {() => void} */ action, disabled = false) =>
      button(
        { class: "way", disabled, "data-kind": kind },
        action,
        html("strong", {}, t(`companion-do.${kind}`)),
        html("small", {}, t(`companion-do.${kind}-${disabled ? "none" : "blurb"}`)),
      );
    const unfought = frays.filter((fray) => fray.some((one) => !fighters[one].fought));
    const end = () => this.send({ action: { kind: "end-round" } });
    const endRound = () => confirmThen(t("companion.frays-left"), t("companion-do.end-round"), end);
    const sides = (/** @type {number[]} */ fray) =>
      [0, 1].map((seat) =>
        fray.flatMap((one) => (this.fighters[one].seat === seat ? this.fighters[one].name : [])).join(", "),
      );
    const fight = (/** @type {number[]} */ fray) =>
      button(
        { class: "mate-fray" },
        () => this.describe({ kind: "fray", fighter: fray[0], others: fighters[fray[0]].foes }),
        t("companion.fight", { ...sides(fray) }),
      );
    return html(
      "section",
      { class: "stack" },
      html("h2", { class: "unseen-text", tabindex: -1 }, t("companion.what-next")),
      html(
        "div",
        { class: "ways" },
        ...Object.entries(KINDS).map(([kind, { able }]) =>
          way(kind, () => this.describe({ kind }), !this.fighters.some((one) => one.pose && able(this, one.id))),
        ),
      ),
      ...unfought.map(fight),
      button({ class: "primary" }, unfought.length > 0 ? endRound : trying(end), t("companion-do.end-round")),
    );
  }
}

/** @param {HTMLElement} root */
export async function show(root) {
  root.className = "sheet mate";
  // Another tab has played on, and this one must not write over that.
  window.addEventListener("storage", (event) => event.key === STORED && location.reload());
  const start = (/** @type {CompanionSight} */ sight) => new Companion(root, sight);
  const stored = kept();
  if (!stored || route()[1] === "new") return setUp(root, start, Boolean(stored));
  try {
    start(await json("/api/companion/play", { body: new Blob([`{"document":${stored}}`]) }));
  } catch (error) {
    await setUp(root, start, true);
    report(error);
  }
}
