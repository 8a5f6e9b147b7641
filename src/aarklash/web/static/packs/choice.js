// Switching rule packs on and off, and showing those of a game.

import { call, json, packsOn } from "../shared/api.js";
import { button, html, saveAs } from "../shared/dom.js";
import { editions } from "../shared/editions.js";
import { remember } from "../shared/memory.js";
import { dialog, report, tick, trying } from "../shared/widgets.js";
import { language, t } from "../shared/words.js";

/** A pack may speak a language that the pages do not. The switch comes first, as it does for them. */
export const preferred = document.cookie.includes("aarklash-language=") ? language : navigator.language.split("-")[0];

/** @returns {Promise<{ host: boolean, packs: PackLine[], errors: string[] }>} */
export async function installedPacks(language = preferred) {
  return json(`/api/packs?${new URLSearchParams({ language })}`);
}

/** A switch that this browser remembers. Packs that clash are refused. @param {PackLine} pack @param {string} label @param {() => void} then */
export function packSwitch(pack, label, then) {
  const box = tick(`pack-${pack.id}`, label, packsOn().includes(pack.id));
  const input = /** @type {HTMLInputElement} */ (box.firstChild);
  input.addEventListener("change", async () => {
    const others = packsOn().filter((id) => id !== pack.id);
    const packs = input.checked ? [...others, pack.id] : others;
    try {
      for (const { id } of input.checked ? editions.filter((one) => pack.editions.includes(one.id)) : []) {
        await call(`/api/rules?edition=${id}`, { packs });
      }
      remember("packs", packs);
      report();
      then();
    } catch (error) {
      input.checked = false;
      input.closest("dialog")?.close();
      report(error);
    }
  });
  return box;
}

/** Names the packs that are on for an edition, and opens the choice of them. The page is then drawn anew. @param {string} edition */
export function packsButton(edition) {
  const found = installedPacks().then(({ packs }) => packs.filter((one) => one.editions.includes(edition)));
  const choose = async () => {
    const rows = (await found).map((one) =>
      html(
        "div",
        {},
        packSwitch(one, one.name, () => location.reload()),
        html("p", { class: "notes" }, one.text),
      ),
    );
    dialog(
      t("packs.choose"),
      ...(rows.length > 0 ? rows : [html("p", {}, t("packs.none-here"))]),
      html("a", { href: "#/packs" }, t("packs.manage")),
    );
  };
  const opener = button({ name: "packs" }, trying(choose), t("app.packs"));
  found.then((packs) => {
    const names = packs.filter(({ id }) => packsOn().includes(id)).map(({ name }) => name);
    opener.textContent = t("packs.button", { names: names.join(", ") || t("packs.none") });
  }, report);
  return opener;
}

/** What a pack holds, by section. @param {PackLine} pack */
export function packContents({ contents, entries }) {
  const sections = Object.keys(contents).flatMap((section) => [
    html("h3", {}, t(`pack-section.${section}`)),
    ...entries
      .filter((one) => one.section === section)
      .map(({ name, text }) => html("p", {}, html("strong", {}, `${name}${text ? ". " : ""}`), text)),
  ]);
  return html("details", { class: "pack-contents" }, html("summary", {}, t("packs.holds")), ...sections);
}

/** The packs of a game or a lobby, which anyone at it may read. @param {import("../shared/api.js").Seat} seat @param {Sight["packs"]} packs */
export function agreedPacks(seat, packs) {
  const read = async () => {
    /** @type {PackLine[]} */
    const lines = await (await seat.send("GET", `/packs?language=${preferred}`)).json();
    const parts = lines.flatMap((one) => {
      const save = async () => saveAs(await seat.send("GET", `/packs/${encodeURIComponent(one.id)}`), `${one.id}.toml`);
      const held = packContents(one);
      held.open = true;
      return [
        html("div", { class: "row spread" }, html("h3", {}, one.name), button({}, trying(save), t("packs.download"))),
        html("p", {}, one.text),
        held,
      ];
    });
    dialog(t("packs.agreed"), ...parts);
  };
  const names = packs.map(({ name }) => name).join(", ");
  return (
    packs.length > 0 && button({ name: "packs", class: "agreed-packs" }, trying(read), t("packs.button", { names }))
  );
}
