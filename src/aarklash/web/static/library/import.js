// Importing, and the sources that imports leave.

import { call, causeOf } from "../shared/api.js";
import { button, html, put, saveAs } from "../shared/dom.js";
import { editions } from "../shared/editions.js";
import { confirmThen, field, menu, report, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask, newsLine } from "./common.js";
import { chosen, dropped, packed } from "./files.js";
import { reportOf } from "./report.js";

/** @param {LibraryDesk} desk @param {() => Promise<void>} comeForward Called when files are dropped on another part. */
export function importPart(desk, comeForward) {
  const { limits } = desk;
  const outcome = html("section", { class: "panel library-report", tabindex: -1, hidden: true });
  const [sources, progress] = [sourcesPanel(), newsLine()];
  const rules = menu("edition", editions);
  let busy = false;

  /** @param {() => Promise<LibraryReport>} send */
  async function run(send) {
    if (busy) return progress.say(new Error(t("library-import.wait")));
    busy = true;
    report();
    progress.say(t("library-import.busy"));
    try {
      put(outcome, ...reportOf(await send(), desk));
    } catch (error) {
      const cause = html("p", { class: "warning", role: "alert" }, causeOf(error));
      put(outcome, html("h2", {}, t("library-import.failed")), cause);
    }
    await sources.refresh().catch(report);
    busy = false;
    progress.say();
    outcome.hidden = false;
    outcome.focus();
  }

  /** @param {() => Promise<import("./files.js").Placed[]>} gather */
  const send = (gather) =>
    run(async () => ask(`import?edition=${rules.value}`, { body: packed(await gather(), limits) }));

  /** @param {"files" | "folder"} kind */
  function picker(kind) {
    const input = html("input", { type: "file", hidden: true, multiple: true, webkitdirectory: kind === "folder" });
    input.addEventListener("change", async () => {
      await send(async () => chosen(input.files ?? [], limits));
      // So that the same file can be chosen again, once it is corrected.
      input.value = "";
    });
    const look = { class: kind === "files" ? "primary" : null };
    return [button(look, () => input.click(), t(`library-import.${kind}`)), input];
  }

  const zone = html(
    "div",
    { class: "library-drop" },
    html("strong", {}, t("library-import.drop")),
    html("p", { class: "notes" }, t("library-import.formats", { limit: limits.bytes / 2 ** 20 })),
    html("div", { class: "row" }, ...picker("files"), ...picker("folder")),
    progress.line,
  );
  // The whole window takes them: a file that missed the box would replace the page.
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  window.addEventListener("dragleave", () => zone.classList.remove("over"));
  window.addEventListener("drop", (event) => {
    const transfer = event.dataTransfer;
    zone.classList.remove("over");
    if (!transfer?.types.includes("Files") || event.defaultPrevented) return;
    event.preventDefault();
    send(() => dropped(transfer, limits));
    if (element.hidden) comeForward().catch(report);
  });

  const text = html("textarea", { rows: 3, spellcheck: "false", placeholder: t("library-import.example") });
  const paste = () =>
    run(async () => {
      if (!text.value.trim()) throw new Error(t("library-import.no-text"));
      return ask(`paste?edition=${rules.value}`, { body: { text: text.value } });
    });
  const element = html(
    "div",
    { class: "stack" },
    html(
      "section",
      { class: "panel" },
      html("h2", {}, t("library-import.title")),
      field(t("library-import.edition"), rules),
      zone,
      field(
        t("library-import.paste"),
        text,
        html("div", { class: "row" }, button({}, paste, t("library-import.send"))),
      ),
    ),
    outcome,
    sources.element,
    whereToFind(),
  );
  return { element, refresh: sources.refresh };
}

function whereToFind() {
  /** @param {string} id */
  function database(id) {
    const link = { href: t(`library-import.${id}-url`), target: "_blank", rel: "noreferrer" };
    const title = html("h3", {}, html("a", link, t(`library-import.${id}`)));
    return html("div", { class: "field" }, title, html("p", { class: "notes" }, t(`library-import.${id}-by`)));
  }
  /** @param {string} suffix */
  function template(suffix) {
    const get = async () => saveAs(await call(`/api/library/template.${suffix}`), `my-cards.${suffix}`);
    return button({}, trying(get), t(`library-import.${suffix}`));
  }
  return html(
    "section",
    { class: "panel" },
    html("h2", {}, t("library-import.where")),
    html("p", {}, t("library-import.why")),
    html(
      "div",
      { class: "columns" },
      database("confede"),
      database("c5"),
      html(
        "div",
        { class: "field" },
        html("h3", {}, t("library-import.template")),
        html("p", { class: "notes" }, t("library-import.template-note")),
        html("div", { class: "row" }, template("xlsx"), template("csv")),
      ),
    ),
  );
}

function sourcesPanel() {
  const [rows, news] = [html("div", { class: "stack" }), newsLine()];
  const title = html("h2", { tabindex: -1 }, t("library-sources.title"));

  /** @param {LibrarySource} one */
  function costing({ source, title: name, costs }) {
    const other = source === "confede" ? t("library-sources.confede") : t("library-sources.other");
    const choices = [
      { id: "printed", name: t("library-sources.printed") },
      { id: "other", name: other },
    ];
    const select = menu("costs", choices, costs);
    select.setAttribute("aria-label", t("library-sources.costs-of", { name }));
    select.addEventListener("change", async () => {
      try {
        await ask(`sources/${encodeURIComponent(source)}/costs`, { method: "PUT", body: { costs: select.value } });
        costs = select.value;
        news.say(t("library-sources.chosen", { name }));
      } catch (error) {
        select.value = costs;
        news.say(error);
      }
    });
    return html("label", { class: "row" }, t("library-sources.costs"), select);
  }

  /** @param {string} source @param {string} name */
  function remover(source, name) {
    const question = source === "own" ? t("library-sources.confirm-own") : t("library-sources.confirm", { name });
    const remove = () =>
      confirmThen(question, t("library-sources.remove"), async () => {
        await ask(`sources/${encodeURIComponent(source)}`, { method: "DELETE" });
        await refresh();
        news.say(t("library-sources.removed", { name }));
        title.focus();
      });
    return button({ "aria-label": t("library-sources.remove-one", { name }) }, remove, t("library-sources.remove"));
  }

  /** @param {string} source */
  function damagedRow(source) {
    const state = html("p", { class: "notes" }, t("library-sources.damaged"));
    const about = html("div", { class: "library-about" }, html("h3", {}, source), state);
    return html("div", { class: "library-row" }, about, remover(source, source));
  }

  /** @param {LibrarySource} one */
  function row(one) {
    const { source, title: name } = one;
    const holds = html("p", { class: "notes" }, t("library-sources.holds", { ...one }));
    return html(
      "div",
      { class: "library-row" },
      html("div", { class: "library-about" }, html("h3", {}, name), holds),
      one.has_other_costs && costing(one),
      source !== "starter" && remover(source, name),
    );
  }

  async function refresh() {
    /** @type {{ sources: LibrarySource[], errors: string[], damaged: string[] }} */
    const { sources, errors, damaged } = await ask("sources");
    const warnings = errors.map((error) => html("p", { class: "warning" }, error));
    put(rows, ...sources.map(row), ...damaged.map(damagedRow), ...warnings);
  }
  return { element: html("section", { class: "panel" }, title, rows, news.line), refresh };
}
