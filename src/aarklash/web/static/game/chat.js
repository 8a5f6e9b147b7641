import { html, put } from "../shared/dom.js";
import { trying } from "../shared/widgets.js";
import { t } from "../shared/words.js";

/** What the players have said, and their answers to each other's proposals. */
export class GameChat extends HTMLElement {
  #lines = html("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("game.chat") });

  /** @param {import("../shared/api.js").Seat} seat @param {number[]} seats */
  connect(seat, seats) {
    const input = html("input", { maxlength: 500, "aria-label": t("chat.message"), placeholder: t("chat.message") });
    const form = html("form", { class: "row" }, input, html("button", {}, t("chat.send")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      trying(async () => {
        if (input.value.trim()) await seat.send("POST", "/messages", { text: input.value });
        input.value = "";
      })();
    });
    put(this, this.#lines, seats.length > 0 && form);
  }

  /** @param {Said[]} messages @param {number[]} seats */
  add(messages, seats) {
    for (const { seat, text, settled, agreed } of messages) {
      const who = t(seats.length === 1 ? (seats[0] === seat ? "chat.you" : "chat.opponent") : `chat.seat-${seat}`);
      const words = settled
        ? html("em", {}, t(agreed ? "chat.agreed" : "chat.declined", { what: t(`proposal.${settled}-noun`) }))
        : text;
      if (words) this.#lines.append(html("p", { "data-seat": seat }, html("strong", {}, who), " ", words));
    }
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}

customElements.define("game-chat", GameChat);
