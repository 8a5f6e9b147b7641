// Which fields each kind of card has.

import { button, html, put } from "../shared/dom.js";
import { editions } from "../shared/editions.js";
import { STATS } from "../shared/figures.js";
import { pictureArrived, portrait } from "../shared/pictures.js";
import { filePicker } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask, newsLine } from "./common.js";

/** @typedef {import("./fields.js").CardFields} Fields */

const MACHINE = ["structure", "weight", "crew", "substitute_aim", "substitute_dis", "undermanned"];
const ASPECTS = ["creation", "alteration", "destruction"];
const FACTS = ["gems", "difficulty", "fervour", "range", "area", "target", "duration", "frequency"];
const ANOTHER = "*";

/** @param {string} title @param {import("../shared/dom.js").Child[]} children */
const panel = (title, ...children) => html("section", { class: "panel" }, html("h3", {}, title), ...children);
/** @param {string} look @param {import("../shared/dom.js").Child[]} children */
const box = (look, ...children) => html("div", { class: look }, ...children);

/** @param {string[]} values @param {string} section Of their words. @param {string} [blank] What choosing none means. */
function options(values, section = "library-choice", blank) {
  const named = values.map((value) => [value, t(`${section}.${value}`)]);
  return blank ? [["", t(`library-choice.${blank}`)], ...named] : named;
}

/** One of the known peoples, or any other by its name. @param {Fields} fields @param {Record<string, string>} peoples */
function people(fields, peoples) {
  const now = fields.get("people") ?? "";
  const known = Object.entries(peoples).sort(([, a], [, b]) => a.localeCompare(b));
  const choices = [["", t("library-choice.choose")], ...known, [ANOTHER, t("library-editor.another-people")]];
  const select = html("select", {}, ...choices.map(([value, name]) => html("option", { value }, name)));
  select.value = now === "" || Object.hasOwn(peoples, now) ? now : ANOTHER;
  const name = t("library-field.new-people");
  const other = html("input", { "aria-label": name, placeholder: name, hidden: select.value !== ANOTHER });
  other.value = other.hidden ? "" : now;
  const both = box("field", html("label", { class: "field" }, t("library-field.people"), select), other);
  both.addEventListener("input", () => {
    other.hidden = select.value !== ANOTHER;
    fields.set("people", other.hidden ? select.value : other.value);
  });
  return fields.framed("people", both);
}

/** @param {Fields} fields @param {number} most In bytes. */
function picture(fields, most) {
  const [frame, news, limit] = [html("span"), newsLine(), most / 2 ** 20];
  const remove = button({}, () => set(undefined), t("library-editor.remove-picture"));
  function draw() {
    put(frame, portrait(fields.get("picture"), 96));
    frame.hidden = remove.hidden = !fields.get("picture");
  }
  /** @param {string | undefined} name */
  function set(name) {
    fields.set("picture", name);
    news.say();
    draw();
    if (!name) picker.querySelector("button")?.focus();
  }
  /** @param {File} file */
  async function take(file) {
    try {
      if (file.size > most) throw new Error(t("library-import.too-large", { limit }));
      const { picture } = await ask(`pictures?name=${encodeURIComponent(file.name)}`, { body: file });
      pictureArrived(picture);
      set(picture);
    } catch (error) {
      news.say(error);
    }
  }
  const picker = filePicker(t("library-editor.choose-picture"), "image/png,image/jpeg,image/webp", take);
  const note = html("p", { class: "notes" }, t("library-editor.picture-note", { limit }));
  const whole = panel(t("library-editor.picture"), note, box("row", frame, picker, remove), news.line);
  whole.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  draw();
  return whole;
}

/** @param {Fields} fields @param {LibraryVocabulary} vocabulary @param {LibraryLimits} limits */
export function fighterForm(fields, { peoples, words }, limits) {
  return [
    panel(
      t("library-editor.identity"),
      box(
        "library-grid",
        box("library-wide", fields.text("name")),
        people(fields, peoples),
        fields.choice("rank", options(words.rank, "rank")),
        fields.figure("cost"),
        fields.figure("other_cost"),
        fields.choice("size", options(words.size, "size", "usual")),
        fields.choice("base", options(words.base, undefined, "usual")),
        fields.choice("role", options(words.role, undefined, "none")),
        fields.choice(
          "edition",
          editions.map(({ id, name }, n) => [n ? id : "", name]),
        ),
        fields.figure("per_card"),
        fields.tick("character"),
      ),
    ),
    panel(
      t("library-editor.stats"),
      html("p", { class: "notes" }, t("library-editor.stats-note")),
      box(
        "library-stats",
        ...STATS.filter((stat) => stat !== "pow").map((stat) => fields.figure(stat, t(`stat.${stat}`))),
        fields.figure("mov_flying"),
      ),
    ),
    panel(
      t("library-editor.skills"),
      box("columns", fields.lines("abilities", words.abilities), fields.lines("equipment", words.equipment)),
    ),
    panel(
      t("library-editor.mystic"),
      box(
        "library-grid",
        fields.figure("pow", t("stat.pow")),
        box("library-wide", fields.lines("elements", words.elements)),
        box("library-wide", fields.lines("paths", words.paths)),
      ),
      html("hr"),
      box("library-grid", fields.trio("aspects", ASPECTS), fields.text("cult", words.cults), fields.figure("aura")),
    ),
    panel(
      t("library-editor.arms"),
      fields.optional(
        "weapon",
        fields.text("weapon.name"),
        fields.figure("weapon.str"),
        fields.choice("weapon.artillery", options(words.artillery, undefined, "none")),
        fields.tick("weapon.zone"),
        fields.trio("weapon.ranges", ["short", "medium", "long"]),
      ),
      fields.optional(
        "machine",
        ...MACHINE.map((key) => fields.figure(`machine.${key}`)),
        fields.choice("machine.access", options(words.access), "sides"),
        fields.tick("machine.turret"),
      ),
    ),
    picture(fields, limits.picture),
  ];
}

/** @param {Fields} fields @param {LibraryVocabulary} vocabulary @param {HTMLElement} plays Says whether it is enforced. */
export function extraForm(fields, { peoples, words }, plays) {
  const kind = fields.get("kind");
  // What a copied card holds stays in sight, whatever its kind.
  const has = (/** @type {string} */ path, /** @type {string[]} */ ...kinds) =>
    kinds.includes(kind) || String(fields.get(path) ?? "") !== "";
  const cults = kind === "miracle" ? { label: t("library-field.cults") } : undefined;
  return [
    panel(
      t("library-editor.identity"),
      box(
        "library-grid",
        box("library-wide", fields.text("name")),
        fields.choice("kind", options(words.kind)),
        fields.figure("cost"),
        fields.figure("other_cost"),
      ),
      fields.prose("text"),
      fields.lines("facts", FACTS, { pair: ["fact", "value"] }),
      fields.lines("gives", words.abilities),
      fields.text("plays_as", words.book),
      plays,
    ),
    panel(
      t("library-editor.takers"),
      html("p", { class: "notes" }, t("library-editor.takers-note")),
      box(
        "columns",
        fields.lines("peoples", Object.keys(peoples)),
        has("paths", "spell", "miracle") && fields.lines("paths", cults ? words.cults : words.paths, cults),
        has("elements", "spell") && fields.lines("elements", words.elements),
      ),
      box(
        "library-grid",
        has("intensity", "spell") && fields.figure("intensity"),
        has("aspects", "miracle") && fields.trio("aspects", ASPECTS),
      ),
      fields.names("bearers"),
    ),
  ];
}
