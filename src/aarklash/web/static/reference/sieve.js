// Narrowing a list of rules, by words and by kind.

import { button, html, put } from "../shared/dom.js";
import { plain } from "../shared/search.js";
import { field } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/** @typedef {import("./entries.js").Rule} Rule */

/** The kinds in the order that they are listed. */
export const KINDS =
  "topic ability equipment shot spell miracle virtue liturgy relic artefact experience treatment capacity innate faction solo untold machine-ability rule state scenario option deployment mark".split(
    " ",
  );

/** How well a rule fits a search: lower is better, and -1 is not at all. @param {Rule} rule @param {string} query */
export function rank(rule, query) {
  const called = [rule.name, ...rule.also];
  const names = called.map((one) => plain(one.replace(/\/X$/, "")));
  /** @param {string} text */
  const holds = (text) => query.split(" ").every((word) => plain(text).includes(word));
  return [
    names[0] === query,
    names.includes(query),
    names[0].startsWith(query),
    called.some(holds),
    holds(`${rule.name} ${rule.text} ${rule.group}`),
  ].indexOf(true);
}

export class Sieve {
  /** The kind that is wanted, or "" for all. */
  kind = "";
  search = html("input", { type: "search", autocomplete: "off", spellcheck: "false" });
  count = html("p", { class: "notes", role: "status" });

  /** @param {string[]} kinds That of each rule. @param {() => void} changed */
  constructor(kinds, changed) {
    this.total = kinds.length;
    this.filters = ["", ...new Set(kinds)].map((kind) => {
      const choose = () => {
        this.kind = kind;
        changed();
      };
      return button({ value: kind }, choose, t(kind ? `reference-kind.${kind}` : "reference.all"));
    });
    this.search.addEventListener("input", changed);
    this.controls = [
      field(t("reference.search"), this.search),
      html("div", { class: "row rule-kinds", role: "group", "aria-label": t("reference.kinds") }, ...this.filters),
    ];
  }

  get query() {
    return plain(this.search.value);
  }

  /** @param {number} count */
  found(count) {
    for (const filter of this.filters) filter.ariaPressed = String(filter.value === this.kind);
    put(this.count, count ? t("reference.count", { count, total: this.total }) : t("reference.nothing"));
  }
}
