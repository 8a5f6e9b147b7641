"""Catalogues and rosters of invented cards, shaped as BattleScribe writes them for the C5 data."""

import json
import re
from io import BytesIO
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZipFile

import pytest

from aarklash import Game, make_bot
from aarklash.cards import library
from aarklash.cards.extras import Kind
from aarklash.cards.importers import battlescribe, intake
from aarklash.cards.importers.battlescribe import links, trees
from aarklash.cards.importers.bundles import File, opened
from aarklash.cards.profiles import Base, Machine, Rank, Role, Size, Weapon
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.errors import BadInput

C5 = "5fd679b4-a5a1-6c30-3721-e2bf973a23b8"
STATS = {"Mov": "10", "Ini": "3", "Atk-Str": "3-4", "Def-Res": "2-5", "Aim": "-", "Cou/Fea": "5 C", "Dis": "2"}


@pytest.fixture(autouse=True)
def _home(tmp_path, monkeypatch):
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path))


def inside(children):
    """Children, each in the list that the schema keeps its kind in."""
    lists = {}
    for child in children:
        tag = re.match(r"<(\w+)", child)[1]
        lists.setdefault(re.sub("y$", "ie", tag) + "s", []).append(child)
    return "".join(f"\n<{name}>{''.join(found)}</{name}>" for name, found in lists.items())


def element(tag, *children, text="", **values):
    attributes = "".join(f" {key}={quoteattr(str(value))}" for key, value in values.items())
    return f"<{tag}{attributes}>{text}{inside(children)}</{tag}>"


def profile(kind, cells, *children):
    found = (element("characteristic", name=name, typeId=name, text=escape(text)) for name, text in cells.items())
    return element("profile", *found, *children, name="Card", typeName=kind)


def stats(cells=None, *children):
    return profile("Profile Card", STATS | (cells or {}), *children)


def explained(text="It glows."):
    return profile("Explanation", {"Description:": text})


def points(value, tag="cost"):
    return element(tag, name="pts", typeId="points", value=value)


def entry(name, *children, cost=0, **values):
    return element("selectionEntry", *children, points(cost), **{"id": name, "name": name, "type": "upgrade"} | values)


def group(name, *children):
    return element("selectionEntryGroup", *children, id=name, name=name)


def link(target, *children, tag="entryLink"):
    return element(tag, *children, id=f"to {target}", name=target, targetId=target)


def when(field, value, child, test="instanceOf", action="set"):
    condition = element("condition", type=test, field="selections", scope="parent", value=1, childId=child)
    return element("modifier", condition, type=action, field=field, value=value)


MUST = element("constraint", id="least", type="min", value=1, field="selections", scope="parent")
HERO = element("categoryLink", name="Characters", targetId="characters")
SPELL = profile("Spell Card", {"Intensity": "2", "Mana Cost": "2 Tenebra", "Difficulty": "7", "Description": "Cold."})


def catalogue(*children, name="Alahan Lions [C5]", shared=(), tag="catalogue", **values):
    text = inside(shared).replace("<selectionEntries>", "<sharedSelectionEntries>", 1) if shared else ""
    text = "</sharedSelectionEntries>".join(text.rsplit("</selectionEntries>", 1))
    values = {
        "id": name,
        "name": name,
        "gameSystemId": C5,
        "xmlns": f"http://www.battlescribe.net/schema/{tag}Schema",
    } | values
    body = element(tag, *children, text=text, **values)
    return File(f"{name}.cat", f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'.encode())


def system(*shared):
    return catalogue(name="Confrontation [C5]", tag="gameSystem", id=C5, shared=shared)


def read(*files):
    return battlescribe.read(files, knowledge_for())


def named(cards):
    return {card.name: card for card in cards.values()}


def only(cells=None, *children, name="Ford guard", army="Alahan Lions [C5]"):
    haul = read(catalogue(entry(name, stats(cells), *children, cost=12), name=army))
    (fighter,) = haul.fighters.values()
    return fighter, "\n".join(haul.warnings)


def test_a_fighter_is_read_with_his_weapon():
    bow = entry("Bow: STR 3, 20/40/60", MUST, cost=2)
    fighter, _ = only(
        {"Aim": "3", "Mov": "12,5/17.5", "Abilities": "Living dead; Leadership/12,5, War steed"}, bow, HERO
    )
    assert (fighter.people, fighter.cost, fighter.character) == ("alahan", 14, True)
    assert (fighter.mov, fighter.mov_flying, fighter.att, fighter.strength, fighter.res) == (12.5, 17.5, 3, 4, 5)
    assert fighter.abilities == ("Living-dead", "Leadership/12,5", "War-horse")
    assert (fighter.size, fighter.base, fighter.weapon) == (Size.LARGE, Base.CAVALRY, Weapon("Bow", 3, (20, 40, 60)))


@pytest.mark.parametrize(
    ("cells", "field", "value", "guess"),
    [
        ({"Mov": "1-"}, "mov", 10, 'MOV "1-" is read as 10'),
        ({"Mov": "2"}, "mov", 20, 'MOV "2" is read as 20'),
        ({"Cou/Fea": "6"}, "cou", 6, '"6" has no C or F, and is read as COU 6'),
        ({"Cou/Fea": "6", "Abilities": "Undead"}, "fear", 6, '"6" has no C or F, and is read as FEAR 6'),
        ({"Def-Res": "-10"}, "res", 10, 'DEF/RES "-10" is read as RES 10'),
        ({"Ini": "4*"}, "ini", 4, 'INI "4*" is read as INI 4'),
        ({"Abilities": "Bravrey"}, "abilities", ("Bravery",), '"Bravrey" is read as Bravery'),
        ({"Abilities": "Tueur né"}, "abilities", ("Born killer",), '"Tueur né" is read as Born killer'),
    ],
)
def test_each_guess_is_reported_with_its_place(cells, field, value, guess):
    fighter, warnings = only(cells)
    assert getattr(fighter, field) == value
    assert f"Alahan Lions [C5].cat, line 4: Ford guard: {guess}" in warnings


def test_an_ability_of_c5_alone_stays_as_text():
    fighter, warnings = only({"Abilities": "Resolute/2, Juggler/3"})
    assert fighter.abilities == ("Resolution/2", "Juggler/3")
    assert "1 of 2 mentions of abilities (50%)" in warnings
    assert "Juggler/3 (1)" in warnings


def test_magic_faith_and_machines_leave_the_abilities():
    mage, _ = only({"Pow": "5", "Abilities": "Light and Air Adept/Ermetism; Theurgy, Scout"})
    assert (mage.rank, mage.elements, mage.paths) == (Rank.ADEPT, ("light", "air"), ("hermetism", "theurgy"))
    assert mage.abilities == ("Scout",)
    priest, _ = only({"Fervour": "2\\1\\0 (zealot)", "Abilities": "Faithful of Merin/12.5"})
    assert (priest.rank, priest.aspects, priest.cult, priest.aura) == (Rank.ZEALOT, (2, 1, 0), "merin", 12.5)
    cells = {"Aim": "2", "Abilities": "Light perforating artillery, Weight/4, Structure points/5"}
    gun, _ = only(cells, entry("Steam gun: STR 9+2d6, 20/40/60", MUST), entry("Steam (MOV, FEAR)", MUST))
    assert (gun.machine, gun.weapon.artillery) == (Machine(structure=5, weight=4), "light")
    assert gun.equipment == ("Steam gun/shot 2d6", "Steam/MOV", "Steam/FEAR")
    assert all(map(knowledge_for().enforces, gun.equipment))
    assert only(name="Ford musician")[0].role is Role.MUSICIAN


def test_a_french_catalogue_is_read_as_french():
    cells = {"MOU": "10", "INI": "3", "ATT/FOR": "3/4", "DEF/RES": "2/5", "PEUR": "4", "DIS": "1", "Rang": "Élite"}
    haul = read(catalogue(entry("Garde", profile("Profil", cells | {"Compétences": "Brutal, Bravoure"}), cost=9)))
    fighter = named(haul.fighters)["Garde"]
    assert (fighter.abilities, fighter.rank, fighter.fear) == (("Ruthless", "Bravery"), Rank.ELITE, 4)


@pytest.mark.parametrize(
    ("army", "people"),
    [
        ("Akkylannie Griffins [C5]", "akkylannie"),
        ("Mid-Nor Dwarves [C5]", "mid-nor"),
        ("Keltoi Druni [C5]", "drune"),
        ("Sessair Kelts [C5]", "sessairs"),
        ("Daïkinee Elves [C5]", "daikinee"),
        ("Marsh Folk [C5]", "marsh-folk"),
    ],
)
def test_the_people_comes_from_the_catalogue(army, people):
    assert only(army=army)[0].people == people


def test_choices_and_modifiers_make_variants():
    arms = group("Choose weapon", MUST, entry("Sword: +1 INI"), entry("Pick + 2 STR", cost=1))
    scout = entry(
        "Lookout", stats({}, when("Dis", 2, "Drilled", "atLeast", "increment")), entry("Drilled", cost=3), cost=8
    )
    found = named(read(catalogue(entry("Guard", stats(), arms, cost=10), scout)).fighters)
    assert {name: (one.cost, one.ini, one.strength, one.dis) for name, one in found.items()} == {
        "Guard (Sword)": (10, 4, 4, 2),
        "Guard (Pick)": (11, 3, 6, 2),
        "Lookout": (8, 3, 4, 2),
        "Lookout (Drilled)": (11, 3, 4, 4),
    }


def test_links_are_followed_across_files():
    common = system(entry("Lamp", explained(), cost=4), entry("Hireling", stats(), cost=5))
    army = catalogue(link("Hireling", points(7)), entry("Warden", stats(), group("Artifacts", link("Lamp")), cost=30))
    haul = read(army, common)
    hireling, lamp = named(haul.fighters)["Hireling"], named(haul.extras)["Lamp"]
    assert (haul.source, hireling.people, hireling.cost) == ("confrontation-c5", "alahan", 7)
    assert (lamp.kind, lamp.cost, lamp.text, lamp.bearers) == (Kind.ARTEFACT, 4, "It glows.", ("Warden",))


def test_a_profile_may_be_behind_an_info_link():
    card = stats().replace("<profile ", '<profile id="card" ')
    army = catalogue(entry("Guard", link("card", tag="infoLink"), cost=10), card)
    assert named(read(army).fighters)["Guard"].res == 5


def test_modifiers_say_who_may_take_an_option_and_at_what_cost():
    solo = entry("Solo/Grit", explained(), when("hidden", "true", "Page"), when("points", 5, "characters"), cost=2)
    men = [
        entry(name, stats(), link("Solo/Grit"), *more, cost=9) for name, *more in (["Page"], ["Guard"], ["Earl", HERO])
    ]
    found = read(catalogue(*men, shared=[solo])).extras.values()
    assert {(one.kind, one.cost, one.bearers) for one in found} == {
        ("capacity", 2, ("Guard",)),
        ("capacity", 5, ("Earl",)),
    }


def test_spells_go_by_path_or_by_their_owners_marker():
    shown = when("hidden", "false", "[Acheron] Crone", "atLeast")
    paths = group("Necromanzia", entry("Respiro dei morti", SPELL))
    spells = catalogue(
        entry("[Acheron] Crone Spells", shown, entry("Gelo", SPELL), paths, hidden="true"), name="Spells"
    )
    army = catalogue(entry("The old crone", stats({"Pow": "4"}), link("[Acheron] Crone"), cost=40), name="Acheron")
    found = named(read(spells, army, system(entry("[Acheron] Crone", MUST))).extras)
    own, common = found["Gelo"], found["Respiro dei morti"]
    assert (own.bearers, own.plays_as, own.cost, own.intensity) == (("The old crone",), None, None, 2)
    assert (common.bearers, common.paths, common.plays_as) == ((), ("necromancy",), "Respite of the Dead")


def test_cycles_missing_targets_and_bad_entries_are_reported():
    guard = entry("Guard", stats(), link("Loop"), link("Nowhere"), cost=10)
    bad = entry("Titan", stats({"Ini": "300"}), cost=10), entry("Vague", stats(), cost="ten")
    haul = read(catalogue(guard, *bad, link("Gone", tag="catalogueLink"), shared=[entry("Loop", link("Loop"))]))
    assert list(named(haul.fighters)) == ["Guard"]
    assert all(words in "\n".join(haul.warnings) for words in ("Gone; Nowhere", '"Loop" links back to itself'))
    assert [one.name for one in haul.skipped] == ["Titan", "Vague"]
    assert re.search(r"\.cat, line \d+: INI: expected a whole number of at most 99", haul.skipped[0].reason)


def test_armies_imported_one_at_a_time_add_up():
    def bring(army, fighter):
        files = [
            system(entry("Lamp", explained(), cost=4)),
            catalogue(entry(fighter, stats(), link("Lamp"), cost=9), name=army),
        ]
        return intake.import_files(files, "files", knowledge_for())

    for army, fighter in (("Alahan", "Guard"), ("Dirz", "Clone"), ("Alahan", "Warden")):
        bring(army, fighter)
    again = bring("Dirz", "Clone")
    assert (again.added, again.changed, again.removed) == (0, 0, 0)
    assert {key for key in library.fighters() if "/" in key} == {
        "confrontation-c5/alahan.warden",
        "confrontation-c5/dirz.clone",
    }
    assert [one.bearers for one in library.extras().values()] == [("Clone", "Warden")]


def test_only_the_latest_revision_is_read():
    old, new = (catalogue(entry("Guard", stats(), cost=cost), revision=cost) for cost in (9, 10))
    haul = read(old, new)
    assert ([one.cost for one in haul.fighters.values()], len(haul.skipped)) == ([10], 1)


def selection(name, *children, cost=0, number=1, **values):
    values = {"id": name, "name": name, "entryId": name, "number": number, "type": "upgrade"} | values
    return element("selection", *children, points(cost), **values)


def model(name, *children, cells=None, category="Troops", **values):
    standing = element("category", name=category, entryId=category, primary="true")
    return selection(name, stats(cells), standing, *children, type="model", **values)


def force(name, army, *children):
    return element("force", *children, id=name, name=name, entryId=name, catalogueId=army, catalogueName=army)


def roster(*children, game="Confrontation [C5]", key=C5):
    schema = "http://www.battlescribe.net/schema/rosterSchema"
    text = element("roster", *children, id="r", name="Night raid", gameSystemId=key, gameSystemName=game, xmlns=schema)
    return File("raid.ros", text.encode())


def raid():
    crone = model(
        "The old crone",
        selection("[Acheron] Crone"),
        selection("Lamp", explained(), cost=4),
        selection("Minor", selection("Raccoglimento", explained()), cost=3),
        cells={"Pow": "4", "Abilities": "Darkness Initiate/Necromancy"},
        category="Characters",
        cost=40,
    )
    bows = selection("Bow: STR 3 20/40/60", number=4, cost=4)
    archers = model("Bone archer", bows, cells={"Aim": "2"}, number=4, cost=40)
    allies = force("Allies (max 30%)", "Dirz Alchemists [C5]", *[model("Clone", selection("Axe: +1 ATT"), cost=9)] * 2)
    spells = selection("[Acheron] Crone Spells", selection("Freccia di Mana", SPELL), selection("Gelo", SPELL))
    core = force("Army Core", "Acheron Undeads [C5]", crone, archers, allies)
    return roster(points(109), points(150, "costLimit"), core, force("Spells", "A-Spells", spells))


def as_new_recruit(file):
    def convert(node):
        values = {key: int(value) if value.isdigit() else value for key, value in node.attrib.items()}
        lists = {one.tag.partition("}")[2]: list(map(convert, one)) for one in node}
        return values | lists | ({"$text": node.text} if (node.text or "").strip() else {})

    return File("raid.json", json.dumps({"roster": convert(ElementTree.fromstring(file.data))}).encode())


def test_a_roster_becomes_an_army():
    haul = read(raid())
    (army,) = haul.armies
    assert (army.name, army.people, army.points, haul.fighters, haul.skipped) == ("Night raid", "acheron", 150, {}, [])
    assert [(card.fighter.name, card.fighter.people, card.fighter.cost, card.count) for card in army.cards] == [
        ("The old crone", "acheron", 40, 1),
        ("Bone archer", "acheron", 11, 3),
        ("Bone archer", "acheron", 11, 1),
        ("Clone (Axe)", "dirz", 9, 2),
    ]
    crone = army.cards[0]
    assert (crone.spells, crone.artefacts, crone.virtues) == (
        ("Freccia di Mana", "Gelo"),
        ("Lamp",),
        ("Raccoglimento",),
    )
    assert [(one.cost, one.plays_as) for one in crone.copies] == [
        (None, "Arrow of Mana"),
        (None, None),
        (3, "Meditation"),
        (4, None),
    ]
    assert "Freccia di Mana (15, not 0)" in "\n".join(haul.warnings)
    assert not any("the roster says" in warning for warning in haul.warnings)


def test_a_roster_reads_the_same_however_it_is_saved():
    archive = BytesIO()
    with ZipFile(archive, "w") as out:
        out.writestr("Another name v1.2", raid().data)
    zipped = opened([File("raid.rosz", archive.getvalue())])[0]
    wide = File("raid.ros", f"\r\n{raid().data.decode()}".encode("utf-16"))
    assert [read(one).armies for one in (zipped, wide, as_new_recruit(raid()))] == [read(raid()).armies] * 3


def test_an_imported_roster_is_saved_and_plays():
    (key,) = intake.import_files([raid()], "raid.ros", knowledge_for()).armies
    assert library.load_army(key) == read(raid()).armies[0]
    assert Game.start(key, key, seed=1, log=False).play(make_bot("random"), make_bot("random")) is not None


def test_what_a_roster_loses_is_reported():
    haul = read(roster(points(30), force("Core", "Dirz", model("Clone", cost=9), selection("Nexus: Altar", cost=21))))
    assert [one.name for one in haul.skipped] == ["Nexus: Altar"]
    assert "the roster says 30 A.P., and what was read comes to 9" in "\n".join(haul.warnings)


STAR_WAR = roster(
    force("Patrol", "Marines", selection("Trooper", profile("Unit", {"M": "6"}))), game="Star War", key="x"
)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (STAR_WAR, "raid.ros: not Confrontation: this roster is for Star War"),
        (as_new_recruit(STAR_WAR), "not Confrontation: this roster is for Star War"),
        (catalogue(name="Marines", gameSystemId="x"), 'not Confrontation: this catalogue is "Marines"'),
        (roster(), "no fighter"),
        (roster(force("Core", "Dirz", model("Clone", number=101))), "limit of 100 fighters"),
        (roster(force("Core", "Dirz", model("Clone", number="x"))), r"line \d+: Clone: .* not a number"),
        (File("a.ros", b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>'), "DTD"),
        (File("a.ros", raid().data[:900]), r"a\.ros, line \d+: not valid XML"),
        (File("a.cat", b"<html/>"), "not a BattleScribe"),
        (File("a.ros", b"<roster>" + b"<forces><force>" * 60), "deeper than the limit of 100"),
        (File("a.json", b'{"roster": {"forces": ' + b"[" * 100_000), "deeper than the limit of 100"),
        (File("a.json", b'{"roster": {"forces": [3]}}'), r"at forces\[1\]: expected a force"),
        (File("a.json", b'{"roster": {\n"name"}}'), "line 2: not valid JSON"),
    ],
)
def test_refusals(file, cause):
    with pytest.raises(BadInput, match=cause):
        read(file)


def test_another_game_beside_ours_is_skipped_and_other_files_are_left():
    assert "not Confrontation" in read(STAR_WAR, raid()).skipped[0].reason
    assert read(File("package.json", b'{"name": "x"}'), File("a.csv", b"name,cost")) is None


@pytest.mark.parametrize(("module", "limit"), [(trees, "MOST_ELEMENTS"), (links, "MOST_STEPS")])
def test_the_work_is_limited(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(BadInput, match="limit of 10 "):
        only()


def test_links_that_fan_out_are_followed_once_and_only_so_deep():
    def chain(length):
        steps = [entry(f"s{at}", link(f"s{at + 1}"), link(f"s{at + 1}")) for at in range(length)]
        return catalogue(entry("Guard", stats(), link("s0"), cost=9), shared=steps)

    assert len(read(chain(40)).fighters) == 1
    with pytest.raises(BadInput, match="deeper than the limit of 50"):
        read(chain(60))


def test_a_negative_minimum_requires_nothing():
    fighter, _ = only({}, entry("Barony", MUST.replace('value="1"', 'value="-17"'), cost=3))
    assert (fighter.cost, fighter.equipment) == (12, ())


def test_a_discount_is_listed_at_no_cost():
    haul = read(catalogue(entry("Guard", stats(), entry("House/Levy", explained(), cost=-2), cost=9)))
    assert named(haul.extras)["House/Levy"].cost == 0
    assert "House/Levy: gives back 2 A.P." in "\n".join(haul.warnings)


def test_a_small_catalogue_is_given_fewer_steps(monkeypatch):
    monkeypatch.setattr(links, "_FIRST_STEPS", 0)
    monkeypatch.setattr(links, "_STEPS_AN_ELEMENT", 20)
    shared = [entry("Hub", *(link(f"s{at}") for at in range(60))), *(entry(f"s{at}") for at in range(60))]
    guards = [entry(f"Guard {at}", stats(), link("Hub"), cost=9) for at in range(60)]
    with pytest.raises(BadInput, match=r"limit of \d\d,\d{3} steps"):
        read(catalogue(*guards, shared=shared))


# What the schema allows, and the C5 data happens not to use.


def test_booleans_and_decimals_in_every_spelling():
    options = (
        entry("Bow: STR 3, 20/40/60", MUST, hidden="1"),
        entry("Cloak", MUST, cost=".5"),
        entry("Hat", MUST, cost="1."),
    )
    fighter, warnings = only({}, *options)
    assert (fighter.weapon, fighter.equipment) == (None, ("Cloak", "Hat"))
    assert "the cost of 13.5" in warnings


@pytest.mark.parametrize(
    ("old", "new", "cost"),
    [('"selections"', '"points"', 12), ("scope", 'percentValue="true" scope', 12), ('"parent"', '"Ford guard"', 15)],
)
def test_only_a_least_number_of_selections_makes_an_option_required(old, new, cost):
    assert only({}, entry("Cloak", MUST.replace(old, new), cost=3))[0].cost == cost


def test_types_are_known_by_their_ids():
    types = element("profileType", id="magic", name="Spell Card"), element("costType", id="ap", name="A.P.")
    spell = entry("Gelo", SPELL.replace('typeName="Spell Card"', 'typeId="magic"'))
    priced = element(
        "selectionEntry", stats(), spell, element("modifier", type="set", field="ap", value=7), name="Seer"
    )
    haul = read(catalogue(*types, priced))
    assert (named(haul.fighters)["Seer"].cost, named(haul.extras)["Gelo"].kind) == (7, Kind.SPELL)


def test_modifiers_of_names_and_categories_and_those_that_repeat():
    repeat = element("repeat", field="selections", scope="parent", value=1, repeats=2, childId="Plate")
    armour = element("modifier", repeat, type="increment", field="Def-Res", value=1)
    card = profile("Profile Card", {"Ini": "3", "Res": "5"}, armour.replace("Def-Res", "Res"))
    changes = when("name", "captain", "Plate", "atLeast", "append"), when("category", "hero", "Plate", "atLeast", "add")
    haul = read(
        catalogue(
            element("categoryEntry", id="hero", name="Characters"), entry("Guard", card, entry("Plate"), *changes)
        )
    )
    assert {name: (one.res, one.character) for name, one in named(haul.fighters).items()} == {
        "Guard": (5, False),
        "Guard captain (Plate)": (7, True),
    }


@pytest.mark.parametrize("counted", ["Plate", "Armour", "heavy"])
def test_an_option_counts_under_its_group_and_its_categories_and_may_change_only_the_cost(counted):
    armour = group("Armour", entry("Plate", element("categoryLink", targetId="heavy")))
    guard = entry("Guard", stats(), armour, when("points", 4, counted, "atLeast", "increment"), cost=9)
    assert {one.name: one.cost for one in read(catalogue(guard)).fighters.values()} == {"Guard": 9, "Guard (Plate)": 13}


def test_an_option_that_is_required_twice_counts_twice():
    repeat = element("repeat", field="selections", scope="parent", value=1, repeats=1, childId="Knife")
    dearer = element("modifier", repeat, type="increment", field="points", value=3)
    assert only({}, entry("Knife", MUST.replace('"1"', '"2"')), dearer)[0].cost == 18


def test_an_army_takes_the_root_entries_of_a_library():
    hired = catalogue(entry("Hireling", stats(), cost=5, **{"import": "true"}), name="Common", library="1")
    taking = element("catalogueLink", id="to", name="Common", targetId="Common", importRootEntries="true")
    assert [one.people for one in read(hired, catalogue(taking)).fighters.values()] == ["alahan"]


def test_what_is_hidden_is_left_out():
    secret = element("rule", id="secret", name="Secret", hidden="true", text="<description>Hush.</description>")
    assert read(catalogue(entry("Guard", stats(), secret, cost=9))).extras == {}
    unused = stats({"Ini": "9"}).replace("<profile ", '<profile hidden="true" ')
    haul = read(roster(force("Core", "Dirz", selection("Clone", unused, stats(), secret, cost=9))))
    assert ([(card.fighter.ini, card.extras) for card in haul.armies[0].cards], haul.skipped) == ([(3, ())], [])


def test_a_game_system_cannot_take_the_users_own_shelf():
    assert read(catalogue(entry("Guard", stats(), cost=9), name="Own", tag="gameSystem")).source == "own-file"
