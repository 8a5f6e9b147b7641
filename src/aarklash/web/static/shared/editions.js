// Which edition a page is about. An address names it in a part of its own: `#/rules/fear/edition=evo`.

import { json } from "./api.js";
import { html } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

/** The default comes first. @type {{ id: string, name: string, tutorial: boolean, points: number, companion: boolean }[]} */
export const editions = await json("/api/editions");
const PART = "edition=";
/** @type {string | undefined} */
let played;

/** The parts of the address, without the edition. */
export function route() {
  const parts = location.hash.split("/").slice(1);
  return parts.filter((part) => !part.startsWith(PART)).map(decodeURIComponent);
}

/** That of the game or the army on the page, or else of the address, or else the one last chosen. */
export function edition() {
  const named = location.hash.split("/").find((part) => part.startsWith(PART));
  const last = editions.find(({ id }) => id === recall("edition", "")) ?? editions[0];
  return played ?? (named ? decodeURIComponent(named.slice(PART.length)) : last.id);
}

/** @param {string} id */
export function playUnder(id) {
  played = id;
  document.querySelector('header [href^="#/rules"]')?.setAttribute("href", address(["rules"]));
}

/** @param {string} id */
export function editionName(id) {
  return editions.find((one) => one.id === id)?.name ?? id;
}

/** @param {string[]} parts */
export function address(parts, id = edition()) {
  return ["#", ...parts.map(encodeURIComponent), PART + encodeURIComponent(id)].join("/");
}

/** Links to the same page in each edition. @param {string[]} parts */
export function editionTabs(parts, among = editions, current = edition()) {
  const tabs = among.map(({ id, name }) => {
    const tab = html("a", { class: "button", href: address(parts, id), "aria-current": String(id === current) }, name);
    tab.addEventListener("click", () => remember("edition", id));
    return tab;
  });
  return html("nav", { class: "row editions", "aria-label": t("setup.edition") }, ...tabs);
}
