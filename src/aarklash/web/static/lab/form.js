// The form for a new study. Each kind of study shows the parts that it needs.

import { json } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { edition } from "../shared/editions.js";
import { field, menu, note, tick, trying } from "../shared/widgets.js";
import { botName, t, worded } from "../shared/words.js";

const KINDS = ["matrix", "cards", "change", "cost", "search"];

/** @param {string} name @param {number} min @param {number} max @param {number} [value] */
function number(name, min, max, value) {
  return html("input", { type: "number", name, min, max, value, required: value !== undefined });
}

/**
 * Boxes to tick, folded under a line that counts them. Each preset is a button that ticks its own and no other.
 * @param {string} name @param {{ id: string, name: string }[]} items @param {string[]} first @param {[string, string[]][]} presets
 */
function several(name, items, first, presets = []) {
  const labels = items.map((one) => tick(name, one.name, false));
  const boxes = labels.map((label) => /** @type {HTMLInputElement} */ (label.firstChild));
  const chosen = () => items.filter((_, place) => boxes[place].checked).map(({ id }) => id);
  const summary = html("summary");
  const count = () => put(summary, t("lab.chosen", { title: t(`lab.${name}`), count: chosen().length }));
  const choose = (/** @type {string[]} */ ids) => {
    for (const [place, box] of boxes.entries()) box.checked = ids.includes(items[place].id);
    count();
  };
  const quick = presets.map(([label, ids]) => button({}, () => choose(ids), label));
  const element = html(
    "details",
    { "data-list": name },
    summary,
    quick.length > 0 && html("div", { class: "row" }, ...quick),
    html("div", { class: "lab-ticks" }, ...labels),
  );
  element.addEventListener("change", count);
  choose(first);
  return { element, chosen, choose };
}

/** The armies as a menu's items, and the starter armies by size. @param {LabChoices} choices */
function armiesOf(choices) {
  const starters = choices.armies.filter((one) => one.starter);
  const sizes = [...new Set(starters.map((one) => one.points ?? 0))].sort((a, b) => a - b);
  const near = (/** @type {number} */ points) => {
    const [size] = [...sizes].sort((a, b) => Math.abs(a - points) - Math.abs(b - points));
    return starters.filter((one) => one.points === size).map(({ id }) => id);
  };
  /** @type {[string, string[]][]} */
  const presets = sizes.map((points) => [t("lab.starters-of", { points }), near(points)]);
  presets.push([t("lab.no-army"), []]);
  const ordered = [...choices.armies].sort((a, b) => +a.starter - +b.starter || (a.points ?? 0) - (b.points ?? 0));
  const peoples = new Map(choices.peoples.map(({ id, name }) => [id, name]));
  const items = ordered.map((one) => ({
    id: one.id,
    name: t("lab.army-line", { ...one, people: peoples.get(one.people) ?? one.people }),
  }));
  return { items, near, presets };
}

/** Each card, after each fighter who has several. @param {{ fighter: string, name: string }[]} cards */
function cardOptions(cards) {
  const names = cards.map((one) => one.fighter);
  const repeated = new Set(names.filter((name, place) => names.indexOf(name) !== place));
  return [
    ...[...repeated].map((name) => html("option", { value: name }, t("lab.every-card", { name }))),
    ...cards.map(({ name }, place) =>
      html("option", { value: place + 1 }, t("lab.card-line", { number: place + 1, name })),
    ),
  ];
}

/** @param {LabChoices} choices */
export function studyForm(choices) {
  const { items, near, presets } = armiesOf(choices);
  const own = choices.armies.find((one) => !one.starter);
  const [army, into, card] = [menu("army", items, own?.id ?? near(0)[0]), menu("into", items), menu("card", [])];
  const armies = several("armies", items, near(0).slice(0, 4), presets);
  const against = several("against", items, [], presets);
  const scenarios = several("scenarios", choices.scenarios, [choices.usual.scenario]);
  const tables = several("tables", choices.tables, [choices.usual.table]);
  const options = several("options", choices.options, []);
  const changes = worded(["card", "pack", "army"], "lab-change");
  const spare = choices.packs.filter((one) => !one.on);
  const [change, pack] = [menu("change", changes), menu("pack", spare)];
  const edits = html("input", { name: "edits", required: true, maxlength: 1000, placeholder: "att+=1" });
  const peoples = [...choices.peoples].sort((a, b) => b.owned - a.owned);
  const people = menu(
    "people",
    peoples.map(({ id, name, owned }) => ({ id, name: owned ? t("lab.people-line", { name, count: owned }) : name })),
  );
  const [points, games] = [number("points", 1, 100_000, choices.points), number("games", 1, 100_000, 200)];
  const bots = choices.bots.map((id) => ({ id, name: botName(id) }));
  const effort = {
    candidates: number("candidates", 2, 64, 12),
    generations: number("generations", 1, 20, 4),
    trial: number("trial", 1, 10_000, 20),
  };
  const [bot, seed] = [menu("bot", bots, "veteran"), number("seed", 0, Number.MAX_SAFE_INTEGER)];
  const [stops, ownedOnly] = [
    tick("stops", t("lab.stops"), true),
    tick("owned", t("lab.owned-only"), peoples[0].owned > 0),
  ];
  const ticked = (/** @type {HTMLElement} */ label) => /** @type {HTMLInputElement} */ (label.firstChild).checked;
  const [parts, asked] = [html("div", { class: "stack" }), { kind: KINDS[0], opponentsByHand: false }];
  const fields = {
    army: field(t("lab.army"), army),
    change: field(t("lab.change"), change),
    card: field(t("lab.card"), card),
    edits: field(t("lab.edits"), edits, note(t("lab.edits-hint"))),
    pack: field(t("lab.with-pack"), pack, note(t(spare.length > 0 ? "lab.with-pack-hint" : "lab.no-pack"))),
    into: field(t("lab.into"), into),
    people: field(t("lab.people"), people, ownedOnly, note(t("lab.owned-hint"))),
    points: field(t("lab.points"), points),
  };
  const efforts = Object.entries(effort).map(([name, input]) => field(t(`lab.${name}`), input));
  const columns = html("div", { class: "columns" });
  armies.element.open = true;
  pack.required = true;

  /** Opponents follow the army's size, until they are chosen by hand. */
  function suit() {
    const studied = choices.armies.find(({ id }) => id === army.value);
    const size = asked.kind === "search" ? points.valueAsNumber : (studied?.points ?? studied?.cost);
    const usual = near(size || choices.points).filter((id) => asked.kind === "search" || id !== army.value);
    if (!asked.opponentsByHand) against.choose(usual);
  }

  function arrange() {
    const changed = { card: [fields.card, fields.edits], pack: [fields.pack], army: [fields.into] }[change.value] ?? [];
    const shown = {
      cards: [fields.army],
      change: [fields.army, fields.change, ...changed],
      cost: [fields.army, fields.card],
      search: [fields.people, fields.points, ...efforts],
    }[asked.kind];
    const focused = document.activeElement;
    put(columns, ...(shown ?? []));
    put(parts, ...(shown ? [columns, against.element] : [armies.element]));
    if (focused instanceof HTMLElement) focused.focus();
    for (const [place, one] of kinds.entries()) one.ariaPressed = String(KINDS[place] === asked.kind);
    suit();
  }

  const kinds = KINDS.map((kind) =>
    button(
      { class: "way", "data-kind": kind },
      () => {
        asked.kind = kind;
        arrange();
      },
      html("strong", {}, t(`lab-kind.${kind}`)),
      html("small", {}, t(`lab-kind.${kind}-blurb`)),
    ),
  );

  function question() {
    if (asked.kind === "matrix") {
      if (armies.chosen().length < 2) throw new Error(t("lab.two-armies"));
      return { armies: armies.chosen() };
    }
    if (against.chosen().length === 0) throw new Error(t("lab.one-opponent"));
    const sizes = Object.fromEntries(Object.entries(effort).map(([name, input]) => [name, input.valueAsNumber]));
    const changed = {
      card: { card: card.value, edits: edits.value.split(",").flatMap((one) => one.trim() || []) },
      pack: { with_packs: [pack.value] },
      army: { into: into.value },
    }[change.value];
    const more = {
      change: changed,
      cost: { card: card.value },
      search: { people: people.value, points: points.valueAsNumber, owned_only: ticked(ownedOnly), ...sizes },
    }[asked.kind];
    return { armies: [army.value], against: against.chosen(), ...more };
  }

  const submit = html("button", { class: "primary" }, t("lab.start"));
  const start = trying(async () => {
    const usualTable = tables.chosen().join() === choices.usual.table;
    const body = {
      kind: asked.kind,
      edition: edition(),
      scenarios: scenarios.chosen(),
      // With none named, the edition may give great armies a larger one.
      tables: usualTable ? [] : tables.chosen(),
      options: options.chosen(),
      packs: choices.packs.filter((one) => one.on).map(({ id }) => id),
      bot: bot.value,
      games: games.valueAsNumber,
      stops: ticked(stops),
      seed: seed.value ? seed.valueAsNumber : null,
      ...question(),
    };
    submit.disabled = true;
    try {
      const { id } = await json("/api/lab/studies", { body });
      location.hash = `#/lab/${encodeURIComponent(id)}`;
    } finally {
      submit.disabled = false;
    }
  });
  const form = html(
    "form",
    { class: "panel" },
    html("h2", {}, t("lab.new")),
    html("div", { class: "ways lab-kinds", role: "group", "aria-label": t("lab.question") }, ...kinds),
    parts,
    scenarios.element,
    tables.element,
    choices.options.length > 0 && options.element,
    html(
      "div",
      { class: "columns" },
      field(t("lab.bot"), bot),
      field(t("lab.games"), games),
      field(t("lab.seed"), seed),
    ),
    html("div", {}, stops, note(t("lab.stops-hint"))),
    submit,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  against.element.addEventListener("click", ({ target }) => {
    asked.opponentsByHand ||= target instanceof HTMLInputElement || target instanceof HTMLButtonElement;
  });
  const listCards = () => put(card, ...cardOptions(choices.cards[army.value] ?? []));
  army.addEventListener("change", listCards);
  for (const one of [army, points]) one.addEventListener("change", suit);
  change.addEventListener("change", arrange);
  listCards();
  arrange();
  return form;
}
