import pytest

from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.geometry.shapes import Pose, gap
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.named.elements.plays import at
from tests.editions.c3.spells.onlooker import gems_left
from tests.mystics import changes
from tests.scenes import scene
from tests.stage import Say, Stage

ELEMENTAL = 2


def summon(stage, result=11, element="fire", foe=90):
    magician(stage, f"Summoning of {element}", f"POW {result - 2}, FEAR 6", {element: 15})
    stage.add(1, "FEAR 6", foe)
    cast(stage, None, at(42, 30), pow=[2])


def mood(stage):
    borne = [one.effect for one in stage[ELEMENTAL].effects if one.effect != "elemental-summoning"]
    return next((one.removeprefix("elemental-") for one in borne if one.startswith("elemental-")), None)


def summons(element):
    @scene(f"summoning-of-{element}", expect=[f"{element.title()} Elemental"])
    def test(stage):
        summon(stage, element=element)
        return [one.profile.name for one in stage.table.state.fighters[2:]]

    return test


globals().update({f"test_an_elemental_of_{element}_is_summoned": summons(element) for element in ELEMENTS[:6]})


@pytest.mark.parametrize(
    ("result", "expected"),
    [(5, "discord"), (6, "alliance"), (10, "alliance"), (11, "obedience"), (20, "synergy"), (21, "symbiosis")],
)
def test_the_power_test_sets_the_mood(result, expected):
    summon(stage := Stage(), result)
    assert mood(stage) == expected


@scene("elemental-summoning", expect=[("obedience", 7), ("synergy", 2), ("obedience", 2), ("alliance", 2)])
def test_the_mood_sinks_each_round_unless_gems_are_spent(stage):
    summon(stage)
    seen = []
    for say in (Say("sway", values=(3,)), Say("sway", values=(5,)), None, None):
        stage.maintenance(say=[say] if say else [])
        seen.append((mood(stage), gems_left(stage)))
    return seen


def test_after_discord_the_elemental_vanishes():
    summon(stage := Stage(), 5)
    stage.maintenance(say=[Say("annihilate")])
    assert stage[ELEMENTAL].out


@pytest.mark.parametrize(
    ("result", "element", "his", "its"),
    [(16, "fire", {"ATT": 1, "STR": 1}, {}), (21, "water", {"DEF": 1, "RES": 1}, {"DEF": 2, "RES": 2})],
)
def test_synergy_helps_the_magician_and_symbiosis_both(result, element, his, its):
    summon(stage := Stage(), result, element)
    assert (changes(stage, 0), changes(stage, ELEMENTAL), changes(stage, 1)) == (his, its, {})


def test_an_allied_elemental_charges_the_nearest_enemy():
    summon(stage := Stage(), 6, foe=60)
    stage.maintenance(say=[Say("sway", values=(3,))])
    stage.turn(0)
    assert (stage.table.foes(ELEMENTAL), stage[ELEMENTAL].charged) == ([1], True)


def rebel(stage, *say, ini):
    summon(stage, 5)
    stage.maintenance(say=[Say("sway", values=(3,))])
    stage.turn(0, say=say, dice={"ini": ini})


def test_a_rebel_that_reaches_its_summoner_is_the_enemys_until_the_maintenance_phase():
    rebel(stage := Stage(), ini=[5, 2])
    assert (stage[ELEMENTAL].seat, stage.table.foes(0), stage.table.state.turn) == (1, [ELEMENTAL], None)
    stage.maintenance(say=[Say("sway", values=(3,))])
    assert (stage[ELEMENTAL].seat, stage.table.foes(0)) == (0, [])


def test_a_summoner_who_wins_the_initiative_may_outrun_the_rebel():
    rebel(stage := Stage(), Say("run", 0), at(10, 30), ini=[2, 5])
    assert stage[ELEMENTAL].seat == 0
    assert gap(stage.table.box(0), stage.table.box(ELEMENTAL)) == pytest.approx(32 - 25 - 3.125, abs=0.1)


def test_the_place_is_picked_before_the_roll(stage):
    magician(stage, "Summoning of fire", "POW 9", {"fire": 5})
    stage.add(1, "", 40)
    asked = stage.turn(0, say=[Say("cast")], until="place-zone")
    refusals = [asked.refusal(asked.place(Pose(x, 30))).id for x in (40, 47)]
    assert (stage.tests("pow"), refusals) == ([], ["refusal.occupied", "refusal.spot-too-far"])
