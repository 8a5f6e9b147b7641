import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.corrections import correct
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.scenarios import settled
from aarklash.editions.skirmish.rules.wounds import may_heal, suffer, worsen
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.errors import Refused
from tests.editions.c3.abilities.plays import blow
from tests.editions.guns import KILL


def chariot(stage, structure=8, **machine):
    stage.add(0, "AIM 3", 30, machine={"structure": structure, **machine})
    return stage.table


@pytest.mark.parametrize(("harm", "lost"), list(zip(Harm, (0, 0, 1, 2, 3, 4), strict=True)))
def test_each_result_costs_structure_points_and_nothing_else(stage, harm, lost):
    list(suffer(chariot(stage), 0, harm))
    assert (stage[0].breaches, stage[0].wound, stage[0].out, stage.table.has(0, "stunned")) == (lost, 0, False, False)


def test_a_machine_is_destroyed_with_its_last_point(stage):
    stage.add(0, "", 60)
    stage.add(1, "", touching=0, machine={"structure": 3})
    blow(stage, KILL)
    assert (stage[1].out, stage[1].breaches, stage[1].slain_by) == (True, 3, 0)


def test_worsening_costs_one_point_and_nothing_heals_it(stage):
    table = chariot(stage)
    for _ in range(2):
        list(worsen(table, "stunned", 0))
    assert (stage[0].breaches, may_heal(table, 0)) == (2, False)


@pytest.mark.parametrize(("lost", "penalty"), [(1, 0), (2, 1), (3, 1), (4, 2), (6, 3), (7, 3)])
def test_example_a_chariot_of_8_points_has_one_less_for_every_2_lost(stage, lost, penalty):
    chariot(stage).update(0, breaches=lost)
    bonuses = [roll_of(stage.table, 0, stat).bonus for stat in (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU)]
    assert bonuses == [3 - penalty] * 4 + [3]


def test_a_correction_sets_the_points_left(stage):
    table = chariot(stage)
    table.state.agenda = (step("draw.turn", 0),)
    correct(table, 0, Answer("set-structure", 0, values=(5,)))
    assert stage[0].breaches == 3
    for wrong in (Answer("set-structure", 0, values=(9,)), Answer("set-wound", 0, values=(2,))):
        with pytest.raises(Refused):
            correct(table, 0, wrong)
    at = stage[0].pose
    correct(table, 0, Answer("set-structure", 0, values=(0,)))
    assert stage[0].out
    correct(table, 0, Answer("set-position", 0, at=at))
    assert (stage[0].out, stage[0].breaches) == (False, 7)


def test_a_camp_whose_last_fighter_is_a_passenger_is_not_wiped_out(stage):
    stage.add(0, "", 30)
    stage.add(1, "")
    assert settled(stage.table)
    stage.table.update(1, aboard=0)
    assert not settled(stage.table)
