// The list of armies, and the ways to begin one.

import { emblem } from "../art/glyphs.js";
import { packsButton } from "../packs/choice.js";
import { writtenFor } from "../shared/conversion.js";
import { button, html, put, redraw } from "../shared/dom.js";
import { edition, editionTabs } from "../shared/editions.js";
import { troubleLine, worker } from "../shared/forms.js";
import { named } from "../shared/names.js";
import { dialog, field, menu, trying } from "../shared/widgets.js";
import { colon, t } from "../shared/words.js";
import { peopleOf } from "./cards.js";
import { miniatures } from "./draft.js";
import { play } from "./share.js";
import { ask, copyOf } from "./store.js";

/** @typedef {(data: ArmyDraft) => Promise<void>} Begin */

/** @param {BuilderCatalogue} catalogue @param {Begin} begin @param {boolean} random @param {string} [chosen] */
function newArmy(catalogue, begin, random, chosen) {
  const [people, format] = [menu("people", catalogue.peoples, chosen), menu("format", catalogue.formats)];
  const [name, trouble] = [html("input", { maxlength: 200 }), troubleLine()];
  const points = html("input", { type: "number", min: 1, max: 100000, value: catalogue.points, required: random });
  const [about, limits] = [html("p", { class: "notes" }), html("p", { class: "notes" })];
  const describe = () => {
    const one = peopleOf(catalogue, people.value);
    [about.textContent, name.placeholder] = [one.summary, one.name];
    limits.textContent = catalogue.formats[format.selectedIndex].summary;
  };
  const make = async () => {
    if (!form.reportValidity()) return;
    const terms = {
      edition: edition(),
      people: people.value,
      points: Number(points.value) || null,
      format: format.value,
    };
    const empty = { ...terms, cards: [], fighters: {}, extras: {} };
    const data = random ? (await ask("random", terms)).data : empty;
    await begin({ ...data, name: name.value.trim() || name.placeholder });
  };
  const create = worker(t("armies.create"), trouble, make, true);
  create.type = "submit";
  const form = html(
    "form",
    { class: "stack" },
    field(t("armies.people"), people, about),
    field(t("armies.name"), name),
    html("div", { class: "build-grid" }, field(t("armies.points"), points), field(t("armies.format"), format)),
    limits,
    trouble,
    create,
  );
  form.addEventListener("change", describe);
  form.addEventListener("submit", (event) => event.preventDefault());
  describe();
  dialog(t(random ? "armies.random" : "armies.new"), form);
  people.focus();
}

/** @param {Begin} begin */
function pasteList(begin) {
  const text = html("textarea", { rows: 9, placeholder: t("armies.list-example"), spellcheck: "false" });
  const [trouble, result] = [troubleLine(), html("div", { class: "stack", role: "status" })];
  const correct = (/** @type {NonNullable<PastedList["skipped"][number]["fix"]>} */ { line, wrong, right }) => {
    const lines = text.value.split("\n");
    const at = lines[line - 1]?.includes(wrong) ? line - 1 : lines.findIndex((one) => one.includes(wrong));
    text.value = lines.map((one, number) => (number === at ? one.replace(wrong, () => right) : one)).join("\n");
    return read();
  };
  async function read() {
    /** @type {PastedList} */
    const { data, skipped, warnings } = await ask("paste", { text: text.value, edition: edition() });
    redraw(
      result,
      data && html("p", {}, t("armies.found", { name: data.name, count: miniatures(data).length })),
      ...skipped.map(({ reason, fix }) =>
        html(
          "p",
          { class: "warning" },
          `${reason} `,
          fix && worker(t("armies.use", { name: fix.right }), trouble, () => correct(fix)),
        ),
      ),
      ...warnings.map((warning) => html("p", { class: "notes" }, warning)),
      data && worker(t(skipped.length ? "armies.create-without" : "armies.create"), trouble, () => begin(data), true),
    );
  }
  text.addEventListener("input", () => put(result));
  dialog(t("armies.paste"), field(t("armies.list"), text), worker(t("armies.read"), trouble, read), trouble, result);
  text.focus();
}

/**
 * @param {HTMLElement} root @param {BuilderCatalogue} catalogue
 * @param {import("./store.js").Store} store @param {HTMLElement} news
 */
export async function showArmies(root, catalogue, store, news) {
  /** @type {Begin} */
  const begin = async (data) => {
    location.hash = `#/armies/${(await store.create(data)).id}`;
  };
  const [mine, bin] = [html("section", { class: "panel" }), html("div", { class: "stack", role: "status" })];

  /** @param {string} id */
  async function remove(id) {
    const { data } = await store.open(id);
    await store.delete(id);
    // The new list takes a moment, and this army's buttons would fail meanwhile.
    mine
      .querySelector(`[data-key="delete ${CSS.escape(id)}"]`)
      ?.closest("article")
      ?.remove();
    const restore = async () => {
      await store.create(data);
      line.remove();
      await refresh();
    };
    const undo = button({}, trying(restore), t("armies.undo"));
    const line = html("p", { class: "build-news" }, `${t("armies.deleted", { name: data.name })} `, undo);
    bin.append(line);
    await refresh();
    undo.focus();
  }

  /** @param {ArmyLine} army */
  function armyLine({ id, name, people, cost, points, cards, warnings }) {
    const act = (/** @type {string} */ verb, /** @type {() => Promise<unknown>} */ action) =>
      button(
        { "aria-label": `${t(`armies.${verb}`)} ${name}`, "data-key": `${verb} ${id}` },
        trying(action),
        t(`armies.${verb}`),
      );
    const size = cards.length
      ? t(points ? "armies.cost-of" : "armies.cost", { cost, limit: points })
      : t("armies.empty");
    return html(
      "article",
      { class: "listed" },
      emblem(people),
      html(
        "div",
        {},
        html("h3", {}, html("a", { href: `#/armies/${encodeURIComponent(id)}` }, named(name))),
        html(
          "p",
          { class: "notes" },
          `${peopleOf(catalogue, people).name} · ${size} `,
          warnings.length > 0 && html("span", { class: "mark", title: warnings.join("\n") }, t("armies.warned")),
        ),
      ),
      html(
        "div",
        { class: "row" },
        cards.length > 0 && act("play", async () => play(id, (await store.open(id)).data, points ?? null)),
        act("duplicate", async () => store.create(copyOf((await store.open(id)).data)).then(refresh)),
        act("delete", () => remove(id)),
      ),
    );
  }

  let listings = 0;
  async function refresh() {
    const listing = ++listings;
    const { armies: all, errors } = await store.list();
    const armies = all.filter((army) => army.edition === edition());
    if (listing < listings) return armies;
    const own = armies.filter(({ starter }) => !starter).sort((one, other) => one.name.localeCompare(other.name));
    const elsewhere = all.filter(({ starter }) => !starter).length - own.length;
    redraw(
      mine,
      html("h2", {}, t("armies.mine")),
      own.length === 0 && html("p", { class: "notes" }, t("armies.none")),
      ...own.map(armyLine),
      elsewhere > 0 && html("p", { class: "notes" }, t("armies.elsewhere", { count: elsewhere })),
      ...errors.map((error) => html("p", { class: "warning" }, error)),
    );
    return armies;
  }

  const starters = (await refresh()).filter(({ starter }) => starter);
  const fighters = (/** @type {string} */ id) => Object.values(catalogue.fighters).filter((one) => one.people === id);
  const countOf = (/** @type {string} */ id) =>
    fighters(id).filter((one) => catalogue.suited.includes(writtenFor(one))).length;
  const stock = (/** @type {string} */ id) => {
    const [count, more] = [countOf(id), fighters(id).length - countOf(id)];
    return t(!count ? "conversion.only" : more ? "conversion.more" : "armies.fighters", { count, more });
  };
  const inOrder = [...catalogue.peoples].sort((one, other) => Number(!countOf(one.id)) - Number(!countOf(other.id)));
  const peoples = inOrder.map(({ id, name, summary }) =>
    html(
      "article",
      { class: "panel" },
      html("div", { class: "row spread" }, emblem(id), html("h3", { class: "grow" }, name)),
      html("p", {}, summary),
      html("p", { class: "notes grow" }, stock(id)),
      ...starters
        .filter(({ people }) => people === id)
        .map((army) => html("a", { href: `#/armies/${army.id}` }, t("armies.start-from", { ...army }))),
      button(
        { "aria-label": `${colon(t("armies.new"))} ${name}` },
        () => newArmy(catalogue, begin, false, id),
        t("armies.new"),
      ),
    ),
  );
  const way = (/** @type {string} */ key, /** @type {() => void} */ action) =>
    button(
      { class: "way" },
      action,
      html("strong", {}, t(`armies.${key}`)),
      html("small", {}, t(`armies.${key}-blurb`)),
    );
  root.className = "sheet build-home";
  put(
    root,
    html(
      "div",
      { class: "row spread" },
      html("h1", {}, t("armies.title")),
      catalogue.host && html("a", { href: "#/cards" }, t("armies.cards")),
    ),
    html("div", { class: "row spread wraps" }, editionTabs(["armies"]), packsButton(edition())),
    !catalogue.host && html("p", { class: "notes" }, t("armies.guest")),
    html(
      "div",
      { class: "ways" },
      way("new", () => newArmy(catalogue, begin, false)),
      way("paste", () => pasteList(begin)),
      way("random", () => newArmy(catalogue, begin, true)),
    ),
    news,
    bin,
    mine,
    html("h2", {}, t("armies.starters")),
    html("div", { class: "columns" }, ...peoples),
  );
}
