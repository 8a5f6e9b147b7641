// Finding a name however it is typed.

/** A text without its case, accents or punctuation. @param {string} text */
export function plain(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return bare
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Whether a `plain` text has every word of a search. @param {string} search */
export function matcher(search) {
  const words = plain(search).split(" ");
  return (/** @type {string} */ text) => words.every((word) => text.includes(word));
}
