import pytest

from aarklash.editions.common.hooks import Stat
from tests.editions.c3.abilities.plays import (
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    blow,
    charge,
    fight,
    fire,
    health,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import Say, bow

STOKE = Say("build-pressure")
EXPLODES = {"steam": [1], "boiler-incident": [1]}


@scene("steam", expect=SERIOUS)
def test_a_steam_axe_strikes_harder(stage):
    stage.duel(equipment=["Steam axe/STR"])
    return blow(stage, (3, 3), STOKE, steam=[2])


def test_each_attack_has_its_own_pressure_roll(stage):
    stage.duel(equipment=["Steam axe/STR"])
    say = [place(1, 0, 2), place(0, 2, 0), NO_PARRY, STOKE, NO_PARRY, Say("spare-boiler")]
    fight(stage, *say, att=[4, 4], steam=[3], damage=[(1, 2), (1, 2)])
    assert [roll["total"] for roll in stage.damage()] == [5, 2]


def test_example_steam_adds_to_movement_for_the_activation(stage):
    apart(stage, gap=40, equipment=["Steam axe/STR", "Steam mask/FEAR", "Thermal razorback armour/MOV"])
    asked = stage.turn(0, say=[STOKE, Say("walk")], dice={"steam": [3]}, until="walk")
    assert asked.area.reach == 13
    stage.go_on()
    assert stage.table.mov(0) == 10


def test_steam_adds_to_one_pursuit(stage):
    stage.duel(equipment=["Carburettor/MOV"])
    say = [place(1, 0, 2), place(0, 1, 1), NO_PARRY, STOKE, Say("pursue")]
    asked = fight(stage, *say, att=[4], damage=[(6, 6)], steam=[4], until="pursue")
    assert asked.area.reach == 7
    stage.go_on(say=[Say("place", at=(66, 30, 0))])
    assert stage.table.mov(0) == 10


def test_steam_adds_to_one_initiative_attack_or_defence_test(stage):
    stage.duel(equipment=["Boiler/INI", "Boiler/ATT", "Boiler/DEF"])
    say = [STOKE, place(1, 1, 1), place(0, 1, 1), STOKE, STOKE]
    fight(stage, *say, steam=[2, 3, 2], att=[2, 3], parry=[5, 2])
    assert [totals(stage, stat, 0) for stat in ("ini", "att", "def")] == [[10], [8], [7]]
    assert stage.table.value(0, Stat.DEF) == 3


def test_example_a_steam_mask_makes_the_charging_wolfen_test(stage):
    stage.add(0, "FEAR 6", 30)
    stage.add(1, "FEAR 5", 42, equipment=["Steam mask/FEAR"])
    charge(stage, STOKE, steam=[3], cou=[2])
    assert [(test["subject"], test["difficulty"]) for test in stage.tests("cou")] == [(0, 8)]
    assert stage.table.value(1, Stat.FEAR) == 5


def test_example_the_bonus_is_no_more_than_the_printed_fear(stage):
    apart(stage, "FEAR 4", equipment=["Steam mask/FEAR"])
    charge(stage, STOKE, steam=[6], cou=[5])
    assert stage.tests("cou")[0]["difficulty"] == 8
    assert stage.table.value(0, Stat.FEAR) == 4


def test_steam_fear_counts_as_courage(stage):
    apart(stage, "FEAR 4", "FEAR 9", equipment=["Steam mask/FEAR"])
    charge(stage, STOKE, steam=[3], cou=[2])
    assert (totals(stage, "cou", 0), stage.table.foes(0)) == ([9], [1])


def test_steam_fear_lasts_through_a_redirected_assault(stage):
    apart(stage, "FEAR 4", gap=5, equipment=["Steam mask/FEAR"])
    stage.add(1, "", 40, 36)
    charge(stage, STOKE, Say("engage", 0, 2), steam=[3], cou=[2, 5])
    assert [test["difficulty"] for test in stage.tests("cou")] == [7, 7]


def gunner(stage, **weapon):
    apart(stage, "AIM 3", "RES 18", weapon={**bow(10), **weapon}, equipment=["Steam cannon/shot 2d6"])


@pytest.mark.parametrize("weapon", [{}, {"artillery": "light"}])
def test_example_a_steam_cannon_gains_no_more_than_its_own_strength(stage, weapon):
    gunner(stage, **weapon)
    fire(stage, STOKE, steam=[(5, 6)], aim=[4], damage=[(3, 4)])
    assert stage.damage()[0]["total"] == 4 + 20 - 18
    fire(stage, Say("spare-boiler"), aim=[4], damage=[(3, 4)])
    assert stage.damage()[0]["total"] == 4 + 10 - 18


@pytest.mark.parametrize(("face", "next_round"), [(2, False), (4, False), (5, True), (6, True)])
def test_a_1_on_either_die_puts_the_boiler_out_of_use(stage, face, next_round):
    gunner(stage)
    stage.turn(
        0, say=[Say("fire"), STOKE], dice={"steam": [(1, 6)], "boiler-incident": [face], "aim": [4], "damage": [(3, 4)]}
    )
    assert stage.damage()[0]["total"] == 4 + 10 - 18
    fire(stage, aim=[1])
    stage.maintenance()
    fire(stage, aim=[1], steam=[(2, 2)] * next_round)
    assert len(stage.events("pressure")) == next_round


@pytest.mark.parametrize("weapon", [{}, {"artillery": "light"}, {"artillery": "light", "zone": True}])
def test_an_exploding_cannon_wounds_its_bearer_and_fires_nothing(stage, weapon):
    gunner(stage, **weapon)
    stage.turn(0, say=[Say("fire"), STOKE], dice={**EXPLODES, "steam": [(1, 6)], "damage": [(1, 2)]})
    assert [(roll["target"], roll["total"]) for roll in stage.damage()] == [(0, 12)]
    assert health(stage, 0) == SERIOUS


def test_an_explosion_ruins_the_attack_and_the_boiler(stage):
    stage.duel("RES 12, Hard-boiled", equipment=["Steam axe/STR"])
    assert blow(stage, (2, 2), STOKE, att=[], **EXPLODES) == UNHURT
    assert health(stage, 0) == SERIOUS
    stage.maintenance()
    assert blow(stage, (3, 6)) == SERIOUS


def test_an_explosion_keeps_him_from_moving_in_that_phase(stage):
    apart(stage, equipment=["Boiler/MOV"])
    stage.turn(0, say=[STOKE, Say("charge")], dice={**EXPLODES, "damage": [(1, 2)]})
    assert stage[0].pose.x == 30
    stage.combat()
    assert stage.table.mov(0) == 10


def test_an_explosion_may_kill_the_target_of_a_charge(stage):
    stage.add(0, "FEAR 6", 30)
    stage.add(1, "FEAR 5", 42, equipment=["Steam mask/FEAR"])
    charge(stage, STOKE, Say("stay"), damage=[(6, 6)], **EXPLODES)
    assert health(stage, 1) == DEAD


def test_a_fighter_in_rout_makes_no_pressure_roll(stage):
    stage.duel(equipment=["Steam axe/STR"])
    stage.table.gain(0, "rout")
    assert blow(stage, (3, 3)) == LIGHT


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("Naphtha saw/STR", (1, "str")),
        ("Steam cannon/STR 2d6", (2, "shot")),
        ("Boiler/MOV", (1, "mov")),
        ("Boiler", None),
        ("Steam whistle", None),
        ("Boiler/STR 0d6", None),
    ],
)
def test_the_card_says_what_the_boiler_raises(stage, printed, read):
    borne = stage.ruleset.edition.cards.parse(printed)
    assert (borne and (borne.x, borne.label)) == read
