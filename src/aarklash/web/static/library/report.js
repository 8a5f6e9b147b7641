// What an import did, skipped and guessed.

import { button, html, put, saveAs } from "../shared/dom.js";
import { matcher, plain } from "../shared/search.js";
import { field, trying } from "../shared/widgets.js";
import { colon, t } from "../shared/words.js";

const AT_ONCE = 100;
const SHORT = 160;

/** A long line is folded, at the list of places that ends it if it has one. @param {string} text @param {boolean} open */
function item(text, open) {
  const places = /^(.{10,400}?\(\d+\)[^:]{0,30}): (.+)$/s.exec(text);
  if (text.length <= SHORT || (!places && text.length <= 3 * SHORT)) return html("li", {}, text);
  const [head, rest] = places ? places.slice(1) : [`${text.slice(0, SHORT)}…`, text];
  return html("li", {}, html("details", { open }, html("summary", {}, head), html("p", { class: "notes" }, rest)));
}

/** @param {"skipped" | "warnings"} kind @param {string[]} lines @param {HTMLInputElement} search */
function section(kind, lines, search) {
  const [title, list] = [html("h3"), html("ul")];
  const more = button({}, () => draw(list.children.length + 5 * AT_ONCE));
  const keys = lines.map(plain);
  function draw(most = AT_ONCE) {
    const matches = matcher(search.value);
    const found = lines.filter((_, at) => matches(keys[at]));
    const count = found.length < lines.length ? `${found.length} / ${lines.length}` : lines.length;
    put(title, t(`library-report.${kind}`, { count }));
    put(list, ...found.slice(0, most).map((line) => item(line, search.value !== "")));
    put(more, t("library-list.more", { count: found.length - most }));
    more.hidden = found.length <= most;
  }
  search.addEventListener("input", () => draw());
  draw();
  const label = t(`library-report.${kind}`, { count: lines.length });
  const box = html("div", { class: "library-lines", role: "region", tabindex: 0, "aria-label": label }, list, more);
  return lines.length > 0 && html("div", { class: "field" }, title, box);
}

/** @param {LibraryReport} report @param {LibraryDesk} desk */
export function reportOf(report, desk) {
  const { imported, extras, armies, warnings, sources } = report;
  const skipped = report.skipped.map(({ name, reason }) => `${colon(name)} ${reason}`);
  const count = skipped.length + warnings.length;
  const summary = [
    imported > 0 && t("library-report.fighters", { ...report }),
    report.removed > 0 && t("library-report.removed", { ...report }),
    extras > 0 && t("library-report.extras", { extras }),
    armies.length > 0 && t("library-report.armies", { names: armies.join(", ") }),
    imported + extras + armies.length === 0 && t("library-report.none"),
    report.changed > 0 && t("library-report.copies"),
    count === 0 && t("library-report.clean"),
  ].filter((line) => line !== false);
  const search = html("input", { type: "search" });
  const whole = [
    ...summary,
    `\n${t("library-report.skipped", { count: skipped.length })}`,
    ...skipped,
    `\n${t("library-report.warnings", { count: warnings.length })}`,
    ...warnings,
  ];
  const see = trying(() => desk.browse(sources.length === 1 ? sources[0] : ""));
  const keep = () => saveAs(new Blob([whole.join("\n"), "\n"], { type: "text/plain" }), "import-report.txt");
  return [
    html("h2", {}, t("library-report.title")),
    html("div", {}, ...summary.map((line) => html("p", {}, line))),
    html(
      "div",
      { class: "row" },
      sources.length > 0 && button({ class: "primary" }, see, t("library-report.see")),
      html("a", { class: "button", href: "#/armies" }, t("library-report.build")),
      count > 0 && button({}, keep, t("library-report.download")),
    ),
    count > 10 && field(t("library-report.search"), search),
    section("skipped", skipped, search),
    section("warnings", warnings, search),
  ];
}
