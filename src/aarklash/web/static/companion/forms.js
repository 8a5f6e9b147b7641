// The players say what their miniatures show, see the odds, and commit.

import { button, html, put } from "../shared/dom.js";
import { figureList } from "../shared/figures.js";
import { field } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { charts, fetchOdds, waiting } from "./odds.js";
import { toggle } from "./question.js";

/** @typedef {import("./page.js").Companion} Companion */

/** The controls of one action. Each keeps its own part of the draft within what it offers. */
class Form {
  /** @param {Companion} page @param {CompanionAction} draft @param {() => void} changed */
  constructor(page, draft, changed) {
    this.page = page;
    this.draft = draft;
    this.changed = changed;
  }

  /** @param {(fighter: Fighter) => unknown} test */
  standing(test) {
    return this.page.fighters.filter((one) => one.pose && test(one)).map(({ id }) => id);
  }

  /** @param {number} fighter */
  enemiesOf(fighter) {
    return this.standing(({ seat }) => seat !== this.page.fighters[fighter].seat);
  }

  /** @param {number} fighter */
  foesOf(fighter) {
    return this.page.sight.fighters[fighter]?.foes ?? [];
  }

  /**
   * @param {string} label @param {"fighter" | "target"} key @param {number[]} among
   * @param {(keyof CompanionAction)[]} resets The parts that were about the one chosen before.
   */
  who(label, key, among, resets = []) {
    const { fighters, sight } = this.page;
    const forget = () => {
      for (const part of resets) delete this.draft[part];
    };
    if (!among.includes(this.draft[key] ?? -1)) {
      if (this.draft[key] !== undefined) forget();
      this.draft[key] = among.find((one) => key === "target" || !fighters[one].activated) ?? among[0];
    }
    const option = (/** @type {number} */ id) =>
      html("option", { value: id, selected: id === this.draft[key] }, fighters[id].name);
    const groups = sight.table.camps.map(({ name }, seat) => {
      const own = among.filter((one) => fighters[one].seat === seat);
      return own.length > 0 && html("optgroup", { label: name }, ...own.map(option));
    });
    const select = html("select", { name: key }, ...groups);
    select.addEventListener("change", () => {
      this.draft[key] = Number(select.value);
      forget();
      this.changed();
    });
    return field(t(`companion-form.${label}`), select);
  }

  /** @param {string} label @param {HTMLElement[]} buttons */
  group(label, buttons) {
    const chips = html("div", { class: "mate-chips" }, ...buttons);
    return html("fieldset", {}, html("legend", {}, t(`companion-form.${label}`)), chips);
  }

  /** @template {"name" | "figure"} K @param {string} label @param {K} key @param {[CompanionAction[K], string][]} options */
  oneOf(label, key, options) {
    if (!options.some(([value]) => value === this.draft[key])) this.draft[key] = options[0]?.[0];
    const pick = (/** @type {CompanionAction[K]} */ value) => () => {
      this.draft[key] = value;
      this.changed();
    };
    return this.group(
      label,
      options.map(([value, text]) => toggle(text, value === this.draft[key], pick(value))),
    );
  }

  /** @param {string} label @param {"others" | "chargers" | "engagers"} key @param {number[]} among */
  some(label, key, among, usual = /** @type {number[]} */ ([])) {
    const chosen = (this.draft[key] ?? usual).filter((one) => among.includes(one));
    this.draft[key] = chosen;
    const chip = (/** @type {number} */ one) =>
      toggle(this.page.fighters[one].name, chosen.includes(one), (on) => {
        this.draft[key] = on ? [...chosen, one] : chosen.filter((other) => other !== one);
        this.changed();
      });
    return among.length > 0 && this.group(label, among.map(chip));
  }

  /** @param {"cover" | "screened" | "activated"} key */
  flag(key, usual = false) {
    this.draft[key] ??= usual;
    return toggle(t(`companion-form.${key}`), this.draft[key], (on) => {
      this.draft[key] = on;
      this.changed();
    });
  }

  /** @param {string} label @param {number} usual @param {number} min */
  number(label, usual, min) {
    this.draft.figure ??= usual;
    const input = html("input", { type: "number", inputmode: "numeric", min, max: 99, value: this.draft.figure });
    // Drawing the form again here would swallow the tap that took the focus away.
    input.addEventListener("input", () => {
      this.draft.figure = Math.max(min, Math.min(Math.ceil(Number(input.value)) || 0, 99));
      input.dispatchEvent(new Event("figure", { bubbles: true }));
    });
    return field(t(`companion-form.${label}`), input);
  }
}

/** What is rarely so stays folded until it is. @param {string} label @param {boolean} open @param {import("../shared/dom.js").Child[]} parts */
function fold(label, open, ...parts) {
  const inside = html("div", { class: "stack" }, ...parts);
  return parts.some(Boolean) && html("details", { open }, html("summary", {}, t(`companion-form.${label}`)), inside);
}

/** @param {Companion} page @param {number} id */
const assailant = (page, id) => page.sight.fighters[id].assaults && opposed(page, id);
/** @param {Companion} page @param {number} id */
const marksman = (page, id) => page.sight.fighters[id].routines.length > 0;
/** @param {Companion} page @param {number} id */
const mystic = (page, id) => Object.keys(page.sight.fighters[id].powers).length > 0;
/** @param {Companion} page @param {number} id */
const opposed = (page, id) => page.fighters.some((one) => one.pose && one.seat !== page.fighters[id].seat);

/** @param {Form} form */
function shot(form) {
  const { page, draft } = form;
  const able = form.standing(({ id }) => marksman(page, id));
  const who = form.who("marksman", "fighter", able, ["figure"]);
  const fighter = draft.fighter ?? 0;
  const whom = form.who("target", "target", form.enemiesOf(fighter), ["others", "cover", "screened"]);
  const target = draft.target ?? 0;
  const ranges = page.fighters[fighter].profile.weapon?.ranges ?? [];
  const friends = form.enemiesOf(target).filter((one) => one !== fighter || form.foesOf(target).includes(one));
  const beside = form.some("into-fray", "others", friends, form.foesOf(target));
  return [
    who,
    whom,
    form.oneOf(
      "range",
      "figure",
      ranges.map((cm, band) => [band, t("companion-form.up-to", { cm })]),
    ),
    form.oneOf("routine", "name", page.sight.fighters[fighter].routines),
    form.group("target-is", [form.flag("screened"), form.flag("cover", page.sight.fighters[target].cover)]),
    fold("into-fray-fold", Boolean(draft.others?.length), beside),
  ];
}

/** @param {Form} form */
function power(form) {
  const { page, draft } = form;
  const able = form.standing(({ id }) => mystic(page, id));
  const who = form.who("mystic", "fighter", able, ["target"]);
  const [{ powers }, { glossary }] = [page.sight.fighters[draft.fighter ?? 0], page.sight.table];
  const which = form.oneOf(
    "power",
    "name",
    Object.keys(powers).map((id) => [id, glossary[id].name]),
  );
  const [card, targets] = [glossary[draft.name ?? ""], powers[draft.name ?? ""]];
  const whom = form.who("target", "target", targets);
  const lacking = page.fighters[draft.fighter ?? 0].powers.filter((id) => !powers[id]).map((id) => glossary[id].name);
  return [
    who,
    which,
    lacking.length > 0 && html("p", { class: "notes" }, t("companion-form.not-now", { names: lacking.join(", ") })),
    html("div", { class: "power-card" }, html("p", {}, card.summary), figureList(card.figures ?? [], true)),
    (targets.length > 1 || targets[0] !== draft.fighter) && whom,
  ];
}

/** @param {Form} form */
function assault(form) {
  const { page, draft } = form;
  const able = form.standing(({ id }) => assailant(page, id));
  const who = form.who("assailant", "fighter", able, ["name"]);
  const fighter = draft.fighter ?? 0;
  const free = (/** @type {number} */ one) => form.foesOf(one).length === 0;
  const whom = form.who("target", "target", form.enemiesOf(fighter), ["others", "activated"]);
  const target = draft.target ?? 0;
  const ways = free(fighter) ? ["charge", "engage"] : ["engage"];
  const friends = form.enemiesOf(target).filter((one) => one !== fighter && able.includes(one));
  const chargers = form.some("chargers", "chargers", friends.filter(free));
  const rest = friends.filter((one) => !draft.chargers?.includes(one) && !form.foesOf(target).includes(one));
  const engagers = form.some("engagers", "engagers", rest);
  const beside = form.enemiesOf(fighter).filter((one) => one !== target);
  const met = form.some("also-met", "others", beside);
  const several = [draft.chargers, draft.engagers, draft.others].some((some) => some?.length);
  return [
    who,
    whom,
    form.oneOf(
      "way",
      "name",
      ways.map((way) => [way, t(`companion-form.${way}`)]),
    ),
    html(
      "div",
      { class: "mate-beside" },
      form.number("distance", 5, 1),
      form.flag("activated", page.fighters[target].activated),
    ),
    fold("several", several, chargers, engagers, met),
  ];
}

/** The form keeps the first assailant apart from those who join him. @param {CompanionAction} draft */
function together({ fighter = 0, name, chargers = [], engagers = [], ...rest }) {
  const charge = name === "charge";
  return {
    ...rest,
    chargers: charge ? [fighter, ...chargers] : chargers,
    engagers: charge ? engagers : [fighter, ...engagers],
  };
}

/** @param {Form} form */
function fray(form) {
  const { draft, page } = form;
  draft.fighter ??= form.standing(({ id }) => form.foesOf(id).length > 0 && !page.sight.fighters[id].fought)[0];
  const all = form.standing(() => true);
  const who = form.who("fighter", "fighter", all, ["others"]);
  const fighter = draft.fighter ?? 0;
  const foes = form.foesOf(fighter);
  const contact = form.some("contact", "others", form.enemiesOf(fighter), foes);
  const names = foes.map((one) => page.fighters[one].name).join(", ");
  const known = foes.length > 0 && String(draft.others) === String(foes);
  return [
    who,
    known && html("p", {}, t("companion-form.known-contact", { names })),
    known ? fold("other-contact", false, contact) : contact,
    page.sight.fighters[fighter].fought && html("p", { class: "warning" }, t("companion-form.has-fought")),
    html("p", { class: "notes" }, t("companion-form.fray-help")),
  ];
}

/** @param {Form} form */
function activate(form) {
  const all = form.standing(() => true);
  return [form.who("fighter", "fighter", all)];
}

/** @param {Form} form */
function blow(form) {
  const all = form.standing(() => true);
  const who = form.who("by", "fighter", all, ["figure"]);
  const usual = form.page.fighters[form.draft.fighter ?? 0].profile.weapon?.str ?? 0;
  return [who, form.who("struck", "target", all), form.number("strength", usual, 0)];
}

/**
 * @type {Record<string, {
 *   able: (page: Companion, fighter: number) => boolean,
 *   parts: (form: Form) => import("../shared/dom.js").Child[],
 *   finish?: (draft: CompanionAction) => CompanionAction,
 *   lacks?: (draft: CompanionAction) => boolean }>}
 */
export const KINDS = {
  assault: { able: assailant, parts: assault, finish: together },
  shot: { able: (page, id) => marksman(page, id) && opposed(page, id), parts: shot },
  power: { able: mystic, parts: power },
  fray: { able: opposed, parts: fray, lacks: (draft) => !draft.others?.length },
  activate: { able: () => true, parts: activate },
  blow: { able: () => true, parts: blow },
};

/** @param {Companion} page @param {CompanionAction} draft */
export function actionForm(page, draft) {
  const { parts, lacks, finish = () => draft } = KINDS[draft.kind];
  const [fields, chances] = [html("div", { class: "stack" }), html("div")];
  const commit = button(
    { class: "primary" },
    () => page.sending({ action: finish(draft) })(),
    t(`companion-do.${draft.kind}-go`),
  );
  const weigh = () => {
    const box = waiting();
    commit.disabled = Boolean(lacks?.(draft));
    put(chances, !commit.disabled && draft.kind !== "activate" && box);
    fetchOdds(page, finish(draft), box, (odds) => {
      const note = t(`companion-do.${draft.kind}-odds`);
      put(box, ...charts(odds, page.fighters), odds.fighters && html("p", { class: "notes" }, note));
    });
  };
  const draw = () => {
    const controls = () => [...fields.querySelectorAll("button, select")].filter((one) => one instanceof HTMLElement);
    const focused = controls().findIndex((one) => one.matches(":focus"));
    put(fields, ...parts(new Form(page, draft, draw)));
    controls()[focused]?.focus({ preventScroll: true });
    weigh();
  };
  fields.addEventListener("figure", weigh);
  draw();
  return html(
    "section",
    { class: "panel mate-form" },
    html("h2", { tabindex: -1 }, t(`companion-do.${draft.kind}`)),
    fields,
    chances,
    html(
      "div",
      { class: "mate-chips mate-pair mate-commit" },
      button({}, () => page.describe(), t("companion.back-out")),
      commit,
    ),
  );
}
