import pytest

from tests.editions.c3.abilities.plays import CRITICAL, DEAD, LIGHT, SERIOUS, UNHURT, archer, blow, fire
from tests.scenes import scene


@scene("sacred-weapon", expect=DEAD)
def test_a_sacred_weapon_kills_on_any_double(stage):
    stage.duel("", "RES 12, Hard-boiled", equipment=["Sacred weapon"])
    return blow(stage, (1, 1))


@scene("sacred-armour", expect=UNHURT)
def test_sacred_armour_turns_even_a_double_6(stage):
    stage.duel("", "Sacred armour")
    return blow(stage, (6, 6))


@pytest.mark.parametrize(("damage", "wound"), [((3, 3), UNHURT), ((3, 4), SERIOUS)])
def test_sacred_armour_foils_a_sacred_weapon_and_neither_alters_other_rolls(stage, damage, wound):
    stage.duel("Sacred weapon", "Sacred armour")
    assert blow(stage, damage) == wound


def test_sacred_armour_turns_shots_too(stage):
    archer(stage, "", "Sacred armour")
    assert fire(stage, aim=[3], damage=[(5, 5)]) == UNHURT


@scene("sword-axe", expect=DEAD)
def test_a_sword_axe_kills_on_a_critical_wound(stage):
    stage.duel(equipment=["Sword-axe"])
    return blow(stage, (4, 6))


def test_example_a_sword_axe_against_hard_boiled(stage):
    stage.duel("Sword-axe", "Hard-boiled")
    assert blow(stage, (4, 6)) == SERIOUS
    assert (stage.damage()[0]["total"], stage.damage()[0]["location"]) == (6, "chest")


def test_a_sword_axe_kills_when_hard_boiled_softens_a_kill_to_critical(stage):
    stage.duel("Sword-axe", "Hard-boiled")
    assert blow(stage, (5, 6)) == DEAD


def test_a_sword_axe_does_not_kill_by_worsening_a_wound(stage):
    stage.duel("Sword-axe")
    stage.table.update(1, wound=SERIOUS)
    assert blow(stage, (3, 4)) == CRITICAL


@pytest.mark.parametrize(
    ("weapon", "damage", "wound"), [("Sacred weapon", (2, 2), LIGHT), ("Sword-axe", (4, 6), CRITICAL)]
)
def test_blades_do_nothing_for_a_shot(stage, weapon, damage, wound):
    archer(stage, weapon)
    assert fire(stage, aim=[3], damage=[damage]) == wound
