// Cards that a page edits and sends back stay in English. These show their names, and find them in any language.

import { language } from "./words.js";

/** By language, then by English name. @type {Record<string, Record<string, string>>} */
const known = await (await fetch("/api/names")).json();

/** @param {string} name @param {string} code */
function inLanguage(name, code) {
  const one = (/** @type {string} */ text) => (Object.hasOwn(known[code] ?? {}, text) ? known[code][text] : text);
  const [, head, tail] = name.match(/^([^/]+?)(\/.*| [-+]?\d+)$/) ?? [];
  if (one(name) !== name || !head) return one(name);
  return one(head) + (tail.startsWith("/") ? `/${one(tail.slice(1))}` : tail);
}

/** An English name as the reader has it, with its number or its X. @param {string} name */
export function named(name) {
  return inLanguage(name, language);
}

/** These names in every language, for a search. @param {(string | undefined)[]} names */
export function everyName(...names) {
  return names
    .flatMap((name) => (name ? ["en", ...Object.keys(known)].map((code) => inLanguage(name, code)) : []))
    .join(" ");
}
