const reply = await fetch("/api/words");
/** @type {Record<string, string>} */
export const words = await reply.json();
/** The server chooses it, by the switch's cookie or else by the browser's languages. */
export const language = reply.headers.get("Content-Language") ?? "en";

/** A figure that is written out, with the reader's decimal mark. @param {string} figure */
export function decimal(figure) {
  return language === "en" ? figure : figure.replaceAll(".", ",").replace("%", "\u00a0%");
}

/** The words for a message id, with each `{name}` filled in. @param {string} id @param {Record<string, unknown>} [params] */
export function t(id, params = {}) {
  if (!(id in words)) console.error(`No words for ${id}`);
  return (words[id] ?? id).replace(/\{(\w+)\}/g, (_, name) => String(params[name]).replace(/^-?\d+\.\d+$/, decimal));
}
