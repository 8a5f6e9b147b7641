import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import NO_PARRY, fight, place, totals
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.onlooker import (
    apart,
    boost,
    charges,
    damage,
    difficulty,
    duel,
    gems_left,
    may_cast,
    strikes,
    targets,
    with_x,
)
from tests.scenes import scene
from tests.stage import Say, Stage


@scene("warrior-of-the-earth", expect=(7, [8], [(2, 5)]))
def test_warrior_of_the_earth_raises_a_characteristic_for_each_gem(stage):
    duel(stage, "Warrior of the Earth", "earth")
    cast(stage, 1, boost(2, earth=2), Say("raise", name="att"), Say("raise", name="str"))
    strikes(stage, damage=[(1, 4)])
    return gems_left(stage), totals(stage, "att", 1), damage(stage)


def test_warrior_of_the_earth_raises_each_characteristic_once():
    duel(stage := Stage(), "Warrior of the Earth", "earth")
    asked = cast(stage, 1, boost(2, earth=2), Say("raise", name="att"), until="share-out")
    assert {option.name for option in asked.options} == {"ini", "str", "def", "res", "aim", "cou", "dis"}


@pytest.mark.parametrize(("say", "left", "att"), [([], 7, 4), ([Say("no-boost")], 9, 3)])
def test_warrior_of_the_earth_buys_points_unless_the_player_declines(say, left, att):
    duel(stage := Stage(), "Warrior of the Earth", "earth")
    cast(stage, 1, *say)
    assert (gems_left(stage), stage.table.value(1, Stat.ATT)) == (left, att)


@pytest.mark.parametrize(("earth", "offered"), [(1, False), (2, True)])
def test_warrior_of_the_earth_needs_a_gem_to_spare(earth, offered):
    magician(stage := Stage(), "Warrior of the Earth", gems={"earth": earth, "fire": 2})
    assert may_cast(stage) is offered


@scene("principle-of-inertia", expect=([5], [2]))
def test_principle_of_inertia_carries_a_charge_further_and_harder(stage):
    apart(stage, "Principle of Inertia", "earth", "RES 5", "Hard-boiled", gap=24)
    cast(stage, 1)
    needed = difficulty(stage)
    charges(stage)
    return needed, [event["subject"] for event in stage.events("charge-penalty")]


def test_principle_of_inertia_is_no_help_against_a_charge():
    apart(stage := Stage(), "Principle of Inertia", "earth")
    cast(stage, 1)
    stage.turn(2, say=[Say("charge", 2, 1)])
    assert stage.events("charge-penalty", subject=1)


@scene("law-of-weapons", expect=[(2, 4)])
def test_law_of_weapons_turns_a_good_parry_into_an_attack(stage):
    duel(stage, "Law of Weapons", "earth")
    cast(stage, 1)
    parry = Say("parry", 1, values=(1,))
    fight(stage, place(2, 1, 1), place(1, 0, 2), parry, NO_PARRY, att=[2, 4], parry=[5], damage=[(1, 4)])
    return damage(stage)


@pytest.mark.parametrize("ability", ["Counter-attack", "Ambidextrous"])
def test_law_of_weapons_is_not_for_one_who_can_counter_attack(ability):
    duel(stage := Stage(), "Law of Weapons", "earth", ability)
    assert targets(stage) == [0]


@scene("cruel-will", expect=10)
def test_cruel_will_pursues_with_the_whole_mov(stage):
    duel(stage, "Cruel Will", "earth")
    cast(stage, 1)
    say = (place(2, 0, 2), place(1, 1, 1), NO_PARRY, Say("pursue", 1))
    return fight(stage, *say, att=[4], damage=[(6, 6)], until="pursue").area.reach


@scene("iron-of-the-mind", expect=([5], 6, [11]))
def test_iron_of_the_mind_gives_as_much_resolution_as_gems(stage):
    duel(stage, "Iron of the Mind", "earth", "DIS 5")
    cast(stage, 1, with_x(3, 3, 5), Say("mastery", values=(1, 2)), pow=[(5, 2)])
    needed = difficulty(stage)
    fight(stage, Say("use-resolution", 1), until="dice")
    return needed, gems_left(stage), totals(stage, "ini", 1)


def test_iron_of_the_mind_is_not_for_the_resolute():
    duel(stage := Stage(), "Iron of the Mind", "earth", "Resolution/1")
    assert targets(stage) == [0]
