"""The Odds page, in Chromium."""

from playwright.sync_api import expect

from tests.commands import serving
from tests.web.player import serious_faults
from tests.web.test_odds import BRUTE, GUARD, save_army

MARKUP = "<img src=x> Reeve"
# A link of the first version. It must always open.
LINK = (
    "#/odds/duel/v=1&edition=c3&rounds=1&first=a&plain=1"
    "&a=Guard%3A+INI+3%2C+ATT+3%2C+STR+4%2C+DEF+2%2C+RES+5&b=Brute%3A+INI+2%2C+ATT+4%2C+STR+9%2C+DEF+1%2C+RES+7"
)


def answer(page):
    page.wait_for_selector(".odds-answer[data-state=done]", timeout=90_000)
    return page.locator(".odds-headline").inner_text()


def part(page, name):
    return page.get_by_role("group", name=name, exact=True)


def test_the_page_answers_each_change_and_its_links_ask_the_same(server, new_page):
    save_army("guards", GUARD)
    save_army("brutes", BRUTE)
    page = new_page(expected=["status of 400"])
    page.add_init_script(f"localStorage['aarklash.1.host'] = '\"{server.host_url.rpartition('/')[2]}\"'")
    page.goto(server.url + LINK)
    first = answer(page)
    expect(page.locator(".odds-heat td[data-seat]")).to_have_count(9)
    expect(page.locator(".odds-heat [data-best]")).to_have_count(1)
    assert serious_faults(page) == {}

    a = part(page, "Fighter A")
    a.get_by_text("Type or paste a stat line").click()
    a.get_by_role("textbox", name="Stat line").fill("nonsense here")
    expect(page.locator(".odds-note")).to_contain_text("not a stat line")
    expect(page.locator(".odds-chart").first).to_be_hidden()
    a.get_by_role("textbox", name="Stat line").fill(f'"{MARKUP}": INI 3, ATT 3, STR 4, DEF 2, RES 5')
    assert answer(page) == first
    a.get_by_label("STR", exact=True).fill("12")
    a.get_by_label("Abilities and equipment").fill("Hard-boiled")
    page.keyboard.press("Enter")
    changed = answer(page)
    assert changed != first

    phone = new_page(phone=True)
    phone.goto(page.url)
    assert answer(phone) == changed
    expect(phone.locator(".odds-chart h3").first).to_have_text(f"A: {MARKUP}")
    expect(phone.get_by_role("button", name="Remove Hard-boiled")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("button", name="Test", exact=True).click()
    assert answer(page) == "Success: 50.0% (1/2)"
    # A question that is never answered is withdrawn by the next.
    page.route("**/api/odds/test", lambda route: None, times=1)
    with page.expect_request("**/api/odds/test"):
        page.get_by_label("Difficulty").fill("5")
    with page.expect_event("requestfailed"):
        page.get_by_label("Difficulty").fill("8")
    assert answer(page) == "Success: 33.3% (1/3)"
    for tab, words in (("Damage roll", "Wounded"), ("Shot", "Wounded"), ("Spell or miracle", "Success")):
        page.get_by_role("button", name=tab, exact=True).click()
        assert answer(page).startswith(words)

    page.goto(f"{server.url}#/odds/matchup/v=1&a=guards&b=brutes&plain=1")
    cell = page.locator(".odds-matchup a")
    expect(cell).to_have_count(1, timeout=90_000)
    assert serious_faults(page) == {}
    # A guest has neither army, and the link brings them.
    phone.goto(page.url)
    expect(phone.locator(".odds-matchup a")).to_have_text(cell.text_content(), timeout=90_000)
    cell.click()
    expect(page.locator(".odds-chart h3").nth(1)).to_have_text("B: Brute", timeout=90_000)


def test_a_server_opens_on_its_edition_whose_kinds_of_shot_can_be_chosen(page):
    with serving(options=("--edition", "evo")) as server:
        page.goto(server.host_url)
        expect(page.get_by_role("link", name="Confrontation EVO")).to_have_attribute("aria-current", "true")
        page.goto(f"{server.url}#/odds/shot/v=1&edition=evo")
        plain, kind = answer(page), page.get_by_label("Kind of shot")
        kind.select_option(label="Aimed")
        expect(page.locator(".odds-headline")).not_to_have_text(plain, timeout=90_000)
        assert answer(page).startswith("Wounded or killed")
        page.select_option("[name=edition]", "c2")
        expect(kind.locator("option")).to_have_text(["Plain", "Accurate", "Quick", "Counter-shooting"], timeout=20_000)
        page.goto("about:blank")


def test_units_have_their_own_tabs_and_links(server, new_page):
    page = new_page()
    page.goto(server.url + "#/odds/duel/v=1&edition=ragnarok")
    first = answer(page)
    expect(page.locator(".odds-tabs button")).to_have_text(["A Unit's fire", "Clash of Units", "Test", "Damage roll"])
    part(page, "Unit A, which fires").get_by_label("Numbers").fill("4")
    assert answer(page) != first
    assert serious_faults(page) == {}

    page.get_by_role("button", name="Clash of Units").click()
    for side in "AB":
        part(page, f"Unit {side}").get_by_label("Numbers").fill("1")
    page.get_by_label("Charge").select_option("b")
    clash = answer(page)
    expect(page.locator(".odds-note")).to_contain_text("An estimate")
    phone = new_page(phone=True)
    phone.goto(page.url)
    assert answer(phone) == clash
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
