import { html, put } from "./dom.js";

/** The form that starts a game. */
export class GameSetup extends HTMLElement {
  /** @param {Choices} choices @param {(game: object) => void} start */
  show(choices, start) {
    const armies = choices.armies.map((army) => ({
      ...army,
      name: `${army.name} (${army.people}, ${army.cost} A.P.)`,
    }));
    const bots = choices.bots.map((id) => ({ id, name: id[0].toUpperCase() + id.slice(1) }));
    const form = html(
      "form",
      {},
      html("h2", {}, "Confrontation 3, against the computer"),
      field("mine", "Your army", armies, "alahan-150", roster),
      field("theirs", "The computer's army", armies, "acheron-150", roster),
      field("scenario", "Scenario", choices.scenarios, "blood-bath", (one) => [html("p", {}, one.summary)]),
      field("table", "Table", choices.tables, "crossroads"),
      field("bot", "Opponent", bots, "veteran"),
      html("button", { class: "primary" }, "Start the game"),
      ...choices.errors.map((error) => html("p", { class: "warning" }, error)),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { mine, theirs, ...rest } = Object.fromEntries(new FormData(form));
      start({ armies: [mine, theirs], ...rest });
    });
    put(this, form);
  }
}

/**
 * @template {{ id: string, name: string }} T
 * @param {string} name @param {string} label @param {T[]} items @param {string} usual
 * @param {(item: T) => Node[]} [describe]
 */
function field(name, label, items, usual, describe = () => []) {
  const options = items.map((item) => html("option", { value: item.id, selected: item.id === usual }, item.name));
  const select = html("select", { name, id: name }, ...options);
  const notes = html("div", { class: "notes" });
  const refresh = () => put(notes, ...describe(items[select.selectedIndex]));
  select.addEventListener("change", refresh);
  refresh();
  return html("div", { class: `field ${name}` }, html("label", { for: name }, label), select, notes);
}

/** @param {ArmyChoice} army */
function roster(army) {
  const lines = army.cards.map((card) => html("li", {}, `${card.count} × ${card.names.join(" + ")}`));
  return [html("ul", {}, ...lines), ...army.warnings.map((text) => html("p", { class: "warning" }, text))];
}

customElements.define("game-setup", GameSetup);
