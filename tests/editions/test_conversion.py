"""Fielding cards in another edition, and the starter armies of each."""

from random import Random

import pytest
from msgspec.structs import replace

from aarklash import Game
from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.library import armies, load_army, starter_fighters
from aarklash.editions.lookup import builder_for, editions, ruleset_for
from tests.commands import run_json
from tests.stage import profile

STARTER, ARMIES = starter_fighters(), armies(own=False)[0]


def convert(target, card):
    return ruleset_for(target).edition.converter.convert(STARTER[card] if isinstance(card, str) else card)


def told(conversion, *kinds):
    return [(note.rule, note.what) for note in conversion.notes if note.kind in kinds]


@pytest.mark.parametrize("key", ARMIES)
def test_every_starter_army_is_legal_and_wholly_enforced(key):
    verdict = builder_for(ARMIES[key].edition).check(ARMIES[key])
    assert (verdict.problems, ruleset_for(ARMIES[key].edition).edition.warnings(ARMIES[key])) == ((), [])
    # An edition that borrows its cards may have to say how it reads them.
    assert [note for one in verdict.conversions for note in told(one, "lost")] == []
    assert verdict.notes == () or verdict.conversions
    assert verdict.cost <= ARMIES[key].points


@pytest.mark.parametrize("edition", editions())
def test_every_starter_fighter_and_affiliation_is_wholly_enforced(edition):
    rules = ruleset_for(edition).edition
    own = [one for one in STARTER.values() if rules.converter.is_own(one)]
    bonds = builder_for(edition).affiliations()
    gifts = [gift for bond in bonds for one in (bond, *bond.solos) for gift in one.gives if "+" not in gift]
    assert [
        name for name in (*gifts, *(name for one in own for name in one.abilities)) if not rules.enforces(name)
    ] == []
    named = {name for bond in bonds for name in (bond.chief, *(name for one in bond.solos for name in one.bearers))}
    # The third edition's themes name the book's own Characters, whose cards the user imports.
    assert edition == "c3" or named <= {one.name for one in own}


@pytest.mark.parametrize(("edition", "sizes"), [("evo", (100, 200)), ("c2", (150, 300)), ("ragnarok", (1000, 2000))])
def test_six_peoples_have_an_army_at_each_size_and_can_meet(edition, sizes):
    rules = ruleset_for(edition).edition
    for size in sizes:
        some = [one for one in ARMIES.values() if (one.edition, one.points) == (edition, size)]
        assert len({one.people for one in some}) >= 6
        assert not [(a.name, b.name) for a in some for b in some if a != b and rules.mismatches(a, b)]
    assert all(any(card.spells or card.miracles for card in one.cards) for one in some)


@pytest.mark.parametrize("target", editions())
def test_every_card_converts_once_and_nothing_goes_unsaid(target):
    rules = ruleset_for(target).edition
    for card in STARTER.values():
        done = convert(target, card)
        assert (convert(target, done.card).card, convert(target, done.card).notes) == (done.card, ())
        assert set(rules.cards.read(done.card).unknown) <= {what for _, what in told(done, "lost")}
        assert set(card.abilities) - set(done.card.abilities) <= {note.what for note in done.notes}


@pytest.mark.parametrize(
    ("source", "target", "printed", "now", "kind"),
    [
        ("c3", "evo", "Resolution/2", ("Resolute/2",), "changed"),
        ("evo", "c3", "Resolute/2", ("Resolution/2",), "changed"),
        ("c2", "c3", "Berserk", ("War fury",), "changed"),
        ("c2", "evo", "Command/15", ("Leadership/15",), "changed"),
        ("c3", "evo", "Enormous", ("Divine blood", "Robustness"), "assumed"),
        ("c3", "c2", "Parade", ("Parade",), "lost"),
    ],
)
def test_an_ability_is_renamed_approached_or_left_as_text(source, target, printed, now, kind):
    done = convert(target, profile(printed, edition=source))
    assert (done.card.abilities, [note.kind for note in done.notes if note.what == printed]) == (now, [kind])


def test_evo_grounds_fliers_and_makes_constructs_of_machines():
    heron, ballista = convert("evo", "heron-rider"), convert("evo", "march-ballista").card
    assert (heron.card.mov_flying, told(heron, "lost")) == (None, [("grounded", "mov_flying"), ("ability", "Flight")])
    assert (ballista.machine, ballista.weapon.artillery, ballista.marksman) == (None, None, True)
    assert ballista.abilities == ("Construct",)


def test_equipment_with_a_rule_is_reported_and_description_is_not():
    done = convert("c2", profile(equipment=["Sacred weapon", "Cloak"]))
    assert told(done, "lost") == [("ability", "Sacred weapon")]


def test_what_a_character_has_unprinted_is_reported():
    assert "Divine blood" in dict(told(convert("evo", "ysolde-of-the-ford"), "changed"))["gains"]


def test_incarnation_becomes_a_character_at_twice_the_cost():
    card = convert("c3", profile("Incarnation", edition="c2", cost=12)).card
    assert (card.character, card.cost, card.abilities) == (True, 24, ())


def test_a_card_of_an_edition_that_is_not_known_is_read_by_its_names():
    done = convert("evo", profile("Pariah, Shield wall", edition="ragnarok"))
    assert (done.source, told(done, "lost")) == ("ragnarok", [("ability", "Shield wall")])


def test_a_spell_or_an_affiliation_that_an_edition_lacks_is_reported():
    converter = ruleset_for("c2").edition.converter
    assert told(converter.convert_extra(Extra(kind=Kind.SPELL, name="Arrow of Mana")), "lost")
    assert converter.convert_extra(Extra(kind=Kind.SPELL, name="Mana Spark")).notes == ()
    verdict = builder_for("c2").check(replace(load_army("evo-sessairs-100"), edition="c2"))
    lost = [one for done in verdict.conversions for one in told(done, "lost")]
    assert {("affiliation", "Children of the Gale"), ("extra", "Woad of the boar")} <= set(lost)
    assert verdict.cost == load_army("evo-sessairs-100").cost


def test_a_game_is_played_with_the_converted_cards():
    army = Army(name="A", edition="evo", people="alahan", cards=(Card(profile("Resolution/2")),))
    assert Game.start(army, army, seed=1).view(None).board().has(0, "resolute")


@pytest.mark.parametrize(
    ("edition", "people"), [("evo", "wolfen"), ("evo", "drune"), ("c2", "tir-na-bor"), ("c2", "dirz")]
)
def test_a_random_army_is_legal_and_of_the_editions_own_cards_if_it_has_any(edition, people):
    builder = builder_for(edition)
    army = builder.random_army(people, 200, STARTER, Random(1))
    verdict = builder.check(army)
    assert (verdict.legal, 180 <= verdict.cost <= 200) == (True, True)
    assert bool(verdict.conversions) == (people in ("drune", "dirz"))


def test_the_commands_show_the_report():
    [one] = run_json("library", "convert", "heron-rider", "--edition", "evo")
    assert (one["source"], one["card"]["edition"], "mov_flying" in one["card"]) == ("c3", "evo", False)
    checked = run_json("army", "check", "alahan-mystic-300", "--edition", "c2")
    assert any("Arrow of Mana" in note for note in checked["notes"])
    assert {note["kind"] for one in checked["conversions"] for note in one["notes"]} >= {"assumed", "lost"}


@pytest.mark.parametrize("edition", editions())
def test_every_army_problem_has_a_rule_to_waive_and_a_remedy(edition):
    words = ruleset_for(edition).edition.templates
    problems = {
        key.removeprefix("army.")
        for key, text in words.items()
        if key.startswith("army.") and text.startswith("illegal:")
    }
    assert [one for one in problems if not (f"army-rule.{one}" in words and f"army-remedy.{one}" in words)] == []
