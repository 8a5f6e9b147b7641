// Opening, saving, downloading and importing a design.

import { call, causeOf, isHost, json } from "../shared/api.js";
import { button, html, put, saveAs } from "../shared/dom.js";
import { named } from "../shared/names.js";
import { confirmThen } from "../shared/widgets.js";
import { language, t } from "../shared/words.js";
import { newScenario, newTable } from "./draft.js";

/** @typedef {(task: () => Promise<string | undefined>) => Promise<void>} Attempt Runs a task, and shows its news or its error. */

/** @param {string} path @param {{ body?: unknown, method?: string }} [options] */
export async function ask(path, options) {
  return json(`/api/designs/${path}`, options);
}

/** @param {TableDesign} table */
export const sized = ({ length, width }) => `length=${length}&width=${width}`;

/** What the server made becomes the reader's own, so its names are put in his language. @param {{ name: string, scenery?: Scenery[] }} design */
export function translate(design) {
  for (const part of [design, ...(design.scenery ?? [])]) part.name = named(part.name);
}

/** An `Attempt`, and the line where it speaks. @returns {[Attempt, HTMLElement]} */
export function reporter() {
  const line = html("p", { role: "status" });
  let busy = false;
  /** @type {Attempt} */
  async function attempt(task) {
    // A double click must not save two copies.
    if (busy) return;
    busy = true;
    try {
      put(line, await task());
      line.className = "notes";
    } catch (error) {
      put(line, causeOf(error));
      line.className = "warning";
    }
    busy = false;
  }
  return [attempt, line];
}

/** @param {import("./fields.js").Fields} fields @param {DesignKind} kind */
export async function filePanel(fields, kind) {
  const { draft } = fields;
  const [host, [attempt, news]] = [isHost(), reporter()];
  const [select, picker] = [html("select"), html("input", { type: "file", accept: ".toml,.txt", hidden: true })];
  const fileOf = (/** @type {string} */ id) => `own/${kind}/${encodeURIComponent(id)}`;
  /** @returns {Promise<DesignEntry[]>} */
  const builtIn = () => ask(`built-in/${kind}?${sized(draft.state.tables)}`);
  /** @type {DesignEntry[]} */
  let own = [];
  const chosen = () => own.find(({ id }) => `own/${id}` === select.value);

  async function list() {
    const book = await builtIn();
    own = host ? await ask(`own/${kind}`) : [];
    /** @param {"own" | "built-in"} source @param {DesignEntry[]} entries */
    function group(source, entries) {
      const options = entries.map(({ id, name }) => {
        const shown = source === "own" ? name : named(name);
        const namesakes = entries.filter((other) => other.name === name).length > 1;
        return html("option", { value: `${source}/${id}` }, namesakes ? `${shown} (${id})` : shown);
      });
      return entries.length > 0 && html("optgroup", { label: t(`editor-files.${source}`) }, ...options);
    }
    put(select, group("own", own), group("built-in", book));
    const current = own.find(({ id }) => id === draft.state.ids[kind]);
    if (current) select.value = `own/${current.id}`;
    draft.set({});
    return undefined;
  }

  async function open() {
    const mine = chosen();
    const design = mine
      ? await ask(fileOf(mine.id))
      : (await builtIn()).find(({ id }) => `built-in/${id}` === select.value)?.design;
    if (!mine) translate(design);
    if (!mine && design.summary && language !== "en") {
      /** @type {Choices} */
      const { scenarios } = await json("/api/choices");
      design.summary = scenarios.find(({ id }) => `built-in/${id}` === select.value)?.summary ?? design.summary;
    }
    // The book's objectives have no names.
    design.objectives?.forEach((/** @type {EditorShape} */ objective, /** @type {number} */ index) => {
      objective.name ||= t("editor.objective", { number: index + 1 });
    });
    draft.open(kind, design, mine?.id);
    return t("editor-files.opened", { name: design.name });
  }

  /** @param {string | null} over */
  async function save(over) {
    const body = draft.state[kind];
    const { id } = await (over ? ask(fileOf(over), { body, method: "PUT" }) : ask(`own/${kind}`, { body }));
    draft.set({ ids: { ...draft.state.ids, [kind]: id } });
    await list();
    return t("editor-files.saved", { id });
  }

  /** @param {DesignEntry} mine */
  async function erase(mine) {
    await call(`/api/designs/${fileOf(mine.id)}`, { method: "DELETE" });
    draft.forget(kind, mine.id);
    await list();
    return t("editor-files.deleted", { name: mine.name });
  }

  function askToErase() {
    const mine = chosen();
    if (mine)
      confirmThen(t("editor-files.confirm", { name: mine.name }), t("editor-files.delete"), () =>
        attempt(() => erase(mine)),
      );
  }

  async function download() {
    const response = await call(`/api/designs/export/${kind}`, { body: draft.state[kind] });
    const file = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? `${kind}.toml`);
    await saveAs(response, file);
    return t("editor-files.downloaded", { file });
  }

  async function take() {
    const [file] = picker.files ?? [];
    // So that the same file can be chosen again, once it is corrected.
    picker.value = "";
    if (!file) return undefined;
    const found = await ask(`import?name=${encodeURIComponent(file.name)}`, { body: file });
    draft.open(found.kind, found.design);
    return t("editor-files.opened", { name: found.design.name });
  }

  const start = () => draft.open(kind, kind === "tables" ? newTable() : newScenario(draft.state.tables));
  picker.addEventListener("change", () => attempt(take));
  select.addEventListener("change", () => draft.set({}));
  await attempt(list);
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, t("editor-files.title")),
    html(
      "div",
      { class: "row" },
      host && button({ class: "primary" }, () => attempt(() => save(draft.state.ids[kind])), t("editor-files.save")),
      host &&
        fields.when(
          () => draft.state.ids[kind],
          button({}, () => attempt(() => save(null)), t("editor-files.save-copy")),
        ),
      button({ class: host ? null : "primary" }, () => attempt(download), t("editor-files.download")),
      button({}, () => picker.click(), t("editor-files.import")),
      picker,
    ),
    !host && html("p", { class: "notes" }, t("editor-files.guest")),
    news,
    html("label", { class: "field" }, t(`editor-${kind}.open`), select),
    html(
      "div",
      { class: "row" },
      fields.button(
        t("editor-files.open"),
        () => attempt(open),
        () => select.value,
      ),
      host && fields.button(t("editor-files.delete"), askToErase, chosen),
      button({}, start, t(`editor-${kind}.new`)),
    ),
  );
}
