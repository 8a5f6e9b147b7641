// The Lab page: the form for a new study, and the list of studies.

import { packsButton } from "../packs/choice.js";
import { isHost, json } from "../shared/api.js";
import { html, put, styled } from "../shared/dom.js";
import { edition, editionName, editionTabs, route } from "../shared/editions.js";
import { botName, t } from "../shared/words.js";
import { studyForm } from "./form.js";
import { follow, poll } from "./study.js";

/** @param {StudyLine} one */
function line(one) {
  const facts = { edition: editionName(one.edition), bot: botName(one.bot), games: one.games };
  return html(
    "div",
    { class: "listed lab-line" },
    html(
      "div",
      {},
      html("a", { href: `#/lab/${encodeURIComponent(one.id)}` }, one.title),
      html("p", { class: "notes" }, t("lab.played", facts)),
    ),
    html("strong", {}, t(`lab-state.${one.running ? "running" : one.state}`)),
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  const id = route()[1];
  root.className = "sheet lab";
  if (!isHost()) return put(root, html("h1", {}, t("lab.title")), html("p", {}, t("lab.guest")));
  await styled("/api/lab/charts.css");
  if (id) return follow(root, id);
  const query = new URLSearchParams({ edition: edition() });
  const [usual, own] = await Promise.all(
    ["/api/choices", "/api/lab/choices"].map(async (path) => json(`${path}?${query}`)),
  );
  const list = html("div", { class: "stack" });
  put(
    root,
    html("h1", {}, t("lab.title")),
    html("p", {}, t("lab.lead")),
    html("div", { class: "row spread wraps" }, editionTabs(["lab"]), packsButton(edition())),
    studyForm({ ...usual, ...own }),
    html("section", { class: "panel" }, html("h2", {}, t("lab.studies")), list),
  );
  await poll("/api/lab/studies", (/** @type {{ studies: StudyLine[], errors: string[] }} */ { studies, errors }) => {
    const faults = errors.map((text) => html("p", { class: "warning" }, text));
    put(list, ...faults, ...studies.map(line), studies.length === 0 && html("p", { class: "notes" }, t("lab.none")));
    return studies.some((one) => one.running);
  })();
}
