// Cards that a page edits and sends back stay in English. These show their names, and find them in any language.

import { plain } from "./search.js";
import { decimal, language, titled, words } from "./words.js";

/** By language, then by English name. @type {Record<string, Record<string, string>>} */
const known = await (await fetch("/api/names")).json();

/** @param {string} name @param {string} code */
function inLanguage(name, code) {
  const one = (/** @type {string} */ text) => (Object.hasOwn(known[code] ?? {}, text) ? known[code][text] : text);
  const [, element] = name.match(/^Spirit of (\w+)$/) ?? [];
  if (element && one(name) === name) return one("Spirit of X").replace("X", one(element));
  const [, head, tail] = name.match(/^([^/]+?)(\/.*| [-+]?\d+)$/) ?? [];
  if (one(name) !== name || !head) return one(name);
  return one(head) + (tail.startsWith("/") ? `/${one(tail.slice(1))}` : tail);
}

/** An English name as the reader has it, with its number or its X. @param {string} name */
export function named(name) {
  return inLanguage(name, language)
    .replace(/(?<=\/)\d+\.\d+$/, decimal)
    .replace(/(?<=\/\d+ \([A-Z, ]*)[A-Z]{3,4}/g, (stat) => words[`stat.${stat.toLowerCase()}`] ?? stat);
}

/** These names in every language, for a search. @param {(string | undefined)[]} names */
export function everyName(...names) {
  return names
    .flatMap((name) => (name ? ["en", ...Object.keys(known)].map((code) => inLanguage(name, code)) : []))
    .join(" ");
}

/** The same for a name or for one of the ids that cards hold, such as "darkness" or "difficulty". @param {string} text */
export function termed(text) {
  if (language === "en") return text;
  const name = [text, titled(text)].find((one) => named(one) !== one);
  return words[`fact.${text.toLowerCase().replaceAll(" ", "-")}`] ?? (name ? named(name) : text);
}

/** The way back, for what the reader types. A name that is none of these stays as it is. @param {string} typed */
export function inEnglish(typed, among = Object.keys(known[language] ?? {})) {
  if (language === "en") return typed;
  const head = (/** @type {string} */ text) => text.split("/")[0];
  const whole = among.find((one) => termed(one) === typed);
  const start = among.map(head).find((one) => plain(termed(one)) === plain(head(typed)));
  return whole ?? (start ? start + typed.slice(head(typed).length).replace(/(?<=\d),(?=\d)/, ".") : typed);
}
