// What the parts of the Cards page share.

import { call } from "../shared/api.js";
import { html, put } from "../shared/dom.js";

/** @param {string} path @param {{ body?: unknown, method?: string }} [options] */
export async function ask(path, options) {
  const response = await call(`/api/library/${path}`, options);
  return response.status === 204 ? undefined : response.json();
}

/** Without its case or accents, for searching. @param {string} text */
export const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe");

/** Whether a `plain` text has every word of a search. @param {string} search */
export function matcher(search) {
  const words = plain(search).split(/\s+/);
  return (/** @type {string} */ text) => words.every((word) => text.includes(word));
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** A line that tells of news or of an error. */
export function newsLine() {
  const line = html("p", { role: "status" });
  /** @param {unknown} [news] */
  function say(news = "") {
    line.className = news instanceof Error ? "warning" : "notes";
    put(line, causeOf(news));
  }
  return { line, say };
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
