"""The Cards page, in Chromium."""

import httpx
import pytest
from msgspec.structs import fields, replace
from PIL import Image
from playwright.sync_api import expect

from aarklash.cards import collection, library, pictures, shelves
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Machine, Profile, Weapon
from tests.web.player import Player, serious_faults

MARKUP = "<img src=x onerror=alert(1)> Reeve"
SHEET = f"Name,People,Cost,ATT,DEF,RES\n{MARKUP},alahan,12,3,2,5\nBroken,alahan,much,3,2,5\n"


def open_cards(page, server, part=""):
    page.add_init_script(f"localStorage['aarklash.1.host'] = '\"{server.host_url.rpartition('/')[2]}\"'")
    page.goto(f"{server.url}#/cards{part}")
    page.wait_for_selector(".library-row, [data-field]")


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True).last
    button.tap() if page.evaluate("navigator.maxTouchPoints") else button.click()


def label(page, name):
    return page.get_by_label(name, exact=True)


def photo(folder):
    Image.new("RGB", (40, 30), "green").save(folder / "photo.jpg")
    return folder / "photo.jpg"


def test_a_guest_is_told_why_he_sees_nothing(server, page):
    page.goto(f"{server.url}#/cards")
    expect(page.locator("main")).to_contain_text("for the host only")
    expect(page.locator("main button")).to_have_count(0)


def test_a_dropped_folder_is_imported_reported_and_removed(server, page, tmp_path):
    for folder in ("cards/deep", "cards/.git"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "cards/deep/toll.csv").write_text(SHEET, encoding="utf-8")
    (tmp_path / "cards/.git/hidden.csv").write_text(SHEET, encoding="utf-8")
    for number in range(120):
        (tmp_path / f"cards/deep/{number}.cs").touch()
    open_cards(page, server, "/browse")
    session, data = page.context.new_cdp_session(page), {"items": [], "files": [str(tmp_path / "cards")]}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send(
            "Input.dispatchDragEvent", {"type": step, "x": 9, "y": 300, "data": data | {"dragOperationsMask": 1}}
        )
    expect(page.locator(".library-report")).to_contain_text("Fighters: 1 (1 new", timeout=20_000)
    expect(page.get_by_role("region", name="Skipped (1)")).to_contain_text("cards/deep/toll.csv")
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "cards")
    expect(page.locator(".library-report")).to_contain_text("Fighters: 1 (0 new")
    press(page, "See the cards")
    expect(page.locator(".library-list strong")).to_have_text([MARKUP])
    press(page, "Import")
    press(page, "Remove toll.csv")
    press(page, "Remove")
    expect(page.get_by_text("Removed toll.csv.")).to_be_visible()
    assert shelves.shelves() == ([], [])


def test_refused_text_is_explained_and_kept(server, new_page):
    page = new_page(expected=["400"])
    open_cards(page, server)
    page.locator("textarea").first.fill("Nothing of use")
    press(page, "Import the text")
    expect(page.locator(".library-report")).to_contain_text("holds no stat line", timeout=20_000)
    expect(page.locator("textarea").first).to_have_value("Nothing of use")


def test_the_editor_marks_faults_keeps_its_draft_and_saves(server, page, tmp_path):
    open_cards(page, server, "/editor")
    label(page, "Name").fill(MARKUP)
    label(page, "Abilities, line 1").press_sequentially("Bravery\nJuggling")
    expect(page.locator("[data-field=abilities] .library-reading")).to_contain_text(["Enforced.", "Not enforced"])
    label(page, "ATT").fill("lots")
    page.locator("input[accept]").set_input_files(photo(tmp_path))
    page.wait_for_selector(".portrait")
    page.reload()
    press(page, "Save the card")
    expect(page.locator("[data-field=att]")).to_contain_text("a whole number from 0 to 99")
    expect(page.locator("[data-field=people] select")).to_be_focused()
    page.locator("[data-field=people] select").select_option(label="Another people…")
    for name, value in {"The people's name": "Free Folk", "ATT": "4", "Cost (A.P.)": "9", "MOV": "12,5"}.items():
        label(page, name).fill(value)
    press(page, "New spell")
    press(page, "Close")
    page.get_by_role("button", name="Save the card").dblclick()
    expect(page.locator(".library-actions")).to_contain_text(f"Saved {MARKUP}.")
    (card,) = shelves.shelf("own").fighters.values()
    assert (card.people, card.att, card.mov, card.abilities) == ("free-folk", 4, 12.5, ("Bravery", "Juggling"))
    assert pictures.path_of(card.picture)
    press(page, "Delete")
    press(page, "Delete")
    expect(page.locator(".library-actions")).to_contain_text("Deleted")
    assert shelves.shelf("own") is None


def test_every_key_has_a_field_and_a_copy_loses_none(server, page):
    weapon = Weapon("Gun", 9, (20, 40, 62.5), "heavy", zone=True)
    gun = Profile(name="Gun", people="alahan", cost=50, weapon=weapon, machine=Machine(crew=2, turret=True))
    rite = Extra(kind="spell", name="Rite", facts=(("gems", "2"),), bearers=("A, the first",), aspects=(1, 0, 0))
    shelves.put_away(shelves.Shelf(source="odd", fighters={"odd/gun": gun}, extras={"odd/rite": rite}))
    open_cards(page, server, "/browse")

    def keys(shape, prefix=""):
        return {prefix + one.encode_name for one in fields(shape)} - {"weapon", "machine", "picture"}

    for card, wanted in (
        (gun, keys(Profile) | keys(Weapon, "weapon.") | keys(Machine, "machine.")),
        (rite, keys(Extra)),
    ):
        page.locator("select[name=kind]").select_option(getattr(card, "kind", ""))
        page.get_by_role("searchbox", name="Search").fill(card.name)
        press(page, f"Copy {card.name}")
        expect(label(page, "Name")).to_have_value(card.name)
        assert set(page.locator("[data-field]").evaluate_all("all => all.map(one => one.dataset.field)")) == wanted
        label(page, "Cost (A.P.)").fill("7")
        press(page, "Save the card")
        expect(page.locator(".library-actions")).to_contain_text("Saved")
        assert (library.fighters() | library.extras())[f"own/{card.name.lower()}"] == replace(card, cost=7)
        press(page, "Collection")


def test_miniatures_are_counted_among_two_thousand_cards(server, page):
    many = {f"many/{n}": Profile(name=f"Péager {n}", people="alahan", cost=9) for n in range(2000)}
    shelves.put_away(shelves.Shelf(source="many", fighters=many))
    open_cards(page, server, "/browse")
    expect(page.locator(".library-list li")).to_have_count(40)
    page.get_by_role("searchbox", name="Search").fill("1999 PEAGER")
    label(page, "Owned: Péager 1999").fill("5")
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("searchbox", name="Search").fill("")
    label(page, "Only those that I own").check()
    expect(page.locator(".library-list strong")).to_have_text(["Péager 1999"])
    with page.expect_response("**/library/collection"):
        press(page, "Collection")
    assert collection.owned() == {"many/1999": 7}


@pytest.mark.parametrize("there", [True, False])
def test_a_picture_shows_in_play_and_a_missing_one_does_not(server, new_page, tmp_path, there):
    name = pictures.keep(photo(tmp_path).read_bytes(), "photo") if there else "0" * 32 + ".png"
    card = {"name": "Reeve", "cost": 9, "mov": 10, "picture": name}
    library.save_army("mine", {"people": "alahan", "cards": [{"fighter": "reeve"}], "fighters": {"reeve": card}})
    token = {"X-Host-Token": server.host_url.rpartition("/")[2]}
    body = {"armies": ["mine", "mine"], "seed": 2}
    seat = httpx.post(f"{server.url}api/games", json=body, headers=token, trust_env=False).json()
    player = Player(page := new_page(expected=["404"]), f"{server.url}#/game/{seat['id']}/{seat['token']}")
    player.until("announce")
    expect(page.locator(".token .medallion")).to_have_count(2 * there)
    expect(page.locator(".token .device")).to_have_count(2 * (not there))
    expect(page.locator("fighter-card h2")).to_contain_text("Reeve")
    expect(page.locator("fighter-card .portrait")).to_have_count(int(there))


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious_and_nothing_overflows(server, new_page, scheme, phone):
    page, found = new_page(color_scheme=scheme, phone=phone), {}

    def check(screen, ready):
        page.wait_for_selector(ready)
        found.update({(screen, rule): nodes for rule, nodes in serious_faults(page).items()})
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], screen

    open_cards(page, server)
    sheet = SHEET + "".join(f"{'Long' * 45}{n},alahan,much,3,2,5\n" for n in range(12))
    page.locator("input[multiple]").first.set_input_files({"name": "a.csv", "mimeType": "", "buffer": sheet.encode()})
    check("import", ".library-lines")
    press(page, "See the cards")
    check("list", ".library-list li")
    press(page, f"Copy {MARKUP}")
    expect(label(page, "Name")).to_have_value(MARKUP)
    label(page, "It has a range weapon").check()
    label(page, "It is a war machine").check()
    press(page, "Save the card")
    check("fighter", "[aria-invalid=true]")
    press(page, "New miracle")
    press(page, "Discard them")
    check("miracle", "[data-field=bearers]")
    assert found == {}


def test_a_damaged_source_can_be_removed(server, page):
    shelves.put_away(shelves.Shelf(source="club"))
    shelves.path_of("club").write_text("{", encoding="utf-8")
    shelves.path_of("later").write_text('{"format": "aarklash-shelf", "version": 99}', encoding="utf-8")
    open_cards(page, server)
    expect(page.get_by_role("button", name="Remove later")).to_have_count(0)
    press(page, "Remove club")
    press(page, "Remove")
    expect(page.get_by_text("Removed club.")).to_be_visible()
    assert not shelves.path_of("club").exists()
