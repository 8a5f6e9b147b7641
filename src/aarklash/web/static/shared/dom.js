// Everything is built from nodes, never from markup, so a name from a user's file stays text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  put(element, ...children);
  return element;
}

/** Replace an element's children. @param {Element} element @param {Child[]} children */
export function put(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Attributes} attributes @param {() => void} action @param {Child[]} children */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** Replace an element's children, and keep the keyboard on the control of the same `data-key` or name. @param {HTMLElement} part @param {Child[]} children */
export function redraw(part, ...children) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const mark = focused?.hasAttribute("data-key") ? "data-key" : "name";
  const key = focused?.getAttribute(mark);
  put(part, ...children);
  if (!focused) return;
  const again = key && part.querySelector(`[${mark}="${CSS.escape(key)}"]:not(:disabled)`);
  part.tabIndex = -1;
  (again instanceof HTMLElement ? again : part).focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** Draw a part again only if its facts have changed, so that typing is not disturbed. @param {HTMLElement} part @param {unknown} facts @param {() => Child[]} draw */
export function update(part, facts, draw) {
  if (drawn.get(part) === JSON.stringify(facts)) return;
  drawn.set(part, JSON.stringify(facts));
  redraw(part, ...draw());
}

/** Add style sheets to the page, and wait for them. @param {string[]} addresses */
export function styled(...addresses) {
  const load = (/** @type {string} */ href) =>
    new Promise((done) => {
      const link = document.head.appendChild(html("link", { rel: "stylesheet", href }));
      link.onload = link.onerror = done;
    });
  return Promise.all(addresses.filter((href) => !document.querySelector(`link[href="${href}"]`)).map(load));
}

/** Hand the reader a file. @param {Response | Blob} content @param {string | undefined} name */
export async function saveAs(content, name) {
  const href = URL.createObjectURL(content instanceof Blob ? content : await content.blob());
  html("a", { href, download: name }).click();
  // Safari reads it only once the reader has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
