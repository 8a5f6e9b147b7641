import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Until
from tests.editions.c3.abilities.plays import (
    CRITICAL,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    difficulties,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.miracles.plays import aimable, foe_attacks, melee, verbs
from tests.editions.c3.mystic.plays import call, faithful
from tests.editions.guns import battery, shoot
from tests.scenes import scene
from tests.stage import Say, bow


@scene("miraculous-reprieve", expect=(LIGHT, 3))
def test_miraculous_reprieve_heals_a_believer(stage):
    melee(stage, "Miraculous Reprieve")
    stage.table.update(1, wound=SERIOUS)
    call(stage, 1)
    return health(stage, 1), stage[0].faith


@pytest.mark.parametrize(("wound", "fervour"), [(LIGHT, 2), (CRITICAL, 4)])
def test_miraculous_reprieve_costs_more_for_a_worse_wound(stage, wound, fervour):
    melee(stage, "Miraculous Reprieve")
    stage.table.update(1, wound=wound)
    call(stage, 1)
    assert stage[0].faith == 6 - fervour


def test_miraculous_reprieve_is_only_for_wounded_believers(stage):
    faithful(stage, "Miraculous Reprieve")
    stage.add(0, "", 38, 26)
    stage.add(0, "", 38, 34, people="akkylannie")
    stage.table.update(1, wound=LIGHT)
    stage.table.update(2, wound=LIGHT)
    assert aimable(stage) == [1]


@scene("tragic-fate", expect=0)
def test_tragic_fate_shrinks_the_enemys_reserve(stage):
    faithful(stage, "Tragic Fate")
    stage.add(1, "", 60)
    stage.moment(Hook.STRATEGY, say=[Say("call", 0)], dice={"faith": [5]})
    stage.play(step("draw.begin"))
    return stage.table.state.camps[1].reserves_left


def test_tragic_fate_cannot_be_censured(stage):
    faithful(stage, "Tragic Fate", "Warrior-monk")
    stage.add(1, "", touching=0, rank="devout", aspects=[1, 1, 1], aura=10, cult="arin", faith=5)
    with never_offered("censure"):
        stage.moment(Hook.STRATEGY, say=[Say("call", 0), Say("censure", 1)], dice={"faith": [5]})


@pytest.mark.parametrize("miracle", ["Tragic Fate", "Religious Authority"])
def test_a_strategic_miracle_is_not_called_in_the_activation(stage, miracle):
    faithful(stage, miracle)
    stage.add(1, "", 60)
    assert "call" not in verbs(stage.turn(0, until="act"))


def before_deployment(stage, miracle, tactical):
    stage.add(0, rank="devout", aspects=[1, 1, 1], aura=10, cult="arin", miracles=[miracle])
    stage.add(1)
    stage.approach(say=[Say("call", 0)], dice={"faith": [5], "dis": tactical}, until="approach-lead")


def test_tragic_fate_may_be_called_at_deployment(stage):
    before_deployment(stage, "Tragic Fate", [5, 2])
    assert [camp.reserves_left for camp in stage.table.state.camps] == [2, 0]


def test_religious_authority_may_be_called_at_deployment(stage):
    before_deployment(stage, "Religious Authority", [(2, 5), 4])
    assert totals(stage, "dis", 0) == [8]


@scene("religious-authority", expect=[10])
def test_religious_authority_lends_the_faithfuls_courage(stage):
    faithful(stage, "Religious Authority", "COU 6")
    stage.add(0, "", 38)
    stage.add(1, "FEAR 8", 50)
    stage.moment(Hook.STRATEGY, say=[Say("call", 0)], dice={"faith": [5]})
    stage.turn(1, say=[Say("charge", 1, 2)], dice={"cou": [4]})
    return totals(stage, "cou", 1)


@scene("prayer-of-the-warrior", expect=[5, 4])
def test_prayer_of_the_warrior_shares_out_the_aspects(stage):
    melee(stage, "Prayer of the Warrior")
    call(stage, 1, Say("raise", name="str"), Say("raise", name="str"), Say("raise", name="res"))
    return [stage.table.value(1, stat) for stat in (Stat.STR, Stat.RES)]


def test_prayer_of_the_warrior_gives_two_points_at_most_and_may_be_for_himself(stage):
    melee(stage, "Prayer of the Warrior")
    decision = call(stage, 0, Say("raise", name="str"), Say("raise", name="str"), until="share-out")
    assert {option.name for option in decision.options} == {"ini", "att", "def", "res"}


@pytest.mark.parametrize("die", [2, 5])
def test_prayer_of_the_warrior_ends_his_calls_and_his_censure(stage, die):
    priest = {"rank": "zealot", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", "faith": 6}
    stage.add(0, "", 30, miracles=["Prayer of the Warrior", "Aegis of Fervour"], **priest)
    stage.add(1, "", 40, miracles=["Aegis of Fervour"], **priest)
    assert "call" not in verbs(call(stage, 0, faith=[die], until="act"))
    with never_offered("censure"):
        stage.turn(1, say=[Say("call", 1), Say("aim", 1, 1), Say("censure", 0)], dice={"faith": [5]})


@scene("aura-of-bravery", expect=[False, True, True])
def test_aura_of_bravery_rallies_kin_in_the_aura(stage):
    faithful(stage, "Aura of Bravery")
    stage.add(0, "", 38)
    stage.add(0, "", 22, people="akkylannie")
    stage.add(0, "", 50)
    for fighter in (1, 2, 3):
        stage.table.gain(fighter, "rout")
    call(stage, None)
    return [stage.table.has(fighter, "rout") for fighter in (1, 2, 3)]


@pytest.mark.parametrize(("x", "total"), [(38, 8), (46, 7)])
def test_auras_of_bravery_add_one_in_all_to_courage_within_them(stage, x, total):
    faithful(stage, "Aura of Bravery")
    stage.add(0, "", x)
    stage.add(1, "FEAR 5", 55)
    stage.add(0, "", 30, 34, rank="devout", aspects=[1, 1, 1], aura=10, cult="arin")
    stage.table.gain(3, "aura-of-bravery")
    call(stage, None)
    stage.turn(1, say=[Say("charge", 1, 2)], dice={"cou": [4]})
    assert totals(stage, "cou", 1) == [total]


@scene("kingdom-of-the-blind", expect=[False, True])
def test_kingdom_of_the_blind_limits_sight_to_10_cm(stage):
    faithful(stage, "Kingdom of the Blind")
    stage.add(1, "", 45)
    stage.add(0, "", 37, 36)
    call(stage, 1)
    return [bool(line_of_sight(stage.table, 1, other, purpose="fire")) for other in (0, 2)]


def test_kingdom_of_the_blind_forbids_a_long_charge(stage):
    faithful(stage, "Kingdom of the Blind")
    stage.add(1, "", 45)
    call(stage, 1)
    with never_offered("charge"):
        stage.turn(1, say=[Say("charge", 1, 0)])


@scene("divine-aim", expect=[10])
def test_divine_aim_gives_precision(stage):
    faithful(stage, "Divine Aim")
    stage.add(0, "AIM 1", 38, weapon=bow())
    stage.add(1, "", 70)
    call(stage, 1)
    stage.turn(1, say=[Say("fire", 1)], dice={"aim": [5, 4], "damage": [(1, 2)]})
    assert difficulties(stage, "aim") == [7]
    return totals(stage, "aim", 1)


@scene("aegis-of-fervour", expect=[11])
def test_aegis_of_fervour_gives_dodge(stage):
    melee(stage, "Aegis of Fervour", foe="ATT 6")
    call(stage, 1)
    foe_attacks(stage, Say("parry", values=(1,)), parry=[5, 3])
    return totals(stage, "def", 1)


def test_a_miracle_that_gives_an_ability_is_not_for_one_who_has_it(stage):
    melee(stage, "Aegis of Fervour", "Dodge")
    assert aimable(stage) == [0]


@scene("divine-eye", expect=[2])
def test_divine_eye_lets_a_friend_charge_behind_him(stage):
    faithful(stage, "Divine Eye")
    stage.add(0, "", 40, 38)
    stage.add(1, "", 30, 38)
    call(stage, 1)
    stage.turn(1, say=[Say("charge", 1, 2)])
    return stage.table.foes(1)


@scene("phantom-blade", expect=[])
def test_phantom_blade_gives_feint(stage):
    melee(stage, "Phantom Blade")
    call(stage, 1)
    fight(stage, place(2, 1, 1), place(1, 1, 1), NO_PARRY, Say("feint-attack"), att=[4])
    return stage.tests("att", subject=2)


def test_divine_aim_does_nothing_for_the_servant_of_an_immobile_machine(stage):
    battery(stage, "AIM 1")
    stage.add(1, "", 75)
    stage.table.gain(1, "divine-aim", Until.ROUND)
    shoot(stage, 2, aim=[5])
    assert [(test["total"], test["difficulty"]) for test in stage.tests("aim")] == [(6, 10)]
