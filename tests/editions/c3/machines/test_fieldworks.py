from random import Random

import pytest

from aarklash.cards.armies import Card
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.editions.skirmish.rules.piles import conceal, imagine
from aarklash.editions.skirmish.rules.scenarios import settled, strength_of
from aarklash.editions.skirmish.rules.wounds import damage_roll, eliminate, inflict, worsen
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import blow, never_offered
from tests.editions.guns import GRAZE, KILL, battery, cannon, strengths
from tests.editions.wagons import trapped, wagon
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


def test_a_trap_stops_a_chariot_before_its_impact(stage):
    wagon(stage, "MOV 20, Impact/3", structure=4)
    stage.add(1, "", 70)
    trapped(stage, (45, 30))
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [KILL]})
    assert (stage[0].out, stage.events("runs-into")) == (True, [])


def test_a_survivor_charges_home_through_one_trap_after_another(stage):
    wagon(stage, "MOV 20, RES 20, Impact/3", structure=4)
    stage.add(1, "RES 20", 70)
    trapped(stage, (52, 30), (45, 30))
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [GRAZE] * 3})
    assert [round(event["path"][-1][0], 1) for event in stage.events("is-interrupted")] == [37.5, 44.5]
    assert (strengths(stage), stage.table.foes(0), stage[0].charged) == ([(0, 6), (0, 6), (1, 12)], [1], True)


def test_passengers_are_thrown_out_where_the_trap_was_met(stage):
    wagon(stage, "MOV 20, Transport/2", structure=4)
    stage.add(0, "RES 20")
    stage.moment(Hook.MUSTERED, say=[Say("start-aboard", 0, 1)])
    trapped(stage, (45, 30))
    stage.turn(0, say=[Say("run", 0), Say("place", at=(70, 30, 0))], dice={"damage": [KILL, GRAZE]})
    assert 35 < stage[1].pose.x < 40


def test_nobody_boards_a_vehicle_ahead_of_the_trap_on_his_way(stage):
    wagon(stage, "Transport/2")
    stage.add(0, "", 30, 53)
    trapped(stage, (30, 44))
    with never_offered("board"):
        stage.turn(1, say=[Say("run", 1), Say("place", at=(30, 33.75, 0)), Say("board")], dice={"damage": [KILL]})
    assert stage[1].out


@pytest.mark.parametrize(("x", "met"), [(58, False), (46, True)])
def test_a_flyer_meets_a_trap_only_by_landing_there(stage, x, met):
    stage.add(0, "MOV 20, RES 20, Flight", 30, level=1)
    trapped(stage, (45, 30))
    stage.turn(0, say=[Say("land", 0), Say("run", 0), Say("place", at=(x, 30, 0))], dice={"damage": [GRAZE] * met})
    assert (bool(stage.events("trap")), stage[0].pose.x, stage[0].level) == (met, x, 0)


def test_a_machine_hauled_to_a_trap_suffers_it_once_with_its_servant(stage):
    battery(stage, "RES 20")
    trapped(stage, (39, 30))
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(35, 30, 0))], dice={"damage": [GRAZE] * 2})
    assert sorted(strengths(stage)) == [(0, 6), (1, 6)]


def test_the_gunner_of_an_inalterable_machine_keeps_his_own_modifiers(stage):
    stage.add(0, "Inalterable", 30, base="creature", weapon=cannon(), machine={"structure": 4, "crew": 1})
    stage.add(0, "AIM 3", touching=0, edge=REAR, card=0)
    stage.add(1, "", 45)
    table, seen = stage.table, set()
    for effect in table.ruleset.effects.values():
        if effect.kind == "spell":
            table.gain(1, effect.id, x=2)
            if test := aim_test(table, 0, 2, moving=False):
                assert test.bonus == roll_of(table, 1, Stat.AIM, about=test.about).bonus, effect.id
                seen.add(test.bonus)
            table.lose(1, effect.id)
    assert len(seen) > 1


def test_an_inalterable_machine_feels_no_aura(stage):
    stage.add(0, "Inalterable", 60, 35, machine={"structure": 8})
    stage.add(0, "", 60, 25)
    stage.add(0, "", 60)
    stage.add(1, "", 80)
    table = stage.table
    plain = [damage_roll(table, one, 3, [], melee=True) for one in (0, 1)]
    table.gain(2, "merciless-blades")
    assert [damage_roll(table, one, 3, [], melee=True) == plain[one] for one in (0, 1)] == [True, False]
