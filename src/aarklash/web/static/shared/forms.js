// Forms and buttons that wait for the server, and show its refusal where the reader is looking.

import { causeOf } from "./api.js";
import { button, html, put } from "./dom.js";
import { dialog } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

/** Where a dialog says what went wrong, since the page's own line is behind it. */
export const troubleLine = () => html("p", { class: "warning", role: "alert" });

/** A button that is off while it works, and says in `trouble` why it failed. @param {string} label @param {HTMLElement} trouble @param {() => Promise<unknown>} action */
export function worker(label, trouble, action, primary = false) {
  const run = async () => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    trouble.textContent = "";
    await action().catch((error) => put(trouble, error.message));
    element.ariaBusy = "false";
  };
  const element = button({ class: primary ? "primary" : null }, run, label);
  return element;
}

/**
 * A form that shows its own refusal, and keeps what was typed. The data has the name of the button that was pressed.
 * @param {(data: FormData, form: HTMLFormElement) => Promise<unknown>} action @param {Child[]} children
 */
export function form(action, ...children) {
  const trouble = troubleLine();
  const made = html("form", { class: "stack" }, ...children, trouble);
  revealFaults(made);
  /** @param {boolean} busy */
  const wait = (busy) => {
    for (const one of made.querySelectorAll("button:not([type], [hidden])")) one.toggleAttribute("disabled", busy);
  };
  made.addEventListener("submit", async (event) => {
    event.preventDefault();
    const data = new FormData(made, event.submitter);
    wait(true);
    trouble.textContent = "";
    try {
      await action(data, made);
    } catch (error) {
      trouble.textContent = causeOf(error);
      trouble.scrollIntoView({ block: "nearest" });
    }
    wait(false);
  });
  return made;
}

/** @param {string} title @param {(data: FormData) => Promise<unknown>} action @param {Child[]} children */
export function askInDialog(title, action, ...children) {
  const box = dialog(
    title,
    form((data) => action(data).then(() => box.close()), ...children),
  );
  return box;
}

/** @param {string} label */
export function submit(label) {
  return html("button", { class: "primary" }, label);
}

/** A browser cannot point at a wrong field inside a closed fold. @param {HTMLFormElement} made */
function revealFaults(made) {
  made.addEventListener(
    "invalid",
    (event) => /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""),
    true,
  );
}
