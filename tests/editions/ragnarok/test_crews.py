from random import Random

import pytest
from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok import secrecy
from aarklash.editions.ragnarok.activation.fleeing import flee
from aarklash.editions.ragnarok.rules.orders import orders_for
from aarklash.editions.ragnarok.rules.wounds import inflict, remove
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.measures import levels_left, mov
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import Pose
from tests.editions.ragnarok.battles import Battle, Go, card, scene
from tests.editions.ragnarok.machinery import ballista, strengths
from tests.stage import Say, bow, profile


@pytest.mark.parametrize(("servants", "penalty"), [(1, 8), (2, 6), (3, 4)])
def test_example_4399_each_further_servant_lightens_the_load(servants, penalty):
    battle = Battle()
    unit = battle.add(0, ballista(servants), at=(20, 60))
    assert mov(battle.table, unit) == 10 - penalty


@scene("immobile-machine", expect=["immobile", "march", "run", "fire", "rapid-fire", "flee"])
def test_a_crew_neither_charges_nor_moves_and_fires(battle):
    unit = battle.add(0, ballista(), at=(20, 60))
    return list(orders_for(battle.table, battle.unit(unit)))


@pytest.mark.parametrize(("undermanned", "difficulties"), [(None, []), (2, [6])])
def test_a_short_crew_fires_with_its_cards_penalty_or_not_at_all(undermanned, difficulties):
    battle = Battle()
    unit, _ = battle.clash(ballista(1, undermanned=undermanned), card("", 4), gap=15)
    battle.fire(unit, dice={"aim": [1] * len(difficulties)})
    assert [one["difficulty"] for one in battle.pools("aim")] == difficulties


def test_the_best_marksman_aims_and_the_crew_does_not_use_its_own_weapons():
    battle = Battle()
    crew = tuple(profile(f"AIM {aim}", weapon=bow()) for aim in (2, 5))
    unit, _ = battle.clash(replace(ballista(), crew=crew), card("", 4), gap=15)
    battle.fire(unit, dice={"aim": [1]})
    assert [one["terms"] for one in battle.pools("aim")] == [(("stat.aim", 5),)]


def test_a_machine_has_no_dice_and_its_lost_structure_counts_at_the_outcome():
    battle = Battle()
    battle.clash(ballista(0), card("STR 12"))
    battle.combat(dice={"att": [4], "damage": [4]})
    assert (levels_left(battle.table, 0), battle.events("advantage")[0]["seat"]) == (3, 1)


def test_servants_leave_their_machine_when_they_flee_and_go_back_once_rallied():
    battle = Battle()
    unit = battle.add(0, ballista(), at=(30, 60))
    post = battle[0].pose
    set_morale(battle.table, unit, Morale.ROUT)
    battle.rule(lambda field: flee(field, unit))
    assert battle[0].pose == post and battle.table.inert(battle.table.unit_of(0))
    set_morale(battle.table, unit, Morale.VALOUR)
    for rejoined in (False, True):
        battle.table.update_unit(unit, did=())
        battle.act(unit, "immobile")
        assert (battle[0].unit == unit) is rejoined
    assert (battle[0].pose.x, battle[0].pose.y) == pytest.approx((post.x, post.y))


def _deserted(battle, line, *friends):
    unit = battle.add(0, ballista(crew=1), at=(40, 60))
    for at in friends:
        battle.add(0, card("AIM 1"), at=at)
    enemy = battle.add(1, card(line, 2, name="Thallion"), before=unit, gap=1)
    remove(battle.table, 1, 2)
    battle.phase("divination")
    return enemy


def test_example_4632_a_qualified_enemy_captures_an_unguarded_machine():
    battle = Battle()
    enemy = _deserted(battle, "AIM 3, DIS 2")
    taken = battle.table.unit_of(0)
    assert (taken.seat, len(taken.members), len(battle.unit(enemy).members)) == (1, 2, 1)
    assert battle.table.modify("may-fire", 0, True) and mov(battle.table, taken.id) == 0


@pytest.mark.parametrize(("line", "friends"), [("AIM 2", []), ("AIM 3", [(30, 60)])])
def test_a_machine_is_not_captured_by_the_unqualified_nor_with_an_owner_near(line, friends):
    battle = Battle()
    _deserted(battle, line, *friends)
    assert battle[0].seat == 0


def test_a_friend_stands_in_for_a_fallen_servant_but_does_not_haul():
    battle = Battle()
    unit = battle.add(0, ballista(), at=(40, 60))
    battle.add(0, card("AIM 4", 2), at=(35, 60))
    remove(battle.table, 2)
    assert not battle.table.modify("may-fire", 0, True)
    battle.phase("divination")
    assert (battle.table.modify("may-fire", 0, True), battle.table.value(0, "aim")) == (True, 4)
    assert mov(battle.table, unit) == 2


def test_servants_fight_on_freely_once_their_machine_is_destroyed():
    battle = Battle()
    unit = battle.add(0, ballista(), at=(40, 60))
    remove(battle.table, 0)
    assert "charge" in orders_for(battle.table, battle.unit(unit)) and mov(battle.table, unit) == 10


@scene("mechanic", expect=[3, 2, 1])
def test_a_mechanic_mends_fails_or_makes_it_worse_once_a_round(battle):
    battle.add(0, ballista(servant="AIM 3, Mechanic/4"), at=(40, 60))
    left = []
    for face in (4, 3, 1):
        battle.table.update(0, wounds=2, did=())
        battle.phase("mana", dice={"repair": [face]})
        left.append(levels_left(battle.table, 0))
    return left


@scene("inalterable", expect=(0, 9, 1))
def test_only_shots_and_blows_touch_an_inalterable_machine(battle):
    unit = battle.add(0, ballista(line="Inalterable"), at=(40, 60))
    battle.table.gain(unit, "scattered")
    battle.rule(lambda field: inflict(field, None, [0], [("source.weapon", 20)], About(style="a-spell")))
    unharmed = battle[0].wounds
    shot = About(style="shot")
    battle.rule(lambda field: inflict(field, None, [0], [("source.weapon", 9)], shot, fatal=(5,)), dice={"damage": [5]})
    return unharmed, battle.table.value(0, "res"), battle[0].wounds


def _mined(battle, trap):
    battle.add(0, ballista(1, "AIM 3, Minelayer"), at=(20, 60))
    enemy = battle.add(1, card("MOV 20, RES 20", 2), at=(49, 60))
    places = [Say("place", at=(38, 60)), Say("place", at=(20, 75)), Say("arm-mine", values=(trap,))]
    battle.moment("deployed", say=places)
    return enemy


@scene("minelayer", expect=[6, 6])
def test_a_trap_explodes_under_those_who_pass_by(battle):
    enemy = _mined(battle, 1)
    battle.act(enemy, "march", dice={"damage": [2, 2]})
    return strengths(battle)


def test_a_decoy_does_nothing_and_the_enemy_never_sees_which_is_which():
    battle = Battle()
    enemy = _mined(battle, 2)
    assert [[one.trap for one in secrecy.conceal(battle.table.state, seat).mines] for seat in (0, 1)] == [
        [False, True],
        [False, False],
    ]
    battle.act(enemy, "march")
    assert len(battle.events("decoy")) == 1
    guessed = secrecy.imagine(secrecy.conceal(battle.table.state, 1), Random(0))
    assert [one.trap for one in guessed.mines] == [False, True]


def test_a_counter_is_refused_beyond_20_cm():
    battle = Battle()
    battle.add(0, ballista(1, "AIM 3, Minelayer"), at=(20, 60))
    decision = battle.moment("deployed", until="lay-mine")
    assert decision.refusal(decision.place(Pose(50, 60))).id == "refusal.far-from-machine"


@scene("sapper", expect=[(3, 10, True)])
def test_a_sapper_builds_an_inert_barricade(battle):
    battle.add(0, ballista(1, "AIM 3, Sapper/3"), at=(20, 60))
    battle.moment("deployed")
    field = battle.table
    built = [one for one in field.state.fighters if one.name == "Barricade"]
    return [(levels_left(field, one.id), one.profile.res, field.inert(field.unit(one.unit))) for one in built]


def _swoops(battle, line):
    unit = battle.add(0, card(f"Flight, {line}", mov_flying=20), at=(20, 60))
    battle.add(1, ballista(line="Rampart/15"), at=(45, 60))
    battle.table.update_unit(unit, level=1)
    battle.table.place(unit, {0: battle[0].pose})
    battle.give(unit, "march")
    decision = battle.act(unit, "march", say=[Say("touch-down")], until="move")
    refusal = decision.refusal(Go(34, 60, 0).answer_to(decision))
    return refusal and refusal.id


@scene("rampart", expect="refusal.no-landing")
def test_a_rampart_keeps_fliers_from_landing(battle):
    return _swoops(battle, "STR 9")


def test_a_flier_of_str_10_lands_within_a_rampart():
    assert _swoops(Battle(), "STR 10") is None
