// The army's side of the page: its quotas, its cards, its problems, and how it differs from the library.

import { conversionNotes, writtenFor } from "../shared/conversion.js";
import { button, html, redraw } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { recall, remember } from "../shared/memory.js";
import { named } from "../shared/names.js";
import { dialog, tick, trying } from "../shared/widgets.js";
import { decimal, listed, t, words } from "../shared/words.js";
import { questions } from "./asks.js";
import { showCard, standing } from "./cards.js";
import { balance, belongings, equip } from "./equip.js";
import { unitLines } from "./ranks.js";
import { cardsOf } from "./units.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @param {ArmyReview["quotas"][number]} quota */
function meter({ name, used, limit, least }) {
  return html(
    "div",
    { class: used > limit || used < least ? "build-quota warning" : "build-quota" },
    html("span", {}, name),
    html("strong", {}, t(least ? "build.quota-range" : "build.quota", { used, limit, least })),
    html("progress", { value: used, max: limit || 1, "aria-label": name }),
  );
}

/** @param {Draft} draft @param {string} rule @param {boolean} waived */
function waive(draft, rule, waived) {
  draft.change((data) => {
    data.waived = [...(data.waived ?? []).filter((one) => one !== rule), ...(waived ? [rule] : [])];
  });
}

/** @param {Draft} draft @param {ArmyReview["problems"][number]} problem */
function problemLine(draft, { rule, message, remedy, waived, card }) {
  const name = draft.catalogue.rules.find(({ id }) => id === rule)?.name ?? rule;
  const toggle = tick("waive", t("build.waive"), draft.data.waived?.includes(rule) ?? false);
  const input = /** @type {HTMLInputElement} */ (toggle.firstChild);
  input.dataset.key = `waive ${rule} ${card}`;
  input.addEventListener("change", () => waive(draft, rule, input.checked));
  return html(
    "div",
    { class: waived ? "build-problem waived" : "build-problem" },
    html("p", {}, html("strong", {}, `${name}. `), message),
    !waived && html("p", { class: "notes" }, remedy),
    toggle,
  );
}

/** Every rule, each with its switch. @param {Draft} draft */
export function showRules(draft) {
  const { rules } = draft.catalogue;
  // A file written by hand may waive a rule that does not exist.
  const unknown = (draft.data.waived ?? []).filter((id) => !rules.some((rule) => rule.id === id));
  const lines = [...unknown.map((id) => ({ id, name: id })), ...rules].map(({ id, name }) => {
    const line = tick(id, name, !draft.data.waived?.includes(id));
    line.addEventListener("change", () => waive(draft, id, !line.querySelector("input")?.checked));
    return line;
  });
  dialog(t("build.rules"), html("p", { class: "notes" }, t("build.rules-note")), ...lines);
}

/** @param {Draft} draft @param {string} name @param {string} key @returns {import("./ranks.js").Tool} */
function toolsFor(draft, name, key) {
  return (label, text, edit, disabled = false) => {
    const title = t(`build.${label}`, { name });
    const attributes = { "aria-label": title, title, "data-key": `${label} ${key}`, disabled };
    return button(attributes, () => draft.change(edit), text);
  };
}

/** @param {Draft} draft */
function lines(draft) {
  const tools = (/** @type {string} */ name, /** @type {string} */ key) => toolsFor(draft, name, key);
  if (draft.catalogue.unit_sizes) return unitLines(draft, tools, (index, controls) => cardLine(draft, index, controls));
  return draft.data.cards.map((card, index) => {
    const tool = tools(named(draft.profile(card.fighter).name), `${index}`);
    const controls = html(
      "span",
      { class: "row last" },
      tool("raise", "↑", ({ cards }) => cards.splice(index - 1, 0, ...cards.splice(index, 1)), index === 0),
      tool("duplicate-one", t("armies.duplicate"), ({ cards }) => cards.splice(index, 0, structuredClone(card))),
      tool("remove-one", "✕", ({ cards }) => cards.splice(index, 1)),
    );
    return cardLine(draft, index, [controls]);
  });
}

/** @param {Draft} draft @param {number} index @param {HTMLElement[]} controls */
function cardLine(draft, index, controls) {
  const card = cardsOf(draft.data)[index];
  const profile = draft.profile(card.fighter);
  const name = named(profile.name);
  // Until the next verdict comes, the last one holds for the cards that have not moved.
  const review = draft.reviewed && cardsOf(draft.reviewed)[index]?.fighter === card.fighter ? draft.review : undefined;
  const problems = review?.problems.filter((problem) => problem.card === index) ?? [];
  const conversion = review?.conversions.find((one) => one.name === profile.name && one.source === writtenFor(profile));
  const tool = toolsFor(draft, name, `${index}`);
  // An Independent is one fighter.
  const counted = card.count > 1 || draft.catalogue.unit_sizes?.[card.fighter] !== 0;
  const counter = [
    tool("fewer", "−", (data) => cardsOf(data)[index].count--, card.count <= Math.max(Number(card.leader ?? 0), 1)),
    html("strong", { class: "count" }, String(card.count)),
    tool("one-more", "+", (data) => cardsOf(data)[index].count++, card.count >= 100),
  ];
  return html(
    "li",
    { class: problems.some((problem) => !problem.waived) ? "build-card faulty" : "build-card" },
    html(
      "div",
      { class: "row spread" },
      html(
        "div",
        { class: "grow" },
        button({ class: "name", "data-key": `card ${index}` }, () => showCard(draft, card), name),
        html("span", { class: "notes" }, standing(profile)),
      ),
      html("strong", { class: "price" }, review ? t("armies.cost", { cost: review.costs[index] }) : ""),
    ),
    ...belongings(draft, index),
    questions(draft, index, review?.asks[index] ?? []),
    html(
      "div",
      { class: "row build-tools" },
      ...(counted ? counter : []),
      button(
        { "aria-label": t("build.equip-one", { name }), "data-key": `equip ${index}` },
        () => equip(draft, index, "spells"),
        t("build.equip"),
      ),
      ...(review?.parts[index] ?? []).map((part) =>
        button({ "data-key": `${part} ${index}` }, () => equip(draft, index, part), t(`build.${part}`)),
      ),
      ...controls,
    ),
    conversion &&
      conversion.notes.length > 0 &&
      html(
        "details",
        {},
        html(
          "summary",
          { "data-key": `converted ${index}` },
          t("conversion.from", { edition: editionName(conversion.source) }),
        ),
        conversionNotes(conversion),
      ),
    ...problems.map((problem) => problemLine(draft, problem)),
  );
}

/** @param {unknown} value @returns {string} */
function inWords(value) {
  if (value === null || value === undefined) return "–";
  return typeof value === "object"
    ? Object.values(value).map(inWords).join(", ")
    : typeof value === "number"
      ? decimal(value)
      : named(String(value));
}

/** @param {Draft} draft @param {() => void} again */
function differences(draft, again) {
  const changes = draft.review?.changes ?? [];
  const ids = [...new Set(changes.map(({ id }) => id))];
  if (ids.length === 0) return null;
  const key = `kept.${draft.id}`;
  const decide = (/** @type {string} */ seen) => () => {
    remember(key, seen);
    again();
  };
  if (recall(key, "") === JSON.stringify(changes)) {
    return button({ class: "quiet", "data-key": "keep" }, decide(""), t("build.kept", { count: ids.length }));
  }
  const take = (/** @type {string[]} */ some) => trying(() => draft.rework("update", { ids: some }));
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    html("tr", {}, ...cells.map((text) => html(tag, {}, text)));
  const tables = ids.flatMap((id) => {
    const his = changes.filter((change) => change.id === id);
    const lines = his.map(({ field, saved, library }) =>
      row("td", [
        words[`stat.${field}`] ?? words[`library-field.${field}`] ?? field.replaceAll("_", " "),
        inWords(saved),
        inWords(library),
      ]),
    );
    return [
      html(
        "div",
        { class: "row spread" },
        html("strong", {}, named(his[0].name)),
        button({}, take([id]), t("build.take")),
      ),
      html("table", {}, row("th", [t("build.field"), t("build.mine"), t("build.theirs")]), ...lines),
    ];
  });
  return html(
    "div",
    { class: "build-changes stack" },
    html("h2", {}, t("build.changed")),
    html("p", { class: "notes" }, t("build.changed-note")),
    ...tables,
    html(
      "div",
      { class: "row" },
      ids.length > 1 && button({}, take(ids), t("build.take-all")),
      button({ "data-key": "keep" }, decide(JSON.stringify(changes)), t("build.keep")),
    ),
  );
}

/** The cost and the verdict, in a few words. @param {Draft} draft */
export function verdict(draft) {
  const { review, data } = draft;
  if (!review || draft.unchecked) return [];
  // An army that is only begun has done nothing wrong.
  const count = cardsOf(data).length && review.problems.filter((problem) => !problem.waived).length;
  const text = count ? t("build.problems", { count }) : t(cardsOf(data).length ? "build.legal" : "armies.empty");
  return [
    html("strong", { class: "total" }, t("armies.cost", { cost: review.cost })),
    html("span", { class: "grow notes" }, balance(draft)),
    html("strong", { class: count ? "mark warning" : cardsOf(data).length ? "mark played" : "mark" }, text),
  ];
}

/** @param {Draft} draft @param {HTMLElement[]} tools */
export function armyPanel(draft, ...tools) {
  const [head, quotas] = [html("div", { class: "row", role: "status" }), html("div", { class: "build-quotas" })];
  const [body, notes] = [html("div", { class: "stack" }), html("details", { class: "notes" })];
  function draw() {
    const { review, data, unchecked, catalogue } = draft;
    const waived = data.waived?.map((id) => catalogue.rules.find((rule) => rule.id === id)?.name ?? id) ?? [];
    redraw(head, ...verdict(draft));
    redraw(quotas, ...(review?.quotas.map(meter) ?? []));
    redraw(
      body,
      unchecked &&
        html(
          "p",
          { class: "warning" },
          `${t("build.unchecked", { cause: unchecked })} `,
          button({}, () => draft.check(), t("build.retry")),
        ),
      differences(draft, draw),
      ...(review?.problems
        .filter(({ card }) => card === null && cardsOf(data).length > 0)
        .map((problem) => problemLine(draft, problem)) ?? []),
      cardsOf(data).length === 0 && html("p", { class: "notes" }, t("build.nobody")),
      html("ul", { class: "build-list" }, ...lines(draft)),
      waived.length > 0 && html("p", { class: "notes" }, t("build.waived", { rules: listed(waived) })),
      review?.legal === false && cardsOf(data).length > 0 && html("p", { class: "notes" }, t("build.still-plays")),
    );
    notes.hidden = !review?.notes.length;
    redraw(
      notes,
      html("summary", { "data-key": "notes" }, t("build.notes", { count: review?.notes.length })),
      ...(review?.notes.map((text) => html("p", {}, text)) ?? []),
    );
  }
  // A button that is replaced while it is held down would lose its click.
  let [pressed, due] = [false, false];
  const release = () =>
    setTimeout(() => {
      if (due) draw();
      [pressed, due] = [false, false];
    });
  body.addEventListener("pointerdown", () => {
    pressed = true;
  });
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, release);
  // So would a field that is being typed in lose its caret.
  const typing = () =>
    body.contains(document.activeElement) && document.activeElement?.matches("input:not([type=checkbox])");
  body.addEventListener("focusout", () => setTimeout(() => due && !pressed && !typing() && release()));
  const drawSoon = (/** @type {unknown} */ later) => {
    if (later) due = true;
    else draw();
  };
  draft.addEventListener("change", () => drawSoon(typing()));
  draft.addEventListener("review", () => drawSoon(pressed || typing()));
  draw();
  return html(
    "section",
    { class: "panel build-army", "aria-label": t("build.tab-army") },
    html("div", { class: "build-summary stack" }, head, quotas),
    html("div", { class: "row" }, ...tools),
    body,
    notes,
  );
}
