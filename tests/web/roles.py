"""Every route, with a request that it accepts and who may make it, as the manual has it.

The player and his opponent meet at a table, and an entrant is a third in their tournament or campaign. The invited
holds an invitation, the outsider a token of another game, and the stranger nothing.
"""

import json
from typing import NamedTuple
from urllib.parse import quote

from tests.rooms.players import ARMIES, reply
from tests.web.world import PACK, ROLES, SAMPLES, Scene, png

ANYONE, HOST, ORGANISER, PLAYER, OPPONENT = set(ROLES), {"host"}, {"organiser"}, {"player"}, {"opponent"}
PLAYERS = PLAYER | OPPONENT
WATCHERS = PLAYERS | HOST | {"spectator"}
MEMBERS = PLAYERS | ORGANISER | {"entrant", "spectator"}
GUARD = "Guard: INI 3, ATT 3, STR 4, DEF 2, RES 5, 10 AP"


class Row(NamedTuple):
    route: str
    allowed: set
    scene: Scene | None
    body: object
    parts: dict
    query: dict
    # Statuses besides 401, 403 and 404 that may refuse it.
    otherwise: tuple

    @property
    def method(self):
        return self.route.split()[0]

    @property
    def path(self):
        return self.route.split()[1].format(**{key: quote(str(one)) for key, one in self.parts.items()})

    def send(self, client, headers):
        body = {"content" if isinstance(self.body, bytes) else "json": self.body}
        return client.request(self.method, self.path, params=self.query, headers=headers, **body)


def under(prefix, scene=None):
    def row(route, allowed, body=None, *, at=None, otherwise=(), **query):
        method, _, path = route.partition(" ")
        parts = (scene.parts if scene else {}) | (at or {})
        return Row(f"{method} {prefix}{path}", allowed, scene, body, parts, query, otherwise)

    return row


def sample(name):
    return (SAMPLES / name).read_bytes()


def games(world):
    invitation, lobby, proposal, over, fray, arranged = (
        under("/api/games/{game}", one) for one in world.games.values()
    )

    def sight(stage, role):
        return world.ask("GET", f"/games/{world.games[stage].parts['game']}", world.games[stage].tokens[role])

    asked = next(role for role in ("player", "opponent") if sight("fray", role)["game"]["decision"])
    decision, proposed = sight("fray", asked)["game"]["decision"], sight("proposal", "player")["game"]["proposal"]["id"]
    return [
        invitation("POST /guest", {"invited"}),
        lobby("PUT /terms", PLAYERS, {"points": 300}),
        lobby("PUT /army", PLAYERS, name=ARMIES[1]),
        lobby("PUT /army", PLAYERS, world.army_file, name="mine.toml"),
        lobby("PUT /army", set(), name="private", otherwise=(400,)),
        lobby("PUT /ready", PLAYERS, {"terms": sight("lobby", "player")["terms"]}),
        lobby("DELETE", PLAYER | HOST),
        arranged("DELETE", HOST),
        arranged("POST /concession", PLAYERS),
        fray("GET", WATCHERS),
        fray("GET /measures/{fighter}", WATCHERS),
        fray("GET /dice", WATCHERS),
        fray("GET /record", WATCHERS),
        fray("POST /answers", {asked}, reply(decision), otherwise=(409,)),
        fray("POST /previews", PLAYERS, reply(decision)["answer"]),
        fray("GET /chances/{decision}", {asked}, at={"decision": decision["id"]}, option=0),
        fray("PUT /orders", PLAYERS, {"orders": ["routine"]}),
        fray("POST /play-out", PLAYERS),
        fray("POST /undo", PLAYERS),
        fray("POST /corrections", PLAYERS, {"verb": "free-die"}),
        fray("POST /messages", PLAYERS, {"text": "Hello", "ping": [10, 10]}),
        proposal("POST /consent", OPPONENT, {"proposal": proposed, "agree": True}, otherwise=(409,)),
        proposal("POST /consent", PLAYERS, {"proposal": proposed, "agree": False}),
        proposal("GET /rules", WATCHERS),
        proposal("GET /packs", WATCHERS),
        proposal("GET /packs/{key}", WATCHERS),
        over("POST /rematch", PLAYERS),
        over("GET /review", WATCHERS),
    ]


def tournaments(world):
    entry, paired, under_way = (under("/api/tournaments/{key}", one) for one in world.tournaments.values())
    anywhere, linked = under("/api/tournaments"), MEMBERS | {"invited"}
    parts, held = world.tournaments["paired"].parts, [[world.tournaments["under way"].parts["key"], world.elsewhere]]
    return [
        anywhere("GET /presets", ANYONE),
        anywhere("POST", ANYONE, {"name": "Shield", "regulations": {"heats": 3, "terms": {"packs": [PACK]}}}),
        anywhere("POST /ratings", ANYONE, {"events": held}),
        entry("PATCH", ORGANISER, {"name": "Vase", "open": False}),
        entry("POST /entrants", ORGANISER | {"invited"}, {"name": "Eve", "list": {"army": world.draft}}),
        entry("POST /entrants", ORGANISER, {"name": "Tin", "bot": "veteran", "list": {"army": ARMIES[1]}}),
        entry("PATCH /entrants/{entrant}", ORGANISER, {"adjustment": 1, "new_link": True}),
        entry("GET /entrants/{entrant}/list", ORGANISER | PLAYER),
        entry("PUT /entrants/{entrant}/list", ORGANISER | PLAYER, {"army": ARMIES[1]}),
        entry("PUT /entrants/{entrant}/list", ORGANISER, {"army": "wolfen-300", "admit": True}),
        entry("PUT /entrants/{entrant}/list-file", ORGANISER | PLAYER, world.army_file, name="mine.toml"),
        entry("POST /heats", ORGANISER, {"number": 1}),
        paired("POST /entrants", ORGANISER, {"name": "Late"}, otherwise=(409,)),
        paired("GET /entrants/{entrant}/list", linked),
        paired("PUT /entrants/{entrant}/list", ORGANISER, {"army": ARMIES[1]}, otherwise=(409,)),
        paired("PUT /entrants/{entrant}/drop", ORGANISER | PLAYER, {"forfeit": True}),
        paired("DELETE /entrants/{entrant}/drop", ORGANISER),
        paired("DELETE /heats/{number}", ORGANISER),
        paired("POST /heats/{number}/swaps", ORGANISER, {"entrants": [parts["entrant"], parts["neighbour"]]}),
        paired("POST /heats/{number}/clock", ORGANISER, {"action": "add", "minutes": 5}),
        paired("POST /pairings/{pairing}/game", ORGANISER | PLAYERS),
        paired("PUT /pairings/{pairing}/result", ORGANISER | PLAYERS, {"winner": "first", "points": [3, 1]}),
        under_way(
            "DELETE /pairings/{pairing}/result",
            ORGANISER,
            at={"pairing": world.tournaments["under way"].parts["decided"]},
        ),
        under_way("GET", linked),
        under_way("GET /games/{game}/clock", ANYONE),
        under_way("GET /{what}.csv", linked, at={"what": "results"}),
        under_way("GET /{what}.pdf", linked, at={"what": "pairings"}),
    ]


def campaigns(world):
    new, challenged, revealed, mustered = (under("/api/campaigns/{key}", one) for one in world.campaigns.values())
    anywhere, his, hero = under("/api/campaigns"), ORGANISER | PLAYER, {"player": 2}
    shadow, muster = {"fighter": "mother-cinerea-27"}, {"player": 0, "soldiers": world.soldiers}
    result = {"sides": [{"accomplished": True}, {"accomplished": False, "killed": [0]}]}
    return [
        anywhere("GET /choices", ANYONE),
        anywhere("POST /adventures", ANYONE, {"edition": "c2", "adventure": "short-weight/short-weight", "seed": 1}),
        anywhere("POST", ANYONE, {"name": "Mondays", "edition": "c3", "players": ["Ann"]}),
        new("PUT /settings", ORGANISER, {"name": "Saturdays", "points": 200}),
        new("POST /players", ORGANISER, {"name": "Di", "bot": "veteran", "army": "c2-wolfen-150"}),
        new("PATCH /players/{player}", ORGANISER, {"retired": True, "new_link": True}),
        new("POST /players/{player}/soldiers", his, {"army": "c2-alahan-150"}),
        new("GET /players/{player}/choices", MEMBERS),
        new("POST /players/{player}/quest", his, world.vow),
        new("DELETE /players/{player}/quest", ORGANISER | {"entrant"}, at=hero),
        new("POST /players/{player}/shadow/trial", ORGANISER | OPPONENT, shadow, at=hero),
        new("PUT /players/{player}/shadow", ORGANISER | OPPONENT, shadow, at=hero),
        new("POST /battles", his, {"player": 0, "opponent": 1}),
        challenged("PUT /battles/{number}/scenario", his, {"player": 0, "scenario": world.scenario}),
        challenged("DELETE /battles/{number}", ORGANISER | PLAYERS),
        revealed("DELETE /battles/{number}", ORGANISER),
        revealed("POST /battles/{number}/trial", his, muster),
        revealed("PUT /battles/{number}/army", his, muster),
        revealed("GET /players/{player}", his),
        mustered("GET", MEMBERS),
        mustered("POST /battles/{number}/game", ORGANISER | PLAYERS, {}),
        mustered("POST /battles/{number}/game", ORGANISER, {"one_screen": True}),
        mustered("PUT /battles/{number}/result", ORGANISER | PLAYERS, result),
    ]


def the_club(world):
    rows = [
        under("/api/club")("POST /summaries", ANYONE, {"events": [[world.campaigns["new"].parts["key"], "guess"]]}),
        under("/api/club")("POST /imports", HOST, sample("tournament-v1.json")),
        under("/api/club")("POST /imports", HOST, sample("campaign-v1.json")),
    ]
    for scene in (world.tournaments["under way"], world.campaigns["mustered"]):
        row = under("/api/club/{kind}/{key}", scene)
        rows += [row("GET /file", ORGANISER), row("DELETE", ORGANISER | HOST)]
    return rows


def the_home_page(world):
    row = under("/api")
    return [
        under("")("GET /pictures/{name}", ANYONE, at={"name": world.picture}),
        *(row(f"GET /{what}", ANYONE) for what in ("health", "words", "names", "editions", "choices", "rules")),
        *(row(f"GET /{what}", ANYONE) for what in ("comparison", "packs", "pack-schema", "pack-phrases")),
        row("POST /games", ANYONE, {"mode": "hot-seat", "armies": [world.draft, ARMIES[1]], "seed": 1}),
        row("POST /games", HOST, {"mode": "hot-seat", "armies": ["private", ARMIES[1]]}, otherwise=(400,)),
        row("POST /games", HOST, {"mode": "online", "table": world.own_table}, otherwise=(400,)),
        row("POST /games", HOST, {"mode": "online", "packs": ["mine"]}, otherwise=(400,)),
        row("POST /summaries", ANYONE, {"games": [[world.games["fray"].parts["game"], world.elsewhere]]}),
        row("POST /imports", HOST, sample("game-v1.json")),
        row("POST /packs", HOST, sample("pack-v1.toml")),
        row("GET /packs/{key}", ANYONE, at={"key": PACK}),
        row("GET /packs/{key}", HOST, at={"key": "mine"}, otherwise=(400,)),
        row("DELETE /packs/{key}", HOST, at={"key": "mine"}),
        row("GET /pack-card", ANYONE, name="Minor Cure"),
    ]


def the_builder(world):
    row, draft, own = under("/api/builder"), {"data": world.draft}, {"key": "private"}
    return [
        row("GET /catalogue", ANYONE),
        row("GET /joiners", ANYONE, people="alahan"),
        row("GET /conversion", ANYONE, fighter="ford-spearman", edition="c2"),
        row("GET /conversion", HOST, fighter="club/reeve", edition="c2", otherwise=(400,)),
        row("GET /armies", ANYONE),
        row("POST /armies", HOST, draft),
        row("GET /armies/{key}", ANYONE, at={"key": ARMIES[0]}),
        row("GET /armies/{key}", HOST, at=own, otherwise=(400,)),
        row(
            "PUT /armies/{key}", HOST, draft | {"base": world.ask("GET", "/builder/armies/private")["version"]}, at=own
        ),
        row("DELETE /armies/{key}", HOST, at=own),
        row("POST /rosters", ANYONE, {"drafts": {"one": world.draft}}),
        *(row(f"POST /{what}", ANYONE, draft) for what in ("check", "card", "offers", "complete", "export")),
        row("POST /print", ANYONE, draft, what="list"),
        row("POST /update", ANYONE, draft | {"ids": ["ford-spearman"]}),
        row("POST /random", ANYONE, {"people": "alahan", "points": 100}),
        row("POST /paste", ANYONE, {"text": "2 x Ford spearman"}),
    ]


def the_library(world):
    row, card = (
        under("/api/library"),
        {"name": "Toll keeper", "people": "alahan", "cost": "12", "abilities": ["Brutal"]},
    )
    source, own = {"source": "club"}, {"table": "fighters", "key": world.own_card["id"]}
    return [
        *(row(f"GET /{what}", HOST) for what in ("limits", "sources", "collection", "cards", "vocabulary")),
        row("POST /import", HOST, b"Name;People;Cost;ATT;DEF;RES\nWarden;alahan;12;3;2;5\n", name="cards.csv"),
        row("POST /paste", HOST, {"text": GUARD}),
        row("GET /template.{suffix}", HOST, at={"suffix": "csv"}),
        row("POST /pictures", HOST, png()),
        row("PUT /sources/{source}/costs", HOST, {"costs": "other"}, at=source),
        row("DELETE /sources/{source}", HOST, at=source),
        row("PUT /collection/{fighter}", HOST, {"count": 2}, at={"fighter": "club/reeve"}),
        row("GET /cards/{table}/{key}", HOST, at=own),
        row("POST /check/{table}", HOST, card, at=own),
        row("POST /own/{table}", HOST, card, at=own),
        row("PUT /own/{table}/{key}", HOST, card, at=own),
        row("DELETE /own/{table}/{key}", HOST, at=own),
    ]


def the_editor(world):
    row, own, scenarios = under("/api/designs"), {"kind": "tables", "key": world.own_table}, {"kind": "scenarios"}
    table, scenario = (
        world.ask("POST", "/designs/import", content=sample(f"{kind}-v1.toml"))["design"]
        for kind in ("table", "scenario")
    )
    return [
        row("GET /presets", ANYONE),
        row("GET /random", ANYONE, seed=1),
        row("GET /built-in/{kind}", ANYONE, at=own),
        row("POST /check", ANYONE, scenario),
        row("POST /import", ANYONE, sample("scenario-v1.toml")),
        row("POST /export/{kind}", ANYONE, scenario, at=scenarios),
        row("GET /own/{kind}", HOST, at=own),
        row("POST /own/{kind}", HOST, scenario, at=scenarios),
        row("GET /own/{kind}/{key}", HOST, at=own),
        row("PUT /own/{kind}/{key}", HOST, table, at=own),
        row("DELETE /own/{kind}/{key}", HOST, at=own),
    ]


def the_lab(world):
    row, study = under("/api/lab"), {"key": "study", "form": "html"}
    return [
        row("GET /choices", HOST),
        row("GET /studies", HOST),
        row("POST /studies", HOST, {"kind": "matrix", "armies": ARMIES}),
        row("POST /studies/{key}/resume", HOST, {"games": 4}, at=study),
        *(row(f"{way} /studies/{{key}}", HOST, at=study) for way in ("GET", "DELETE")),
        *(row(f"POST /studies/{{key}}/{what}", HOST, at=study) for what in ("stop", "army")),
        row("GET /studies/{key}/report.{form}", HOST, at=study),
    ]


def the_odds(world):
    row, units = under("/api/odds"), {"edition": "ragnarok", "b": {"fighter": GUARD, "count": 1}}
    return [
        row("GET /catalogue", ANYONE),
        row("GET /army", ANYONE, id=ARMIES[0]),
        row("GET /army", HOST, id="private", otherwise=(400,)),
        row("POST /fighter", ANYONE, {"fighter": "ford-spearman", "changes": {"att": "5"}}),
        row("POST /fighter", HOST, {"fighter": "club/reeve"}, otherwise=(400,)),
        row("POST /test", ANYONE, {"kind": "attack", "value": 3, "difficulty": 5}),
        row("POST /damage", ANYONE, {"str": 6, "res": 4}),
        row("POST /shot", ANYONE, {"marksman": "march-bowman", "target": GUARD, "range": 10}),
        row("POST /power", ANYONE, {"mystic": "lantern-scholar", "name": "Minor Cure"}),
        row("POST /duel", ANYONE, {"a": GUARD, "b": [GUARD], "plain": True, "place_a": "2/0", "place_b": "0/2"}),
        row("POST /matchup", ANYONE, {"a": GUARD, "b": GUARD, "plain": True}),
        row(
            "POST /fire", ANYONE, units | {"a": {"fighter": "AIM 3, Bow STR 3, range 20-40-60", "count": 1}, "range": 9}
        ),
        row("POST /clash", ANYONE, units | {"a": units["b"]}),
    ]


def the_companion(world):
    row, document = under("/api/companion"), json.loads(sample("companion-v1.json"))
    return [
        row("POST /army", ANYONE, world.army_file),
        row("POST /new", ANYONE, {"armies": [{"draft": world.draft}, {"id": ARMIES[1]}]}),
        row("POST /new", HOST, {"armies": [{"id": "private"}, {"id": ARMIES[1]}]}, otherwise=(400,)),
        row("POST /play", ANYONE, {"document": document, "undo": "reply"}),
        row("POST /odds", ANYONE, {"document": document}),
    ]


def table(world):
    pages = (the_club, the_home_page, the_builder, the_library, the_editor, the_lab, the_odds, the_companion)
    return [row for rows in (games, tournaments, campaigns, *pages) for row in rows(world)]
