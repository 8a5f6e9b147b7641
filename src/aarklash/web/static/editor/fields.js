// Controls that follow the draft. They are updated in place, so that an edit never takes the focus away.

import { button, html, put } from "../shared/dom.js";
import { clamp } from "./draft.js";

export class Fields {
  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** Show an element only while something holds. @template {HTMLElement} T @param {() => unknown} holds @param {T} element */
  when(holds, element) {
    this.draft.watchers.push(() => element.toggleAttribute("hidden", !holds()));
    return element;
  }

  /** @param {string} label @param {() => void} action @param {() => unknown} enabled */
  button(label, action, enabled) {
    const element = button({}, action, label);
    this.draft.watchers.push(() => element.toggleAttribute("disabled", !enabled()));
    return element;
  }

  /** @param {string} label @param {() => string | undefined} get @param {(value: string) => void} set */
  name(label, get, set) {
    const input = html("input", { maxlength: 200, autocomplete: "off" });
    return this.#bind(label, input, get, (text) => text.trim() && set(text.trim()), "editor-wide");
  }

  /** @param {string} label @param {() => string} get @param {(value: string) => void} set */
  prose(label, get, set) {
    return this.#bind(label, html("textarea", { maxlength: 2000, rows: 3 }), get, set, "editor-wide");
  }

  /**
   * @param {string} label @param {[least: number, most: number, step?: 1]} range
   * @param {() => number | undefined} get @param {(value: number) => void} set
   */
  number(label, [min, max, step], get, set) {
    const input = html("input", { type: "number", min, max, step: step ?? "any" });
    return this.#bind(label, input, get, (text) => text && set(clamp(step ? Math.round(+text) : +text, min, max)));
  }

  /**
   * @param {string} label @param {() => string[][]} options Each a value and its words.
   * @param {() => string | undefined} get @param {(value: string) => void} set @param {string} [kind]
   */
  choice(label, options, get, set, kind) {
    const select = html("select");
    let listed = "";
    this.draft.watchers.push(() => {
      const now = options();
      if (listed !== JSON.stringify(now)) put(select, ...now.map(([value, words]) => html("option", { value }, words)));
      listed = JSON.stringify(now);
    });
    return this.#bind(label, select, get, set, kind);
  }

  /**
   * A field is hidden while it has no value.
   * @param {string} label @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
   * @param {() => string | number | undefined} get @param {(value: string) => unknown} set
   */
  #bind(label, control, get, set, kind = "") {
    /** @type {string | number | undefined} */
    let shown;
    const follow = () => {
      shown = get();
      control.value = String(shown ?? "");
    };
    control.addEventListener("change", () => {
      set(control.value);
      follow();
    });
    // What is being typed is left alone, unless the value has changed under it.
    this.draft.watchers.push(() => (shown !== get() || document.activeElement !== control) && follow());
    return this.when(() => get() !== undefined, html("label", { class: `field ${kind}` }, label, control));
  }
}
