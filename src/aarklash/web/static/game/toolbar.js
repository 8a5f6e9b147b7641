// The tools on the table, and the game's own menu.

import { agreedPacks } from "../packs/choice.js";
import { button, html } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { confirmThen, dialog, shareable, tick, trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { luck } from "./luck.js";
import { showTerms } from "./panels.js";

/** @typedef {import("./page.js").GamePage} GamePage */

/** @param {GamePage} page @param {string} name @param {boolean} pressed @param {(on: boolean, self: HTMLElement) => void} change */
function toggle(page, name, pressed, change) {
  const self = button(
    { "aria-pressed": String(pressed), name, title: page.say(`tool.${name}-help`) },
    () => {
      self.ariaPressed = String(self.ariaPressed !== "true");
      change(self.ariaPressed === "true", self);
    },
    page.say(`tool.${name}`),
  );
  return self;
}

/** @param {GamePage} page */
export function tableTools(page) {
  const { viewport } = page.board;
  const { seats, terms, mode } = page.sight;
  const overlays = ["sight", ...(terms.measuring ? ["ranges", "leadership"] : []), "zones"].map((name) =>
    toggle(page, name, page.overlays.has(name), (on) => {
      page.overlays[on ? "add" : "delete"](name);
      page.showOverlays();
    }),
  );
  const tools = [...(terms.measuring ? ["ruler"] : []), ...(mode === "online" && seats.length > 0 ? ["ping"] : [])].map(
    (name) =>
      toggle(page, name, false, (on, self) => {
        for (const other of tools) other.ariaPressed = String(on && other === self);
        page.pointing.tool = on ? name : "";
        page.board.layers.hand.replaceChildren();
        page.panel.note(on ? t(`tool.${name}-help`) : "");
      }),
  );
  const turning =
    seats.length > 0 && toggle(page, "facing", false, (on) => Object.assign(page.pointing, { turning: on }));
  return html(
    "div",
    { class: "tools", role: "group", "aria-label": t("tool.label") },
    button({ "aria-label": t("tool.in") }, () => viewport.zoom(1.5), "+"),
    button({ "aria-label": t("tool.out") }, () => viewport.zoom(1 / 1.5), "−"),
    button({}, () => viewport.fit(), t("tool.fit")),
    ...overlays,
    ...tools,
    turning,
    button(
      {},
      () => dialog(t("tool.legend"), page.legend(), html("p", { class: "notes" }, page.say("tool.keys"))),
      t("tool.legend"),
    ),
  );
}

/** @param {GamePage} page */
function openOrders(page) {
  const { orders, own_dice } = page.game;
  const form = html(
    "form",
    { class: "stack" },
    html("p", { class: "notes" }, t("orders.help")),
    ...Object.entries(orders).map(([name, on]) => tick(name, page.say(`orders.${name}`), on)),
    html("hr"),
    ((page.sight.mode !== "online" && !page.sight.occasion?.strict) || page.sight.terms.real_dice) &&
      tick("own-dice", t("orders.own-dice"), own_dice.includes(page.sight.seats[0])),
  );
  form.addEventListener("change", () => {
    const data = new FormData(form);
    page.act("PUT", "/orders", {
      orders: Object.keys(orders).filter((name) => data.has(name)),
      own_dice: data.has("own-dice"),
    });
  });
  const notify = tick("notify", t("orders.notify"), recall("notify", false));
  notify.addEventListener("change", ({ target }) => {
    const on = target instanceof HTMLInputElement && target.checked;
    remember("notify", on);
    if (on && "Notification" in window) Notification.requestPermission();
  });
  dialog(page.say("game.orders"), form, notify);
}

/** @param {GamePage} page */
async function openLuck(page) {
  /** @type {number[][]} */
  const counts = await (await page.seat.send("GET", "/dice")).json();
  dialog(t("luck.title"), luck(counts.map((faces, seat) => ({ name: page.table.camps[seat].name, faces }))));
}

/** @param {GamePage} page */
export function gameMenu(page) {
  const { seat, sight, game } = page;
  const plays = sight.seats.length > 0 && !game.result;
  const free = plays && sight.mode !== "tutorial";
  const more = () => {
    const box = dialog(
      t("game.more"),
      shareable(t("game.spectators"), `#/watch/${seat.id}/${sight.watcher}`),
      plays && shareable(t("game.own-link"), `#/game/${seat.id}/${seat.token}`),
      html("hr"),
      html(
        "div",
        { class: "row" },
        button(
          {},
          trying(() => seat.download()),
          t("game.export"),
        ),
        plays &&
          button(
            {},
            () => {
              box.close();
              confirmThen(t("game.concede-sure"), t("game.concede"), () => seat.send("POST", "/concession"));
            },
            t("game.concede"),
          ),
      ),
      !game.result && html("p", { class: "notes" }, t("game.export-help")),
    );
  };
  return [
    free &&
      button(
        { name: "undo", disabled: !game.undo },
        () => page.act("POST", "/undo"),
        t(game.undo === "ask" ? "game.takeback" : "game.undo"),
      ),
    free && button({ name: "orders" }, () => openOrders(page), page.say("game.orders")),
    free &&
      !(sight.mode === "bot" && sight.occasion?.strict) &&
      button({ name: "correct" }, () => page.correct(), t("game.correct")),
    button(
      { name: "luck" },
      trying(() => openLuck(page)),
      t("game.luck"),
    ),
    button({ name: "terms" }, () => showTerms(page.table, agreedPacks(page.seat, page.sight.packs)), t("game.terms")),
    button({ name: "more" }, more, t("game.more")),
  ];
}

/** A button that leaves this kind of question to the bot, where a standing order can. @param {GamePage} page @param {Decision} decision */
export function standingOrder(page, { order, lesson }) {
  const { orders, own_dice } = page.game;
  if (!order || lesson || orders[order]) return undefined;
  const give = () =>
    page.act("PUT", "/orders", {
      orders: Object.keys(orders).filter((name) => orders[name] || name === order),
      own_dice: own_dice.includes(page.sight.seats[0]),
    });
  const help = t("decision.always-help", { order: page.say(`orders.${order}`), menu: page.say("game.orders") });
  return button({ class: "standing-order" }, give, t("decision.always"), html("small", {}, help));
}
