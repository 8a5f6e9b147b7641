// Every card of the library, with the number of miniatures owned.

import { conversionNotes, converted } from "../shared/conversion.js";
import { button, html, put } from "../shared/dom.js";
import { editionName, editions } from "../shared/editions.js";
import { everyName, named } from "../shared/names.js";
import { portrait } from "../shared/pictures.js";
import { matcher, plain } from "../shared/search.js";
import { dialog, field, menu, report, trying } from "../shared/widgets.js";
import { locale, t, worded } from "../shared/words.js";
import { ask, newsLine } from "./common.js";

const AT_ONCE = 40;
const KINDS = ["spell", "miracle", "artefact", "virtue", "capacity"];

/** A fighter as each of the other editions would field him. @param {LibraryLine} line */
async function showConverted({ id, name, edition }) {
  const others = editions.filter((one) => one.id !== edition);
  const done = await Promise.all(others.map((one) => converted(id, one.id)));
  const parts = done.flatMap((one, n) => [
    html("h3", {}, others[n].name),
    html("p", {}, one.card?.abilities?.map(named).join(", ")),
    conversionNotes(one),
  ]);
  dialog(named(name), html("p", { class: "notes" }, t("conversion.how")), ...parts);
}

/** @param {LibraryDesk} desk */
export function listPart(desk) {
  const kinds = worded(KINDS, "library-kinds");
  const kind = menu("kind", [{ id: "", name: t("library-list.fighters") }, ...kinds]);
  const search = html("input", { type: "search", placeholder: t("library-list.hint") });
  const [people, source] = [html("select"), html("select")];
  const rules = menu("edition", [{ id: "", name: t("library-list.any") }, ...editions]);
  const onlyOwned = html("input", { type: "checkbox" });
  const [tally, news, rows] = [html("p", { role: "status" }), newsLine(), html("ul", { class: "library-list" })];
  const more = button({ hidden: true }, () => extend()?.querySelector("button")?.focus());
  /** @type {{ line: LibraryLine, key: string }[]} */
  let cards = [];
  /** @type {LibraryLine[]} */
  let found = [];
  /** @type {Record<string, string>[]} */
  let [peoples, titles] = [{}, {}];
  /** @type {Map<string, number>} */
  let owned = new Map();
  // Counts are sent one after another, so that the last one stands.
  let sending = Promise.resolve();

  function count() {
    const total = [...owned.values()].reduce((sum, number) => sum + number, 0);
    const matches = found.length > 0 ? t("library-list.found", { count: found.length }) : t("library-list.none");
    put(tally, matches, " ", !kind.value && t("library-list.total", { count: total }));
  }

  /** @param {LibraryLine} line */
  function stepper(line) {
    const [id, name] = [line.id, named(line.name)];
    const most = desk.limits.owned;
    const now = () => owned.get(id) ?? 0;
    let stored = now();
    const input = html("input", { inputmode: "numeric", "aria-label": t("library-list.owned", { name }) });
    /** @param {number} number */
    function showCount(number) {
      owned.set(id, number);
      input.value = String(number);
      input.classList.toggle("owned", number > 0);
    }
    /** @param {number} number */
    function set(number) {
      const possible = Number.isInteger(number) && number >= 0 && number <= most;
      report(possible ? undefined : t("library-list.bad-count", { name, most }));
      showCount(possible ? number : now());
      count();
      if (!possible) return;
      sending = sending.then(async () => {
        try {
          await ask(`collection/${encodeURIComponent(id)}`, { method: "PUT", body: { count: number } });
          stored = number;
        } catch (error) {
          showCount(stored);
          count();
          report(error);
        }
      });
    }
    showCount(now());
    input.addEventListener("change", () => set(Number(input.value)));
    return html(
      "div",
      { class: "library-stepper" },
      button({ "aria-label": t("library-list.fewer", { name }) }, () => set(Math.max(now() - 1, 0)), "−"),
      input,
      button({ "aria-label": t("library-list.another", { name }) }, () => set(now() + 1), "+"),
    );
  }

  /** @param {LibraryLine} line */
  function standing(line) {
    return [
      line.edition && editionName(line.edition),
      line.people && peoples[line.people],
      line.rank && t(`rank.${line.rank}`),
      line.character && t("card.character"),
      line.cost !== null && t("library.cost", { cost: line.cost }),
      line.enforced === false && t("library-list.unenforced"),
    ].filter(Boolean);
  }

  /** @param {LibraryLine} line */
  function row(line) {
    const [{ abilities = [] }, name, act] = [line, named(line.name), line.source === "own" ? "edit" : "copy"];
    const open = trying(() => desk.edit(line.kind ? "extras" : "fighters", line));
    const from = titles[line.source] ?? t("library-list.book");
    return html(
      "li",
      { class: "library-row" },
      portrait(line.picture, 44),
      html(
        "div",
        { class: "library-about" },
        html("strong", {}, name),
        html("p", { class: "notes" }, [...standing(line), from].join(" · ")),
        abilities.length > 0 && html("p", { class: "notes" }, abilities.map(named).join(", ")),
      ),
      html(
        "div",
        { class: "row" },
        !line.kind && stepper(line),
        !line.kind &&
          button(
            { "aria-label": t("conversion.show-one", { name }) },
            trying(() => showConverted(line)),
            t("conversion.show"),
          ),
        button({ "aria-label": t(`library-list.${act}-one`, { name }) }, open, t(`library-list.${act}`)),
      ),
    );
  }

  /** Draw the next rows, and return the first of them. */
  function extend() {
    const next = found.slice(rows.children.length, rows.children.length + AT_ONCE).map(row);
    rows.append(...next);
    const left = found.length - rows.children.length;
    put(more, t("library-list.more", { count: left }));
    more.hidden = left <= 0;
    return next.at(0);
  }

  function draw() {
    const matches = matcher(search.value);
    people.disabled = onlyOwned.disabled = kind.value !== "";
    const fits = (/** @type {LibraryLine} */ line) =>
      (line.kind ?? "") === kind.value &&
      ["", line.edition ?? rules.value].includes(rules.value) &&
      ["", line.source].includes(source.value) &&
      (line.kind || (["", line.people].includes(people.value) && (!onlyOwned.checked || owned.get(line.id))));
    found = cards.filter(({ line, key }) => fits(line) && matches(key)).map(({ line }) => line);
    put(rows);
    extend();
    count();
  }

  /** @param {HTMLSelectElement} select @param {Record<string, string>} names @param {string} chosen */
  function offer(select, names, chosen) {
    const sorted = Object.entries(names).sort(([, a], [, b]) => a.localeCompare(b));
    const options = [["", t("library-list.any")], ...sorted];
    put(select, ...options.map(([value, name]) => html("option", { value, selected: value === chosen }, name)));
  }

  /** @param {string} [only] A source to show, in place of the filters as they were. */
  async function refresh(only) {
    await sending;
    news.say();
    const [all, vocabulary, { sources }, counts] = await Promise.all([
      ask("cards"),
      ask("vocabulary"),
      ask("sources"),
      // A damaged collection must not hide the cards.
      ask("collection").catch(news.say),
    ]);
    peoples = vocabulary.peoples;
    titles = Object.fromEntries(sources.map((/** @type {LibrarySource} */ one) => [one.source, one.title]));
    owned = new Map(Object.entries(counts ?? {}));
    const order = new Intl.Collator(locale, { numeric: true });
    /** @type {LibraryLine[]} */
    const lines = [...all.fighters, ...all.extras];
    cards = lines
      .sort((a, b) => order.compare(named(a.name), named(b.name)))
      .map((line) => ({
        line,
        key: plain([everyName(line.name, ...(line.abilities ?? [])), ...standing(line)].join(" ")),
      }));
    if (only !== undefined) {
      [search.value, people.value, rules.value, onlyOwned.checked] = ["", "", "", false];
      const held = lines.filter((line) => line.source === only);
      kind.value = held.every((line) => line.kind) && only ? (held[0]?.kind ?? "") : "";
    }
    offer(people, peoples, people.value);
    offer(source, { own: t("library-list.own"), ...titles }, only ?? source.value);
    draw();
  }

  const filters = html(
    "div",
    { class: "library-filters" },
    field(t("library-list.search"), search),
    field(t("library-list.kind"), kind),
    field(t("setup.edition"), rules),
    field(t("library-list.people"), people),
    field(t("library-list.source"), source),
  );
  for (const control of [filters, onlyOwned]) control.addEventListener("input", draw);
  const element = html(
    "section",
    { class: "panel" },
    html("h2", {}, t("library-list.title")),
    html("p", { class: "notes" }, t("library-list.help")),
    filters,
    html(
      "div",
      { class: "row library-bar" },
      html("label", { class: "tick" }, onlyOwned, t("library-list.only-owned")),
      tally,
    ),
    news.line,
    rows,
    more,
  );
  return { element, refresh };
}
