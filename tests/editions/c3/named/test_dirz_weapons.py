import pytest

from aarklash.editions.common.mystic.powers import School
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import hampered
from aarklash.editions.skirmish.rules.firing import weapon_of
from aarklash.kernel.effects import Until
from tests.editions.c3.abilities.plays import NO_PARRY, apart, archer, charge, fight, fire, never_offered, place
from tests.scenes import scene
from tests.stage import Say, bow

DEFEND = (place(1, 0, 2), place(0, 0, 2))
ASP = {"artefacts": ["The Asp"]}


def strengths(stage, dice):
    """The STR of each blow, when fighter 0 has nothing but his blades in attack."""
    fight(stage, *DEFEND, *[NO_PARRY] * dice, att=[4] * dice, damage=[(1, 2)] * dice)
    return [one["terms"][0][1] for one in stage.damage()]


@scene("dorsal-blades", expect=[7, 7])
def test_dorsal_blades_attack_with_their_own_str(stage):
    stage.duel("", "RES 12", equipment=["Dorsal blades/2 (STR 7)"])
    return strengths(stage, 2)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"equipment": ["Lames dorsales (2xFOR10)."]}, [10, 10]),
        ({"equipment": ["2 Dorsal blades STR 7"]}, [7, 7]),
        ({"equipment": ["Dorsal blades"], "figures": {"dorsal-blades-dice": 3, "dorsal-blades-str": 4}}, [4, 4, 4]),
        ({"equipment": ["Dorsal blades/1"], "name": "Skorize warrior"}, []),
    ],
)
def test_the_figures_of_dorsal_blades(stage, fields, expected):
    stage.duel("", "RES 15", **fields)
    assert strengths(stage, len(expected)) == expected


def test_dorsal_blades_suffer_wounds_and_gain_no_str(stage):
    stage.duel("", "RES 12", equipment=["Dorsal blades/1 (STR 7)"])
    stage.table.gain(0, "mutated-str", Until.ROUND, 2)
    stage.table.update(0, wound=1)
    strengths(stage, 1)
    assert (stage.damage()[0]["total"], stage.tests("att")[0]["total"]) == (2 + 7 - 12 - 1, 4 + 3 - 1)


def test_dorsal_blades_attack_after_a_failed_disengagement_and_make_no_master_strike(stage):
    stage.duel("Master strike/0", equipment=["Dorsal blades/2 (STR 7)"])
    stage.table.gain(0, "held", Until.ROUND)
    fight(stage, place(1, 0, 2), att=[1, 1])
    assert [one["name"] for one in stage.events("attack-with")] == ["dorsal-blades"] * 2


def test_sustained_defence_takes_giving_the_blades_up(stage):
    stage.duel(equipment=["Dorsal blades/1 (STR 7)"])
    fight(stage, place(1, 1, 1), place(0, 1, 1), Say("give-up-blades"), Say("sustain", 0), att=[1, 1])
    with never_offered("sustain"):
        fight(stage, place(1, 1, 1), place(0, 1, 1), Say("keep-blades"), Say("sustain", 0), att=[1, 1, 1])


@scene("the-scorpion-s-claws", expect=[True, True, True])
def test_a_skorize_is_fierce_and_charges_hard(stage):
    stage.add(0, "", 30, name="Guerrier Skorize", people="dirz")
    stage.add(1, "", 45, size="large")
    charge(stage)
    return [stage.table.has(*one) for one in ((1, "charge-penalty"), (0, "momentum"), (0, "fierce"))]


@scene("the-cloak-of-crawling", expect=([7] * 4, False, True))
def test_the_cloak_of_crawling(stage):
    stage.duel("POW 4", "RES 15", artefacts=["The Cloak of Crawling"])
    crawls = stage.table.modify("ignores-slow-ground", 0, False)
    return strengths(stage, 4), hampered(stage.table, 0, School.SPELL), crawls


@scene("the-asp", expect=([7], [5, 2]))
def test_the_asp_fires_in_a_fray_and_poisons(stage):
    stage.duel("AIM 3", "Target/+2", weapon=bow(5), **ASP)
    fight(stage, place(1, 0, 2), place(0, 1, 1), Say("adopt"), Say("adopt"), aim=[4], damage=[(2, 3), (1, 2)])
    return [one["difficulty"] for one in stage.tests("aim")], [one["terms"][0][1] for one in stage.damage()]


def test_the_asp_poisons_once_a_round(stage):
    archer(stage, **ASP)
    fire(stage, aim=[4], damage=[(2, 3), (1, 2)])
    assert [one["total"] for one in stage.damage()] == [3, 2 + 2]
    fire(stage, aim=[4], damage=[(2, 3)])


@pytest.mark.parametrize(("line", "dice"), [("Immunity/Toxic", (2, 3)), ("RES 9", (1, 2))])
def test_the_asps_poison_needs_a_wound_and_no_immunity(stage, line, dice):
    archer(stage, "", line, **ASP)
    fire(stage, aim=[4], damage=[dice])
    assert len(stage.damage()) == 1


def test_the_army_gives_the_asps_figures(stage):
    apart(stage, "AIM 3", weapon=bow(), figures={"asp-str": 6, "asp-long": 70}, **ASP)
    stage.moment(Hook.MUSTERED)
    assert (weapon_of(stage.table, 0).strength, weapon_of(stage.table, 0).ranges) == (6, (20, 40, 70))
