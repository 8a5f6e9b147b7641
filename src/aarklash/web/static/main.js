// Picks the page by what follows the #. Tokens travel there, so that they stay out of servers' logs.

import { call, Seat } from "./shared/api.js";
import { button, find, html, put } from "./shared/dom.js";
import { edition, route } from "./shared/editions.js";
import { hold, recall, remember, wallet } from "./shared/memory.js";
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
    html("a", { href: `#/${page}` }, t(`app.${page}`)),
  );
  const name = html(
    "a",
    { class: "brand", href: "#/" },
    html("img", { src: "/static/icon.svg", alt: "" }),
    t("app.name"),
  );
  const menu = button(
    { class: "quiet menu", "aria-expanded": "false" },
    () => menu.setAttribute("aria-expanded", String(menu.getAttribute("aria-expanded") === "false")),
    t("app.menu"),
  );
  put(
    find("header", HTMLElement),
    name,
    html("div", { id: "status" }),
    html("nav", {}, menu, ...links, switcher, languageSwitch()),
  );
}

/** @param {string} id @param {string | undefined} token @param {boolean} again */
async function sit(id, token, again) {
  if (!token) throw new Error(t("denied.no-such-game"));
  await (await import("./game/sitting.js")).sit(root, new Seat(id, token), again);
}

async function open() {
  const [page, id, token] = route();
  if (page === "host") {
    remember("host", id);
    remember("edition", edition());
    history.replaceState(null, "", "#/");
  }
  if (page === "join" && !wallet()[id]) {
    hold(id, (await (await call(`/api/games/${encodeURIComponent(id)}/guest`, { body: {}, token })).json()).token);
  } else if (page === "game" && token) {
    hold(id, token);
  }
  if (page === "join" || page === "game") {
    history.replaceState(null, "", `#/game/${id}`);
    return sit(id, wallet()[id], false);
  }
  if (page === "watch" || page === "again") return sit(id, token ?? wallet()[id], page === "again");
  if (page === "rules") return (await import("./reference/page.js")).show(root, id);
  if (page === "compare") return (await import("./reference/compare.js")).show(root, id);
  if (page === "lab") return (await import("./lab/page.js")).show(root);
  if (page === "packs") return (await import("./packs/page.js")).show(root);
  if (page === "editor") return (await import("./editor/page.js")).show(root);
  if (page === "armies") return (await import("./builder/page.js")).show(root, id);
  if (page === "cards") return (await import("./library/page.js")).show(root);
  if (page === "companion") return (await import("./companion/page.js")).show(root);
  if (page === "campaign") return (await import("./campaign/page.js")).show(root);
  if (page === "odds") return (await import("./odds/page.js")).show(root);
  root.className = "sheet";
  if (page === "tournament") return (await import("./tournament/page.js")).show(root);
  if (page === "club") return (await import("./club/page.js")).show(root);
  if (page === "new") return (await import("./home/setup.js")).show(root, id, token);
  return (await import("./home/page.js")).show(root);
}

// Each page starts afresh, so none has anything to tear down.
const first = route()[0];
window.addEventListener("hashchange", () => (first === "rules" && route()[0] === "rules" ? open() : location.reload()));
header();
open().catch(report);
