// A tournament's page, at `#/tournament/id`. What it offers depends on the link that opened it.

import { belong, memberships } from "../club/links.js";
import { follow, isHost, json } from "../shared/api.js";
import { button, html, put, update } from "../shared/dom.js";
import { playUnder, route } from "../shared/editions.js";
import { form, submit } from "../shared/forms.js";
import { field, report } from "../shared/widgets.js";
import { t } from "../shared/words.js";
import { projector } from "./board.js";
import { Countdown } from "./clock.js";
import { entrantRow, entryForm, offerings, showEntrant } from "./entrants.js";
import { clockButtons, heatTools, idleText, pairingRow } from "./heat.js";
import { linksAndFiles } from "./links.js";
import { showNew } from "./new.js";
import { act, standingsTable, Visit } from "./parts.js";
import { showRatings } from "./ratings.js";
import { inSentences, presetsOf, regulationFields, regulationsOf } from "./rules.js";

const RANKS = ["spectator", "invited", "player", "organiser"];
const TABS = ["heats", "standings", "entrants", "regulations", "links"];

/** @param {HTMLElement} root */
export async function show(root) {
  const [, id, given, view] = route();
  if (id === "new") return showNew(root);
  if (id === "ratings") return showRatings(root);
  const path = `/api/tournaments/${encodeURIComponent(id)}`;
  const token = given ?? memberships()[id];
  const look = async (/** @type {string | undefined} */ token) =>
    /** @type {TournamentSight} */ (await json(path, { token }));
  const visit = new Visit(await look(token), token);
  playUnder(visit.sight.regulations.terms.edition);
  if (given && view !== "board") {
    // A browser keeps the best link that it has had. A lesser one stays in the address, and works in this tab.
    const held = memberships()[id];
    const had = held === given ? "" : held || isHost() ? (await look(held).catch(() => null))?.role : undefined;
    // A player who follows the invitation again is looking for his own page.
    if (had === "player" && visit.sight.role === "invited") return location.replace(`#/tournament/${id}`);
    if (RANKS.indexOf(had ?? "") < RANKS.indexOf(visit.sight.role)) {
      belong(id, given);
      history.replaceState(null, "", `#/tournament/${id}`);
    }
  }
  const draw = view === "board" ? projector(root, visit) : await page(root, visit);
  const redraw = betweenPresses(draw);
  const hear = (/** @type {TournamentSight} */ sight) => {
    document.title = sight.name;
    redraw(() => visit.see(sight));
  };
  draw();
  await follow((after) => json(`${path}?after=${after}`, { token }), hear, report);
}

/** News waits while a finger or a button is down, since a control that is drawn anew loses its click. @param {() => void} draw */
function betweenPresses(draw) {
  /** @type {(() => void) | undefined} */
  let waiting;
  let [pressed, timer] = [false, 0];
  const release = () => {
    pressed = false;
    if (!waiting) return;
    waiting();
    waiting = undefined;
    draw();
  };
  // A menu or another window may take the release, so a press holds for a second at most.
  for (const [name, wait] of Object.entries({ pointerdown: 1000, pointerup: 50, pointercancel: 0 })) {
    window.addEventListener(name, () => {
      pressed = true;
      clearTimeout(timer);
      timer = setTimeout(release, wait);
    });
  }
  return (/** @type {() => void} */ change) => {
    waiting = change;
    if (!pressed) release();
  };
}

/** @param {HTMLElement} root @param {Visit} visit @returns {Promise<() => void>} What draws it again. */
async function page(root, visit) {
  const { id, role, links } = visit.sight;
  const { organises } = visit;
  const enters = organises || role === "invited";
  const offered = enters ? await offerings(visit) : undefined;
  const part = (/** @type {string} */ name = "stack") => html("div", { class: name });
  const [title, next, mine, tabs] = [part(), part("row"), part(), part("row tournament-tabs")];
  const [heatHead, clockRow, tables, tools] = [part(), part("row"), part("heat-tables"), part("row")];
  const [standings, entrants, entering, said, door] = [part(), part("entrants"), part(), part(), part("row")];
  const countdown = new Countdown();
  const entry = offered && html("div", { class: "panel" }, entering, entryForm(visit, offered));
  /** @type {Record<string, HTMLElement>} */
  const panes = {
    heats: html("section", { class: "panel" }, heatHead, clockRow, tables, tools),
    standings: html("section", { class: "panel" }, standings),
    entrants: html("section", { class: "stack" }, organises && entry, html("div", { class: "panel" }, entrants)),
    regulations: html(
      "section",
      { class: "stack" },
      html("div", { class: "panel" }, said),
      offered && organises && (await regulationsForm(visit, offered)),
    ),
    links: html("section", { class: "stack" }, ...linksAndFiles(visit, door)),
  };
  // Each follows the tournament until the reader picks another.
  let [tab, heatShown, heatsKnown, stageKnown] = ["", 0, 0, ""];

  function draw() {
    const { sight, current } = visit;
    if (sight.heats.length !== heatsKnown)
      heatShown = sight.heats.length > heatsKnown && stageKnown ? sight.heats.length : 0;
    if (sight.stage !== stageKnown || (organises && sight.heats.length > heatsKnown)) {
      tab = { registration: "entrants", playing: role === "spectator" ? "standings" : "heats", finished: "standings" }[
        sight.stage
      ];
    }
    [heatsKnown, stageKnown] = [sight.heats.length, sight.stage];
    const number = heatShown || current;
    const heat = sight.heats[number - 1];
    // A clock's seconds differ at every reading, and change no button.
    const facts = { ...sight, version: 0, heats: sight.heats.map((one) => ({ ...one, clock: one.clock?.running })) };
    const stage = t(`tournament-stage.${sight.stage}`, { heat: current, heats: sight.planned });
    const timed =
      sight.stage === "playing" && heat.pairings.some((one) => !one.outcome) ? heat : sight.heats[current - 1];
    countdown.set(
      sight.stage === "playing" && timed.pairings.some((one) => !one.outcome) ? timed.clock : null,
      visit.seen,
    );
    update(title, facts, () => [
      html("h1", {}, sight.name),
      html(
        "p",
        { class: "notes" },
        [
          stage,
          t("tournament.players", { count: sight.entrants.length }),
          t(`tournament-role.${role}`, { name: sight.me && visit.entrant(sight.me).name }),
        ].join(" · "),
      ),
    ]);
    update(next, facts, () => (organises ? nextHeat(visit) : []));
    update(mine, facts, () => ownPlace(visit));
    update(tabs, [tab, Boolean(heat)], () =>
      TABS.filter((name) => heat || (name !== "heats" && name !== "standings")).map((name) =>
        button(
          { name: `tab-${name}`, "aria-pressed": String(name === tab) },
          () => {
            tab = name;
            draw();
          },
          t(`tournament.${name}`),
        ),
      ),
    );
    body.dataset.tab = tab;
    for (const [name, pane] of Object.entries(panes)) {
      pane.dataset.pane = name;
      pane.classList.toggle("shown", name === tab);
    }
    const pick = (/** @type {number} */ n) => () => {
      heatShown = n;
      draw();
    };
    update(heatHead, [number, facts], () =>
      heat
        ? [
            html(
              "div",
              { class: "row" },
              html("h2", {}, t("heat.title", { number, scenario: heat.scenario[0] })),
              sight.heats.length > 1 &&
                html(
                  "div",
                  { class: "row heat-picks" },
                  ...sight.heats.map((_, n) =>
                    button(
                      {
                        name: `heat-${n + 1}`,
                        "aria-pressed": String(n + 1 === number),
                        "aria-label": t("heat.number", { number: n + 1 }),
                      },
                      pick(n + 1),
                      String(n + 1),
                    ),
                  ),
                ),
            ),
            html("p", { class: "notes" }, heat.scenario[1]),
          ]
        : [],
    );
    update(clockRow, [number, facts], () => (heat && organises ? clockButtons(visit, number) : []));
    update(tables, [number, facts], () => [
      ...(heat?.pairings ?? []).map((one, index) => pairingRow(visit, one, index + 1)),
      ...(heat?.idle ?? []).map((one) => html("p", { class: "heat-idle" }, idleText(visit, one))),
    ]);
    update(tools, [number, facts], () => (heat ? heatTools(visit, number) : []));
    update(standings, facts, () => [
      html("h2", {}, t(sight.stage === "finished" ? "standings.final" : "standings.title")),
      html(
        "div",
        { class: "ranking-box" },
        standingsTable(visit, sight.standings, (one) =>
          act(one.name, () => showEntrant(visit, one), { class: "linklike", name: `line-${one.id}` }),
        ),
      ),
    ]);
    update(entrants, facts, () => [
      html("h2", {}, t("tournament.entrants")),
      sight.entrants.length === 0 &&
        html("p", { class: "notes" }, t(organises ? "tournament.nobody-organiser" : "tournament.nobody")),
      ...sight.entrants.map((one) => entrantRow(visit, one)),
    ]);
    update(entering, [sight.heats.length > 0, sight.open], () => [
      html(
        "h2",
        {},
        t(sight.heats.length > 0 ? "entrant.late-entry" : organises ? "entrant.add-title" : "entrant.join-title"),
      ),
      !organises &&
        html(
          "p",
          { class: sight.open ? "notes" : "warning" },
          t(sight.open ? "entrant.secret" : "denied.registration-closed"),
        ),
    ]);
    update(said, [sight.regulations, sight.packs], () => [
      html("h2", {}, t("tournament.regulations")),
      inSentences(sight.regulations, sight.packs),
    ]);
    update(door, sight.open, () => [
      html("p", {}, t(sight.open ? "links.open" : "links.closed")),
      act(t(sight.open ? "links.close" : "links.reopen"), () => visit.send("PATCH", "", { open: !sight.open }), {
        name: "door",
      }),
    ]);
  }

  const board = html(
    "a",
    { class: "button", href: `#/tournament/${id}/${links.spectator}/board`, target: "_blank" },
    t("projector.open"),
  );
  const body = html("div", { class: "tournament-panes" }, ...Object.values(panes));
  root.className = "sheet tournament";
  put(
    root,
    html("div", { class: "tournament-head" }, title, countdown.face, board),
    next,
    !organises && entry,
    mine,
    tabs,
    body,
  );
  return draw;
}

/** @param {Visit} visit */
function nextHeat(visit) {
  const { heats, planned, obstacle, stage, ended } = visit.sight;
  const number = heats.length + 1;
  if (ended) return [act(t("tournament.reopen"), () => visit.send("PATCH", "", { ended: false }))];
  if (stage !== "registration" && number > planned) return [];
  const pair = () => visit.send("POST", "/heats", { number });
  return [
    act(t("tournament.pair", { number }), pair, { class: "primary", name: "pair", disabled: Boolean(obstacle) }),
    obstacle && html("p", { class: "notes", role: "status" }, obstacle),
  ];
}

/** What a player needs first: his table, or else his entry. @param {Visit} visit */
function ownPlace(visit) {
  const { me, heats, stage } = visit.sight;
  const line = visit.sight.standings.find(({ entrant }) => entrant === me);
  if (me === null || !line) return [];
  if (stage === "finished") {
    const facts = { place: line.place, count: visit.sight.entrants.length };
    return [html("div", { class: "panel own-place" }, html("h2", {}, t("standings.yours", facts)))];
  }
  const games = heats.flatMap(({ pairings }, heat) =>
    pairings.flatMap((one, index) => {
      if (!one.players.includes(me) || (one.outcome && heat + 1 < heats.length)) return [];
      return [
        html("h2", {}, t("heat.yours", { number: heat + 1, table: index + 1 })),
        pairingRow(visit, one, index + 1),
      ];
    }),
  );
  const idle = stage === "playing" && heats.at(-1)?.idle.includes(me) && html("p", {}, idleText(visit, me));
  const entrant = visit.entrant(me);
  const waits = heats.length <= entrant.missed || !entrant.has_list || entrant.dropped;
  const parts = [
    ...games,
    idle,
    waits && entrantRow(visit, entrant),
    heats.length === 0 && html("p", { class: "notes" }, t("entrant.keep-link")),
  ];
  return parts.some(Boolean) ? [html("div", { class: "panel own-place" }, ...parts)] : [];
}

/** @param {Visit} visit @param {Choices} offered */
async function regulationsForm(visit, offered) {
  const { regulations, name } = visit.sight;
  const { edition } = regulations.terms;
  const saved = html("p", { role: "status" });
  const save = async (/** @type {FormData} */ data) => {
    saved.textContent = "";
    await visit.send("PATCH", "", { name: data.get("name"), regulations: regulationsOf(data, edition) });
    saved.textContent = t("tournament.saved");
  };
  const made = form(
    save,
    html(
      "div",
      { class: "panel" },
      field(t("tournament.name"), html("input", { name: "name", required: true, maxlength: 100, value: name })),
    ),
    ...regulationFields(regulations, offered, (await presetsOf(edition)).rules),
    submit(t("tournament.save")),
    saved,
  );

  return made;
}
