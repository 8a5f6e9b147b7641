import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    SERIOUS,
    UNHURT,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, strike, targets
from tests.scenes import scene
from tests.stage import Say, bow, gems


@scene("chastisement-of-light", expect=([9], [7, 7], gems(light=4)))
def test_chastisement_of_light_strikes_each_target_for_two_gems_and_a_point(stage):
    magician(stage, "Chastisement of Light")
    stage.add(1, "", 45, 25)
    stage.add(1, "", 45, 35)
    cast(stage, 1, Say("aim", 0, 2), damage=[(1, 5), (1, 5)])
    return difficulties(stage, "pow"), dealt(stage), stage[0].gems


def test_chastisement_of_light_has_no_more_targets_than_his_pow(stage):
    magician(stage, "Chastisement of Light", "POW 2")
    for y in (22, 30, 38):
        stage.add(1, "", 45, y)
    with never_offered("aim"):
        cast(stage, 1, Say("aim", 0, 2), Say("aim", 0, 3))


@scene("calming-glow", expect=LIGHT)
def test_calming_glow_heals_two_degrees(stage):
    bout(stage, "Calming Glow", "light")
    stage.table.update(1, wound=CRITICAL)
    cast(stage, 1, Say("intensity", values=(2, 5, 11)), pow=[6])
    return health(stage, 1)


@pytest.mark.parametrize(("wound", "ways"), [(SERIOUS, [(1, 2, 9), (2, 5, 10)]), (CRITICAL, [(1, 2, 10), (2, 5, 11)])])
def test_calming_glow_costs_by_wound_and_degrees(stage, wound, ways):
    bout(stage, "Calming Glow", "light")
    stage.table.update(1, wound=wound)
    assert [option.values for option in cast(stage, 1, until="spell-x", pow=[]).options] == ways


def test_calming_glow_has_one_way_with_a_light_wound(stage):
    bout(stage, "Calming Glow", "light")
    stage.table.update(1, wound=LIGHT)
    cast(stage, 1)
    assert (difficulties(stage, "pow"), stage[0].gems, health(stage, 1)) == ([8], gems(light=6), UNHURT)


@scene("fiery-assault", expect=[7])
def test_fiery_assault_lets_a_friend_fire_as_he_charges(stage):
    magician(stage, "Fiery Assault")
    stage.add(0, "AIM 3", 40, weapon=bow())
    stage.add(1, "", 55)
    cast(stage, 1)
    stage.turn(1, say=[Say("charge", 1, 2), Say("assault-fire")], dice={"aim": [2]})
    return difficulties(stage, "aim")


def crown(stage):
    magician(stage, "Crown of Glory", "POW 5")
    stage.add(0, "", 55)
    stage.add(1, "", touching=1)
    stage.add(0, "Leadership/10", 38)


@scene("crown-of-glory", expect=[5 + 1])
def test_crown_of_glory_widens_an_aura_and_strengthens_those_in_it(stage):
    crown(stage)
    cast(stage, 3)
    strike(stage, (1, 5))
    return dealt(stage)


def test_crown_of_glory_is_for_a_leader_and_his_own_people_while_he_leads(stage):
    crown(stage)
    stage.add(0, "", 38, 40, people="akkylannie")
    stage.add(0, "", 70, 40)
    assert targets(stage) == [3]
    stage.go_on(say=[Say("aim", 0, 3)], dice={"pow": [5]})
    assert [stage.table.value(one, Stat.STR) for one in range(6)] == [4, 4, 3, 4, 3, 3]
    stage.table.gain(3, "rout")
    assert (stage.table.value(0, Stat.STR), stage.table.modify(Hook.LEADERSHIP, 3, 0)) == (3, 0)


@scene("troubling-aura", expect=([6], [6], [7]))
def test_troubling_aura_hinders_the_magicians_opponents(stage):
    magician(stage, "Troubling Aura")
    stage.add(1, "", touching=0)
    cast(stage, None)
    say = [place(1, 1, 1), place(0, 1, 1), Say("parry", 1), Say("parry", 0)]
    fight(stage, *say, att=[2, 4], parry=[4, 4])
    return totals(stage, "def", 1), totals(stage, "att", 1), totals(stage, "def", 0)


def test_troubling_aura_leaves_other_combats_alone(stage):
    bout(stage, "Troubling Aura", "light", enemy=True)
    cast(stage, None)
    strike(stage, (1, 2))
    assert totals(stage, "att", 1) == [7]
