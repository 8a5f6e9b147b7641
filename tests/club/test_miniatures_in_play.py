"""A tournament's limit on miniatures holds against captures, statues and resurrections too."""

import pytest
from msgspec.structs import replace

from aarklash.editions.skirmish.rules.wounds import suffer
from tests.editions.c3.abilities.plays import never_offered
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.evo.mystic.plays import call, new_stage
from tests.editions.guns import battery
from tests.mystics import faithful
from tests.stage import Say


def cap(stage, most):
    stage.table.setup = replace(stage.table.setup, most_miniatures=most)


@pytest.mark.parametrize(("most", "owner"), [(3, 0), (4, 1)])
def test_a_machine_is_captured_only_if_there_is_room(stage, most, owner):
    battery(stage)
    stage.add(0, "AIM 3", 11.875, card=0)
    for x in (45, 80, 90):
        stage.add(1, "AIM 3", x)
    cap(stage, most)
    stage.turn(2, say=[Say("engage", 2, 0)])
    assert stage[0].seat == owner


def test_a_statue_counts_for_nobody_and_stays_stone_until_there_is_room(stage):
    magician(stage, "Alchemical Petrification", "POW 5", {"earth": 10})
    for x in (40, 90, 100):
        stage.add(1, "", x)
    cast(stage, 1, alchemical_petrification=[6])
    cap(stage, 2)
    assert stage.table.may_field(0)
    stage.table.lose(4, "alchemical-petrification")
    stage.maintenance()
    assert (stage[1].out, stage[4].out) == (True, False)
    stage.rule(lambda table: suffer(table, 3, 4))
    stage.maintenance()
    assert (stage[1].out, stage[4].out) == (False, True)


def test_the_dead_rise_only_if_there_is_room():
    faithful(stage := new_stage(), "Second Dawn", aspects=[2, 1, 1])
    stage.add(0, "", 50)
    stage.rule(lambda table: suffer(table, 1, 4))
    cap(stage, 1)
    with never_offered("call"):
        call(stage, None)
    cap(stage, 2)
    call(stage, None)
    assert stage[1].pose is not None
