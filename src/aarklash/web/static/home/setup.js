// Choosing armies and terms.

import { emblem } from "../art/drawing.js";
import { browserArmies } from "../builder/store.js";
import { packsButton } from "../packs/choice.js";
import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { edition, editionName, editionTabs } from "../shared/editions.js";
import { field, menu, report, tick, trying } from "../shared/widgets.js";
import { t, words } from "../shared/words.js";

/** @param {object} game */
export async function start(game) {
  const { id, token } = await (await call("/api/games", { body: game })).json();
  location.hash = `#/game/${id}/${token}`;
}

/** @param {string[]} [packs] By default, those that this browser has switched on. @returns {Promise<Choices>} */
export async function choices(id = edition(), packs = undefined) {
  const asked = call(`/api/choices?edition=${encodeURIComponent(id)}`, { packs }).then((reply) => reply.json());
  const [offered, here] = await Promise.all([asked, browserArmies()]);
  const armies = [...here.armies.filter((one) => one.cards.length > 0 && one.edition === id), ...offered.armies];
  return { ...offered, armies, errors: [...offered.errors, ...here.errors] };
}

/** @param {Choices} offered */
export function armyNames(offered) {
  return offered.armies.map(({ id, name, cost }) => ({ id, name: t("setup.army", { name, cost }) }));
}

/** Two armies to begin with: of peoples who are at war, and of about one size. @param {Choices} offered @param {ArmyLine} [mine] */
export function usualArmies({ armies }, mine) {
  /** @param {string} people @param {number} points @param {string} [not] */
  const nearest = (people, points, not) => {
    const far = (/** @type {ArmyLine} */ one) =>
      Math.abs((one.points ?? one.cost) - points) + (one.people === people ? 0 : one.people === not ? 1e7 : 1e6);
    const starters = armies.filter(({ starter }) => starter);
    return [...(starters.length ? starters : armies)].sort((one, other) => far(one) - far(other))[0];
  };
  const first = mine ?? nearest("alahan", 0);
  return [first, nearest(first?.people === "acheron" ? "alahan" : "acheron", first?.cost ?? 0, first?.people)].map(
    (one) => one?.id,
  );
}

/** @param {Roster} army */
export function roster(army) {
  const lines = army.cards.map(({ count, names, extras }) =>
    html(
      "li",
      {},
      t("setup.card", { count, names: names.join(" + ") }),
      extras.length > 0 && html("small", { class: "extras" }, t("setup.extras", { extras: extras.join(", ") })),
    ),
  );
  const warnings = army.warnings.map((text) => html("p", { class: "warning" }, text));
  return [
    html("div", { class: "roster" }, emblem(army.people), html("ul", {}, ...lines)),
    ...warnings.slice(0, 3),
    ...(warnings.length > 3
      ? [
          html(
            "details",
            {},
            html("summary", {}, t("setup.more-warnings", { count: warnings.length - 3 })),
            ...warnings.slice(3),
          ),
        ]
      : []),
  ];
}

/**
 * A menu with notes on the item chosen.
 * @template {{ id: string }} T
 * @param {string} label @param {HTMLSelectElement} select @param {T[]} items @param {(item: T) => Node[]} describe
 */
function described(label, select, items, describe) {
  const notes = html("div", { class: "notes" });
  const refresh = () => put(notes, ...items.filter((item) => item.id === select.value).flatMap(describe));
  select.addEventListener("change", refresh);
  refresh();
  return field(label, select, notes);
}

// Other kinds of option of which a game has one at most.
const MENUS = ["length", "scoring"];

/** The edition's optional rules as switches, and its ways to deploy as a menu. @param {Choices} offered @param {string[]} agreed */
export function optionFields({ options }, agreed) {
  const ways = options.filter(({ kind }) => kind === "deployment" || kind === "battlefield");
  // A battle is always on one of its battlefields, where a skirmish may leave the deployment to its scenario.
  const kind = ways[0]?.kind;
  const switches = options
    .filter((one) => !ways.includes(one) && !MENUS.includes(one.kind))
    .map(({ id, name, summary }) =>
      html("div", {}, tick(`option-${id}`, name, agreed.includes(id)), html("p", { class: "notes" }, summary)),
    );
  const chosen = ways.find(({ id }) => agreed.includes(id))?.id;
  const way = menu(
    "deployment",
    kind === "battlefield" ? ways : [{ id: "", name: t("setup.usual-deployment") }, ...ways],
    chosen,
  );
  const menus = MENUS.map((name) => {
    const own = options.filter((one) => one.kind === name);
    const usual = { id: "", name: t(`setup.usual-${name}`) };
    const select = menu(name, [usual, ...own], own.find(({ id }) => agreed.includes(id))?.id);
    return own.length > 0 && described(t(`setup.${name}`), select, own, (one) => [html("p", {}, one.summary)]);
  });
  return [
    ways.length > 0 && described(t(`setup.${kind}`), way, ways, (one) => [html("p", {}, one.summary)]),
    switches.length > 0 && html("fieldset", { class: "options" }, html("legend", {}, t("setup.options")), ...switches),
    ...menus,
  ];
}

/** @param {FormData} data */
export function optionsOf(data) {
  const ticked = [...data.keys()].flatMap((name) => name.match(/^option-(.*)/)?.[1] ?? []);
  return [...ticked, ...["deployment", ...MENUS].map((name) => String(data.get(name) ?? ""))].filter(Boolean);
}

/** In a lobby, either player ticks packs. Elsewhere they are those that the page was drawn with. @param {Choices} offered @param {Terms} terms @param {string} mode */
function packFields(offered, { packs }, mode) {
  if (mode !== "online") return packs.map((id) => html("input", { type: "hidden", name: `pack-${id}` }));
  const theirs = packs.filter((id) => !offered.packs.some((one) => one.id === id)).map((id) => ({ id, name: id }));
  const ticks = [...offered.packs, ...theirs].map(({ id, name }) => tick(`pack-${id}`, name, packs.includes(id)));
  return [ticks.length > 0 && html("fieldset", { class: "options" }, html("legend", {}, t("packs.choose")), ...ticks)];
}

/**
 * With a scenario card, the second army has one of its own. Choosing the first suggests that, and a table.
 * @param {Choices} offered @param {HTMLSelectElement} scenario @param {HTMLSelectElement} table @param {string} [chosen]
 */
function rivalCard({ scenarios, cards }, scenario, table, chosen) {
  const listed = scenarios.filter(({ id }) => id in cards);
  const usual = () => cards[scenario.value]?.against || scenario.value;
  const rival = menu("rival-card", listed, chosen ?? usual());
  const shown = described(t("setup.rival-card"), rival, listed, (one) => [html("p", {}, one.summary)]);
  const refresh = () => {
    rival.disabled = !(scenario.value in cards);
    shown.style.display = rival.disabled ? "none" : "";
  };
  scenario.addEventListener("change", () => {
    refresh();
    if (rival.disabled) return;
    rival.value = usual();
    rival.dispatchEvent(new Event("change"));
    const suited = cards[scenario.value].table;
    if ([...table.options].some(({ value }) => value === suited)) table.value = suited;
  });
  refresh();
  return shown;
}

/** @param {Choices} offered @param {Terms} terms @param {string} mode */
export function termFields(offered, terms, mode) {
  // A guest sees the host's own table or scenario by its id.
  const including = (/** @type {{ id: string, name: string }[]} */ items, /** @type {string} */ id) =>
    items.some((item) => item.id === id) ? items : [...items, { id, name: id }];
  const number = (/** @type {"points" | "minutes"} */ name, /** @type {number} */ max) =>
    field(
      t(`setup.${name}`),
      html("input", { type: "number", name, min: 1, max, value: terms[name], placeholder: t("setup.no-limit") }),
    );
  const [first, second] = terms.scenario.split("+", 2);
  const own = second in offered.cards ? first : terms.scenario;
  const scenario = menu("scenario", including(offered.scenarios, own), own);
  const table = menu("table", including(offered.tables, terms.table), terms.table);
  const [people, [deployment, switches, ...menus]] = [mode !== "bots", optionFields(offered, terms.options)];
  return [
    html(
      "div",
      { class: "columns" },
      mode === "online"
        ? field(t("setup.edition"), menu("edition", offered.editions, terms.edition))
        : html("input", { type: "hidden", name: "edition", value: terms.edition }),
      described(t("setup.scenario"), scenario, offered.scenarios, (one) => [html("p", {}, one.summary)]),
      rivalCard(offered, scenario, table, second),
      field(t("setup.table"), table),
      deployment,
      ...menus,
      mode === "online" && number("points", 100000),
      people && number("minutes", 1440),
    ),
    switches,
    ...packFields(offered, terms, mode),
    people && tick("measuring", t("setup.measuring"), terms.measuring),
    people && tick("hints", t("setup.hints"), terms.hints),
    people && tick("chances", t("chances.term"), terms.chances),
    mode === "bot" && tick("takebacks", t("setup.takebacks"), terms.takebacks),
    mode === "online" && tick("real_dice", t("setup.real-dice"), terms.real_dice),
  ];
}

/** @param {HTMLFormElement} form @returns {Terms} */
export function termsOf(form) {
  const data = new FormData(form);
  return {
    edition: String(data.get("edition")),
    scenario: [data.get("scenario"), data.get("rival-card")].filter(Boolean).join("+"),
    table: String(data.get("table")),
    options: optionsOf(data),
    packs: [...data.keys()].flatMap((name) => name.match(/^pack-(.*)/)?.[1] ?? []),
    points: Number(data.get("points")) || null,
    minutes: Number(data.get("minutes")) || null,
    measuring: data.has("measuring"),
    hints: data.has("hints"),
    chances: data.has("chances"),
    takebacks: data.has("takebacks"),
    real_dice: data.has("real_dice"),
  };
}

/**
 * The form for a game against a bot, at one screen, or between two bots.
 * @param {HTMLElement} root @param {string} mode @param {string} [chosen] The id of the first army.
 */
export async function show(root, mode, chosen) {
  if (!["bot", "hot-seat", "bots"].includes(mode)) throw new Error(t("denied.no-such-choice", { name: mode }));
  const offered = await choices();
  const bots = offered.bots.map((id) => ({ id, name: words[`bot.${id}`] ?? id }));
  const armyOf = (/** @type {unknown} */ key) => offered.armies.find(({ id }) => id === key);
  const mine = armyOf(chosen);
  if (chosen && !mine) report(t("armies.no-such-army", { id: chosen }));
  const menus = usualArmies(offered, mine).map((id, seat) => menu(`army-${seat}`, armyNames(offered), id));
  const { randomOpponent } = await import("../builder/opponent.js");
  const sides = menus.map((armies, seat) =>
    html(
      "div",
      { class: "panel", "data-seat": seat },
      described(t(mode === "bot" ? `setup.against-bot-${seat}` : `setup.army-${seat}`), armies, offered.armies, roster),
      seat === 1 && randomOpponent(offered.armies, menus[0], armies, offered.peoples),
      (mode === "bots" || (mode === "bot" && seat === 1)) &&
        described(t("setup.played-by"), menu(seat ? "bot" : "first_bot", bots, "veteran"), bots, ({ id }) => [
          html("p", {}, words[`level.${id}`]),
        ]),
    ),
  );
  const packs = offered.packs.filter(({ on }) => on).map(({ id }) => id);
  const limits = { points: null, minutes: null, takebacks: false, real_dice: false, options: [], packs };
  const terms = { ...offered.usual, ...limits, measuring: mode !== "hot-seat", hints: true, chances: true };
  const form = html(
    "form",
    { class: "stack" },
    html("div", { class: "columns" }, ...sides),
    html("div", { class: "panel" }, ...termFields(offered, terms, mode)),
    html("button", { class: "primary" }, t("setup.start")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { "army-0": first, "army-1": second, bot, first_bot } = Object.fromEntries(new FormData(form));
    const armies = [first, second].map((id) => armyOf(id)?.data ?? id);
    trying(() => start({ ...termsOf(form), mode, armies, bot, first_bot }))();
  });
  put(
    root,
    html("h1", {}, t(`mode.${mode}`)),
    html("div", { class: "row spread" }, editionTabs(["new", mode]), packsButton(edition())),
    offered.armies.length > 0
      ? form
      : html("p", { class: "warning" }, t("setup.no-armies", { edition: editionName(edition()) })),
    ...offered.errors.map((error) => html("p", { class: "warning" }, error)),
  );
}
