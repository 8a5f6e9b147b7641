import csv

import httpx
from playwright.sync_api import expect

from tests.club.tournaments.people import NAMES, SMALL, field
from tests.web.player import fits, serious_faults


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def ladder(page):
    """Each player's points, in the order shown."""
    rows = page.locator("table[aria-label=Standings] tbody tr")
    cells = "rows => rows.map((row) => [row.cells[1].firstChild.textContent, Number(row.cells[2].textContent)])"
    return dict(rows.evaluate_all(cells))


def shows(page, points):
    for name, figure in points.items():
        row = page.locator("table[aria-label=Standings] tbody tr", has_text=name)
        expect(row.locator(".ranking-points")).to_have_text(str(figure))
    assert list(ladder(page).values()) == sorted(points.values(), reverse=True)


def test_nine_players_with_a_drop_and_a_corrected_result(server, new_page):
    page, phone, wall = new_page(), new_page(phone=True, expected=["409"]), new_page(color_scheme="dark")
    page.goto(server.host_url)
    expect(page.get_by_role("button", name="Play online")).to_be_visible()
    page.get_by_role("link", name="Club").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Name of the tournament").fill("Winter <cup>")
    expect(page.get_by_text("never has more than 20 miniatures")).to_be_visible()
    press(page, "Create the tournament")

    expect(page.get_by_role("heading", name="Add a player")).to_be_visible()
    page.get_by_label("Army list").first.select_option("army:drune-300")
    for count, name in enumerate(NAMES[:8], 1):
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Add")
        expect(page.locator(".entrant")).to_have_count(count)
        expect(page.get_by_role("button", name="Add", exact=True)).to_be_enabled()
    press(page, "Share")
    phone.goto(page.get_by_label("The invitation").input_value())
    wall.goto(server.url + page.get_by_role("link", name="Projector").get_attribute("href"))
    phone.get_by_label("Name", exact=True).fill("Ivy")
    phone.get_by_label("Army list").select_option("army:wolfen-150")
    press(phone, "Enter")
    expect(phone.get_by_text("is not legal in this tournament")).to_be_visible()
    phone.get_by_label("Army list").select_option("draw:wolfen")
    press(phone, "Enter")
    expect(phone.get_by_text("You are Ivy")).to_be_visible()
    expect(phone.get_by_text("hidden until the first heat")).to_have_count(8)
    press(page, "Players")
    expect(page.locator(".entrant")).to_have_count(9)
    assert serious_faults(page) == {}

    points, met, byes = dict.fromkeys(NAMES, 0), set(), []
    tables = page.locator("[data-pane=heats] .heat-table")
    for heat in (1, 2, 3, 4):
        press(page, f"Pair heat {heat}")
        expect(page.get_by_role("heading", name=f"Heat {heat}: Blood Bath")).to_be_visible()
        expect(tables).to_have_count(4)
        pairs = [one.locator("h3 span").all_inner_texts() for one in tables.all()]
        idle = [text.split()[0] for text in page.locator(".heat-idle").all_inner_texts()]
        assert sorted(sum(pairs, idle)) == [name for name in NAMES if heat <= 2 or name != "Bea"]
        for name in idle:
            byes.append(name)
            points[name] += 3
        if heat == 2:
            press(page, "Start the clock")
            expect(wall.get_by_role("timer")).to_contain_text("1:2")
            expect(page.get_by_role("button", name="Pause")).to_be_visible()
        for table, pair in zip(tables.all(), pairs, strict=True):
            met.add(frozenset(pair))
            if heat == 2 and pair is pairs[2]:
                for one in (page, phone, wall):
                    assert fits(one) and serious_faults(one) == {}
            if "Ivy" in pair:
                own = phone.locator(".own-place")
                expect(own).to_contain_text(f"Heat {heat}: your table")
                press(own, "Enter the result")
                press(phone, f"{min(pair)} wins")
                press(table, "Confirm")
            else:
                press(table, "Enter the result")
                press(page, f"{min(pair)} wins")
            expect(table).to_have_attribute("data-done", "")
            expect(page.locator("dialog")).to_have_count(0)
            points[min(pair)] += 3
        if heat == 1:
            mistaken = pairs[0]
        if heat == 2:
            press(page, "Players")
            press(page.locator(".entrant", has_text="Bea"), "Drop")
            press(page.locator("dialog"), "Drop")
            expect(wall.locator("tr[data-dropped]")).to_contain_text("Bea")
            press(page, "Tables")
            press(page, "Heat 1")
            press(tables.first, "Correct")
            press(page, "Draw")
            expect(tables.first).to_contain_text(f"Corrected by the organiser. It was: {min(mistaken)} wins")
            points[min(mistaken)] -= 2
            points[max(mistaken)] += 1
            shows(wall, points)

    assert len(met) == 16 and len(set(byes)) == len(byes) == 2
    for one in (page, phone, wall):
        expect(one.get_by_text("Finished").first).to_be_visible()
        shows(one, points)
    widths = phone.locator(".ranking tbody th").evaluate_all("cells => cells.map((one) => one.offsetWidth)")
    assert min(widths) > 100 and fits(phone) and wall.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(phone.get_by_role("button", name="Correct")).to_have_count(0)
    press(page, "Share")
    with page.expect_download() as saved:
        press(page, "Standings as CSV")
    rows = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row["Player"]: int(row["Points"]) for row in rows} == points
    with page.expect_download() as saved:
        press(page, "Export the tournament")
    page.get_by_role("link", name="Club").click()
    expect(page.get_by_role("heading", name="Winter <cup>")).to_be_visible()
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    shows(page, points)
    page.goto(f"{server.url}#/tournament/ratings")
    expect(page.locator(".ranking:has-text('Rating') tbody tr")).to_have_count(9)


def test_a_player_goes_from_his_table_to_his_game_and_back(server, new_page):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
        organiser, (ada,) = field(http, 1, SMALL, "alahan-150")
        organiser.enter("Robot", "wolfen-150", bot="veteran")
        organiser.play_heat()
        # In the second heat she has the second seat.
        organiser.pair()
        organiser.do("POST", "/heats/2/clock", {"action": "start"})
        page = new_page()
        page.goto(f"{server.url}#/tournament/{organiser.key}/{ada.token}")
        press(page.locator(".own-place"), "Play online")
        page.wait_for_selector("decision-panel:not([data-decision=none])")
        expect(page.locator("header").get_by_role("timer")).to_contain_text("1:2")
        press(page, "More")
        press(page, "Concede")
        press(page.get_by_role("dialog", name="Concede this game?"), "Concede")
        back = page.get_by_role("link", name="Back to Winter cup")
        expect(back).to_be_visible()
        expect(page.get_by_role("button", name="Rematch")).to_have_count(0)
        back.click()
        expect(page.locator(".own-place")).to_contain_text("Robot wins")

        page.goto(f"{server.url}#/tournament/{organiser.key}/{organiser.token}")
        expect(page.get_by_text("You are the organiser")).to_be_visible()
        press(page, "Regulations")
        page.get_by_text("Scoring", exact=True).click()
        page.get_by_label("Points for a win").fill("2.5")
        before = organiser.look()["regulations"]
        press(page, "Save")
        expect(page.get_by_text("A win scores 2.5")).to_be_visible()
        page.evaluate("document.querySelectorAll('details.panel').forEach((one) => { one.open = true })")
        assert serious_faults(page) == {}
        before["scoring"]["win"], before["scenarios"] = 2.5, ["blood-bath"]
        assert organiser.look()["regulations"] == before and set(organiser.points().values()) == {2.5}

        press(page, "Players")
        press(page.locator(".entrant", has_text="Ada"), "Link, edit")
        press(page, "Replace the link")
        with page.expect_response(f"**/entrants/{ada.entrant}"):
            press(page.get_by_role("dialog", name="Give Ada a new link?"), "Replace the link")
        assert ada.denied("GET") == "no-such-event"
