// Beginning a tournament.

import { belong } from "../club/links.js";
import { choices } from "../home/armies.js";
import { json } from "../shared/api.js";
import { html, put } from "../shared/dom.js";
import { edition, editionTabs } from "../shared/editions.js";
import { form, submit } from "../shared/forms.js";
import { field, menu } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { inSentences, presetsOf, regulationFields, regulationsOf } from "./rules.js";

/** The form for a new tournament. @param {HTMLElement} root */
export async function showNew(root) {
  const id = edition();
  const [{ presets, rules }, offered] = await Promise.all([presetsOf(id), choices(id)]);
  const packs = offered.packs.filter(({ on }) => on).map((one) => one.id);
  const preset = menu(
    "preset",
    Object.keys(presets).map((key) => ({ id: key, name: t(`preset.${key}`) })),
  );
  const [fields, said] = [html("div", { class: "stack" }), html("div", { class: "notes" })];
  const create = async (/** @type {FormData} */ data) => {
    const body = { name: data.get("name"), edition: id, regulations: regulationsOf(data, id) };
    const made = await json("/api/tournaments", { body });
    belong(made.id, made.token);
    location.hash = `#/tournament/${made.id}`;
  };
  const name = html("input", { name: "name", required: true, maxlength: 100 });
  const made = form(
    create,
    html(
      "div",
      { class: "panel" },
      html("div", { class: "columns" }, field(t("tournament.name"), name), field(t("preset.title"), preset)),
      said,
    ),
    fields,
    submit(t("tournament.create")),
  );

  const fill = () => {
    const chosen = presets[preset.value];
    put(fields, ...regulationFields({ ...chosen, terms: { ...chosen.terms, packs } }, offered, rules));
  };
  const say = () => put(said, inSentences(/** @type {any} */ (regulationsOf(new FormData(made), id))));
  preset.addEventListener("change", fill);
  made.addEventListener("change", say);
  fill();
  say();
  put(root, html("h1", {}, t("tournament.new")), editionTabs(["tournament", "new"]), made);
}
