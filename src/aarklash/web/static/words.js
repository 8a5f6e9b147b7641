/** @type {Record<string, string>} */
export const words = await (await fetch("/api/words")).json();

/** The words for a message id, with each `{name}` filled in. @param {string} id @param {Record<string, unknown>} [params] */
export function t(id, params = {}) {
  if (!(id in words)) console.error(`No words for ${id}`);
  return (words[id] ?? id).replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}
