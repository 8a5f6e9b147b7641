// What it takes to field a card in another edition than it was written for.

import { json } from "./api.js";
import { html } from "./dom.js";
import { editions } from "./editions.js";
import { t } from "./words.js";

const GRAVEST_FIRST = ["lost", "changed", "assumed"];

/** @param {{ edition?: string | null }} card */
export const writtenFor = ({ edition }) => edition ?? editions[0].id;

/** @param {Conversion} conversion */
export function conversionNotes({ notes }) {
  const lines = GRAVEST_FIRST.flatMap((kind) => notes.filter((note) => note.kind === kind)).map(({ kind, message }) =>
    html(
      "li",
      {},
      html("strong", { class: kind === "lost" ? "warning" : null }, `${t(`conversion.${kind}`)}. `),
      message,
    ),
  );
  return html("ul", { class: "conversion" }, ...lines);
}

/** @param {string} fighter An id of the library. @param {string} edition @returns {Promise<Conversion>} */
export async function converted(fighter, edition) {
  return json(`/api/builder/conversion?${new URLSearchParams({ fighter, edition })}`);
}
