// What the parts of the Cards page share.

import { causeOf, json } from "../shared/api.js";
import { html, put } from "../shared/dom.js";

/** @param {string} path @param {{ body?: unknown, method?: string }} [options] */
export async function ask(path, options) {
  return json(`/api/library/${path}`, options);
}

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
