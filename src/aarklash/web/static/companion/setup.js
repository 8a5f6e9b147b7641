// Choosing the armies, and keeping the game: in this browser, and in a file.

import { armyNames, choices, roster, usualArmies } from "../home/armies.js";
import { optionFields, optionsOf } from "../home/terms.js";
import { json } from "../shared/api.js";
import { button, html, put, saveAs } from "../shared/dom.js";
import { edition, editions, editionTabs } from "../shared/editions.js";
import { confirmThen, field, filePicker, menu, shareable, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";

export const STORED = "aarklash.1.companion";
const MOST_BYTES = 4 * 2 ** 20;

/** The game as text, so that even a damaged one can be exported. */
export function kept() {
  try {
    return localStorage.getItem(STORED);
  } catch {
    return null;
  }
}

/** Says whether the browser took it. @param {CompanionDocument} game */
export function keep(game) {
  try {
    localStorage.setItem(STORED, JSON.stringify(game));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
export function download(text) {
  saveAs(
    new Blob([text], { type: "application/json" }),
    `aarklash-table-${new Date().toISOString().slice(0, 10)}.json`,
  );
}

/** @param {Choices} offered @param {number} seat */
function side(offered, seat) {
  const select = menu(`army-${seat}`, armyNames(offered), usualArmies(offered)[seat]);
  const notes = html("div", { class: "notes" });
  /** Those read from files. @type {Map<string, Roster & { army: object }>} */
  const files = new Map();
  const listed = () => offered.armies.find(({ id }) => id === select.value);
  const refresh = () => {
    const army = files.get(select.value) ?? listed();
    put(notes, ...(army ? roster(army) : []));
  };
  const read = async (/** @type {File} */ file) => {
    const name = encodeURIComponent(file.name.slice(-200));
    const army = await json(`/api/companion/army?name=${name}`, { body: file });
    const id = `file/${files.size}`;
    files.set(id, army);
    select.prepend(html("option", { value: id }, t("setup.army", army)));
    select.value = id;
    refresh();
  };
  select.addEventListener("change", refresh);
  refresh();
  const pick = () => {
    const [file, draft] = [files.get(select.value), listed()?.data];
    return file ? { army: file.army } : draft ? { draft } : { id: select.value };
  };
  const parts = [
    field(t(`companion.army-${seat}`), select, notes),
    filePicker(t("companion.army-file"), ".toml", read),
  ];
  return { pick, panel: html("div", { class: "panel", "data-seat": seat }, ...parts) };
}

/** @param {HTMLElement} root @param {(sight: CompanionSight) => void} start @param {boolean} replacing */
export async function setUp(root, start, replacing) {
  const followed = editions.filter(({ companion }) => companion);
  const chosen = (followed.find(({ id }) => id === edition()) ?? followed[0]).id;
  const offered = await choices(chosen);
  const sides = [0, 1].map((seat) => side(offered, seat));
  /** @param {string} path @param {unknown} body */
  const begin = async (path, body) => {
    const sight = await json(`/api/companion/${path}`, { body });
    if (replacing) confirmThen(t("companion.replace"), t("companion.replace-yes"), async () => start(sight));
    else start(sight);
  };
  const open = async (/** @type {File} */ file) => {
    if (file.size > MOST_BYTES) throw new Error(t("denied.too-large", { limit: MOST_BYTES / 2 ** 20 }));
    let game;
    try {
      game = JSON.parse(await file.text());
    } catch {
      throw new Error(t("companion.not-a-game", { name: file.name }));
    }
    await begin("play", { document: game });
  };
  // The companion follows neither a deployment nor Exploits.
  const played = offered.options.filter(({ id, kind }) => kind !== "deployment" && id !== "experience-cards");
  const fields = optionFields({ ...offered, options: played }, []);
  const options = html("form", { class: "panel" }, ...fields);
  const back = () => {
    history.replaceState(null, "", "#/companion");
    location.reload();
  };
  const onAPhone = matchMedia("(pointer: coarse)").matches;
  put(
    root,
    html(
      "div",
      { class: "stack mate-whole" },
      html("h1", {}, t("companion.title")),
      html("p", {}, t("companion.blurb")),
      replacing &&
        html(
          "div",
          { class: "row" },
          button({}, back, t("companion.back")),
          button({}, () => download(kept() ?? ""), t("companion.export")),
        ),
      editionTabs(["companion", "new"], followed, chosen),
      html("div", { class: "columns" }, ...sides.map(({ panel }) => panel)),
      fields.some(Boolean) && options,
      button(
        { class: "primary" },
        trying(() =>
          begin("new", { armies: sides.map(({ pick }) => pick()), options: optionsOf(new FormData(options)) }),
        ),
        t("companion.start"),
      ),
      filePicker(t("companion.open"), ".json", open),
      !onAPhone && shareable(t("companion.on-a-phone"), "#/companion"),
      ...offered.errors.map((error) => html("p", { class: "warning" }, error)),
    ),
  );
}
