// Follows one room from its lobby into its game.

import { BattlePage } from "../battle/page.js";
import { choices } from "../home/armies.js";
import { readFrom } from "../reference/entries.js";
import { json, Seat } from "../shared/api.js";
import { playUnder, route } from "../shared/editions.js";
import { hold, wallet } from "../shared/memory.js";
import { report } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { GameChat } from "./chat.js";
import { Lobby } from "./lobby.js";
import { GamePage } from "./page.js";

/** A player's token leaves the address, so that it is not shared by mistake. @param {HTMLElement} root @param {string} id @param {string} [token] */
export async function show(root, id, token) {
  const [way] = route();
  if (way === "join" && !wallet()[id]) {
    hold(id, (await json(`/api/games/${encodeURIComponent(id)}/guest`, { body: {}, token })).token);
  } else if (way === "game" && token) {
    hold(id, token);
  }
  const plays = way === "join" || way === "game";
  if (plays) history.replaceState(null, "", `#/game/${id}`);
  const held = plays ? wallet()[id] : (token ?? wallet()[id]);
  if (!held) throw new Error(t("denied.no-such-game"));
  await sit(root, new Seat(id, held), way === "again");
}

/** @param {HTMLElement} root @param {Seat} seat @param {boolean} again Whether to watch from the start. */
async function sit(root, seat, again) {
  const chat = new GameChat();
  /** @type {Lobby | undefined} */
  let lobby;
  /** @type {GamePage | undefined} */
  let page;
  /** @type {Sight | undefined} */
  let last;
  let drawnFor = "";

  /** @param {Sight} sight */
  async function hear(sight) {
    const before = last;
    last = sight;
    playUnder(sight.terms.edition);
    if (sight.game) readFrom(seat);
    if (!before) chat.connect(seat, sight.seats);
    if (!before && sight.occasion?.kind === "tournament") {
      const { id } = sight.occasion;
      import("../tournament/clock.js").then(({ showInGame }) => showInGame(id, seat.id), report);
    }
    chat.add(sight.messages, sight.seats);
    if (before && sight.rematch && !before.rematch) {
      const holds = sight.owner || sight.seats.length > 0;
      if (holds) hold(sight.rematch, seat.token);
      location.hash = holds ? `#/game/${sight.rematch}` : `#/watch/${sight.rematch}/${seat.token}`;
    } else if (sight.game) {
      page ??= new (sight.game.table && "units" in sight.game.table ? BattlePage : GamePage)(
        root,
        seat,
        sight,
        chat,
        again,
      );
      page.hear(sight, sight.game);
    } else {
      // What can be chosen depends on the edition and the packs.
      const basis = (/** @type {Sight} */ { terms }) => [terms.edition, ...terms.packs].join("/");
      const offered = lobby && drawnFor === basis(sight) ? lobby.offered : await choices(undefined, sight.terms.packs);
      // Later news has its own turn.
      if (page || basis(sight) !== basis(last)) return;
      if (!lobby || drawnFor !== basis(sight)) lobby = new Lobby(root, seat, offered, chat, sight.seats.length > 0);
      drawnFor = basis(sight);
      lobby.show(last);
    }
  }

  await seat.listen((sight) => void hear(sight).catch(report), report);
}
