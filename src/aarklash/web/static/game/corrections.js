import { ELEMENTS } from "../art/chips.js";
import { html, put } from "../shared/dom.js";
import { STATS } from "../shared/figures.js";
import { troubleLine } from "../shared/forms.js";
import { dialog, field, menu, tick } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";
import { healths } from "./health.js";

const VERBS = ["set-wound", "set-position", "set-modifier", "set-state", "set-counter", "free-die"];
/** Those that a correction can set. */
export const SET_STATES = ["stunned", "charge-penalty", "under-cover", "rout"];
/** The corrections that only some fighters can take. @type {Record<string, (fighter: Fighter) => unknown>} */
const SPECIAL = {
  "set-gems": ({ profile, gems }) => profile.pow !== undefined || gems,
  "set-faith": ({ profile }) => profile.aspects,
  "set-structure": ({ profile }) => profile.machine?.structure,
  "set-level": ({ effects, level }) => level || effects.some(({ id }) => id === "flight"),
};

/** @param {number} min */
export const number = (min, value = 1, max = 99) =>
  html("input", { type: "number", name: "amount", value, min, max, required: true });

export const modifierFields = () => [
  field(t("correct.stat"), menu("name", worded([...STATS, "faith"], "stat"))),
  field(t("correct.amount"), number(-99)),
  tick("on", t("correct.lasting"), false),
];
export const counterFields = () => [
  field(t("correct.label"), html("input", { name: "name", maxlength: 40, required: true })),
  field(t("correct.count"), number(0)),
];
/** @param {Fighter} fighter */
export const gemFields = ({ gems }) =>
  ELEMENTS.map((name, n) => field(t(`element.${name}`), number(0, gems?.[n] ?? 0)));

/** Fields that start from what the one chosen has now. @param {HTMLElement} chooser @param {(id: number) => Node[]} fields */
export function following(chooser, fields) {
  const box = html("div", { class: "amounts" });
  const refresh = () => put(box, ...fields(Number(chooser.querySelector("select")?.value)));
  chooser.addEventListener("change", refresh);
  refresh();
  return [chooser, box];
}

/** The form for a change outside the rules. @param {import("./page.js").GamePage} page */
export function openCorrections(page) {
  const { fighters, glossary } = page.table;
  const who = (among = fighters) =>
    field(
      t("correct.fighter"),
      menu(
        "subject",
        among.map(({ id, name }) => ({ id: String(id), name })),
        String(page.pointed),
      ),
    );
  const able = (/** @type {string} */ verb) =>
    fighters.filter((one) => one.pose && (!SPECIAL[verb] || SPECIAL[verb](one)));
  /** @param {string} verb @param {(fighter: Fighter) => Node[]} fields */
  const amending = (verb, fields) => following(who(able(verb)), (id) => fields(fighters[id]));
  /** @type {Record<string, () => Node[]>} */
  const parts = {
    "set-gems": () => amending("set-gems", gemFields),
    "set-faith": () => amending("set-faith", ({ faith }) => [field(t("correct.faith"), number(0, faith ?? 0))]),
    "set-structure": () =>
      amending("set-structure", ({ profile, breaches = 0 }) => {
        const whole = profile.machine?.structure ?? 0;
        return [field(t("correct.structure"), number(0, whole - breaches, whole))];
      }),
    "set-level": () => amending("set-level", ({ level }) => [field(t("correct.level"), number(0, level ?? 0, 2))]),
    "set-wound": () =>
      amending("set-wound", (one) => [
        field(t("correct.wound"), menu("amount", healths(one, page.table), String(one.wound))),
      ]),
    "set-position": () => [who(), html("p", { class: "notes" }, t("correct.position-help"))],
    "set-modifier": () => [who(), ...modifierFields()],
    "set-state": () => [
      who(),
      field(
        t("correct.state"),
        menu(
          "name",
          SET_STATES.filter((id) => glossary[id]).map((id) => ({ id, name: glossary[id].name })),
        ),
      ),
      tick("on", t("correct.on"), true),
    ],
    "set-counter": () => [who(), ...counterFields()],
    "free-die": () => [],
  };
  correctionForm(page, worded([...VERBS, ...Object.keys(SPECIAL).filter((one) => able(one).length)], "correct"), parts);
}

/** @param {import("./page.js").GamePage} page @param {{ id: string, name: string }[]} verbs @param {Record<string, () => Node[]>} parts The fields of each. */
export function correctionForm(page, verbs, parts) {
  const verb = menu("verb", verbs);
  const details = html("div", { class: "stack" }, ...parts[verb.value]());
  verb.addEventListener("change", () => put(details, ...parts[verb.value]()));
  const trouble = troubleLine();
  const submit = html(
    "button",
    { class: "primary" },
    t(page.sight.mode === "online" ? "correct.ask" : "correct.apply"),
  );
  const form = html("form", { class: "stack" }, field(t("correct.what"), verb), details, trouble, submit);
  const box = dialog(t("game.correct"), html("p", { class: "notes" }, t("correct.help")), form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const subject = data.has("subject") ? Number(data.get("subject")) : undefined;
    const amount = data.getAll("amount").map(Number);
    const flag = form.elements.namedItem("on") ? [Number(data.has("on"))] : [];
    const correction = { verb: verb.value, subject, name: data.get("name") ?? "", values: [...amount, ...flag] };
    if (verb.value === "set-position" && subject !== undefined) {
      box.close();
      page.askForPlace(subject, (at) => page.act("POST", "/corrections", { ...correction, at }));
      return;
    }
    page.seat.send("POST", "/corrections", correction).then(
      () => box.close(),
      (error) => put(trouble, error.message),
    );
  });
}
