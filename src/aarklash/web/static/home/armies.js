// The armies that a game can be played with.

import { emblem } from "../art/glyphs.js";
import { browserArmies } from "../builder/store.js";
import { json } from "../shared/api.js";
import { html } from "../shared/dom.js";
import { edition } from "../shared/editions.js";
import { t, titled } from "../shared/words.js";

/** @param {string[]} [packs] By default, those that this browser has switched on. @returns {Promise<Choices>} */
export async function choices(id = edition(), packs = undefined) {
  const asked = json(`/api/choices?edition=${encodeURIComponent(id)}`, { packs });
  const [offered, here] = await Promise.all([asked, browserArmies()]);
  const armies = [...here.armies.filter((one) => one.cards.length > 0 && one.edition === id), ...offered.armies];
  return { ...offered, armies, errors: [...offered.errors, ...here.errors] };
}

/** @param {Choices} offered */
export function armyNames(offered) {
  const ownFirst = offered.armies.toSorted(
    (one, other) => Number(Boolean(one.starter)) - Number(Boolean(other.starter)),
  );
  return ownFirst.map(({ id, name, cost, starter }) => ({
    id,
    name: t("setup.army", { name, cost }),
    group: t(starter ? "setup.starters" : "armies.mine"),
  }));
}

/** Two armies to begin with: of peoples who are at war, and of about one size. @param {Choices} offered @param {ArmyLine} [mine] */
export function usualArmies({ armies }, mine) {
  /** @param {string} people @param {number} points @param {string} [not] */
  const nearest = (people, points, not) => {
    const far = (/** @type {ArmyLine} */ one) =>
      Math.abs((one.points ?? one.cost) - points) + (one.people === people ? 0 : one.people === not ? 1e7 : 1e6);
    const starters = armies.filter(({ starter }) => starter);
    return [...(starters.length ? starters : armies)].sort((one, other) => far(one) - far(other))[0];
  };
  const first = mine ?? nearest("alahan", 0);
  return [first, nearest(first?.people === "acheron" ? "alahan" : "acheron", first?.cost ?? 0, first?.people)].map(
    (one) => one?.id,
  );
}

/** @param {Roster} army */
export function roster(army) {
  const lines = army.cards.map(({ count, names, extras }) =>
    html(
      "li",
      {},
      t("setup.card", { count, names: names.join(" + ") }),
      extras.length > 0 && html("small", { class: "extras" }, t("setup.extras", { extras: extras.join(", ") })),
    ),
  );
  const warnings = army.warnings.map((text) => html("p", { class: "warning" }, titled(text)));
  return [
    html("div", { class: "roster" }, emblem(army.people), html("ul", {}, ...lines)),
    ...warnings.slice(0, 3),
    ...(warnings.length > 3
      ? [
          html(
            "details",
            {},
            html("summary", {}, t("setup.more-warnings", { count: warnings.length - 3 })),
            ...warnings.slice(3),
          ),
        ]
      : []),
  ];
}
