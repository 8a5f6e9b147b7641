import pytest
from msgspec import convert, to_builtins
from msgspec.structs import replace

from aarklash.cards.armies import Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.library import armies, starter_fighters
from aarklash.editions.building import give
from aarklash.editions.lookup import builder_for
from aarklash.kernel.errors import BadInput
from tests.editions.c3.belongings.plays import AEGIS, EDITION, army, card, hero, priest
from tests.stage import profile

BUILDER = builder_for("c3")
BOOK = {one.name: one for one in BUILDER.book()}


def verdict(*cards, people=None, points=300, **fields):
    return BUILDER.check(replace(army(*cards, people=people, points=points), **fields))


def broken(*cards, **fields):
    return [one.rule for one in verdict(*cards, **fields).problems]


def own(kind, name="Oddity", **fields):
    return convert({"kind": kind, "name": name, **fields}, Extra)


def having(bearer, *extras):
    for one in extras:
        bearer = give(bearer, one, copied=True)
    return bearer


def mage(line="", **fields):
    return hero(f"POW 3, {line}", **{"rank": "initiate", "elements": ["light"], "paths": ["hermetism"], **fields})


def test_example_the_royal_escort_of_alahan():
    armour, aegis = own("artefact", "Armour of Allmoon", cost=19), own("spell", "Elemental Aegis", cost=13)
    found = verdict(
        having(mage(name="Migail", cost=44), armour, aegis),
        card(name="Paladin", cost=23, count=2),
        card(name="Swordsman", cost=14),
        card(name="Guard", cost=12, count=3),
        card(name="Ballista", cost=55, machine={"crew": 2}, crew=[profile(cost=16)] * 2),
        card(name="Exorcist", cost=38, people="akkylannie"),
    )
    assert (found.legal, found.cost, found.costs) == (True, 297, (76, 46, 14, 36, 87, 38))
    assert {one.id: (one.used, one.limit) for one in found.quotas} == {
        "points": (297, 300),
        "contingent": (11, 15),
        "characters": (76, 150),
        "machines": (87, 90),
        "allies": (38, 90),
    }


def test_the_starter_armies_are_legal():
    starters = {key: one for key, one in armies(own=False)[0].items() if one.edition == "c3"}
    assert [key for key, one in starters.items() if not BUILDER.check(one).legal] == []


def test_an_army_with_no_cards_yet():
    found = verdict(people="wolfen")
    assert (found.legal, found.cost, found.quotas[0].limit) == (True, 0, 300)


def test_a_problem_names_its_rule_its_card_and_its_remedy():
    assert to_builtins(verdict(card(), card(name="Guard", count=4)).problems[0]) == {
        "rule": "card",
        "message": "A card stands for 3 fighters at most, and that of Guard has 4.",
        "remedy": "Share these fighters among several cards.",
        "card": 1,
        "waived": False,
    }


def test_every_problem_is_a_rule_that_can_be_waived():
    words = {key: text for key, text in EDITION.templates.items() if key.startswith("army.")}
    illegal = {key.removeprefix("army.") for key, text in words.items() if text.startswith("illegal: ")}
    assert illegal == {one.id for one in BUILDER.rules()}


def test_a_waived_rule_is_reported_but_the_army_is_legal_and_plays_unwarned():
    crowd = replace(army(card(count=4)), waived=("Card",))
    found = BUILDER.check(crowd)
    assert (found.legal, [one.waived for one in found.problems], EDITION.warnings(crowd)) == (True, [True], [])
    assert not BUILDER.check(replace(crowd, points=20)).legal


def test_an_unknown_rule_or_format_is_refused():
    with pytest.raises(BadInput, match=r'no rule "contingant".*contingent'):
        verdict(card(), waived=("contingant",))
    with pytest.raises(BadInput, match=r'no format "league".*standard, tournament'):
        verdict(card(), format="league")
    assert [one.id for one in EDITION.warnings(replace(army(card()), format="league"))] == ["army.unknown-format"]


@pytest.mark.parametrize(
    ("cards", "found"),
    [
        ([hero(cost=80), card(count=3)], []),
        ([hero(cost=200), card(cost=100, count=2), card(cost=0)], []),
        ([hero(cost=60, artefacts=["Ring of Fortune"]), card(count=3)], []),
        ([hero(cost=79), card(count=3)], ["tournament-characters"]),
        ([hero(cost=80), card(count=2)], ["tournament-miniatures"]),
        ([hero(cost=80), *[card(cost=1)] * 20], ["contingent"]),
        ([hero(cost=80), card(cost=107, count=3)], ["points"]),
        ([hero(cost=80), card(count=2), card(cost=201)], ["tournament-fighter"]),
        ([hero(cost=80), card(count=2), card(cost=121, machine={})], ["machines"]),
        ([hero(cost=80), card(count=3, people="cynwall")], ["tournament-allies"]),
        ([hero(cost=80), card("Mercenary", count=3, people="dirz")], ["tournament-allies"]),
        ([hero(cost=80), card("Mercenary", count=3)], []),
        ([hero(cost=80), card("Stateless", count=3, people="dirz")], []),
    ],
)
def test_the_tournament_has_its_own_limits_at_400_points(cards, found):
    assert broken(*cards, format="Tournament") == found


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ({"machine": {"crew": 2}, "crew": [profile()] * 3}, []),
        ({"crew": [profile()]}, ["crew"]),
        ({"machine": {"structure": 4}, "crew": [profile()]}, ["crew"]),
        ({"machine": {"crew": 2}, "crew": [profile()]}, ["servants"]),
        ({"machine": {"crew": 1}, "crew": [profile()], "count": 2}, ["machine-card"]),
        ({"machine": {"crew": 1}, "crew": [profile(), profile(machine={})]}, ["machine-as-crew"]),
    ],
)
def test_crews(fields, found):
    assert broken(card(**fields)) == found


def test_two_versions_of_a_character_or_of_a_unique_beast_are_one_too_many():
    assert broken(hero(name="Orla (I) the Young"), hero(name="orla (II)")) == ["unique"]
    assert broken(hero(name="Orla"), hero(name="Orlan")) == []
    assert broken(card(name="The Korgan", count=2)) == ["unique"]


def test_templars_of_the_inquisition_need_an_inquisitor():
    templar = card(name="Templier de l'Inquisition")
    assert (broken(templar), broken(templar, hero(name="Orla, Inquisiteur"))) == (["inquisitor"], [])


@pytest.mark.parametrize(
    "extra",
    [
        own("spell", "ardent blast"),
        own("capacity", "Réduction des blessures"),
        own("capacity", "Lunar Gift"),
        own("artefact", facts=[("Set", "Incarnation")]),
    ],
)
def test_forbidden_cards(extra):
    assert broken(having(mage(), extra)) == ["forbidden"]


def test_a_forbidden_name_needs_no_copy_and_a_printed_one_is_only_ignored():
    assert broken(mage(spells=["Rift"])) == ["forbidden"]
    found = verdict(card(name="Archer", abilities=["Tir de précision"]))
    assert (found.legal, found.notes) == (True, ('Archer has "Tir de précision", which Confrontation 3 ignores.',))


def test_a_copy_plays_as_the_books_card_at_the_books_cost():
    his = having(mage(cost=30), own("spell", "Flèche", plays_as="Arrow of Mana", cost=99))
    assert EDITION.cards.outfit(his.fighter, his) == EDITION.cards.outfit(his.fighter, mage(spells=["Arrow of Mana"]))
    assert (verdict(his).cost, verdict(his).notes) == (30 + BOOK["Arrow of Mana"].cost, ())


def test_any_other_copy_is_costed_for_each_fighter_and_named_as_not_enforced():
    found = verdict(having(card(name="Guard", cost=10, count=3), own("capacity", cost=2), own("capacity", "Free")))
    assert found.cost == 36
    assert found.notes == (
        'Guard has "Oddity", which the table does not enforce.',
        'Guard has "Free", which the table does not enforce.',
        '"Free" has no cost on its card, and is counted as 0 A.P.',
    )


@pytest.mark.parametrize(
    ("bearer", "extra", "found"),
    [
        (mage(), own("spell", paths=["Hermetism"], elements=["Light"], intensity=6, peoples=["ways-of-light"]), []),
        (mage(spells=["Arrow of Mana"]), own("spell", intensity=6), ["intensity"]),
        (mage(), own("spell", paths=["necromancy"]), ["spell-path"]),
        (mage(), own("spell", elements=["fire"]), ["spell-element"]),
        (mage(), own("spell", peoples=["dirz"]), ["reserved"]),
        (mage(), own("spell", bearers=["Another"]), ["bearer"]),
        (hero(), own("spell"), ["no-magician"]),
        (hero(), own("miracle"), ["no-faithful"]),
        (priest(), own("miracle", paths=["Arïn"], aspects=[1, 1, 0]), []),
        (priest(), own("miracle", paths=["merin"]), ["cult"]),
        (priest(), own("miracle", aspects=[2, 0, 0]), ["aspects"]),
        (priest("Warrior-monk", miracles=[AEGIS]), own("miracle"), ["one-miracle"]),
        (priest(rank="devout", virtues=["Penitence"]), own("virtue"), ["virtues"]),
        (mage(artefacts=["Ring of Fortune"]), own("artefact"), ["artefacts"]),
        (card(), own("artefact"), ["for-characters"]),
        (card(name="Guard (2)"), own("artefact", bearers=["guard"]), []),
        (hero("Inalterable"), own("artefact"), ["inalterable"]),
        (hero("Inalterable"), own("artefact", bearers=["Hero"]), []),
    ],
)
def test_a_copy_is_held_to_its_own_figures(bearer, extra, found):
    assert broken(having(bearer, extra)) == found


def test_the_book_has_its_figures_and_is_valid_as_cards():
    assert convert(to_builtins(BUILDER.book()), list[Extra]) == BUILDER.book()
    star = BOOK["Solar Star"]
    assert (star.paths, star.elements, star.intensity > 0) == (("solaris",), ("light",), True)
    assert "difficulty" in dict(star.facts)
    assert (BOOK[AEGIS].aspects is not None, BOOK["Consecration"].kind) == (True, Kind.CAPACITY)


@pytest.mark.parametrize(
    "bearer",
    [
        card(count=3),
        mage(spells=["Arrow of Mana"]),
        priest(artefacts=["Ring of Fortune"]),
        card("Warrior-monk", aspects=[1, 0, 1], cult="arin", aura=10),
    ],
)
def test_the_offers_are_exactly_what_the_check_accepts_and_at_its_cost(bearer):
    library = [own("spell", intensity=9), own("miracle", cost=4), own("artefact", cost=7), own("capacity", "Rift")]
    # This other faithful has the army's one rune of healing.
    other = priest(name="Other", artefacts=["Minor Rune of Healing"])
    offered = {(one.kind, one.name): one for one in BUILDER.offers(army(bearer, other, points=200), 0, library)}
    before = verdict(bearer, other, points=200).cost
    for extra in [*BOOK.values(), *library]:
        found = verdict(give(bearer, extra, copied=True), other, points=200, waived=("points", "characters"))
        offer = offered.get((extra.kind, extra.name))
        assert (offer is not None) == (found.legal and extra.name not in bearer.spells), extra.name
        assert offer is None or offer.cost * bearer.count == found.cost - before, extra.name


def test_an_offer_from_the_library_brings_its_copy_and_a_waived_rule_widens_the_offers():
    sword, troops = own("artefact", cost=5), army(card())
    assert [one.name for one in BUILDER.offers(troops, 0, [sword])] == ["Consecration"]
    offer = BUILDER.offers(replace(troops, waived=("for-characters",)), 0, [sword])[-1]
    assert offer.given_to(troops.cards[0]) == Card(profile(), artefacts=("Oddity",), copies=(sword,))


@pytest.mark.parametrize(
    ("line", "people", "may"),
    [
        ("", "cynwall", True),
        ("", "dirz", False),
        ("Mercenary", "dirz", True),
        ("Alliance/Lions", "dirz", True),
        ("Being of Darkness/3", "immortals", False),
    ],
)
def test_who_may_join(line, people, may):
    assert BUILDER.may_join("alahan", profile(line, people=people)) == may


def test_each_people_is_introduced():
    assert {one.id for one in BUILDER.peoples() if one.summary} == {one.people for one in starter_fighters().values()}


@pytest.mark.parametrize(
    ("people", "path", "other"),
    [("behemoth", "paths-of-destiny", "ways-of-light"), ("dun-scaith", "meanders-of-darkness", "paths-of-destiny")],
)
def test_the_faithful_of_a_later_people_take_their_paths_miracles(people, path, other):
    faithful = hero("", people=people, rank="devout", aspects=[1, 1, 1], cult="reeds", aura=10)
    assert not broken(having(faithful, own("miracle", paths=[path])), people=people)
    assert broken(having(faithful, own("miracle", paths=[other])), people=people)
