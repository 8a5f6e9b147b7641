from functools import partial

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.evo.mystic.incantation import recovered
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.summoning import control_left
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.piles import cards_of
from aarklash.editions.skirmish.rules.wounds import eliminate, suffer
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from aarklash.kernel.errors import Refused
from tests.editions.evo.mystic.plays import GRAZE, call, cast, new_stage, scene
from tests.mystics import faithful, magician, offered, pending
from tests.stage import REAR, Say, gems


def focused(stage, mystic=0):
    return ("effect.loss-of-focus", -1) not in roll_of(stage.table, mystic, Stat.POW).terms


def rivals(stage, line="POW 4", x=35, **rival):
    magician(stage, "Ember Dart", line=line)
    magician(stage, seat=1, x=x, **{"gems": {"water": 2}, **rival})


@scene("magician", gems(fire=4))
def test_a_magician_begins_with_his_pow_in_gems(stage):
    magician(stage, gems={})
    stage.moment(Hook.MUSTERED)
    return stage[0].gems


def test_the_mana_recovery_table():
    totals = (0, 1, 2, 3, 4, 6, 8, 10, 11, 14, 15, 17, 18, 21, 22, 40)
    assert [recovered(total, 1) for total in totals] == [0, 1, 1, 2, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 9, 9]
    assert [recovered(total, 2) for total in (0, 22)] == [1, 10]


@pytest.mark.parametrize(("rolls", "held", "after"), [([3], 0, 5), ([3], 6, 8), ([1, 6], 0, 1)])
def test_an_adept_recovers_up_to_twice_his_pow_and_one_gem_on_a_failure(rolls, held, after):
    magician(stage := new_stage(), gems={"fire": held}, rank="adept")
    stage.mystic_phase(dice={"pow": rolls[:1], "opening-down": rolls[1:]})
    assert sum(stage[0].gems) == after


@pytest.mark.parametrize(("rank", "most"), [("initiate", 2), ("adept", 3)])
def test_mastery_and_the_bond_are_limited_by_rank(rank, most):
    for mystic, power, verb, kind in (
        (magician, "Tailwind", "cast", "mastery"),
        (faithful, "Guided Hand", "call", "bond"),
    ):
        mystic(stage := new_stage(), power, rank=rank)
        decision = stage.turn(0, say=[Say(verb), Say("aim")], until=kind)
        assert decision.options[-1].values == (most, most + 1)


def test_absorption_comes_before_mastery_and_takes_the_price_alone():
    rivals(stage := new_stage())
    stage.turn(0, say=[Say("cast"), Say("aim", 0, 1), Say("absorb", values=gems(water=2))])
    assert (sum(stage[0].gems), stage[1].gems, stage.tests("pow"), focused(stage)) == (28, (), [], True)


@pytest.mark.parametrize(("x", "facing", "verbs"), [(35, 180, 3), (55, 180, 2), (35, 0, 0)])
def test_opposing_takes_sight_and_countering_range_too(x, facing, verbs):
    rivals(stage := new_stage(), x=x, facing=facing)
    decision = pending(stage, "counter-magic", partial(stage.turn, 0, say=[Say("cast"), Say("aim", 0, 1)]))
    assert len(decision.options if decision else ()) == verbs


@pytest.mark.parametrize(("line", "difficulty"), [("POW 4", 8), ("POW 9", 10)])
def test_a_counterspell_must_top_the_difficulty_and_the_pow(line, difficulty):
    rivals(stage := new_stage(), line, rank="adept")
    cast(stage, 1, Say("counter"), pow=[5, 3], damage=[GRAZE])
    assert stage.tests("pow", subject=1)[0]["difficulty"] == difficulty
    assert sum(stage[1].gems) == 1


def test_the_distance_is_measured_before_the_roll():
    magician(stage := new_stage(), "Ember Dart", gems={"fire": 2})
    stage.add(1, "", 50)
    cast(stage, 1, pow=[])
    assert (len(stage.events("too-far")), stage[0].gems) == (1, ())


def test_a_failure_counts_towards_frequency_and_a_target_may_be_struck_twice():
    magician(stage := new_stage(), "Ember Dart")
    stage.add(1, "RES 9", 35)
    cast(stage, 1, damage=[GRAZE])
    cast(stage, 1, pow=[2])
    assert list(casts(stage.table, 0, "ember-dart")) == []


def test_in_combat_a_magician_sees_only_those_in_contact():
    magician(stage := new_stage(), "Ember Dart")
    stage.add(1, touching=0, edge=REAR)
    stage.add(1, "", 30)
    assert [one.target for one in casts(stage.table, 0, "ember-dart")] == [1]


@scene("loss-of-focus", (False, True))
def test_a_countered_magician_loses_focus_for_the_round(stage):
    rivals(stage)
    cast(stage, 1, Say("counter"), pow=[5, 4])
    lost = focused(stage)
    stage.maintenance()
    return lost, focused(stage)


@pytest.mark.parametrize("cause", ["contact", "stunned", "charge-penalty", "wound", "rout"])
@pytest.mark.parametrize("warrior", [False, True])
def test_what_costs_a_pure_and_a_warrior_mystic_his_focus(cause, warrior):
    magician(stage := new_stage(), line="POW 4" + ", Warrior-mage" * warrior)
    if cause == "contact":
        stage.add(1, touching=0)
    elif cause == "wound":
        stage.rule(lambda table: suffer(table, 0, 1))
    else:
        stage.table.gain(0, cause)
    assert focused(stage) == (warrior and cause != "rout")


def test_the_loss_outlasts_its_cause_and_an_old_wound_is_none():
    magician(stage := new_stage())
    stage.add(1, touching=0)
    stage.table.update(0, wound=2)
    stage.moment(Hook.BEFORE_COMBAT)
    eliminate(stage.table, 1, "event.killed")
    assert not focused(stage)
    stage.maintenance()
    assert focused(stage)


@scene("faithful", 3)
def test_example_aspects_of_0_2_and_1_make_a_fai_of_3(stage):
    faithful(stage, aspects=[0, 2, 1], faith=0)
    stage.moment(Hook.MUSTERED)
    return stage[0].faith


@pytest.mark.parametrize(
    ("rank", "line", "faith"), [("devout", "", 5), ("zealot", "", 6), ("devout", "Warrior-monk", 4)]
)
def test_faith_is_renewed_from_rank_and_friends_of_any_people(rank, line, faith):
    faithful(stage := new_stage(), rank=rank, line=line)
    for y in (22, 26, 34, 38, 55):
        stage.add(0, "", 20, y, people="wolfen")
    stage.mystic_phase()
    assert stage[0].faith == faith


@pytest.mark.parametrize(("die", "kept"), [(4, False), (5, True)])
def test_censure_is_limited_by_rank_and_costs_focus_only_if_the_call_fails(die, kept):
    faithful(stage := new_stage(), "Weight of Doubt")
    faithful(stage, seat=1, x=35, rank="zealot")
    decision = stage.turn(0, say=[Say("call"), Say("aim", 0, 1)], until="censure")
    assert [one.values[0] for one in offered(decision, "censure")] == [1, 2]
    stage.go_on(say=[Say("censure", values=(2, 2))], dice={"faith": [die]})
    assert (focused(stage), stage[1].faith) == (kept, 4)


def test_a_personal_miracle_is_censured_only_from_contact():
    faithful(stage := new_stage(), "Mantle of the Devout")
    faithful(stage, seat=1, x=25)
    assert pending(stage, "censure", partial(stage.turn, 0, say=[Say("call")])) is None


@pytest.mark.parametrize(
    ("rank", "line", "character", "force"),
    [("initiate", "", False, 2), ("adept", "", True, 5), ("adept", ", Warrior-mage", True, 4)],
)
def test_the_force_that_a_summoner_controls(rank, line, character, force):
    magician(stage := new_stage(), line="POW 4" + line, rank=rank, character=character)
    assert control_left(stage.table, 0) == force


def test_a_summoned_fighter_stands_wholly_in_range_and_a_full_summoner_stops():
    magician(stage := new_stage(), "Rouse the Cairn", gems={"earth": 10})
    decision = cast(stage, None, until="summon")
    with pytest.raises(Refused, match="wholly"):
        decision.accept(decision.place(Pose(31, 30)))
    stage.go_on(say=[Say("place", at=(28, 30))])
    stage.maintenance()
    assert list(casts(stage.table, 0, "rouse-the-cairn")) == []


def test_a_fifth_fighter_takes_a_new_card():
    magician(stage := new_stage(), "Beckon the Shade")
    for y in (10, 14, 18):
        stage.add(0, "", 20, y, card=0)
    stage.add(1, "", 55)
    cast(stage, None)
    assert cards_of(stage.table, 0) == (0, 5)
    decision = stage.play(step("piles.gather"), until="activation-pile")
    assert decision.items == (0, 5)


def test_a_resurrected_fighter_does_not_act_in_that_phase():
    faithful(stage := new_stage(), "Second Dawn", aspects=[2, 1, 1])
    stage.add(0, "", 50)
    stage.rule(lambda table: suffer(table, 1, 4))
    call(stage, None)
    assert stage[1].pose is not None
    assert pending(stage, "act", partial(stage.turn, 1)) is None


def test_one_who_is_immune_to_magic_is_no_target_for_it():
    magician(stage := new_stage(), "Ember Dart")
    stage.add(1, "Immunity/Magic", 35, 25)
    stage.add(1, "Immunity/Faith", 35, 35)
    assert [one.target for one in casts(stage.table, 0, "ember-dart")] == [2]
