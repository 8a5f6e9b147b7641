import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.firing import aim_test, weapon_of
from tests.editions.c3.abilities.plays import apart
from tests.editions.c3.belongings.plays import faults, hero
from tests.editions.c3.mystic.plays import call, faithful
from tests.scenes import scene
from tests.stage import Say, bow

MIRAGYRE = {"artefacts": ["The Miragyre"]}
CROSSBOW = bow(4) | {"name": "Helianthic crossbow"}


@scene("galhyan-s-masquerade", expect=(5, 3))
def test_the_masquerade_frees_concentration_and_mana(stage):
    stage.duel("POW 4, Concentration/2 (DEF)", artefacts=["Galhyan's Masquerade"], paths=["hermetism"])
    stage.moment(Hook.BEFORE_INITIATIVE, say=[Say("mutate", values=(2,))])
    stage.mystic_phase(dice={"pow": [1]})
    return stage.table.value(0, Stat.INI), sum(stage[0].gems)


@scene("the-miragyre", expect=([8], (30, 55, 80), False))
def test_the_miragyre_trades_quick_fire_for_strength(stage):
    apart(stage, "AIM 3, Rapid reloading", "RES 0", 25, weapon=CROSSBOW, **MIRAGYRE)
    stage.turn(0, say=[Say("adopt"), Say("fire")], dice={"aim": [2], "damage": [(1, 2)]})
    strengths = [one["total"] - 2 for one in stage.damage()]
    return strengths, weapon_of(stage.table, 0).ranges, stage.table.has(0, "rapid-reloading")


def test_the_miragyre_does_nothing_for_a_bow(stage):
    apart(stage, "AIM 3", weapon=bow(), **MIRAGYRE)
    assert weapon_of(stage.table, 0).strength == 3


@pytest.mark.parametrize(
    ("line", "people", "expected"),
    [("AIM 3", "cynwall", []), ("", "cynwall", ["bearer"]), ("AIM 3", "alahan", ["reserved"])],
)
def test_who_may_have_the_miragyre(line, people, expected):
    assert faults(hero(line, people=people, **MIRAGYRE)) == expected


@scene("invisible-truth", expect=(4, 6, 3, [5]))
def test_invisible_truth_takes_its_figures_from_the_card(stage):
    faithful(stage, "Invisible Truth", figures={"invisible-truth-fervour": 3, "invisible-truth-difficulty": 5})
    stage.add(1, "AIM 3", 45, weapon=bow())
    call(stage, None)
    table, called = stage.table, [one["difficulty"] for one in stage.tests("faith")]
    return table.value(0, Stat.DEF), aim_test(table, 1, 0, moving=False).difficulty, stage[0].faith, called
