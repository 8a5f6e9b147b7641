// The card editor. Its draft is remembered at each keystroke, so a reload loses nothing.

import { button, html, put } from "../shared/dom.js";
import { editions } from "../shared/editions.js";
import { recall, remember } from "../shared/memory.js";
import { named } from "../shared/names.js";
import { confirmThen, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask, newsLine } from "./common.js";
import { CardFields } from "./fields.js";
import { extraForm, fighterForm } from "./forms.js";

const PAUSE = 150;

/** @param {string} kind @returns {LibraryDraft} */
function blank(kind) {
  const fighter = kind === "fighter";
  const card = fighter ? { rank: "regular", mov: 10 } : { kind };
  return { table: fighter ? "fighters" : "extras", id: null, card, without: [], changed: false };
}

/** Say beside each ability and piece of equipment whether it is enforced. @param {HTMLElement} form @param {LibraryCheck} check */
function markReadings(form, { readings = [] }) {
  for (const row of form.querySelectorAll(":is([data-field=abilities], [data-field=equipment]) .library-line")) {
    const [text, note] = [row.getAttribute("data-text")?.slice(0, 200), row.querySelector("p")];
    const { summary, near } = readings.find((one) => one.text === text) ?? {};
    const gear = Boolean(row.closest("[data-field=equipment]"));
    const hint = near && (near === text ? t("library-editor.fill-x") : t("library-editor.near", { near: named(near) }));
    const loose = gear ? t("library-editor.described") : [t("library-editor.unenforced"), hint].join(" ");
    if (!note) continue;
    put(note, text?.trim() && (summary === undefined ? loose : t("library-editor.enforced", { summary })));
    note.classList.toggle("warning", summary === undefined && !gear);
  }
}

/** @param {LibraryDesk} desk */
export function editorPart(desk) {
  /** @type {LibraryDraft} */
  let draft = recall("card-draft", blank("fighter"));
  /** @type {LibraryVocabulary} */
  let vocabulary;
  let fields = new CardFields(draft, changed);
  let [edits, timer, busy] = [0, 0, false];
  const [title, form, news] = [html("h2", { tabindex: -1 }), html("div", { class: "stack" }), newsLine()];
  const [actions, plays] = [html("div", { class: "row" }), html("p", { class: "library-reading", role: "status" })];
  const typed = () => Object.fromEntries(Object.entries(draft.card).filter(([key]) => !draft.without.includes(key)));
  const address = () => `own/${draft.table}/${encodeURIComponent(draft.id ?? "")}`;

  function changed() {
    draft.changed = true;
    edits++;
    remember("card-draft", draft);
    news.say();
    clearTimeout(timer);
    timer = setTimeout(() => check().catch(news.say), PAUSE);
  }

  /** @param {boolean} [all] Mark the fields that were never touched too. */
  async function check(all) {
    const asked = edits;
    /** @type {LibraryCheck} */
    const found = await ask(`check/${draft.table}`, { body: typed() });
    const strays = asked === edits ? fields.blame(found.faults, all) : [];
    if (asked === edits) {
      markReadings(form, found);
      put(plays, found.plays ? t("library-editor.plays", found.plays) : t("library-editor.plays-not"));
    }
    return { count: Object.keys(found.faults).length, strays };
  }

  /** @param {boolean} anew */
  async function save(anew) {
    // A double click must not save two copies.
    if (busy) return;
    busy = true;
    try {
      const [saving, before, body] = [draft, edits, structuredClone(typed())];
      const [path, method] = anew ? [`own/${draft.table}`, "POST"] : [address(), "PUT"];
      const { count, strays } = await check(true);
      if (count > 0) {
        form.querySelector(/** @type {"input"} */ ("[aria-invalid=true]"))?.focus();
        throw new Error([t("library-editor.faults", { count }), ...strays.map((one) => one.join(": "))].join(" "));
      }
      saving.id = (await ask(path, { body, method })).id;
      saving.changed = before !== edits;
      remember("card-draft", draft);
      const focused = actions.contains(document.activeElement);
      drawActions();
      if (focused) actions.querySelector("button")?.focus();
      news.say(t("library-editor.saved", { name: body.name }));
    } catch (error) {
      news.say(error);
    }
    busy = false;
  }

  function erase() {
    const { name } = draft.card;
    confirmThen(t("library-editor.confirm-delete", { name }), t("library-editor.delete"), async () => {
      await ask(address(), { method: "DELETE" });
      open(blank(draft.card.kind ?? "fighter"));
      news.say(t("library-editor.deleted", { name }));
    });
  }

  function drawActions() {
    const fresh = draft.copied ? t("library-editor.copy", { name: draft.copied }) : t("library-editor.new");
    put(title, draft.id ? t("library-editor.editing", { name: draft.card.name }) : fresh);
    put(
      actions,
      button({ class: "primary" }, () => save(!draft.id), t("library-editor.save")),
      draft.id ? button({}, () => save(true), t("library-editor.save-new")) : null,
      draft.id ? button({}, erase, t("library-editor.delete")) : null,
    );
  }

  function draw() {
    if (!vocabulary) return;
    edits++;
    fields = new CardFields(draft, changed);
    const fighter = draft.table === "fighters";
    put(form, ...(fighter ? fighterForm(fields, vocabulary, desk.limits) : extraForm(fields, vocabulary, plays)));
    // Each kind has its own fields.
    const kind = () => form.querySelector(/** @type {"select"} */ ("[data-field=kind] select"));
    kind()?.addEventListener("change", () => {
      draw();
      kind()?.focus();
    });
    const rules = () => form.querySelector(/** @type {"select"} */ ("[data-field=edition] select"));
    rules()?.addEventListener("change", () => learn().then(() => rules()?.focus(), news.say));
    drawActions();
    check().catch(news.say);
  }

  /** @param {LibraryDraft} next */
  function open(next) {
    draft = next;
    remember("card-draft", draft);
    news.say();
    draw();
    title.focus();
    learn().catch(news.say);
  }

  /** @param {LibraryDraft} next */
  function start(next) {
    if (!draft.changed) return open(next);
    confirmThen(t("library-editor.confirm-discard"), t("library-editor.discard"), async () => open(next));
  }

  /** The user's own card itself, or a copy of any other. @param {LibraryTable} table @param {LibraryLine} line */
  async function edit(table, { id, source }) {
    const card = await ask(`cards/${table}/${encodeURIComponent(id)}`);
    if (source !== "own" && table === "fighters") {
      for (const part of card.weapon ? [card, card.weapon] : [card]) part.name = named(part.name);
    }
    start({ table, id: source === "own" ? id : null, card, copied: named(card.name), without: [], changed: false });
  }

  async function refresh() {
    news.say(draft.changed ? t("library-editor.restored") : "");
    await learn();
  }

  /** Each edition has its own abilities to suggest. */
  async function learn() {
    const [before, { id }] = [
      JSON.stringify(vocabulary),
      editions.find(({ id }) => id === draft.card.edition) ?? editions[0],
    ];
    vocabulary = await ask(`vocabulary?edition=${id}`);
    if (JSON.stringify(vocabulary) !== before) draw();
  }

  const starts = ["fighter", "spell", "miracle", "artefact"].map((kind) =>
    button({}, () => start(blank(kind)), t(`library-editor.new-${kind}`)),
  );
  const [any, own] = [trying(() => desk.browse("")), trying(() => desk.browse("own"))];
  const element = html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "row" },
      ...starts,
      button({}, any, t("library-editor.from-copy")),
      button({}, own, t("library-editor.own")),
    ),
    title,
    form,
    html("div", { class: "panel library-actions" }, actions, news.line),
  );
  return { element, refresh, edit };
}
