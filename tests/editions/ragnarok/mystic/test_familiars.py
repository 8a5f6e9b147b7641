"""Familiars (5.E)."""

import pytest
from msgspec.structs import replace

from aarklash.editions.ragnarok.rules.wounds import slay
from aarklash.editions.ragnarok.units.parting import parties
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.editions.ragnarok.mystic.adepts import cast, held, hold, incant, mage, problems
from tests.stage import Say

WISP = card("Familiar", people="elemental", elements=["fire"])


def accompanied(battle):
    """Fighter 0 is a guard, 1 the magician and 2 his Familiar."""
    own, _ = battle.clash([card(), mage("Mana Dart", character=True), WISP], card(), 10)
    battle.moment("mustered")
    return own


@scene("familiar", expect=5)
def test_a_familiar_brings_a_gem_before_the_tactical_roll(battle):
    accompanied(battle)
    battle.moment("strategy", dice={"pow": [3]})
    return held(battle, 1)


def test_he_may_spend_gems_on_the_test_and_take_a_lower_bonus():
    accompanied(battle := Battle())
    say = [Say("mastery", values=(1, 2)), Say("familiar-insight")]
    battle.moment("strategy", say=say, dice={"pow": [(2, 6), 3]})
    incant(battle, 1, say=[cast()], dice={"pow": [2]})
    assert (battle.tests("pow")[0]["total"], held(battle, 1)) == (7, 1)


@pytest.mark.parametrize(("reserve", "after"), [(4, (1, 0)), (2, (2, 1))])
def test_its_death_costs_three_gems_or_else_a_damage_roll(reserve, after):
    accompanied(battle := Battle())
    hold(battle, 1, fire=reserve)
    battle.rule(lambda field: slay(field, 2), dice={"damage": [4] * after[1]})
    assert (held(battle, 1), battle[1].wounds) == after


def test_it_leaves_the_unit_only_with_him_and_vanishes_at_his_death():
    own = accompanied(battle := Battle())
    assert parties(battle.table, own) == [(1, 2)]
    battle.rule(lambda field: slay(field, 1))
    assert battle.unit(own).members == (0,)


def test_example_2706_an_adept_has_two_familiars_which_are_no_allies():
    adept = mage(rank="adept")
    assert problems(adept, replace(WISP, count=2)) == set()
    assert problems(adept, replace(WISP, count=3)) == {"familiars"}
