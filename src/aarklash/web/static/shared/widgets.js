// Small parts that several pages share.

import { call } from "./api.js";
import { button, find, html, put } from "./dom.js";
import { t } from "./words.js";

/** Show an error above the page, or with none take it away. @param {unknown} [error] */
export function report(error) {
  const trouble = find("#trouble", HTMLElement);
  trouble.textContent = error instanceof Error ? error.message : String(error ?? "");
  trouble.hidden = error === undefined;
}

/** An action whose failure is reported. @param {() => Promise<unknown>} action */
export function trying(action) {
  return () => {
    report();
    action().catch(report);
  };
}

/** @param {string} title @param {import("./dom.js").Child[]} children */
export function dialog(title, ...children) {
  const box = html("dialog", { "aria-label": title });
  const close = button({ class: "close" }, () => box.close(), t("app.close"));
  put(
    box,
    html("div", { class: "panel" }, html("div", { class: "row spread" }, html("h2", {}, title), close), ...children),
  );
  box.addEventListener("close", () => box.remove());
  box.addEventListener("pointerdown", (event) => event.target === box && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {string} question @param {string} yes @param {() => Promise<unknown>} action */
export function confirmThen(question, yes, action) {
  const agree = () => {
    box.close();
    trying(action)();
  };
  const box = dialog(question, button({ class: "primary" }, agree, yes));
}

/** @param {string} label @param {HTMLElement} control @param {import("./dom.js").Child[]} more */
export function field(label, control, ...more) {
  return html("div", { class: "field" }, html("label", { class: "field" }, label, control), ...more);
}

/** @param {string} name @param {Parameters<typeof options>[0]} items @param {string} [chosen] */
export function menu(name, items, chosen) {
  return html("select", { name }, ...options(items, chosen));
}

/** @param {string} name @param {string} label @param {boolean} checked */
export function tick(name, label, checked) {
  return html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked }), label);
}

/** A button that asks for a file. @param {string} label @param {string} accept @param {(file: File) => Promise<unknown>} take */
export function filePicker(label, accept, take) {
  const input = html("input", { type: "file", accept, hidden: true });
  input.addEventListener(
    "change",
    trying(async () => {
      const file = input.files?.[0];
      try {
        if (file) await take(file);
      } finally {
        input.value = "";
      }
    }),
  );
  return html(
    "span",
    {},
    button({}, () => input.click(), label),
    input,
  );
}

/** A link to hand to someone else, at the address that others can reach. @param {string} label @param {string} hash */
export function shareable(label, hash) {
  const input = html("input", { readonly: true, value: `${location.origin}/${hash}` });
  const note = html("p", { class: "notes", role: "status" });
  if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    call("/api/health").then(async (reply) => {
      const { share } = await reply.json();
      if (share) input.value = share + hash;
      else note.textContent = t("app.not-shared");
    }, report);
  }
  const copy = async () => {
    input.select();
    // The clipboard exists only on secure pages.
    await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
    note.textContent = t("app.copied");
  };
  return field(label, input, html("div", { class: "row" }, button({}, trying(copy), t("app.copy")), note));
}

/** A line of small print. @param {string} text */
export function note(text) {
  return html("p", { class: "notes" }, text);
}

/** What was chosen stays among a menu's items, even if this browser is not offered it. @param {{ id: string, name: string }[]} items @param {string[]} ids */
export function including(items, ids) {
  return [...items, ...ids.filter((id) => !items.some((one) => one.id === id)).map((id) => ({ id, name: id }))];
}

/**
 * A menu with notes on the item chosen.
 * @template {{ id: string }} T
 * @param {string} label @param {HTMLSelectElement} select @param {T[]} items @param {(item: T) => Node[]} describe
 */
export function described(label, select, items, describe) {
  const notes = html("div", { class: "notes" });
  const refresh = () => put(notes, ...items.filter((item) => item.id === select.value).flatMap(describe));
  select.addEventListener("change", refresh);
  refresh();
  return field(label, select, notes);
}

/** Items of one `group` stand under it. @param {{ id: string, name: string, group?: string }[]} choices @param {string} [chosen] */
export function options(choices, chosen) {
  const of = (/** @type {string | undefined} */ group) =>
    choices
      .filter((one) => one.group === group)
      .map(({ id, name }) => html("option", { value: id, selected: id === chosen }, name));
  return [...new Set(choices.map(({ group }) => group))].flatMap((group) =>
    group ? /** @type {HTMLElement[]} */ ([html("optgroup", { label: group }, ...of(group))]) : of(group),
  );
}
