// From what a fighter bears to what his card says of it.

import { decimal, t, words } from "../shared/words.js";

/** A label, which is ids with spaces between. @param {string} label @param {Picture["glossary"]} glossary */
function spelt(label, glossary) {
  const word = (/** @type {string} */ id) =>
    words[`stat.${id}`] ??
    words[`art_people.${id}`] ??
    glossary[id]?.name ??
    id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
  return label.split(" ").map(word).join(", ");
}

/** @param {Gloss} card @param {number} x @param {string} label @param {Picture["glossary"]} glossary */
function titled({ name, kind, takes_x, school }, x, label, glossary) {
  if (!label) {
    if (takes_x) return `${name}/${decimal(x)}`;
    if (school && x) return t("card.with-x", { name, x });
    return kind === "artefact" && x > 1 ? t("card.several", { name, x }) : name;
  }
  const said = spelt(label, glossary);
  if (kind === "mark" || school) return t(x ? "card.raised" : "card.detailed", { name, words: said, x });
  return x ? t("card.detailed", { name: `${name}/${x}`, words: said }) : t("card.worded", { name, words: said });
}

/** @param {Fighter} fighter @param {Pick<Picture, "glossary" | "granted">} table @returns {Borne[]} */
export function effectsOf({ id: own, bears, ends, written }, { glossary, granted }) {
  /** @param {string} id @param {number} x @param {string} label @param {string} until */
  const borne = (id, x, label, until = "game") => {
    const card = glossary[id] ?? { kind: "mark", name: id, summary: "", takes_x: false };
    const printed = written.find((one) => one[0] === id && one[1] === x && one[2] === label)?.[3];
    const name = id === "counter" ? `${label}/${x}` : (printed ?? titled(card, x, label, glossary));
    return { ...card, id, name, ends: until };
  };
  const lent = granted.filter(([fighter]) => fighter === own);
  const endOf = (/** @type {string} */ via) => ends?.[bears.findIndex(([id]) => id === via)];
  return [
    ...bears.flatMap(([id, x, label], n) =>
      lent.some((one) => one[1] === id && one[3] === label) ? [] : [borne(id, x, label, ends?.[n])],
    ),
    ...lent.map(([, id, x, label, via]) => ({ ...borne(id, x, label, endOf(via)), via: glossary[via]?.name })),
  ];
}
