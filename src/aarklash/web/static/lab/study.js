// One study: its progress, its controls and its charts, which the server has laid out.

import { call, json, Refusal } from "../shared/api.js";
import { button, html, put, saveAs } from "../shared/dom.js";
import { address } from "../shared/editions.js";
import { confirmThen, report, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";

const EVERY = 1000;
const MOST_GAMES_EACH = 100_000;

/**
 * A function that asks now, and again for as long as `hear` says so. Only the latest reply is heard.
 * @param {string} path @param {(reply: any) => boolean} hear
 */
export function poll(path, hear) {
  let [latest, timer, lost] = [0, 0, false];
  return async function ask() {
    const turn = ++latest;
    clearTimeout(timer);
    let again = true;
    try {
      const reply = await json(path);
      if (turn !== latest) return;
      if (lost) report();
      lost = false;
      again = hear(reply);
    } catch (error) {
      if (turn !== latest) return;
      report(error);
      again = lost = error instanceof Refusal && error.status === undefined;
    }
    if (again) timer = window.setTimeout(ask, EVERY);
  };
}

/** @param {Drawn | string} part @returns {Element | string} */
function built(part, inSvg = false) {
  if (typeof part === "string") return part;
  const [tag, attributes, children] = part;
  const drawing = inSvg || tag === "svg";
  const element = drawing ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map((child) => built(child, drawing)));
  return element;
}

/** Draws only what has changed, and keeps each table's scroll and focus. @param {HTMLElement} holder */
function redrawing(holder) {
  /** @type {string[]} */
  let shown = [];
  return (/** @type {Drawn[]} */ parts) => {
    const texts = parts.map((part) => JSON.stringify(part));
    parts.forEach((part, place) => {
      if (texts[place] === shown[place]) return;
      const [old, fresh] = [holder.children[place], /** @type {Element} */ (built(part))];
      const [was, now] = [old, fresh].map((one) => one?.querySelector(".lab-scroll"));
      const [left, focused] = [was?.scrollLeft ?? 0, was === document.activeElement];
      if (old) old.replaceWith(fresh);
      else holder.append(fresh);
      if (now instanceof HTMLElement) {
        now.scrollLeft = left;
        if (focused) now.focus({ preventScroll: true });
      }
    });
    while (holder.children.length > parts.length) holder.lastElementChild?.remove();
    shown = texts;
  };
}

/** @param {HTMLElement} root @param {string} id */
export async function follow(root, id) {
  const path = `/api/lab/studies/${encodeURIComponent(id)}`;
  const [title, state, count] = [html("h1"), html("strong", { role: "status" }), html("span", { class: "notes" })];
  const [bar, controls] = [html("progress", { "aria-label": t("lab-state.running") }), html("div", { class: "row" })];
  const [trouble, kept, charts] = [html("p", { class: "warning" }), html("p"), html("div", { class: "stack" })];
  const draw = redrawing(charts);
  /** When it was first seen to play, and its games then. @type {[number, number] | undefined} */
  let since;
  let [offered, before] = ["", Number.POSITIVE_INFINITY];

  /** @param {string} verb @param {object} body */
  const order = (verb, body = {}) =>
    trying(async () => {
      await call(`${path}/${verb}`, { body });
      await ask();
    });
  /** @param {string} form */
  const download = (form) => trying(async () => saveAs(await call(`${path}/report.${form}`), `${id}.${form}`));
  const remove = async () => {
    await call(path, { method: "DELETE" });
    location.hash = "#/lab";
  };

  /** @param {StudyShown} study */
  function buttons(study) {
    const games = Math.min(2 * study.games_each, MOST_GAMES_EACH);
    const [idle, over] = [!study.running && study.resumable, study.state !== "unfinished"];
    const keep = async () => {
      const army = await json(`${path}/army`, { body: {} });
      put(kept, html("a", { href: address(["armies", army.id], study.edition) }, t("lab.kept", { name: army.name })));
    };
    return [
      study.running && button({ class: "primary" }, order("stop"), t("lab.stop")),
      idle && !over && button({ class: "primary" }, order("resume"), t("lab.resume")),
      idle && over && games > study.games_each && button({}, order("resume", { games }), t("lab.more", { games })),
      study.findings.army.length > 0 && button({}, trying(keep), t("lab.keep")),
      button({}, download("csv"), t("lab.csv")),
      button({}, download("html"), t("lab.html")),
      button({}, () => confirmThen(t("lab.sure"), t("lab.delete"), remove), t("lab.delete")),
    ];
  }

  /** @param {StudyShown} study */
  function timeLeft({ running, games, most_games }) {
    since = running ? (since ?? (games > before ? [Date.now(), games] : undefined)) : undefined;
    before = games;
    if (!since || games - since[1] < 10) return "";
    const minutes = ((most_games - games) * (Date.now() - since[0])) / (games - since[1]) / 60_000;
    return t("lab.time-left", { minutes: Math.ceil(minutes) });
  }

  const ask = poll(path, (/** @type {StudyShown} */ study) => {
    const [word, unfinished] = [
      t(`lab-state.${study.running ? "running" : study.state}`),
      study.state === "unfinished",
    ];
    title.textContent = study.title;
    if (state.textContent !== word) state.textContent = word;
    put(
      count,
      t(unfinished ? "lab.progress" : "lab.games-played", { games: study.games, most: study.most_games }),
      " ",
      timeLeft(study),
    );
    Object.assign(bar, { max: study.most_games, value: study.games, hidden: !unfinished });
    trouble.textContent = study.trouble || (unfinished && !study.resumable ? t("lab.own-bot") : "");
    const offer = [word, study.games_each, study.findings.army.length > 0].join();
    if (offer !== offered) {
      const focused = controls.contains(document.activeElement);
      put(controls, ...buttons(study));
      if (focused) controls.querySelector("button")?.focus();
    }
    offered = offer;
    draw(study.drawn);
    return study.running;
  });
  await ask();
  const back = html("a", { href: "#/lab" }, t("lab.back"));
  if (!offered) return put(root, back);
  const top = html(
    "section",
    { class: "panel" },
    html("div", { class: "row" }, state, count),
    bar,
    trouble,
    controls,
    kept,
  );
  put(root, back, title, top, charts);
}
