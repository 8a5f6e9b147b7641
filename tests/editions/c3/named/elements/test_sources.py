import pytest

from aarklash.editions.common.mystic.reserves import ELEMENTS
from tests.editions.c3.mystic.plays import cast
from tests.editions.c3.named.elements.plays import at, facing, zones
from tests.editions.c3.spells.onlooker import gems_left, may_cast
from tests.scenes import scene
from tests.stage import Say, Stage, gems


def opens(element):
    @scene(f"source-of-{element}", expect=([(f"source-of-{element}", 5)], 5))
    def test(stage):
        facing(stage, f"Source of {element}", element)
        cast(stage, None)
        return zones(stage), gems_left(stage)

    return test


globals().update({f"test_a_source_of_{element}_opens_with_five_gems": opens(element) for element in ELEMENTS[:6]})


def opened(stage, foe="", **fields):
    """The enemy touches the source too."""
    facing(stage, "Source of Air", "air", foe, x=35, **fields)
    cast(stage, None, at(32.5, 30))


@scene("elemental-sources", expect=(4, [("source-of-air", 1)]))
def test_even_an_enemy_draws_on_a_source_as_far_as_he_has_room(stage):
    opened(stage, "POW 2", elements=["air"])
    stage.turn(1, say=[Say("use"), Say("gems", values=gems(air=4))])
    return sum(stage[1].gems), zones(stage)


def test_a_magician_of_another_element_cannot_draw():
    opened(stage := Stage(), "POW 2", elements=["fire"])
    assert all(one.verb != "use" for one in stage.turn(1, until="act").options)


@pytest.mark.parametrize(("face", "left"), [(1, []), (2, [9]), (5, [10])])
def test_a_source_rolls_for_mana_up_to_ten_gems_and_vanishes_on_a_1(face, left):
    opened(stage := Stage())
    stage.mystic_phase(dice={"pow": [1, face]})
    assert [count for _, count in zones(stage)] == left


def test_each_copy_is_cast_once_and_only_one_in_a_round():
    stage = Stage()
    stage.add(0, "POW 8", 30, spells=["Source of Air", "Source of Air", "Source of Fire"], gems={"air": 16})
    offered = []
    for _ in range(2):
        stage.table.update(0, gems=gems(air=10, fire=5))
        stage.turn(0, say=[Say("cast", name="source-of-air")], dice={"pow": [5]})
        offered.append(may_cast(stage))
        stage.maintenance()
    assert (offered, len(zones(stage)), stage[0].extras) == ([False, False], 2, 15)
    assert [one.name for one in stage.turn(0, until="act").options if one.verb == "cast"] == ["source-of-fire"]
