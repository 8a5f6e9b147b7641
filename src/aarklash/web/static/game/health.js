// How a fighter stands: in hit points where the edition counts them, and otherwise by the name of his wound.

import { t } from "../shared/words.js";

/** @param {Fighter} fighter @param {Picture} table */
export function healthOf({ id, wound }, { gauges }, lost = wound) {
  const most = gauges[id];
  return most ? t("card.hit-points", { left: Math.max(most - lost, 0), most }) : t(`wound.${lost}`);
}

/** What there is to say of it: nothing, for one who is unhurt and has no hit points. @param {Fighter} fighter @param {Picture} table */
export function healthNote(fighter, table) {
  if (fighter.out) return t("card.out");
  return fighter.wound > 0 || table.gauges[fighter.id] ? healthOf(fighter, table) : "";
}

/** Each state that he can be in, by the wounds taken. The last is death. @param {Fighter} fighter @param {Picture} table */
export function healths(fighter, table) {
  const most = table.gauges[fighter.id] || 4;
  return Array.from({ length: most + 1 }, (_, lost) => ({ id: String(lost), name: healthOf(fighter, table, lost) }));
}

/** The rank that he holds now, such as General. @param {Fighter} fighter @param {Picture} table */
export function titleOf({ id }, { titles, fighters }) {
  return titles.find(([, heirs]) => heirs.find((one) => !fighters[one]?.out) === id)?.[0];
}
