"""Raising an army (1.4.5, 1.4.8, 1.5, 1.M, 1.N, appendices 2 and 3)."""

from random import Random

import pytest
from msgspec.structs import replace

from aarklash.cards import library
from aarklash.cards.armies import Army, UnitPlan
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Machine, Rank, Role
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.lookup import builder_for, ruleset_for
from aarklash.editions.ragnarok.building.forbidden import FORBIDDEN
from aarklash.kernel.errors import BadInput
from aarklash.printing import print_army
from tests.editions.ragnarok.battles import card

BUILDER, EDITION = builder_for("ragnarok"), ruleset_for("ragnarok").edition


def own(line="", count=1, **fields):
    return card(line, count, **{"people": "alahan", **fields})


def hero(line="", name="Hero", **fields):
    return own(line, character=True, name=name, **fields)


def gun(cost, **fields):
    return own(cost=cost, machine=Machine(structure=3), **fields)


def army(*units, people="alahan", points=2000, led=True, **more):
    """Each Unit is a card or a list of cards. With `led`, a Commander-in-Chief of 10 A.P. comes last."""
    units = [unit if isinstance(unit, list) else [unit] for unit in units]
    units += [[hero("Leadership/10", "Chief", people=people, chief=True)]] * led
    cards = tuple(replace(one, unit=number) for number, unit in enumerate(units) for one in unit)
    plans = (UnitPlan(),) * len(units)
    return Army(name="Host", edition="ragnarok", people=people, points=points, cards=cards, units=plans, **more)


def faults(*units, **more):
    return [one.rule for one in BUILDER.check(army(*units, **more)).problems]


def limits(*units):
    return {one.id: one.limit for one in BUILDER.check(army(*units)).quotas}


def with_cards(bearer, kind, *cards):
    copies = tuple(Extra(kind=Kind(kind), name=f"Card {n}", cost=1, **fields) for n, fields in enumerate(cards))
    return replace(bearer, copies=copies, **{f"{kind}s": tuple(one.name for one in copies)})


def test_example_1694_the_quotas_of_2000_points():
    assert limits() == {"points": 2000, "characters": 1000, "machines": 500, "allies": 500}
    assert faults(hero(cost=990), gun(500), own(count=50, people="akkylannie")) == []
    assert faults(hero(cost=991), gun(501), own(count=51, people="akkylannie")) == [
        "points",
        "characters",
        "machines",
        "allies",
    ]


def test_example_1696_the_quotas_within_400_points_of_allies():
    def griffins(character, machine):
        people = {"people": "akkylannie"}
        return hero(cost=character, **people), gun(machine, **people), own(cost=400 - character - machine, **people)

    assert (limits(*griffins(200, 100))["allied-characters"], limits(*griffins(200, 100))["allied-machines"]) == (
        200,
        100,
    )
    assert (faults(*griffins(200, 100)), faults(*griffins(201, 101))) == ([], ["allied-characters", "allied-machines"])


def test_example_1623_a_special_character_joins_the_first_two_categories():
    ranks = (Rank.REGULAR, Rank.ELITE, Rank.LIVING_LEGEND)
    assert [faults([own(count=5, rank=rank), hero(rank=Rank.SPECIAL)]) for rank in ranks] == [[], [], ["unit-rank"]]


def test_example_1620_only_one_of_two_namesakes_has_what_is_reserved_for_him():
    prisms = with_cards(hero(name="Meliador"), "artefact", {"bearers": ("Meliador",)})
    assert faults(prisms, hero(name="Meliador (II)")) == ["unique"]
    verdicts = [BUILDER.check(army(prisms, twin, waived=("unique",))) for twin in (hero(name="Meliador"), prisms)]
    assert [one.legal for one in verdicts] == [True, False]


def test_example_1626_swordsmen_and_spearmen_make_two_units():
    assert faults([own(count=5, name="Swords"), own(count=5, name="Spears")]) == ["unit-troops"]
    assert faults([own(count=5, name="Spears"), own(name="Swords", leaders=1)]) == ["unit-troops"]


def test_example_1708_a_unit_prints_one_card_for_each_profile():
    aides = [own(role=role, name=role.value) for role in Role]
    host = army([own(count=15, leaders=1), hero("Leadership/10"), *aides], led=False)
    assert print_army(EDITION, host, "cards").cards == 4


MAGE, MONK = {"pow": 3, "paths": ("hermetism",), "elements": ("light",)}, {"aspects": (1, 1, 1), "cult": "arin"}
BANNER = {"role": Role.STANDARD_BEARER, "army_standard": True}
ELITE = own(count=5, rank=Rank.ELITE)


@pytest.mark.parametrize(
    ("units", "broken"),
    [
        ([own(count=4)], ["unit-value"]),
        ([own(count=4, leaders=1)], []),
        ([own(cost=39, leaders=1)], ["unit-value"]),
        ([[own(count=4), hero()]], ["unit-value"]),
        ([own(**MAGE), own(role=Role.MUSICIAN)], []),
        ([[own(count=5), hero(people="akkylannie")], own(count=5, people="akkylannie")], ["unit-people"]),
        ([[ELITE, own(**MAGE), own(**MONK), hero("Assassin")]], []),
        ([[ELITE, own(role=Role.MUSICIAN)]], ["unit-rank"]),
        ([[ELITE, own("Warrior-mage", leaders=1, **MAGE)]], []),
        ([[ELITE, own(leaders=1, **MAGE)]], ["leader"]),
        ([own(role=Role.MUSICIAN, leaders=1)], ["leader"]),
        ([own("Living-dead", 5, leaders=1)], ["leader"]),
        ([[own("Living-dead", 5), own("Living-dead", leaders=1, **MAGE)]], []),
        ([own(rank=Rank.LIVING_LEGEND, **BANNER)], []),
        ([own(rank=Rank.ELITE, **BANNER)], ["army-standard"]),
        ([own(rank=Rank.LIVING_LEGEND, **BANNER)] * 2, ["one-standard"]),
        ([hero("Leadership/5", chief=True)], ["one-chief"]),
        ([own(count=5, people="wolfen")], ["not-allied"]),
        ([own(count=5, people="cadwallon")], []),
        ([own(cost=50, machine=Machine(crew=2), crew=[own().fighter])], ["servants"]),
        ([hero(cost=600, machine=Machine())], ["machines"]),
        ([with_cards(hero(), "artefact", {}, {})], ["artefacts"]),
        ([with_cards(own(count=5), "artefact", {})], ["for-characters"]),
        ([with_cards(own(**MAGE), "spell", {"intensity": 6})], []),
        ([with_cards(own(**MAGE), "spell", {"intensity": 7})], ["intensity"]),
        ([with_cards(own("Warrior-mage", **MAGE), "spell", {"intensity": 4})], ["intensity"]),
        ([with_cards(own(**MAGE), "spell", {"paths": ("sorcery",)})], ["spell-path"]),
        ([with_cards(own(**MAGE), "spell", {"elements": ("water",)})], ["spell-element"]),
        ([with_cards(own("Selenite", **MAGE), "spell", {"elements": ("water",)})], []),
        ([own(pow=3, elements=("darkness",))], ["forbidden-element"]),
        ([with_cards(own(**MAGE), "spell", *[{"facts": (("sort", "ritual"),), "intensity": 9}] * 2)], []),
        ([with_cards(own(**MAGE), "spell", *[{"facts": (("sort", "ritual"),)}] * 3)], ["rituals"]),
        ([with_cards(own(**MONK), "miracle", {"aspects": (2, 0, 0)})], ["aspects"]),
        (
            [with_cards(own(**MONK), "miracle", *[{"facts": (("sort", "communion"),), "aspects": (4, 0, 0)}] * 3)],
            ["communions"],
        ),
        ([with_cards(own(**MONK), "miracle", {"paths": ("ways-of-light",)}, {})], []),
        (
            [with_cards(own("Warrior-monk", **MONK), "miracle", {"paths": ("ways-of-light",)}, {})],
            ["cult", "one-miracle"],
        ),
    ],
)
def test_each_rule_of_a_unit_and_of_a_fighter(units, broken):
    assert faults(*units) == broken


@pytest.mark.parametrize(
    ("units", "people", "broken"),
    [
        ([own(count=5)], "alahan", ["chief"]),
        ([own("Leadership/10")], "alahan", ["chief"]),
        ([hero("Leadership/10")], "alahan", []),
        ([hero(chief=True)], "alahan", ["chief-unfit"]),
        ([hero(chief=True, leaders=1)], "alahan", []),
        ([hero("Leadership/10, Mercenary", chief=True), own(count=5)], "cynwall", ["chief-allied"]),
        ([hero("Leadership/10", chief=True, people="cynwall", **MAGE)], "cynwall", ["chief-path"]),
        ([hero("Leadership/10", chief=True, people="acheron", pow=3, paths=("Circæus",))], "acheron", []),
    ],
)
def test_who_may_command(units, people, broken):
    assert faults(*units, people=people, led=False) == broken


def test_an_alliance_is_read_from_the_host():
    assert BUILDER.may_join("devourers", own(people="drune").fighter)
    assert not BUILDER.may_join("drune", own(people="devourers").fighter)


def test_a_hyperian_needs_no_allied_troops_but_counts_against_other_characters():
    hyperian = hero("Hyperian", cost=60)
    assert (faults(hyperian, people="cynwall"), faults(hyperian, people="sessairs")) == ([], ["allied-characters"])
    assert faults(hyperian, hero(name="Other"), own(count=5), people="cynwall") == ["allied-characters"]


def test_promotions_have_their_price():
    host = army(own(count=5, leaders=2), hero(leaders=1), own(rank=Rank.LIVING_LEGEND, **BANNER))
    assert (BUILDER.check(host).costs, EDITION.cost(host)) == ((70, 25, 20, 10), 125)


def test_the_fifty_forbidden_cards():
    assert len(set(FORBIDDEN)) == 50
    assert faults(hero(capacities=[*FORBIDDEN, "Excoriator, The", "Rifts"])) == ["forbidden"] * 51
    assert not {one.name for one in BUILDER.book()} & set(FORBIDDEN)


def test_what_is_offered_is_legal_at_the_price_offered():
    host = army(hero(**MAGE))
    offers = BUILDER.offers(host, 0)
    assert "spell" in {one.kind for one in offers}
    for offer in offers:
        verdict = BUILDER.check(replace(host, cards=(offer.given_to(host.cards[0]), host.cards[1])))
        assert (verdict.problems, verdict.cost) == ((), 20 + offer.cost)


def test_the_roll_notes_wound_levels_and_combat_dice():
    knight = hero("Leadership/10", cost=60, size="large")
    entries = EDITION.muster_roll(army([own(count=3, cost=25, size="large", leaders=1), knight], led=False)).entries
    assert [(one.number, one.posts, one.hit_points, one.combat_dice) for one in entries] == [
        (2, (), 1, 1),
        (1, ("Leader",), 2, 1),
        (1, ("Commander-in-Chief",), 4, 3),
    ]


def test_a_card_of_confrontation_keeps_its_figures_and_the_report_names_what_changes():
    written = own("Bravery, Fine blade, Rigour, Parade").fighter
    done = EDITION.converter.convert(replace(written, edition=None))
    assert done.card == replace(
        written, edition="ragnarok", abilities=("Bravery", "Master swordsman", "Fanaticism", "Parade")
    )
    assert [(one.kind, one.what) for one in done.notes] == [
        ("changed", "Fine blade"),
        ("assumed", "Rigour"),
        ("lost", "Parade"),
    ]


@pytest.mark.parametrize("people", [one.id for one in BUILDER.peoples()])
def test_every_people_makes_a_legal_army_that_spends_its_points(people):
    made = BUILDER.random_army(people, 700, library.starter_fighters(), Random(1))
    verdict = BUILDER.check(made)
    assert verdict.legal and 660 <= verdict.cost <= 700 and 4 <= len(made.units) <= 12


def test_completing_keeps_what_the_army_has():
    begun = army(own(count=5), points=400)
    done = BUILDER.complete(begun, library.starter_fighters(), Random(2))
    assert [one.fighter for one in done.cards if one.fighter.name in (own().fighter.name, "Chief")] == [
        one.fighter for one in begun.cards
    ]
    assert BUILDER.check(done).legal and EDITION.cost(done) > 380
    with pytest.raises(BadInput, match="make no legal army of 20"):
        BUILDER.random_army("alahan", 20, library.starter_fighters(), Random(2))


def test_whatever_an_effect_requires_is_a_rule_with_a_remedy():
    pieces = [piece for one in EDITION.effects for piece in one.pieces + one.ready if isinstance(piece, Requires)]
    assert {one.message for one in pieces} <= {f"army.{one.id}" for one in BUILDER.rules()}
    assert all(EDITION.templates[one.message].startswith("illegal: ") for one in pieces)
    assert faults(own(count=5, people="tir-na-bor", capacities=["Alphax guard"]), people="tir-na-bor") == [
        "no-armourer"
    ]


def offered(*units, **more):
    return {one.name for one in BUILDER.offers(army(*units, **more), 0)}


def test_forged_equipment_is_offered_to_other_dwarves_once_there_is_an_armourer():
    dwarves = {"people": "tir-na-bor"}
    soldiers, armourer = own("", 5, **dwarves), own("", 5, name="Dwarf armourer", **dwarves)
    assert "Alphax guard" in offered(soldiers, armourer, **dwarves) - offered(soldiers, **dwarves)


def test_an_orb_is_for_a_warrior_mage_only_if_he_is_a_leader():
    def mages(count, leaders, **more):
        return own("POW 3, Warrior-mage", count, leaders=leaders, people="acheron", elements=["darkness"], **more)

    assert "Orb of Obscurity" in offered(mages(1, 1), people="acheron") - offered(mages(1, 0), people="acheron")
    assert faults(mages(2, 1, artefacts=["Orb of Obscurity"]), people="acheron") == ["for-characters"]


@pytest.mark.parametrize(("troops", "found"), [("Living-dead", []), ("", ["leader"])])
def test_a_living_dead_magician_is_leader_only_of_the_living_dead(troops, found):
    assert faults([own(troops, 5), own("POW 3, Living-dead", leaders=1, name="Quaestor")]) == found


def test_a_great_army_is_filled_with_few_more_checks_than_a_large_one(monkeypatch):
    checks, judge = [], BUILDER._judge
    monkeypatch.setattr(BUILDER, "_judge", lambda parade: checks.append(1) or judge(parade))
    made = BUILDER.random_army("alahan", 30_000, library.starter_fighters(), Random(1))
    assert len(checks) < 200
    assert len(made.units) > 100
    assert BUILDER.check(made).cost > 29_900


def test_an_army_of_more_kinds_of_fighter_than_a_skirmish_holds_has_offers(monkeypatch):
    orb = [one for one in BUILDER.book() if one.name == "Orb of Obscurity"]
    monkeypatch.setattr(BUILDER, "book", lambda: orb)
    mage = hero("POW 3", people="acheron", elements=["darkness"])
    others = [own(name=f"Ghoul {number}", people="acheron") for number in range(101)]
    assert offered(mage, others, people="acheron") == {"Orb of Obscurity"}
