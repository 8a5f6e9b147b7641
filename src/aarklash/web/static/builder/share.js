// An army leaves the builder: as a file, on paper, or for a game.

import { call, json, Seat } from "../shared/api.js";
import { html, saveAs } from "../shared/dom.js";
import { address } from "../shared/editions.js";
import { troubleLine, worker } from "../shared/forms.js";
import { recall, remember } from "../shared/memory.js";
import { dialog, field, menu } from "../shared/widgets.js";
import { t, worded } from "../shared/words.js";

/** @param {string} path @param {ArmyDraft} data @param {HTMLElement} trouble */
async function download(path, data, trouble) {
  const reply = await call(`/api/builder/${path}`, { body: { data } });
  const name = reply.headers.get("Content-Disposition")?.match(/"(.*)"/)?.[1];
  await saveAs(reply, name);
  trouble.textContent = decodeURIComponent(reply.headers.get("X-Warnings") ?? "");
}

/** @param {ArmyDraft} data */
export function share(data) {
  const trouble = troubleLine();
  const choice = (/** @type {string} */ name, /** @type {string[]} */ ids) =>
    menu(name, worded(ids, "build"), recall(name, ids[0]));
  const [what, paper] = [choice("what", ["both", "list", "cards"]), choice("paper", ["a4", "letter"])];
  const print = () => {
    remember("paper", paper.value);
    return download(`print?what=${what.value}&paper=${paper.value}`, data, trouble);
  };
  const forms = ["toml", "text", "csv"].map((form) =>
    worker(t(`build.${form}`), trouble, () => download(`export?form=${form}`, data, trouble)),
  );
  dialog(
    t("build.share"),
    html("h3", {}, t("build.export")),
    html("div", { class: "row" }, ...forms),
    html("h3", {}, t("build.print")),
    html("div", { class: "build-grid" }, field(t("build.what"), what), field(t("build.paper"), paper)),
    worker(t("build.pdf"), trouble, print, true),
    trouble,
  );
}

/** Bring a draft to a lobby. @param {Seat} seat @param {ArmyDraft} data */
export async function bringDraft(seat, data) {
  const file = await (await call("/api/builder/export", { body: { data } })).blob();
  return seat.send("PUT", "/army?name=army.toml", file);
}

/** @param {string} id @param {ArmyDraft} data @param {number | null} points The limit of a lobby. */
export function play(id, data, points) {
  const trouble = troubleLine();
  const online = async () => {
    const terms = { mode: "online", edition: data.edition, points, measuring: false, hints: false };
    const game = await json("/api/games", { body: terms });
    await bringDraft(new Seat(game.id, game.token), data);
    location.hash = `#/game/${game.id}/${game.token}`;
  };
  const link = (/** @type {string} */ mode, /** @type {string} */ kind) =>
    html("a", { class: kind, href: address(["new", mode, id], data.edition) }, t(`mode.${mode}`));
  const ways = [link("bot", "button primary"), link("hot-seat", "button"), worker(t("mode.online"), trouble, online)];
  dialog(t("build.play"), html("div", { class: "stack build-ways" }, ...ways), trouble);
}
