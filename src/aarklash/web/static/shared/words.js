const reply = await fetch("/api/words");
/** @type {Record<string, string>} */
export const words = await reply.json();
/** The server chooses it, by the switch's cookie or else by the browser's languages. */
export const language = reply.headers.get("Content-Language") ?? "en";
const plurals = new Intl.PluralRules(language);

/** A figure that is written out, with the reader's decimal mark. @param {string | number} figure */
export function decimal(figure) {
  return language === "en" ? `${figure}` : `${figure}`.replaceAll(".", ",").replace("%", "\u00a0%");
}

/** The words for a message id, with each `{name}` and `{count:gem|gems}` filled in. @param {string} id @param {Record<string, unknown>} [params] */
export function t(id, params = {}) {
  if (!(id in words)) console.error(`No words for ${id}`);
  // A text with no word in it, such as "{label}:", is in no catalogue, but French spaces its signs.
  const text = language === "en" ? words[id] : words[id]?.replace(/(?<=[}\d])(%|[:;](?= |$))/g, "\u00a0$1");
  return (text ?? id).replace(/\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}/g, (_, name, singular, plural) => {
    if (plural !== undefined) return plurals.select(Number(params[name])) === "one" ? singular : plural;
    return String(params[name]).replace(/^-?\d+\.\d+$/, decimal);
  });
}

/** @param {string} text */
export const titled = (text) => text.replace(/^./, (first) => first.toUpperCase());

/** A menu's items, named by the words of one section. @param {readonly string[]} ids @param {string} section */
export const worded = (ids, section) => ids.map((id) => ({ id, name: t(`${section}.${id}`) }));

/** The browser's own way with dates and numbers, if that is of the page's language. */
export const locale = navigator.language.startsWith(language) ? navigator.language : language;

/** @param {number} seconds Since 1970. */
export const dated = (seconds) =>
  new Date(seconds * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** A label with its colon, which French sets apart. @param {string} label */
export const colon = (label) => t("app.label", { label });

/** Items that have commas of their own. @param {string[]} items */
export const listed = (items) => items.join(language === "en" ? "; " : "\u00a0; ");

/** One that a player wrote goes by its id. @param {string} id */
export const botName = (id) => words[`bot.${id}`] ?? id;
