// What one card may take: spells, miracles, virtues, artefacts, capacities, a war-staff or a crew.

import { button, html, put, redraw } from "../shared/dom.js";
import { troubleLine } from "../shared/forms.js";
import { everyName, named } from "../shared/names.js";
import { matcher, plain } from "../shared/search.js";
import { dialog, field } from "../shared/widgets.js";
import { t, titled } from "../shared/words.js";
import { fighterRow, ruleCard } from "./cards.js";
import { EXTRAS } from "./draft.js";
import { ask } from "./store.js";
import { cardsOf } from "./units.js";

/** @type {DraftList[]} */
const LISTS = ["staff", "crew", ...EXTRAS];

/** All that a card has been given, each with a button that takes it back. @param {import("./draft.js").Draft} draft @param {number} index */
export function belongings(draft, index) {
  return LISTS.flatMap((list) => {
    const chips = (cardsOf(draft.data)[index][list] ?? []).map((entry, at) => {
      const name = named(EXTRAS.includes(list) ? entry : draft.profile(entry).name);
      const remove = () => draft.change((data) => cardsOf(data)[index][list]?.splice(at, 1));
      const attributes = {
        class: "chip",
        "aria-label": t("build.remove-one", { name }),
        "data-key": `${index} ${list}`,
      };
      return button(attributes, remove, `${name} ✕`);
    });
    return chips.length
      ? [html("div", { class: "row" }, html("span", { class: "notes" }, t(`build.${list}`)), ...chips)]
      : [];
  });
}

/** @param {CardOffers["offers"][number]} offer @returns {RuleSummary} */
function summaryOf({ name, also, cost, enforced, extra, summary }) {
  /** @type {[string, string][]} */
  const figures = [
    [t("build.also"), also.join(", ")],
    [t("build.path"), extra.paths?.map(titled).map(named).join(", ") ?? ""],
    [t("build.intensity"), String(extra.intensity ?? "")],
    [t("card.aspects"), extra.aspects?.join("/") ?? ""],
    ...(extra.facts ?? []).filter(([fact]) => !((fact === "intensity" || fact === "aspects") && extra[fact])),
  ];
  const priced = enforced || extra.cost !== undefined;
  const text = summary ?? extra.text ?? "";
  return {
    kind: extra.kind,
    name: named(name),
    text,
    figures: figures.filter(([, value]) => value),
    cost: priced ? cost : null,
    enforced,
  };
}

/** @param {import("./draft.js").Draft} draft @param {number} index @param {DraftList} [tab] */
export function equip(draft, index, tab) {
  const [held, tabs, offers] = [html("div", { class: "stack" }), html("div", { class: "row" }), html("div")];
  const [trouble, purse] = [troubleLine(), html("p", { class: "notes", role: "status" })];
  const search = html("input", { type: "search" });
  const searching = field(t("build.search"), search);
  const name = named(draft.profile(cardsOf(draft.data)[index].fighter).name);
  const box = dialog(t("build.equip-one", { name }), purse, held, trouble, tabs, searching, offers);
  box.classList.add("build-dialog");
  /** @type {CardOffers} */
  let offered = { offers: [], staff: [], crew: [] };
  /** The list that the offers are for. Those of an older one may no longer hold. @type {ArmyDraft | undefined} */
  let offeredTo;

  /** @param {DraftList} list @param {string} entry @param {(data: ArmyDraft) => void} copy */
  const give = (list, entry, copy) => () => {
    if (offeredTo !== draft.data) return;
    draft.change((data) => {
      cardsOf(data)[index][list] = [...(cardsOf(data)[index][list] ?? []), entry];
      copy(data);
    });
  };

  /** @param {DraftList} list @returns {{ words: string, draw: () => HTMLElement }[]} */
  function choices(list) {
    if (list === "staff" || list === "crew") {
      return offered[list].map((id) => {
        const profile = draft.profile(id);
        const add = give(list, id, (data) => Object.assign(data.fighters, { [id]: profile }));
        return { words: everyName(profile.name), draw: () => fighterRow(draft, id, add) };
      });
    }
    const some = offered.offers.filter((offer) => offer.list === list);
    some.sort(
      (one, other) => Number(other.enforced) - Number(one.enforced) || named(one.name).localeCompare(named(other.name)),
    );
    return some.map((offer) => {
      const { id, name, extra } = offer;
      const add = give(list, name, (data) => id && Object.assign(data.extras, { [id]: extra }));
      const attributes = { "aria-label": t("build.add-one", { name: named(name) }), "data-key": `add ${name}` };
      const draw = () => html("li", {}, ruleCard(summaryOf(offer), button(attributes, add, t("build.add"))));
      return { words: `${everyName(name)} ${offer.also} ${extra.text ?? ""} ${extra.paths ?? ""}`, draw };
    });
  }

  function draw() {
    const matches = matcher(search.value);
    const groups = LISTS.map((list) => ({ list, all: choices(list) }))
      .filter(({ all }) => all.length > 0)
      .map(({ list, all }) => ({
        list,
        found: all.filter((one) => matches(plain(one.words))),
      }));
    const filled = groups.filter(({ found }) => found.length > 0);
    const group =
      filled.find(({ list }) => list === tab) ?? filled.find(({ list }) => EXTRAS.includes(list)) ?? filled[0];
    const choose = (/** @type {DraftList} */ list) => () => {
      tab = list;
      draw();
    };
    redraw(
      tabs,
      ...groups.map(({ list, found }) =>
        button(
          { "aria-pressed": String(list === group?.list), "data-key": list },
          choose(list),
          t("build.tab", { name: t(`build.${list}`), count: found.length }),
        ),
      ),
    );
    searching.hidden = groups.length === 0;
    redraw(
      offers,
      groups.length === 0 && html("p", {}, t("build.no-offers")),
      html("ul", { class: "build-list" }, ...(group?.found ?? []).map((one) => one.draw())),
    );
  }

  async function load() {
    const { data } = draft;
    if (!cardsOf(data)[index]) return box.close();
    redraw(held, ...belongings(draft, index));
    offers.ariaBusy = "true";
    try {
      const told = await ask("offers", { data, card: index });
      if (data !== draft.data) return;
      [offered, offeredTo, trouble.textContent, offers.ariaBusy] = [told, data, "", "false"];
      draw();
    } catch (error) {
      put(trouble, error instanceof Error && `${error.message} `, button({}, load, t("build.retry")));
    }
  }

  function count() {
    const cost = draft.review?.costs[index];
    purse.textContent =
      cost === undefined ? "" : [t("build.this-card", { cost }), balance(draft)].filter(Boolean).join(" · ");
  }

  const open = new AbortController();
  box.addEventListener("close", () => {
    open.abort();
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="equip ${index}"]`))?.focus();
  });
  draft.addEventListener("change", load, open);
  draft.addEventListener("review", count, open);
  search.addEventListener("input", draw);
  count();
  load();
}

/** The points left, in words. @param {import("./draft.js").Draft} draft */
export function balance({ review, data }) {
  const points = review?.quotas.find((quota) => quota.id === "points");
  if (!points || (!data.points && points.limit === points.used)) return "";
  const left = points.limit - points.used;
  return t(left < 0 ? "build.over" : "build.left", { points: Math.abs(left) });
}
