// The library's fighters, searched and filtered. Only a page of rows is drawn, however many match.

import { call } from "../shared/api.js";
import { writtenFor } from "../shared/conversion.js";
import { button, html, redraw } from "../shared/dom.js";
import { editionName } from "../shared/editions.js";
import { everyName, named } from "../shared/names.js";
import { matcher, plain } from "../shared/search.js";
import { field, menu, report, tick } from "../shared/widgets.js";
import { language, t, titled, worded, words } from "../shared/words.js";
import { fighterRow } from "./cards.js";
import { miniatures } from "./draft.js";
import { ask } from "./store.js";

const PAGE = 20;
/** @type {Record<string, (profile: CardProfile) => unknown>} */
const KINDS = {
  characters: (one) => one.character,
  troops: (one) => !one.character && !one.machine,
  magicians: (one) => one.pow !== undefined,
  faithful: (one) => one.aspects,
  marksmen: (one) => one.aim !== undefined,
  machines: (one) => one.machine,
};

/** @param {BuilderCatalogue} catalogue */
function index({ fighters, ranks }) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return Object.entries(fighters)
    .map(([id, profile]) => {
      const { name, abilities = [], equipment = [], paths = [], weapon, cult } = profile;
      return {
        id,
        profile,
        source: id.includes("/") ? id.split("/")[0] : "starter",
        abilities: abilities.map((printed) => printed.split(/[/\d]/)[0].trim()),
        named: plain(everyName(name)),
        words: plain(everyName(name, ...abilities, ...equipment, ...paths, weapon?.name, cult)),
        order: { name: 0, cost: profile.cost, rank: ranks.indexOf(profile.rank) },
      };
    })
    .sort((one, other) => compare(named(one.profile.name), named(other.profile.name)));
}

/** @param {import("./draft.js").Draft} draft */
export function fighterPanel(draft) {
  const { catalogue } = draft;
  const all = index(catalogue);
  const sources = [...new Set(all.map((one) => one.source))].sort();
  /** @type {Record<string, number>} */
  let owned = {};
  /** @type {{ people?: string, ids?: Set<string> }} */
  let joiners = {};
  let shown = PAGE;
  const own = (/** @type {CardProfile} */ profile) => catalogue.suited.includes(writtenFor(profile));
  // Whoever has imported only another edition's cards has come here to field those.
  const imported = all.filter(({ source }) => source !== "starter");
  const converting = imported.length > 0 && !imported.some(({ profile }) => own(profile));

  const any = { id: "", name: t("build.any") };

  const asIs = (/** @type {string[]} */ ids) => [
    any,
    ...ids.map((id) => ({ id, name: named(titled(id)) })).sort((a, b) => a.name.localeCompare(b.name, language)),
  ];
  const sourceName = (/** @type {string} */ id) => words[`build-source.${id}`] ?? titled(id.replaceAll("-", " "));
  const cost = (/** @type {string} */ name) =>
    field(t(`build.${name}`), html("input", { type: "number", name, min: 0 }));
  const scopes = ["own-people", "joiners", "every-people"].map((id) => ({ id: `:${id}`, name: t(`build.${id}`) }));
  const people = menu("people", [...scopes, ...catalogue.peoples]);
  const form = html(
    "form",
    { class: "build-filters", role: "search" },
    html(
      "div",
      { class: "build-grid" },
      field(t("build.search"), html("input", { type: "search", name: "search", placeholder: t("build.search-hint") })),
      field(t("build.from"), people),
    ),
    tick("foreign", t("conversion.offer"), converting),
    html(
      "details",
      {},
      html("summary", {}, t("build.filters")),
      html(
        "div",
        { class: "build-grid small" },
        field(t("build.kind"), menu("kind", [any, ...worded(Object.keys(KINDS), "build")])),
        field(t("build.rank"), menu("rank", [any, ...worded(catalogue.ranks, "rank")])),
        field(t("build.ability"), menu("ability", asIs([...new Set(all.flatMap((one) => one.abilities))]))),
        field(t("build.source"), menu("source", [any, ...sources.map((id) => ({ id, name: sourceName(id) }))])),
        cost("least"),
        cost("most"),
        field(
          t("build.sort"),
          menu(
            "sort",
            ["name", "cost", "rank"].map((id) => ({ id, name: t(`build.by-${id}`) })),
          ),
        ),
      ),
      tick("affordable", t("build.affordable"), false),
      catalogue.host && tick("owned", t("build.owned"), false),
    ),
  );
  const [count, list] = [html("p", { class: "notes", role: "status" }), html("ul", { class: "build-list" })];
  const next = () => {
    shown += PAGE;
    draw();
  };
  const more = button({}, next, t("build.more"));
  new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && next(), { rootMargin: "200px" }).observe(more);
  const widen = button({}, () => {
    people.value = ":every-people";
    restart();
  });
  const clear = button(
    { class: "quiet" },
    () => {
      form.reset();
      restart();
    },
    t("build.clear"),
  );

  function draw() {
    const wanted = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
    const { kind, rank, ability, source, least, most } = wanted;
    const matches = matcher(wanted.search);
    const points = draft.review?.quotas.find((quota) => quota.id === "points");
    const left = wanted.affordable && points ? points.limit - points.used : Number.POSITIVE_INFINITY;
    // A people that the edition has no cards for can only be converted.
    const foreign = wanted.foreign || !all.some(({ profile }) => own(profile) && profile.people === draft.data.people);
    const matching = all.filter(
      ({ id, profile, ...one }) =>
        (foreign || own(profile)) &&
        matches(one.words) &&
        (!kind || KINDS[kind](profile)) &&
        (!rank || profile.rank === rank) &&
        (!ability || one.abilities.includes(ability)) &&
        (!source || one.source === source) &&
        (!least || profile.cost >= Number(least)) &&
        (!most || profile.cost <= Number(most)) &&
        (!wanted.owned || owned[id] > 0) &&
        profile.cost <= left,
    );
    const scope = wanted.people === ":own-people" ? draft.data.people : wanted.people;
    if (scope !== draft.data.people) askWhoJoins();
    const joins = (/** @type {string} */ id) => joiners.people !== draft.data.people || joiners.ids?.has(id) !== false;
    const found = matching.filter(
      ({ id, profile }) => scope === ":every-people" || (scope === ":joiners" ? joins(id) : profile.people === scope),
    );
    const by = /** @type {"name" | "cost" | "rank"} */ (wanted.sort);
    const byName = (/** @type {{ named: string }} */ one) => Number(matches(one.named));
    found.sort((one, other) => one.order[by] - other.order[by] || byName(other) - byName(one));
    const fielded = miniatures(draft.data);
    const row = (/** @type {(typeof all)[number]} */ { id, profile, source }) => {
      const count = fielded.filter((one) => one === id).length;
      const asides = [
        count ? t("build.in-army", { count }) : "",
        owned[id] ? t("build.you-own", { count: owned[id] }) : "",
        own(profile) ? "" : editionName(writtenFor(profile)),
        joins(id) ? "" : t("build.cannot-join"),
        // Two databases may each have a card of one name.
        sources.length > (source === "starter" ? 1 : 2) ? sourceName(source) : "",
      ];
      const add = () => draft.add(id) && draft.tell(t("build.added", { name: named(profile.name) }), "unseen");
      return fighterRow(draft, id, add, asides.filter(Boolean));
    };
    count.textContent = found.length ? t("build.matches", { count: found.length }) : t("build.no-match");
    redraw(list, ...found.slice(0, shown).map(row));
    more.hidden = found.length <= shown;
    widen.hidden = found.length > 0 || matching.length === 0;
    widen.textContent = t("build.elsewhere", { count: matching.length });
    const usual = { people: ":own-people", sort: "name", foreign: converting ? "on" : "" };
    clear.hidden = Object.entries({ foreign: "", ...wanted }).every(
      ([name, value]) => value === (Reflect.get(usual, name) ?? ""),
    );
  }

  function toArmy() {
    /** @type {HTMLElement | null} */ (document.querySelector(".build-army button"))?.focus();
  }

  function restart() {
    shown = PAGE;
    draw();
  }

  function askWhoJoins() {
    const { people } = draft.data;
    if (joiners.people === people) return;
    joiners = { people };
    ask(`joiners?${new URLSearchParams({ people, edition: draft.data.edition })}`).then((ids) => {
      if (joiners.people === people) joiners.ids = new Set(ids);
      draw();
    }, report);
  }

  form.addEventListener("input", restart);
  form.addEventListener("submit", (event) => event.preventDefault());
  draft.addEventListener("change", draw);
  draft.addEventListener("review", () => new FormData(form).has("affordable") && draw());
  if (catalogue.host) {
    call("/api/library/collection").then(async (reply) => {
      owned = await reply.json();
      if (Object.keys(owned).length > 0) draw();
    }, report);
  }
  draw();
  return html(
    "section",
    { class: "panel build-library", "aria-label": t("build.tab-fighters") },
    form,
    button({ class: "build-skip" }, toArmy, t("build.to-army")),
    html("div", { class: "row spread" }, count, clear),
    list,
    widen,
    catalogue.host && html("a", { href: "#/cards" }, t("armies.cards")),
    more,
  );
}
