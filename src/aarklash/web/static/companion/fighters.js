// Both armies as they stand, and the corrections to one fighter.

import { ELEMENTS, purse, stockOf } from "../art/chips.js";
import { emblem } from "../art/glyphs.js";
import { FighterCard } from "../game/card.js";
import { SET_STATES } from "../game/corrections.js";
import { button, html, put } from "../shared/dom.js";
import { troubleLine } from "../shared/forms.js";
import { dialog, field, menu, tick } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";
import { toggle } from "./question.js";

/** @typedef {import("./page.js").Companion} Companion */

/** What has come upon him in play. @param {Fighter} fighter */
function lasting({ effects }) {
  return effects.filter(({ kind, school, via }) => !via && (kind === "state" || kind === "mark" || school));
}

/** @param {Companion} page @param {Fighter} fighter */
function line(page, fighter) {
  const { health, foes } = page.sight.fighters[fighter.id];
  const stock = fighter.out ? [] : stockOf(fighter, page.sight.table);
  const notes = [
    ...(fighter.out ? [] : lasting(fighter).map(({ name }) => name)),
    fighter.level && t("card.level", { level: fighter.level }),
    fighter.aboard !== undefined && t("card.aboard", { name: page.fighters[fighter.aboard].name }),
    foes.length > 0 && t("companion.against", { names: foes.map((one) => page.fighters[one].name).join(", ") }),
  ].filter(Boolean);
  return button(
    { class: fighter.out ? "mate-fighter out" : "mate-fighter" },
    () => open(page, fighter.id),
    html("strong", {}, fighter.name),
    (fighter.out || fighter.wound > 0) && html("span", { class: "warning" }, health),
    stock.length > 0 && purse(stock),
    notes.length > 0 && html("small", {}, notes.join(" · ")),
  );
}

/** @param {Companion} page */
export function rosters(page) {
  return page.sight.table.camps.map(({ name, people }, seat) =>
    html(
      "section",
      { class: "panel mate-army", "data-seat": seat },
      html("h2", { class: "row" }, emblem(people), name),
      html(
        "div",
        { class: "mate-ranks" },
        ...page.fighters.filter((one) => one.seat === seat).map((one) => line(page, one)),
      ),
    ),
  );
}

/** @param {Companion} page @param {number} id */
function open(page, id) {
  const [card, controls] = [new FighterCard(), html("div", { class: "stack" })];
  const trouble = troubleLine();
  const complain = (/** @type {Error} */ error) => {
    put(trouble, error.message);
    trouble.scrollIntoView({ block: "nearest" });
  };
  const draw = () => {
    const fighter = page.fighters[id];
    card.show(fighter, page.sight.table);
    if (page.sight.question) return put(controls, html("p", { class: "notes" }, t("companion.correct-later")));
    put(controls, ...corrections(page, fighter, act));
  };
  /** @param {CompanionAction} action */
  const act = (action) => {
    put(trouble);
    page
      .send({ action: { ...action, fighter: id } })
      .catch(complain)
      .then(draw);
  };
  dialog(page.fighters[id].name, controls, trouble, card).classList.add("mate");
  draw();
}

/** @param {Companion} page @param {Fighter} fighter @param {(action: CompanionAction) => void} act */
function corrections(page, fighter, act) {
  const { id, profile, gems = ELEMENTS.map(() => 0), faith = 0, breaches = 0, level = 0 } = fighter;
  const [{ foes, healths }, { glossary }] = [page.sight.fighters[id], page.sight.table];
  /** @param {string} verb @param {number[]} [values] @param {string} [name] */
  const set = (verb, values, name) => act({ kind: "correct", correction: { verb, subject: id, values, name } });
  if (!fighter.pose) return [button({}, () => set("set-position"), t("companion.bring-back"))];
  /** @param {string} legend @param {HTMLElement[]} chips */
  const group = (legend, chips) =>
    chips.length > 0 &&
    html("fieldset", {}, html("legend", {}, legend), html("div", { class: "mate-chips" }, ...chips));
  /** @param {string} name @param {number} count @param {(count: number) => void} change */
  const stepper = (name, count, change, most = 99) =>
    html(
      "div",
      { class: "mate-stepper" },
      html("span", {}, name),
      button({ disabled: count <= 0, "aria-label": t("companion.less", { name }) }, () => change(count - 1), "−"),
      html("strong", {}, String(count)),
      button({ disabled: count >= most, "aria-label": t("companion.more", { name }) }, () => change(count + 1), "+"),
    );
  const gem = (/** @type {number} */ n) =>
    stepper(t("companion.gems", { element: t(`element.${ELEMENTS[n]}`) }), gems[n], (count) =>
      set("set-gems", gems.with(n, count)),
    );
  const elements = profile.pow === undefined && !fighter.gems ? [] : [...ELEMENTS.keys()];
  const usual = (/** @type {number} */ n) =>
    gems[n] || profile.elements?.some((one) => one.toLowerCase() === ELEMENTS[n]);
  const whole = profile.machine?.structure;
  const has = (/** @type {string} */ effect) => fighter.bears.some(([one]) => one === effect);
  const contact = (/** @type {Fighter} */ enemy) =>
    toggle(enemy.name, foes.includes(enemy.id), (on) =>
      act({ kind: "contact", others: on ? [...foes, enemy.id] : foes.filter((one) => one !== enemy.id) }),
    );
  const fold = (/** @type {string} */ title, /** @type {import("../shared/dom.js").Child[]} */ ...parts) => {
    const box = html(
      "details",
      { open: unfolded.has(title) },
      html("summary", {}, title),
      html("div", { class: "stack" }, ...parts),
    );
    box.addEventListener("toggle", () => unfolded[box.open ? "add" : "delete"](title));
    return box;
  };
  return [
    group(
      t("correct.wound"),
      healths.map((text, wound) => toggle(text, wound === fighter.wound, () => set("set-wound", [wound]))),
    ),
    whole ? stepper(t("correct.structure"), whole - breaches, (left) => set("set-structure", [left]), whole) : null,
    ...elements.filter(usual).map(gem),
    profile.aspects && stepper(t("correct.faith"), faith, (points) => set("set-faith", [points])),
    (level > 0 || has("flight")) && stepper(t("correct.level"), level, (to) => set("set-level", [to]), 2),
    group(t("companion.effects"), [
      ...SET_STATES.filter((state) => glossary[state]).map((state) =>
        toggle(glossary[state].name, has(state), (on) => set("set-state", [Number(on)], state)),
      ),
      ...lasting(fighter)
        .filter((effect) => !SET_STATES.includes(effect.id))
        .map((effect) => toggle(effect.name, true, () => act({ kind: "lift", name: effect.id }))),
    ]),
    fold(
      t("companion.contacts"),
      group(
        t("companion-form.contact"),
        page.fighters.filter((one) => one.pose && one.seat !== fighter.seat).map(contact),
      ),
    ),
    fold(
      t("companion.other-corrections"),
      ...elements.filter((n) => !usual(n)).map(gem),
      ...byHand(page, fighter, set, act),
    ),
  ];
}

/** The folds that are open, which stay so when a correction redraws them. @type {Set<string>} */
const unfolded = new Set();

/**
 * For a card that the table does not know, or a roll that was made without it.
 * @param {Companion} page @param {Fighter} fighter
 * @param {(verb: string, values: number[], name: string) => void} set @param {(action: CompanionAction) => void} act
 */
function byHand({ sight }, fighter, set, act) {
  const number = (/** @type {number} */ min) =>
    html("input", { type: "number", value: 1, min, max: 99, required: true });
  const stat = menu("stat", worded(Object.keys(fighter.printed), "stat"));
  const [amount, count, stays] = [number(-99), number(0), tick("lasting", t("correct.lasting"), false)];
  const label = html("input", { maxlength: 40, required: true });
  /** @param {string} title @param {() => void} apply @param {HTMLElement[]} fields */
  const form = (title, apply, ...fields) => {
    const made = html("form", { class: "stack" }, html("hr"), ...fields, html("button", {}, title));
    made.addEventListener("submit", (event) => {
      event.preventDefault();
      apply();
    });
    return made;
  };
  const modify = () =>
    set("set-modifier", [Number(amount.value), Number(stays.querySelector("input")?.checked)], stat.value);
  const mark = () => set("set-counter", [Number(count.value)], label.value);
  const power = menu(
    "power",
    sight.lasting.map((id) => ({ id, name: sight.table.glossary[id].name })),
  );
  const x = number(0);
  const lay = () => act({ kind: "lay", name: power.value, figure: Number(x.value) });
  return [
    sight.lasting.length > 0 &&
      form(t("companion.lay"), lay, field(t("companion.lay-what"), power), field(t("companion.lay-x"), x)),
    form(t("correct.set-modifier"), modify, field(t("correct.stat"), stat), field(t("correct.amount"), amount), stays),
    form(t("correct.set-counter"), mark, field(t("correct.label"), label), field(t("correct.count"), count)),
  ];
}
