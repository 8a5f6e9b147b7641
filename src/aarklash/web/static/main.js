// Picks the page by what follows the #. Tokens travel there, so that they stay out of servers' logs.

import { button, find, html, put, styled } from "./shared/dom.js";
import { edition, route } from "./shared/editions.js";
import { recall, remember } from "./shared/memory.js";
import { report } from "./shared/widgets.js";
import { language, t } from "./shared/words.js";

const THEMES = ["auto", "light", "dark"];
const root = find("main", HTMLElement);

/** It names the other language, in that language. The server reads the cookie, so downloads follow it too. */
function languageSwitch() {
  const [code, name] = language === "fr" ? ["en", "English"] : ["fr", "Français"];
  const change = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API exists only on secure pages.
    document.cookie = `aarklash-language=${code}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  };
  const short = code.toUpperCase();
  return button({ class: "quiet", lang: code, "aria-label": `${short} (${name})`, title: name }, change, short);
}

function header() {
  const themeName = () => t(`theme.${recall("theme", "auto")}`);
  const switcher = button(
    { class: "quiet" },
    () => {
      remember("theme", THEMES[(THEMES.indexOf(recall("theme", "auto")) + 1) % THEMES.length]);
      document.documentElement.dataset.theme = recall("theme", "auto");
      switcher.textContent = themeName();
    },
    themeName(),
  );
  document.documentElement.dataset.theme = recall("theme", "auto");
  const links = ["armies", "cards", "odds", "lab", "companion", "club", "rules", "packs", "editor"].map((page) =>
    html("a", { href: `#/${page}`, "aria-current": page === route()[0] && "page" }, t(`app.${page}`)),
  );
  const name = html(
    "a",
    { class: "brand", href: "#/", "aria-label": t("app.name") },
    html("img", { src: "/static/icon.svg", alt: "" }),
    html("span", {}, t("app.name")),
  );
  const menu = button(
    { class: "quiet unfold", "aria-expanded": "false" },
    () => menu.setAttribute("aria-expanded", String(menu.getAttribute("aria-expanded") === "false")),
    t("app.menu"),
  );
  put(
    find("header", HTMLElement),
    name,
    html("div", { id: "status" }),
    menu,
    html("nav", {}, ...links, switcher, languageSwitch()),
  );
}

const MAP = ["art/map", "art/tokens", "art/legend", "art/powers"];
const GAME = [...MAP, "game/style", "game/cards", "game/chances", "game/review", "battle/style", "reference/style"];

/**
 * By the first part of the address: the page's module, and its style sheets.
 * @type {Record<string, [() => Promise<{ show: (root: HTMLElement, ...parts: string[]) => unknown }>, ...string[]]>}
 */
const PAGES = {
  home: [() => import("./home/page.js")],
  new: [() => import("./home/setup.js")],
  game: [() => import("./game/sitting.js"), ...GAME],
  armies: [() => import("./builder/page.js"), "builder/style"],
  cards: [() => import("./library/page.js"), "library/style"],
  odds: [() => import("./odds/page.js"), "odds/style"],
  lab: [() => import("./lab/page.js"), "lab/style"],
  companion: [() => import("./companion/page.js"), "art/powers", "game/cards", "reference/style", "companion/style"],
  club: [() => import("./club/page.js"), "club/style"],
  tournament: [() => import("./tournament/page.js"), "club/style", "tournament/style"],
  campaign: [() => import("./campaign/page.js"), "club/style", "campaign/style"],
  rules: [() => import("./reference/page.js"), "reference/style"],
  compare: [() => import("./reference/compare.js"), "reference/style"],
  packs: [() => import("./packs/page.js"), "packs/style"],
  editor: [() => import("./editor/page.js"), "art/map", "editor/style"],
};

async function open() {
  const [first, ...parts] = route();
  if (first === "host") {
    remember("host", parts[0]);
    remember("edition", edition());
    history.replaceState(null, "", "#/");
  }
  const name = ["join", "watch", "again"].includes(first) ? "game" : Object.hasOwn(PAGES, first) ? first : "home";
  const [load, ...sheets] = PAGES[name];
  const [page] = await Promise.all([load(), styled(...sheets.map((sheet) => `/static/${sheet}.css`))]);
  root.className = "sheet";
  await page.show(root, ...parts);
}

// Each page starts afresh, so none has anything to tear down.
const first = route()[0];
window.addEventListener("hashchange", () => (first === "rules" && route()[0] === "rules" ? open() : location.reload()));
header();
open().catch(report);
