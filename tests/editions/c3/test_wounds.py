import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.kernel.edition import step
from tests.scenes import scene
from tests.stage import Say, bow

UNHURT, LIGHT, SERIOUS, CRITICAL, KILLED = range(5)
# The printed reference card: the results that lead to each row, then legs, arms, belly, chest and head.
CARD = [
    ((-9, -1), "none stunned stunned light light"),
    ((0, 1), "stunned stunned light light serious"),
    ((2, 3), "stunned light light serious critical"),
    ((4, 5), "light light serious serious critical"),
    ((6, 7), "light serious serious critical killed"),
    ((8, 9), "light serious critical critical killed"),
    ((10, 11), "serious serious critical killed killed"),
    ((12, 13), "serious critical critical killed killed"),
    ((14, 15), "serious critical killed killed killed"),
    ((16, 17), "critical critical killed killed killed"),
    ((18, 30), "critical killed killed killed killed"),
]
# With STR equal to RES.
DICE_FOR = {"stunned": (1, 2), "light": (1, 4), "serious": (3, 4), "critical": (4, 6)}


def strike(stage, dice, attacker=0):
    stage.play(step("combat.hit", attacker, 1 - attacker, "", 0), dice={"damage": [dice]})
    return stage.damage()[-1]


def level(stage, fighter=1):
    return KILLED if stage[fighter].out else stage[fighter].wound


@pytest.mark.parametrize(("results", "row"), CARD)
def test_wound_table(stage, results, row):
    shooters = [stage.add(0, f"STR {result + 9}", 10, 10 + 10 * n) for n, result in enumerate(results)]
    targets = [[stage.add(1, "RES 15", 30 + 10 * n, 5 + 5 * low) for low in range(5)] for n in range(2)]
    for attacker, result, victims in zip(shooters, results, targets, strict=True):
        blows = [step("combat.hit", attacker, victim, "", 0) for victim in victims]
        stage.play(*blows, dice={"damage": [(6, low) for low in range(1, 6)]})
        rolls = stage.damage()[-5:]
        assert [roll["total"] for roll in rolls] == [result] * 5
        assert [roll["location"] for roll in rolls] == ["legs", "arms", "belly", "chest", "head"]
        assert [roll["harm"] for roll in rolls] == row.split()


def test_example_guard_wounds_the_bushi_in_the_belly(stage):
    stage.duel("STR 3", "RES 5")
    roll = strike(stage, (3, 5))
    assert (roll["location"], roll["total"], roll["harm"], level(stage)) == ("belly", 3, "light", LIGHT)


def test_example_double_two_strikes_the_arms(stage):
    stage.duel()
    roll = strike(stage, (2, 2))
    assert (roll["location"], roll["total"], roll["harm"]) == ("arms", 2, "light")


def test_a_double_six_kills_whatever_the_resilience(stage):
    stage.duel("STR 0", "RES 30")
    assert strike(stage, (6, 6))["harm"] == "killed"
    assert stage[1].out
    assert stage.table.foes(0) == []


def test_ones_are_no_failure_on_a_damage_roll(stage):
    stage.duel("STR 12")
    assert strike(stage, (1, 1))["harm"] == "serious"


def test_no_damage_leaves_no_trace(stage):
    stage.duel("STR 0", "RES 9")
    before = stage[1]
    assert strike(stage, (1, 5))["harm"] == "none"
    assert stage[1] == before


def test_example_light_wound_goes_straight_to_critical(stage):
    stage.duel()
    stage.table.update(1, wound=LIGHT)
    assert strike(stage, DICE_FOR["critical"])["harm"] == "critical"
    assert level(stage) == CRITICAL


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (UNHURT, (UNHURT, LIGHT, SERIOUS, CRITICAL)),
        (LIGHT, (LIGHT, SERIOUS, SERIOUS, CRITICAL)),
        (SERIOUS, (SERIOUS, CRITICAL, CRITICAL, CRITICAL)),
        (CRITICAL, (CRITICAL, KILLED, KILLED, KILLED)),
    ],
)
@pytest.mark.parametrize("harm", DICE_FOR)
def test_worsening(stage, before, harm, after):
    stage.duel()
    stage.table.update(1, wound=before)
    assert strike(stage, DICE_FOR[harm])["harm"] == harm
    assert level(stage) == after[list(DICE_FOR).index(harm)]


def test_being_stunned_does_not_worsen_a_later_wound(stage):
    stage.duel()
    for harm in ("stunned", "stunned", "light"):
        strike(stage, DICE_FOR[harm])
    assert level(stage) == LIGHT


@pytest.mark.parametrize("wound", [LIGHT, SERIOUS, CRITICAL])
def test_wound_penalties(stage, wound):
    stage.duel("AIM 3")
    stage.table.update(0, wound=wound)
    bonus = {stat: roll_of(stage.table, 0, Stat(stat)).bonus for stat in ("ini", "att", "def", "aim", "cou", "dis")}
    assert bonus == {**dict.fromkeys(("ini", "att", "def", "aim"), 3 - wound), "cou": 3, "dis": 3}
    assert strike(stage, (1, 5))["total"] == 5 - wound


def test_a_wound_hinders_the_aim_but_not_the_damage_of_a_shot(stage):
    stage.add(0, "AIM 3", 10, weapon=bow())
    stage.add(1, "", 20)
    stage.table.update(0, wound=SERIOUS)
    stage.turn(0, say=[Say("fire")], dice={"aim": [4], "damage": [(1, 5)]})
    assert (stage.tests("aim")[0]["total"], stage.damage()[0]["total"]) == (5, 5)


def test_example_stunned_does_not_add_to_a_light_wound(stage):
    stage.duel()
    strike(stage, DICE_FOR["light"])
    strike(stage, DICE_FOR["stunned"])
    assert stage.table.has(1, "stunned")
    assert roll_of(stage.table, 1, Stat.ATT).bonus == 3 - 1


@scene("stunned", expect=(3 + 4 - 1, 5 - 1))
def test_stunned_weighs_like_a_light_wound(stage):
    stage.duel()
    strike(stage, DICE_FOR["stunned"])
    damage = strike(stage, (1, 5), attacker=1)["total"]
    stage.combat(dice={"ini": [2, 4]}, until="dice")
    return stage.tests("ini", subject=1)[0]["total"], damage


def test_stunned_ends_with_the_round_and_a_wound_does_not(stage):
    stage.duel()
    strike(stage, DICE_FOR["serious"])
    strike(stage, DICE_FOR["stunned"])
    assert roll_of(stage.table, 1, Stat.ATT).bonus == 3 - 2
    stage.maintenance()
    assert (stage.table.has(1, "stunned"), level(stage)) == (False, SERIOUS)
