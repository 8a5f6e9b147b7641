// Who is in a tournament, and with which list.

import { emblem } from "../art/glyphs.js";
import { belong } from "../club/links.js";
import { armyNames, choices, roster } from "../home/armies.js";
import { button, html, put } from "../shared/dom.js";
import { askInDialog, form, submit } from "../shared/forms.js";
import { confirmThen, dialog, field, menu, shareable, tick } from "../shared/widgets.js";
import { botName, t } from "../shared/words.js";
import { act, verdict } from "./parts.js";

/** @typedef {import("./parts.js").Visit} Visit */

/** What this browser can choose from. A pack that the server's shelf lacks only hides the armies that need it. @param {Visit} visit */
export async function offerings({ sight }) {
  const { edition, packs } = sight.regulations.terms;
  const plain = await choices(edition, []);
  const installed = packs.filter((id) => plain.packs.some((one) => one.id === id));
  return installed.length > 0 ? choices(edition, installed) : plain;
}

/** The fields that choose a list. @param {Visit} visit @param {Choices} offered @param {string} none The label of no choice. */
function listFields(visit, offered, none) {
  const group = (/** @type {string} */ label, /** @type {{ id: string, name: string }[]} */ items) =>
    html("optgroup", { label }, ...items.map(({ id, name }) => html("option", { value: id }, name)));
  const drawn = [{ id: "", name: t("entrant.any-people") }, ...offered.peoples];
  const select = html(
    "select",
    { name: "army" },
    html("option", { value: "" }, none),
    group(
      t("entrant.armies"),
      armyNames(offered).map(({ id, name }) => ({ id: `army:${id}`, name })),
    ),
    group(
      t("entrant.drawn"),
      drawn.map(({ id, name }) => ({ id: `draw:${id}`, name: t("entrant.draw", { name }) })),
    ),
  );
  return {
    army: field(t("entrant.list"), select),
    admit: visit.organises && tick("admit", t("entrant.admit-anyway"), false),
    read(/** @type {FormData} */ data) {
      const [, way, key] = String(data.get("army")).match(/^(army|draw):(.*)$/s) ?? [];
      if (!way) return null;
      const army = way === "army" ? (offered.armies.find(({ id }) => id === key)?.data ?? key) : null;
      return { army, people: way === "draw" && key ? key : null, admit: data.has("admit") };
    },
  };
}

/** The form with which the invited enter themselves, and the organiser anyone. @param {Visit} visit @param {Choices} offered */
export function entryForm(visit, offered) {
  const list = listFields(visit, offered, t("entrant.list-later"));
  const name = html("input", {
    name: "name",
    required: true,
    maxlength: 100,
    autocomplete: visit.organises ? "off" : "name",
  });
  const bots = offered.bots.map((id) => ({ id, name: t("entrant.bot-named", { name: botName(id) }) }));
  const enter = async (/** @type {FormData} */ data, /** @type {HTMLFormElement} */ made) => {
    const body = { name: data.get("name"), bot: data.get("bot") || null, list: list.read(data) };
    // The organiser is typing the next name by the time that the reply comes.
    if (visit.organises) name.value = "";
    name.focus();
    const reply = await visit.send("POST", "/entrants", body).catch((error) => {
      name.value ||= String(body.name);
      throw error;
    });
    if (visit.organises) return;
    made.inert = true;
    location.hash = `#/tournament/${visit.sight.id}/${(await reply.json()).token}`;
  };
  return form(
    enter,
    html(
      "div",
      { class: "columns" },
      field(t("entrant.name"), name),
      list.army,
      visit.organises && field(t("entrant.kind"), menu("bot", [{ id: "", name: t("entrant.person") }, ...bots])),
    ),
    html("div", { class: "row" }, submit(t(visit.organises ? "entrant.add" : "entrant.join")), list.admit),
  );
}

/** @param {Visit} visit @param {Entrant} entrant */
async function askList(visit, entrant) {
  const list = listFields(visit, await offerings(visit), t("lobby.choose"));
  const send = (/** @type {FormData} */ data) => {
    const [file, body, path] = [data.get("file"), list.read(data), `/entrants/${entrant.id}/list`];
    if (file instanceof File && file.name) {
      const query = new URLSearchParams({ name: file.name, admit: String(data.has("admit")) });
      return visit.send("PUT", `${path}-file?${query}`, file);
    }
    return body ? visit.send("PUT", path, body) : Promise.reject(new Error(t("denied.no-army")));
  };
  askInDialog(
    t("entrant.list-of", { name: entrant.name }),
    send,
    list.army,
    field(t("entrant.file"), html("input", { type: "file", name: "file", accept: ".toml,.txt" })),
    html("p", { class: "notes" }, html("a", { href: "#/armies", target: "_blank" }, t("entrant.build"))),
    list.admit,
    submit(t("entrant.hand-in")),
  );
}

/** @param {Visit} visit @param {Entrant} entrant */
function askDrop(visit, entrant) {
  const { id, name } = entrant;
  const games = visit.sight.heats.flatMap(({ pairings }) => pairings.filter(({ players }) => players.includes(id)));
  const paired = games.length > 0 || visit.sight.heats.some(({ idle }) => idle.includes(id));
  const drop = async (/** @type {FormData} */ data) => {
    await visit.send("PUT", `/entrants/${id}/drop`, { forfeit: data.has("forfeit") });
    if (paired || visit.organises) return;
    belong(visit.sight.id, undefined);
    location.hash = "#/club";
  };
  askInDialog(
    t(paired ? "entrant.drop-sure" : "entrant.strike-sure", { name }),
    drop,
    paired && html("p", {}, t("entrant.drop-note")),
    games.some((one) => !one.outcome) && tick("forfeit", t("entrant.forfeit"), false),
    submit(t(paired ? "entrant.drop" : "entrant.strike")),
  );
}

/** @param {Visit} visit @param {Entrant} entrant */
function askChanges(visit, { id, name, adjustment, token }) {
  const send = (/** @type {FormData} */ data) =>
    visit.send("PATCH", `/entrants/${id}`, { name: data.get("name"), adjustment: Number(data.get("adjustment")) });
  const points = html("input", {
    type: "number",
    name: "adjustment",
    step: "any",
    min: -1000,
    max: 1000,
    value: adjustment,
  });
  const renew = () => {
    box.close();
    confirmThen(t("entrant.new-link-sure", { name }), t("campaign.new-link"), () =>
      visit.send("PATCH", `/entrants/${id}`, { new_link: true }),
    );
  };
  const box = askInDialog(
    name,
    send,
    token && shareable(t("entrant.link"), `#/tournament/${visit.sight.id}/${token}`),
    token && html("div", {}, button({ class: "quiet" }, renew, t("campaign.new-link"))),
    field(t("entrant.name"), html("input", { name: "name", required: true, maxlength: 100, value: name })),
    field(t("entrant.adjustment"), points),
    submit(t("tournament.save")),
  );
}

/** A player's games, and his list if it may be seen. @param {Visit} visit @param {Entrant} entrant */
export async function showEntrant(visit, entrant) {
  const games = visit.sight.heats.flatMap(({ pairings, idle }, index) => {
    const pairing = pairings.find(({ players }) => players.includes(entrant.id));
    const number = index + 1;
    if (!pairing) {
      const swiss = visit.sight.regulations.system === "swiss";
      return swiss && idle.includes(entrant.id) ? [t("entrant.had-bye", { number })] : [];
    }
    const names = visit.names(pairing);
    const name = names[1 - pairing.players.indexOf(entrant.id)];
    return [t("entrant.game", { number, name, result: verdict(pairing.outcome, names) })];
  });
  const list = html("div", { class: "stack" }, !entrant.list && html("p", { class: "notes" }, listStatus(entrant)));
  dialog(
    entrant.name,
    games.length > 0 && html("ul", { class: "plain" }, ...games.map((text) => html("li", {}, text))),
    list,
  );
  if (!entrant.list) return;
  const army = await (await visit.send("GET", `/entrants/${entrant.id}/list`)).json();
  const strangers = army.strangers.length > 0 ? [t("entrant.strangers", { names: army.strangers.join(", ") })] : [];
  const notes = [...strangers, ...army.notes].map((text) => html("p", { class: "notes" }, text));
  put(list, html("h3", {}, t("entrant.army", army)), ...roster(army), ...notes);
}

/** @param {Entrant} entrant */
function listStatus({ has_list, list }) {
  if (!list) return t(has_list ? "entrant.hidden" : "entrant.no-list");
  if (list.problems.length === 0) return t("entrant.legal", list);
  return t(list.admitted ? "entrant.admitted" : "entrant.illegal", { ...list, problems: list.problems.join(" ") });
}

/** @param {Visit} visit @param {Entrant} entrant */
export function entrantRow(visit, entrant) {
  const { id, name, list, dropped, bot, missed } = entrant;
  const { organises, sight } = visit;
  const mine = sight.me === id && !dropped && sight.stage !== "finished";
  const begun = sight.heats.length > missed;
  const illegal = list && list.problems.length > 0 && !list.admitted;
  const tags = [
    bot && t("entrant.bot"),
    missed > 0 && t("entrant.late", { number: missed + 1 }),
    dropped && t("entrant.dropped"),
  ];
  return html(
    "article",
    { class: "entrant", "data-dropped": dropped },
    html(
      "div",
      {},
      html("h3", {}, list && emblem(list.people), name, html("small", {}, tags.filter(Boolean).join(" · "))),
      html("p", { class: illegal ? "warning" : "notes" }, listStatus(entrant)),
    ),
    html(
      "div",
      { class: "row" },
      list && act(t("entrant.see"), () => showEntrant(visit, entrant), { name: `see-${id}` }),
      organises && illegal && act(t("entrant.admit"), () => visit.send("PATCH", `/entrants/${id}`, { admitted: true })),
      (organises || (mine && !(begun && list))) &&
        act(t(list ? "entrant.change-list" : "entrant.bring-list"), () => askList(visit, entrant), {
          name: `list-${id}`,
          class: mine && !list && "primary",
        }),
      organises &&
        button({ name: `edit-${id}` }, () => askChanges(visit, entrant), t(bot ? "entrant.edit" : "entrant.edit-link")),
      (mine || (organises && !dropped)) &&
        button({ name: `drop-${id}` }, () => askDrop(visit, entrant), t(begun ? "entrant.drop" : "entrant.strike")),
      organises &&
        dropped &&
        act(t("entrant.readmit"), () => visit.send("DELETE", `/entrants/${id}/drop`), { name: `drop-${id}` }),
    ),
  );
}
