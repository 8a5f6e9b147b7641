"""Whatever a user may name or write stays text, on every page that shows it."""

import httpx
import tomlkit
from playwright.sync_api import expect

from aarklash.cards import library
from tests.club.campaigns.test_routes import Member
from tests.club.tournaments.people import NO_LISTS, organise
from tests.rooms import players
from tests.web.player import Player

# The `page` fixture fails on any error in the console, so an element that lasts for a moment counts too.
WATCH = """new MutationObserver(() => document.querySelector("[data-made]") && console.error("markup made an element"))
  .observe(document, { childList: true, subtree: true })"""


def odd(kind):
    """A tag, an entity and a placeholder. Tags stay open, since a slash in an ability's name begins its X."""
    return f"{kind} <i data-made> &amp; {{name}}"


def zone(x, **more):
    return {"x": x, "y": 30, "length": 20, "width": 40, **more}


STATS = {"people": "alahan", "cost": 20, "mov": 10, "ini": 3, "att": 3, "str": 4, "def": 3, "res": 5, "cou": 4}
FIGHTER = {
    "name": odd("Fighter"),
    **STATS,
    "aim": 3,
    "abilities": [odd("Ability")],
    "equipment": [odd("Gear")],
    "weapon": {"name": odd("Weapon"), "str": 3, "ranges": [20, 40, 60]},
}
ARMY = {"name": odd("Army"), "people": "alahan", "cards": [{"fighter": "one"}], "fighters": {"one": FIGHTER}}
PACK_ID = "pack-i-data-made-amp-name"
FILES = {
    "packs": {
        "name": odd("Pack"),
        "author": odd("Author"),
        "text": odd("Blurb"),
        "fighters": {"two": {"name": odd("Recruit"), **STATS}},
        "rules": {"keen": {"name": odd("Rule"), "text": odd("Wording"), "effects": ["ATT +1"]}},
        "artefacts": {"ring": {"name": odd("Artefact"), "text": odd("Lore"), "cost": 1, "effects": ["INI +1"]}},
    },
    "scenarios": {
        "name": odd("Scenario"),
        "summary": odd("Summary"),
        "rounds": 1,
        "deployment": [zone(30), zone(90)],
        "objectives": [zone(60, name=odd("Objective"))],
    },
    "tables": {"name": odd("Table"), "scenery": [zone(10, name=odd("Scenery"), look="wood", length=8, width=8)]},
}


def test_markup_in_every_kind_of_text_stays_text(server, page, home):
    library.save_army("mine", ARMY)
    for folder, data in FILES.items():
        (home / folder).mkdir(parents=True, exist_ok=True)
        (home / folder / "mine.toml").write_text(tomlkit.dumps(data), encoding="utf-8")
    host = {"X-Host-Token": server.host_url.rpartition("/")[2]}
    page.add_init_script(WATCH)
    player = Player(page)

    def shows(*kinds, within="body"):
        for kind in kinds:
            expect(page.locator(within)).to_contain_text(odd(kind))

    def visit(address, *kinds):
        page.goto("about:blank")
        page.goto(f"{server.url}#/{address}")
        shows(*kinds)

    page.goto(server.host_url)
    page.get_by_role("link", name="Packs").click()
    shows("Pack", "Author", "Blurb", "Recruit", "Rule", "Wording", "Artefact", "Lore")
    with page.expect_response("**/api/rules?*"):
        page.locator(f"[name=pack-{PACK_ID}]").check()
    page.wait_for_function("() => localStorage['aarklash.1.packs']")
    visit("rules/keen", "Rule", "Wording", "Artefact", "Lore")
    visit("armies", "Army", "Pack")
    page.get_by_role("link", name=odd("Army")).click()
    shows("Recruit")
    page.locator(".build-army .name").click()
    shows("Fighter", "Ability", "Gear", "Weapon", within="dialog")
    visit("new/bot/mine", "Army", "Fighter", "Ability", "Scenario", "Table")
    visit("odds/matchup/v=1&a=mine&b=mine&plain=1", "Army", "Fighter")
    visit("editor", "Table", "Scenario")
    visit("companion", "Army")
    page.select_option("[name=army-0]", "mine")
    page.locator("main .primary").click()
    page.locator(".mate-fighter").first.click()
    shows("Fighter", "Ability", "Gear", "Weapon", within="dialog")

    with httpx.Client(base_url=server.url, headers=host, trust_env=False, timeout=60) as http:
        seats = players.lobby(http, scenario="mine", table="mine", packs=[PACK_ID])
        seats[1].do("POST", "/messages", {"text": odd("Chat")})
        visit(f"game/{seats[0].id}/{seats[0].token}", "Chat", "Scenario", "Summary", "Table", "Pack")
        for seat in seats:
            seat.ready("mine")
        players.play(*seats, until=players.kind("announce", "act"))
        page.locator('.token[data-fighter="0"]').hover()
        shows("Fighter", "Ability", "Gear", "Weapon", "Rule", within="fighter-card")
        shows("Scenery", "Objective", within="game-board")
        shows("Army", "Fighter", within="game-log")
        player.button("Terms")
        shows("Scenario", "Summary", "Table", "Pack", within="dialog")
        seats[1].do("POST", "/concession")
        shows("Army", "Scenario", within="decision-panel")
        visit("", "Army")

        organiser = organise(http, NO_LISTS, name=odd("Tournament"))
        organiser.enter(odd("Player"))
        organiser.enter("Bea")
        organiser.play_heat()
        visit(f"tournament/{organiser.key}/{organiser.token}", "Tournament", "Player")
        visit(f"tournament/{organiser.key}/{organiser.token}/board", "Tournament", "Player")
        visit("tournament/ratings", "Player")

        made = http.post("/api/campaigns", json={"name": odd("Campaign"), "edition": "c3", "players": [odd("Player")]})
        keeper = Member(http, **made.json())
        keeper.do("POST", "/players/0/soldiers", {"army": "mine"})
        visit(f"campaign/{keeper.id}/{keeper.token}/as-0", "Campaign", "Player", "Fighter")
        visit("club", "Tournament", "Campaign")

        study = {"kind": "matrix", "armies": ["mine", "alahan-150"]}
        key = http.post("/api/lab/studies", json=study).json()["id"]
        http.post(f"/api/lab/studies/{key}/stop", json={})
        visit(f"lab/{key}", "Army")
        visit("lab", "Army", "Scenario", "Table")
