// The Cards page: importing, the library with the collection, and the card editor.

import { isHost, Refusal } from "../shared/api.js";
import { button, html, put } from "../shared/dom.js";
import { trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { ask } from "./common.js";
import { editorPart } from "./editor.js";
import { importPart } from "./import.js";
import { listPart } from "./list.js";

const PARTS = /** @type {const} */ (["import", "browse", "editor"]);

/** Nothing for a guest. @returns {Promise<LibraryLimits | undefined>} */
async function limitsOfTheHost() {
  try {
    return isHost() ? await ask("limits") : undefined;
  } catch (error) {
    if (error instanceof Refusal && error.status === 403) return undefined;
    throw error;
  }
}

/** @param {HTMLElement} root */
export async function show(root) {
  const limits = await limitsOfTheHost();
  const title = html("h1", {}, t("library.title"));
  root.className = "sheet library";
  if (!limits) return put(root, title, html("p", { class: "panel" }, t("library.guest")));

  /** @type {LibraryDesk} */
  const desk = {
    limits,
    browse: (source) => turnTo("browse", source),
    async edit(table, line) {
      await turnTo("editor");
      await parts.editor.edit(table, line);
    },
  };
  const parts = {
    import: importPart(desk, () => turnTo("import")),
    browse: listPart(desk),
    editor: editorPart(desk),
  };
  const tabs = PARTS.map((part) =>
    button(
      {},
      trying(() => turnTo(part)),
      t(`library.${part}`),
    ),
  );

  /** @param {(typeof PARTS)[number]} chosen @param {string} [source] */
  async function turnTo(chosen, source) {
    const focused = document.activeElement;
    PARTS.forEach((part, at) => {
      if (part !== chosen && parts[part].element.contains(focused)) tabs[PARTS.indexOf(chosen)].focus();
      parts[part].element.hidden = part !== chosen;
      tabs[at].setAttribute("aria-pressed", String(part === chosen));
    });
    history.replaceState(null, "", chosen === "import" ? "#/cards" : `#/cards/${chosen}`);
    await parts[chosen].refresh(source);
  }

  const bar = html("div", { class: "row", role: "group", "aria-label": t("library.parts") }, ...tabs);
  put(root, html("div", { class: "row library-bar" }, title, bar), ...PARTS.map((part) => parts[part].element));
  await turnTo(PARTS.find((part) => part === location.hash.split("/")[2]) ?? "import");
}
