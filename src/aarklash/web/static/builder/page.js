// The army builder: the list of armies, or one army beside the library's fighters.

import { packsButton } from "../packs/choice.js";
import { button, html, put } from "../shared/dom.js";
import { address, edition, editionName, editions, playUnder } from "../shared/editions.js";
import { troubleLine, worker } from "../shared/forms.js";
import { named } from "../shared/names.js";
import { dialog, field, menu, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { armyPanel, showRules, verdict } from "./army.js";
import { peopleOf } from "./cards.js";
import { Draft } from "./draft.js";
import { fighterPanel } from "./fighters.js";
import { showArmies } from "./home.js";
import { play, share } from "./share.js";
import { ask, copyOf, Store } from "./store.js";
import { cardsOf } from "./units.js";

/** @param {HTMLElement} root @param {string | undefined} id */
export async function show(root, id) {
  const catalogueOf = () => ask(`catalogue?edition=${encodeURIComponent(edition())}`);
  /** @type {BuilderCatalogue} */
  let catalogue = await catalogueOf();
  const store = new Store(catalogue.host);
  const [news, aloud] = [html("div", { role: "status" }), html("p", { class: "unseen-text", role: "status" })];
  const tell = (/** @type {string} */ text, how = "") => {
    if (how === "unseen") return put(aloud, text);
    const close = button({ class: "quiet" }, () => line.remove(), t("app.close"));
    const line = html("p", { class: "build-news" }, `${text} `, close);
    put(news, line);
    if (how === "briefly") setTimeout(() => line.remove(), 6000);
  };
  const recovered = await store.recover();
  const stored = id ? await store.open(id).catch((error) => void recovered.push(error.message)) : undefined;
  if (recovered.length > 0) tell(recovered.join(" "));
  if (!stored) return showArmies(root, catalogue, store, news);
  const other = stored.data.edition !== edition();
  playUnder(stored.data.edition);
  if (other) catalogue = await catalogueOf();
  const draft = new Draft(stored, store, catalogue, tell);
  news.className = "build-toast";
  root.className = "build";
  root.toggleAttribute("data-filled", cardsOf(draft.data).length > 0);
  root.dataset.tab = cardsOf(draft.data).length ? "army" : "fighters";
  const complete = async () => {
    const before = draft.data;
    const open = !before.points && draft.review?.quotas[0].limit === draft.review?.cost;
    if (open) return tell(t("build.needs-limit"), "briefly");
    completing.ariaBusy = "true";
    await draft.rework("complete").finally(() => completing.removeAttribute("aria-busy"));
    const size = (/** @type {ArmyDraft} */ data) => JSON.stringify(cardsOf(data).flatMap(Object.values).flat().sort());
    tell(t(size(before) === size(draft.data) ? "build.nothing-fits" : "build.completed"), "briefly");
  };
  const completing = button({}, trying(complete), t("build.complete"));
  const army = armyPanel(
    draft,
    completing,
    button({}, () => showRules(draft), t("build.rules")),
  );
  put(
    root,
    toolbar(draft),
    terms(draft),
    html("div", { class: "build-sides" }, fighterPanel(draft), army),
    news,
    aloud,
    tabs(root, draft),
  );
  window.addEventListener("focus", () => draft.refresh());
  window.addEventListener("keydown", (event) => shortcut(draft, event));
  await draft.check();
}

/** @param {Draft} draft @param {KeyboardEvent} event */
function shortcut(draft, event) {
  const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");
  if (typing || document.querySelector("dialog")) return;
  const [key, held] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  if (held && (key === "z" || key === "y")) draft.travel(key === "y" || event.shiftKey ? "future" : "past");
  else if (key === "/" && !held) /** @type {HTMLElement} */ (document.querySelector("[name=search]")).focus();
  else return;
  event.preventDefault();
}

/** @param {Draft} draft */
function toolbar(draft) {
  const [title, state] = [html("h1", { class: "unseen-text" }), html("p", { class: "notes grow build-state" })];
  const undo = button({}, () => draft.travel("past"), t("build.undo"));
  const redo = button({}, () => draft.travel("future"), t("build.redo"));
  const sharing = button({}, () => share(draft.data), t("build.share"));
  const begin = async () => {
    await draft.save();
    if (draft.dirty && draft.unsaved) throw new Error(draft.unsaved);
    const limit = draft.review?.quotas.find(({ id }) => id === "points")?.limit;
    play(draft.id, draft.data, limit || null);
  };
  const playing = button({ class: "primary" }, trying(begin), t("build.play"));
  const draw = () => {
    const saved = draft.base === null ? "starter" : draft.store.host ? "saved" : "saved-here";
    state.textContent = draft.unsaved || t(`build.${draft.dirty ? "saving" : saved}`);
    state.classList.toggle("warning", Boolean(draft.unsaved));
    state.role = draft.unsaved ? "alert" : null;
    [undo.disabled, redo.disabled] = [draft.past.length === 0, draft.future.length === 0];
    sharing.disabled = playing.disabled = cardsOf(draft.data).length === 0;
    document.title = title.textContent = draft.data.name;
  };
  draft.addEventListener("state", draw);
  draft.addEventListener("change", draw);
  draw();
  const back = html("a", { href: address(["armies"]) }, t("build.back"));
  return html(
    "div",
    { class: "row build-bar" },
    title,
    back,
    button({ class: "quiet" }, () => copyElsewhere(draft), t("conversion.change", { edition: editionName(edition()) })),
    packsButton(edition()),
    state,
    html("div", { class: "row build-actions" }, undo, redo, sharing, playing),
  );
}

/** The same list under another edition's rules, as a new army. @param {Draft} draft */
function copyElsewhere({ data, store }) {
  const trouble = troubleLine();
  const copy = async (/** @type {string} */ id) => {
    // Formats, limits and affiliations belong to an edition.
    const made = await store.create({ ...copyOf(data), edition: id, format: null, waived: [], affiliation: null });
    location.hash = address(["armies", made.id], id);
  };
  const others = editions.filter(({ id }) => id !== data.edition);
  dialog(
    t("conversion.army"),
    html("p", {}, t("conversion.army-help")),
    html("div", { class: "row" }, ...others.map(({ id, name }) => worker(name, trouble, () => copy(id)))),
    trouble,
  );
}

/** The army's name, people, points and format. @param {Draft} draft */
function terms(draft) {
  const { catalogue } = draft;
  const name = html("input", { class: "build-name", maxlength: 200, required: true });
  const points = html("input", { type: "number", min: 1, max: 100000, placeholder: t("setup.no-limit") });
  const people = menu("people", [...new Set([...catalogue.peoples, peopleOf(catalogue, draft.data.people)])]);
  const [format, about] = [menu("format", catalogue.formats), html("p", { class: "notes build-about" })];
  /** @param {HTMLInputElement | HTMLSelectElement} control @param {string} key @param {() => unknown} value */
  const bind = (control, key, value) => {
    const typed = control instanceof HTMLInputElement ? key : "";
    control.addEventListener("input", () => {
      if (control.checkValidity() && value() !== "") draft.change((data) => Reflect.set(data, key, value()), typed);
    });
    control.addEventListener("blur", draw);
  };
  bind(name, "name", () => name.value.trim());
  bind(points, "points", () => Number(points.value) || null);
  bind(people, "people", () => people.value);
  bind(format, "format", () => format.value);
  function draw() {
    const { data, review } = draft;
    const limit = review?.quotas.find(({ id }) => id === "points")?.limit;
    [people.value, format.value] = [data.people, data.format ?? catalogue.formats[0].id];
    // A format may set the points itself.
    points.disabled = format.selectedIndex > 0 && draft.reviewed === data && limit !== data.points;
    if (document.activeElement !== name) name.value = draft.base === null ? named(data.name) : data.name;
    if (document.activeElement !== points) points.value = String((points.disabled ? limit : data.points) ?? "");
    const limits = format.selectedIndex > 0 ? catalogue.formats[format.selectedIndex].summary : "";
    about.textContent = limits || peopleOf(catalogue, data.people).summary;
  }
  draft.addEventListener("change", draw);
  draft.addEventListener("review", draw);
  draw();
  const fields = Object.entries({ name, people, points, format }).map(([key, one]) => field(t(`armies.${key}`), one));
  return html(
    "div",
    { class: "panel build-terms" },
    ...fields,
    catalogue.affiliations.length > 0 && affiliation(draft),
    about,
  );
}

/** The affiliations of the army's people, and the one that its file may have brought. @param {Draft} draft */
function affiliation(draft) {
  const select = html("select", { name: "affiliation" });
  const whole = field(t("build.affiliation"), select);
  /** @type {Affiliation[]} */
  let offered = [];
  const label = (/** @type {Affiliation} */ { name, cost = 0, gives = [] }) =>
    t("build.affiliation-line", { name: named(name), cost, gives: gives.map(named).join(", ") });
  const draw = () => {
    const { people, affiliation: held } = draft.data;
    const others = draft.catalogue.affiliations.filter((one) => one.people === people && one.name !== held?.name);
    offered = held ? [held, ...others] : others;
    put(select, ...[t("build.no-affiliation"), ...offered.map(label)].map((text) => html("option", {}, text)));
    select.selectedIndex = held ? 1 : 0;
    whole.hidden = offered.length === 0;
  };
  select.addEventListener("input", () => {
    const chosen = offered[select.selectedIndex - 1] ?? null;
    draft.change((data) => {
      // Solos go with their affiliation.
      const solos = new Set(data.affiliation?.solos?.map(({ name }) => name));
      for (const card of cardsOf(data)) card.capacities &&= card.capacities.filter((name) => !solos.has(name));
      data.affiliation = chosen;
    });
  });
  draft.addEventListener("change", draw);
  draw();
  return whole;
}

/** On a narrow screen the two sides take turns, and the cost stays in sight. @param {HTMLElement} root @param {Draft} draft */
function tabs(root, draft) {
  const total = html("div", { class: "row" });
  const buttons = ["fighters", "army"].map((tab) => {
    const choose = () => {
      root.dataset.tab = tab;
      for (const other of buttons) other.ariaPressed = String(other === one);
      window.scrollTo(0, 0);
    };
    const one = button({ "aria-pressed": String(root.dataset.tab === tab) }, choose, t(`build.tab-${tab}`));
    return one;
  });
  draft.addEventListener("review", () => put(total, ...verdict(draft)));
  return html("div", { class: "build-tabs" }, total, ...buttons);
}
