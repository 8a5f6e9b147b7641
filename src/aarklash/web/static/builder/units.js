// An army of Units. Its file nests each Unit's Independents in the Unit's own card; the page edits them as a list.

/** @typedef {{ plan: UnitPlan, cards: DraftCard[] }} Group */

/** Every card, in the order that the server numbers them. @param {ArmyDraft} data @returns {DraftCard[]} */
export function cardsOf({ cards, units = [] }) {
  return [...cards, ...units.flatMap((unit) => [unit, ...(unit.independents ?? [])])];
}

/** @param {ArmyDraft} data @returns {Group[]} */
export function groupsOf({ units = [] }) {
  return units.map(({ name, front, formation, independents = [], ...card }) => ({
    plan: { name, front, formation },
    cards: [card, ...independents],
  }));
}

/** A Unit that the edit leaves empty is gone. @param {ArmyDraft} data @param {(groups: Group[]) => unknown} edit */
export function regroup(data, edit) {
  const groups = groupsOf(data);
  edit(groups);
  data.units = groups
    .filter(({ cards }) => cards.length > 0)
    .map(({ plan, cards: [first, ...others] }) => ({
      ...plan,
      ...first,
      independents: others.length > 0 ? others : undefined,
    }));
}

/** A list that was written for another edition, in the shape that this one needs. @param {ArmyDraft} data @param {boolean} ofUnits @returns {ArmyDraft} */
export function shaped(data, ofUnits) {
  if (ofUnits) return { ...data, cards: [], units: [...(data.units ?? []), ...data.cards] };
  const { units, ...rest } = data;
  const cards = groupsOf(data).flatMap((group) => group.cards);
  return { ...rest, cards: [...data.cards, ...cards.map(({ leader, chief, army_standard, ...card }) => card)] };
}

/**
 * Troops begin a Unit of the least size. An Independent, whose `size` is 0, joins the last Unit of his people.
 * @param {ArmyDraft} data @param {string} id @param {number} size
 */
export function enlist(data, id, size) {
  const { people, character, abilities = [] } = data.fighters[id];
  const commands = character && people === data.people && abilities.some((one) => /^leadership/i.test(one));
  const chief = (commands && !cardsOf(data).some((card) => card.chief)) || undefined;
  const card = { fighter: id, count: size || 1, chief };
  regroup(data, (groups) => {
    const hosts = groups.filter(({ cards }) => {
      const first = data.fighters[cards[0].fighter];
      return first.people === people && !first.machine;
    });
    const host = size ? undefined : hosts.at(-1);
    if (host) host.cards.push(card);
    else groups.push({ plan: {}, cards: [card] });
  });
}
