// A random opponent, for the set-up of a game.

import { ask } from "../builder/store.js";
import { html } from "../shared/dom.js";
import { edition } from "../shared/editions.js";
import { troubleLine, worker } from "../shared/forms.js";
import { menu } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/**
 * It draws an army of the same points and format as the first, and chooses it in the second menu.
 * @param {Choices["armies"]} armies @param {HTMLSelectElement} first @param {HTMLSelectElement} second
 * @param {Choices["peoples"]} peoples
 */
export function randomOpponent(armies, first, second, peoples) {
  const people = menu("", [{ id: "", name: t("build.any-people") }, ...peoples]);
  people.ariaLabel = t("build.random-people");
  const [trouble, option] = [troubleLine(), html("option", { value: ":random" })];
  const draw = async () => {
    const mine = armies.find(({ id }) => id === first.value);
    const terms = { edition: edition(), points: mine?.points || mine?.cost || 300, format: mine?.format };
    // Peoples with a starter army come first: the others may be mere hirelings, or too few to make an army.
    const lot = (/** @type {string} */ id) =>
      Math.random() - Number(armies.some((one) => one.starter && one.people === id));
    const others = peoples.map(({ id }) => ({ id, lot: lot(id) })).sort((one, other) => one.lot - other.lot);
    const tries = people.value ? [people.value] : others.slice(0, 4).map(({ id }) => id);
    const from = (/** @type {string} */ id) => ask("random", { ...terms, people: id });
    const { data, roster } = await tries.slice(1).reduce((last, id) => last.catch(() => from(id)), from(tries[0]));
    const old = armies.findIndex(({ id }) => id === option.value);
    const name = peoples.find(({ id }) => id === data.people)?.name ?? data.name;
    armies[old < 0 ? armies.length : old] = { ...roster, id: option.value, data: { ...data, name } };
    option.textContent = t("build.random-name", { name: t("setup.army", { name, cost: roster.cost }) });
    second.prepend(option);
    second.value = option.value;
    second.dispatchEvent(new Event("change"));
  };
  const row = html("div", { class: "row opponent" }, worker(t("build.random-opponent"), trouble, draw), people);
  return html("div", {}, row, trouble);
}
