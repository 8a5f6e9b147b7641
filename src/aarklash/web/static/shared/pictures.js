// Fighters' pictures. An army may come from another computer without them, so one that fails just goes.

import { html, svg } from "./dom.js";

/** @type {Set<string>} */
const missing = new Set();

/** @template {Element} T @param {string | null | undefined} name @param {(address: string) => T} make */
function shown(name, make) {
  if (!name || missing.has(name)) return undefined;
  const image = make(`/pictures/${encodeURIComponent(name)}`);
  image.addEventListener("error", () => {
    missing.add(name);
    image.remove();
  });
  return image;
}

/** @param {{ name: string, picture?: string }} profile */
export const pictureOf = (profile) => profile.picture;

/** For a card or a list. @param {string | null | undefined} name @param {number} side */
export function portrait(name, side) {
  const image = shown(name, (src) => html("img", { class: "portrait", src, alt: "", width: side, height: side }));
  if (image) image.style.borderRadius = "50%";
  return image;
}

/**
 * A disc for a token, in place of its device.
 * @param {string | undefined} name @param {SVGElement} device @param {number} radius @param {number} y
 */
export function medallion(name, device, radius, y) {
  const box = { x: -radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  const image = shown(name, (href) => svg("image", { class: "medallion", href, ...box }));
  if (!image) return device;
  image.style.clipPath = "circle() fill-box";
  image.addEventListener("error", () => image.replaceWith(device), { capture: true });
  return image;
}

/** It has just been stored. @param {string} name */
export function pictureArrived(name) {
  missing.delete(name);
}
