from random import Random

import pytest

from aarklash.cards.armies import Card
from aarklash.editions.c3.characteristics import roll_of
from aarklash.editions.c3.scenarios import settled, strength_of
from aarklash.editions.c3.wounds import eliminate, inflict, worsen
from aarklash.editions.skirmish.hooks import Hook, Stat
from aarklash.editions.skirmish.piles import conceal, imagine
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import blow
from tests.editions.c3.machines.guns import GRAZE, KILL, battery
from tests.scenes import scene
from tests.stage import REAR, Say, profile


def repair(stage, *faces):
    stage.table.update(0, breaches=2)
    stage.maintenance(dice={"mechanic": faces})
    return stage[0].breaches


@scene("mechanic", expect=1)
def test_a_mechanic_restores_a_point(stage):
    battery(stage, "Mechanic/4")
    return repair(stage, 4)


@pytest.mark.parametrize(("face", "lost"), [(3, 2), (1, 3)])
def test_one_attempt_a_round_and_a_one_does_harm(stage, face, lost):
    battery(stage, "Mechanic/4", "Mechanic/4")
    assert repair(stage, face) == lost


def test_he_must_be_free_in_contact_and_of_its_card(stage):
    battery(stage, "Mechanic/4")
    stage.add(1, "", touching=1, edge=REAR)
    stage.add(0, "Mechanic/4", touching=0, edge=REAR)
    stage.add(0, "Mechanic/4", 10, card=0)
    assert repair(stage) == 2


def barricade(stage):
    """Enemy 2 faces barricade 3."""
    battery(stage, "Sapper/3")
    stage.add(1, "STR 10", 55)
    stage.moment(Hook.DEPLOYED, say=[Say("use"), Say("place", at=(45, 30, 90))])


@scene("sapper", expect=[(3, 3)])
def test_a_barricade_can_be_hacked_down(stage):
    barricade(stage)
    stage.turn(2, say=[Say("charge", 2, 3)])
    stage.combat(dice={"att": [2], "damage": [KILL]})
    assert all(("stat.res", -10) in roll["terms"] for roll in stage.damage())
    return [(event["subject"], event["points"]) for event in stage.events("loses-structure")]


def test_a_barricade_stays_within_20_cm(stage):
    battery(stage, "Sapper/3")
    decision = stage.moment(Hook.DEPLOYED, until="barricade")
    assert [decision.refusal(decision.place(Pose(x, 30, 90))) is None for x in (53, 53.5)] == [True, False]


@scene("obstacle", expect=(True, 0))
def test_an_obstacle_holds_nobody_back(stage):
    barricade(stage)
    stage.turn(2, say=[Say("charge", 2, 3)])
    stage.turn(2, say=[Say("disengage"), Say("place", at=(55, 30, 0))])
    return stage[2].pose.x == 55, len(stage.tests("ini"))


def test_a_barricade_counts_for_nothing(stage):
    barricade(stage)
    for one in (0, 1):
        eliminate(stage.table, one, "event.killed")
    stage.play(step("piles.gather"))
    assert (strength_of(stage.table, [3]), settled(stage.table), stage.table.state.camps[0].unplayed) == (
        (0, 0),
        True,
        (),
    )


def minefield(stage, trap=1):
    """Counters at (50, 30) and (40, 45). Enemies 2 and 3 are 12 and 9 cm from the first."""
    battery(stage, "Minelayer")
    stage.add(1, "RES 20", 62)
    stage.add(1, "RES 20", 50, 21)
    say = [Say("use"), Say("place", at=(50, 30)), Say("place", at=(40, 45)), Say("arm-mine", values=(trap,))]
    stage.moment(Hook.DEPLOYED, say=say)


@scene("minelayer", expect=[2, 3])
def test_a_trap_explodes_on_everyone_within_10_cm(stage):
    minefield(stage)
    eliminate(stage.table, 1, "event.killed")
    stage.turn(2, say=[Say("walk"), Say("place", at=(56, 30, 180))], dice={"damage": [GRAZE] * 2})
    assert all(("effect.minelayer", 6) in roll["terms"] for roll in stage.damage())
    return [roll["target"] for roll in stage.damage()]


def test_a_decoy_does_nothing_and_a_counter_further_off_stays_down(stage):
    minefield(stage, trap=2)
    stage.turn(2, say=[Say("walk"), Say("place", at=(56.5, 30, 180))])
    assert not stage.events("decoy")
    stage.turn(2, say=[Say("walk"), Say("place", at=(56, 30, 180))])
    assert [one.shown for one in stage.table.state.markers] == [True, False]


def test_passing_by_sets_it_off_and_the_survivor_ends_his_move(stage):
    minefield(stage)
    stage.turn(2, say=[Say("run"), Say("place", at=(44, 38, 180))], dice={"damage": [GRAZE] * 2})
    assert (len(stage.events("trap")), stage[2].pose.x) == (1, 44)


def test_only_its_owner_knows_the_trap(stage):
    minefield(stage, trap=2)
    seen = [conceal(stage.table.state, seat) for seat in (0, 1)]
    assert [[one.real for one in state.markers] for state in seen] == [[False, True], [None, None]]
    assert sorted(one.real for one in imagine(seen[1], Random(0)).markers) == [False, True]


def test_no_counter_near_an_enemy_in_his_own_zone(stage):
    stage.add(0, "", 60, machine={"structure": 4})
    stage.add(0, "Minelayer", 55, card=0)
    stage.add(1, "", 80)
    stage.add(1, "", 60, 45)
    decision = stage.moment(Hook.DEPLOYED, until="lay-mine")
    places = (Pose(76, 30), Pose(60, 42), Pose(35, 30))
    assert [decision.refusal(decision.place(at)) is None for at in places] == [False, True, False]


@scene("inalterable", expect=[])
def test_a_trap_does_nothing_to_an_inalterable_machine(stage):
    battery(stage, "Minelayer")
    stage.add(1, "Inalterable", 62, machine={"structure": 4})
    stage.moment(Hook.DEPLOYED, say=[Say("use"), Say("place", at=(50, 30)), Say("place", at=(40, 45))])
    stage.turn(2, say=[Say("walk"), Say("place", at=(56, 30, 180))])
    assert stage.events("trap")
    return stage.damage()


def test_blows_damage_it_as_usual(stage):
    stage.add(0, "", 60)
    stage.add(1, "Inalterable", touching=0, machine={"structure": 8})
    blow(stage, KILL)
    assert stage[1].breaches == 4


def test_no_power_nor_direct_wound_touches_it(stage):
    stage.add(0, "Inalterable", 60, machine={"structure": 8})
    table = stage.table
    assert list(worsen(table, "stunned", 0)) == list(inflict(table, "stunned", 0, 10)) == []
    with pytest.raises(StopIteration) as resisted:
        next(table.trigger(Hook.RESISTS, 0))
    assert (stage[0].breaches, resisted.value.value) == (0, True)


def test_no_spell_changes_its_figures_but_the_players_may(stage):
    stage.add(0, "Inalterable", 60, machine={"structure": 8})
    table, stats = stage.table, (Stat.INI, Stat.ATT, Stat.STR, Stat.DEF, Stat.RES)
    for effect in table.ruleset.effects.values():
        if effect.kind == "spell":
            table.gain(0, effect.id, x=2)
            assert [(table.value(0, stat), roll_of(table, 0, stat).bonus) for stat in stats] == [(3, 3)] * 5, effect.id
            table.lose(0, effect.id)
    table.gain(0, "corrected-res", x=2)
    assert table.value(0, Stat.RES) == 5


def test_it_carries_no_artefact(stage):
    artefact = next(one.name for one in stage.ruleset.effects.values() if one.kind == "artefact" and one.cost)
    cards = [Card(profile(line), artefacts=(artefact,)) for line in ("", "Inalterable")]
    assert [stage.ruleset.edition.cards.outfit(card.fighter, card)[1] > 0 for card in cards] == [True, False]
