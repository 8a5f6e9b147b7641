// What this browser remembers: preferences, and the tokens that it holds.

/** For browsers that forbid storage. @type {Map<string, string>} */
const forNow = new Map();

/** @template T @param {string} key @param {T} usual @returns {T} */
export function recall(key, usual) {
  try {
    return JSON.parse(forNow.get(key) ?? localStorage.getItem(`aarklash.1.${key}`) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`aarklash.1.${key}`, JSON.stringify(value));
  } catch {
    forNow.set(key, JSON.stringify(value));
  }
}

/** The token for each game that this browser has a place in. @returns {Record<string, string>} */
export function wallet() {
  return recall("games", {});
}

/** @param {string} game @param {string | undefined} token */
export function hold(game, token) {
  remember("games", { ...wallet(), [game]: token });
}
