import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    LIGHT,
    SERIOUS,
    difficulties,
    fight,
    health,
    never_offered,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, pursuits, targets
from tests.scenes import scene
from tests.stage import Say


@scene("arrow-of-mana", expect=[(6, "light")])
def test_arrow_of_mana_strikes_with_the_magicians_pow(stage):
    magician(stage, "Arrow of Mana")
    stage.add(1, "RES 3", 45)
    cast(stage, 1, damage=[(1, 5)])
    return [(roll["total"], roll["harm"]) for roll in stage.damage()]


@scene("minor-cure", expect=LIGHT)
def test_minor_cure_heals_one_degree(stage):
    magician(stage, "Minor Cure")
    stage.add(0, "", 38)
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1)
    return health(stage, 1)


@scene("mystical-galvanisation", expect=[9])
def test_mystical_galvanisation_adds_one_to_tests(stage):
    magician(stage, "Mystical Galvanisation")
    stage.add(0, "", 40)
    stage.add(1, "", touching=1)
    cast(stage, 1)
    fight(stage, until="dice")
    return totals(stage, "ini", 1)


@scene("aura-of-authority", expect=1)
def test_aura_of_authority_earns_a_counter(stage):
    magician(stage, "Aura of Authority")
    stage.add(1, "", 80)
    stage.moment(Hook.ROUND_BEGINS, say=[Say("cast", 0)], dice={"pow": [2]})
    stage.play(step("draw.begin"))
    return stage.table.state.camps[0].counters


def test_aura_of_authority_is_not_cast_in_an_activation(stage):
    magician(stage, "Aura of Authority")
    with never_offered("cast"):
        cast(stage, None)


@scene("elemental-chains", expect=0)
def test_elemental_chains_forbid_pursuit(stage):
    bout(stage, "Elemental Chains", "fire", "Implacable/2", enemy=True)
    cast(stage, 1)
    return pursuits(stage)


@pytest.mark.parametrize(("line", "difficulty"), [("DIS 7", 7), ("DIS 0", 0), ("Living-dead", 5), ("Construct", 5)])
def test_elemental_chains_are_as_hard_as_dis_or_5_without_any(stage, line, difficulty):
    bout(stage, "Elemental Chains", "fire", line, enemy=True)
    cast(stage, 1)
    assert difficulties(stage, "pow") == [difficulty]


@scene("forced-march", expect=[50, 60])
def test_forced_march_is_a_walk_on_top_of_his_own(stage):
    magician(stage, "Forced March")
    stage.add(0, "", 40)
    cast(stage, 1, Say("place", 1, at=(50, 30)))
    marched = stage[1].pose.x
    stage.turn(1, say=[Say("walk", 1), Say("place", 1, at=(marched + 10, 30))])
    return [marched, stage[1].pose.x]


def test_forced_march_takes_one_who_has_acted_and_none_in_contact(stage):
    bout(stage, "Forced March", "fire")
    stage.add(0, "", 38, 38)
    stage.turn(3)
    assert targets(stage) == [0, 3]
