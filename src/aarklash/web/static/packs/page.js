// The Packs page: installing, reading and switching on rule packs, and help with writing one.

import { call, json, packsOn, Refusal } from "../shared/api.js";
import { button, html, put, saveAs } from "../shared/dom.js";
import { edition, editionName, editions } from "../shared/editions.js";
import { remember } from "../shared/memory.js";
import { inEnglish, named } from "../shared/names.js";
import { confirmThen, field, filePicker, menu, trying } from "../shared/widgets.js";
import { t, titled } from "../shared/words.js";
import { installedPacks, packContents, packSwitch, preferred } from "./choice.js";

/** @param {PackLine} pack @param {boolean} host @param {() => Promise<void>} redraw */
function packPanel(pack, host, redraw) {
  const path = `/api/packs/${encodeURIComponent(pack.id)}`;
  const remove = async () => {
    await call(path, { method: "DELETE" });
    remember(
      "packs",
      packsOn().filter((id) => id !== pack.id),
    );
    await redraw();
  };
  const facts = [
    pack.example ? t("packs.example") : pack.author && t("packs.by", { author: pack.author }),
    pack.release,
    pack.editions.map(editionName).join(", "),
  ];
  return html(
    "section",
    { class: "panel", "data-pack": pack.id },
    html("h2", {}, pack.name),
    html("p", { class: "notes" }, facts.filter(Boolean).join(" · ")),
    pack.text && html("p", {}, pack.text),
    packContents(pack),
    packSwitch(pack, t("packs.on"), () => {}),
    html(
      "div",
      { class: "row" },
      button(
        {},
        trying(async () => saveAs(await call(path), `${pack.id}.toml`)),
        t("packs.download"),
      ),
      host &&
        !pack.example &&
        button(
          {},
          () => confirmThen(t("packs.sure", { name: pack.name }), t("packs.remove"), remove),
          t("packs.remove"),
        ),
    ),
  );
}

/** @param {Record<string, string[]>} phrases */
function writing(phrases) {
  const name = html("input", { required: true, value: named("Arrow of Mana"), maxlength: 200 });
  const [book, shown] = [menu("edition", editions, edition()), html("div", { class: "stack" })];
  const form = html(
    "form",
    { class: "row pack-card" },
    field(t("packs.card"), name),
    field(t("setup.edition"), book),
    html("button", {}, t("packs.show-card")),
  );
  const showCard = trying(async () => {
    const text = await (
      await call(`/api/pack-card?${new URLSearchParams({ name: inEnglish(name.value), edition: book.value })}`)
    ).text();
    const save = trying(() => saveAs(new Blob([text]), "my-pack.toml"));
    put(shown, html("pre", {}, text), html("div", {}, button({}, save, t("packs.download"))));
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showCard();
  });
  const lists = Object.entries(phrases).map(([kind, some]) =>
    html("div", {}, html("h3", {}, t(`pack-phrases.${kind}`)), html("pre", {}, some.join("\n"))),
  );
  return html(
    "section",
    { class: "panel pack-writing" },
    html("h2", {}, t("packs.write")),
    html("p", {}, t("packs.write-how")),
    form,
    shown,
    html("details", {}, html("summary", {}, t("packs.phrases")), html("div", { class: "columns" }, ...lists)),
    html("a", { href: "/api/pack-schema", download: "pack.json" }, t("packs.schema")),
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  const [top, list, news] = [
    html("div", { class: "row" }),
    html("div", { class: "stack" }),
    html("div", { role: "status" }),
  ];
  let language = preferred;

  async function redraw() {
    const { host, packs, errors } = await installedPacks(language);
    const tongues = new Intl.DisplayNames([document.documentElement.lang], { type: "language" });
    const spoken = [...new Set(["en", ...packs.flatMap((one) => one.languages)])].filter((id) =>
      /^[a-z]{2,3}$/.test(id),
    );
    const languages = menu(
      "language",
      spoken.map((id) => ({ id, name: titled(tongues.of(id) ?? id) })),
      language,
    );
    languages.ariaLabel = t("packs.language");
    languages.addEventListener("change", () => {
      language = languages.value;
      trying(redraw)();
    });
    put(
      top,
      host ? filePicker(t("packs.install"), ".toml,.txt", install) : html("p", { class: "notes" }, t("packs.guest")),
      languages,
    );
    put(
      list,
      ...errors.map((text) => html("p", { class: "warning" }, text)),
      ...packs.map((one) => packPanel(one, host, redraw)),
    );
  }

  /** @param {File} file */
  async function install(file, replace = false) {
    put(news);
    try {
      const query = new URLSearchParams({ name: file.name, replace: String(replace) });
      const { name, warnings } = await json(`/api/packs?${query}`, { body: file });
      await redraw();
      const doubts = warnings.map((/** @type {string} */ text) => html("p", { class: "warning" }, text));
      put(news, html("p", {}, t("packs.installed", { name })), ...doubts);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      confirmThen(error.message, t("packs.replace"), () => install(file, true));
    }
  }

  const [phrases] = await Promise.all([json("/api/pack-phrases"), redraw()]);

  put(root, html("h1", {}, t("packs.title")), html("p", {}, t("packs.lead")), top, news, list, writing(phrases));
}
