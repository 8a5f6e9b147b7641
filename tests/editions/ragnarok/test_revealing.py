"""Turning the packs over, and the reserves' secrets and turns (2.3.1, 2.3.3)."""

from aarklash.editions.ragnarok.showing.picture import standing_facts
from aarklash.editions.ragnarok.state import Scenario, Shape
from tests.editions.ragnarok.battles import Battle, Go, card
from tests.editions.ragnarok.manoeuvring import offered, refusal, where
from tests.stage import Say


def laid(battle, *places, **script):
    """Seat 0 wins the first Tactical Roll, and seat 1 the second."""
    return battle.approach(dice={"dis": [5, 2, 2, 5]}, say=[Go(*at) for at in places], until="deploy-ranks", **script)


def test_packs_are_turned_over_in_turn_after_a_new_tactical_roll():
    battle = Battle()
    own, enemy = battle.add(0, card("", 6)), battle.add(1, card())
    decision = laid(battle, (60, 100, 270), (60, 20, 90))
    assert (decision.seat, decision.routine, decision.default.at.y) == (1, True, 20)
    assert battle.go_on(say=[Go(60, 20, 90)], until="deploy-ranks").seat == 0
    assert battle.unit(enemy).pose and not battle.unit(own).pose
    assert [pack.unit for pack in battle.match.view(1).state.camps[0].packs] == [-1]


def test_a_unit_takes_any_formation_on_its_pack():
    battle = Battle()
    own, _ = battle.add(0, card("", 6)), battle.add(1, card())
    laid(battle, (60, 100, 270), (60, 20, 90))
    decision = battle.go_on(say=[Say("you-first")], until="deploy-ranks")
    assert [refusal(decision, x, 100, 270, Shape(6)) for x in (70, 73)] == [None, "off-its-pack"]
    battle.go_on(say=[Go(70, 100, 270, Shape(6))], until="deploy-ranks")
    assert (where(battle, own), battle.unit(own).shape.front) == ((70, 100, 270), 6)


def test_refusals_are_counted_afresh_for_turning_over():
    battle = Battle()
    for seat in (0, 1, 1):
        battle.add(seat, card())
    say = [Say("you-first"), Go(20, 20, 90), Say("you-first"), Say("refuse")]
    battle.approach(dice={"dis": [5, 2, 2, 5]}, say=say, until="deploy-ranks")
    decision = battle.go_on(say=[Say("you-first")], until="deploy-ranks")
    assert (decision.seat, len(offered(decision, "refuse"))) == (0, 1)


def test_ranks_bring_no_enemy_into_charging_range_who_was_not():
    battle = Battle(scenario=Scenario(id="annihilation", deployment="interception"))
    battle.add(0, card("MOV 15"))
    battle.add(1, card())
    decision = laid(battle, (50, 63, 0), (71, 57, 180))
    assert [refusal(decision, x, 57, 180) for x in (69, 73)] == ["newly-within-charge", None]
    # The enemy's pack was within 30 cm of this one already.
    assert refusal(battle.go_on(say=[Go(73, 57, 180)], until="deploy-ranks"), 53, 63, 0) is None


def with_reserves(*lines, standing=(1, 1)):
    """A Unit in reserve for each (seat, card), face down."""
    battle, held = Battle(), []
    for seat in (0, 1):
        for number in range(standing[seat]):
            battle.add(seat, card(chief=not number), at=(20 + 10 * number, 80 - 40 * seat))
        held += [battle.add(seat, *cards) for owner, *cards in lines if owner == seat]
    for unit in held:
        battle.table.update_unit(unit, in_reserve=True, unknown=True)
    return battle, held


def unknown_to(battle, seat):
    return standing_facts(battle.match.view(seat).board())["unknown"]


def test_no_event_names_a_unit_that_is_kept_in_reserve():
    battle = Battle()
    battle.add(0, card("DIS 5", 9))
    held, _ = battle.add(0, card(name="Ambusher")), battle.add(1, card())
    battle.approach(dice={"dis": [5, 2] * 3}, say=[Say("reserve", held), Say("wait")], until="orders")
    assert "Ambusher" not in battle.story()
    assert [unknown_to(battle, seat) for seat in (0, 1, None)] == [[], [held], [held]]


def test_a_failed_entry_shows_only_the_card_whose_discipline_is_used():
    battle, (held,) = with_reserves((0, card("", 3, name="Spearman"), card("DIS 4, Leadership/10", name="Captain")))
    battle.phase("reserves", dice={"dis": [2]})
    assert "Captain" in battle.story() and "Spearman" not in battle.story()
    assert unknown_to(battle, 1) == [held]


def test_scouts_in_reserve_show_a_card_to_see_all_of_the_enemys():
    cards = (card("", 3, name="Thrall"), card(character=True, name="Lich"))
    battle, (scouts, _) = with_reserves((0, card("Scout", 2, name="Ranger")), (1, *cards))
    battle.phase("reserves", say=[Say("spy"), Say("wait"), Say("wait")])
    assert "Ranger, in reserve, spies" in battle.story() and "Thrall, Lich" in battle.story().replace(" and ", ", ")
    assert [unknown_to(battle, seat) for seat in (0, 1)] == [[], [scouts]]


def test_scouts_need_not_spy():
    battle, (_, enemy) = with_reserves((0, card("Scout")), (1, card()))
    battle.phase("reserves", say=[Say("lie-low"), Say("wait"), Say("wait")])
    assert unknown_to(battle, 0) == [enemy]


def test_a_refusal_used_as_reserves_enter_is_gone_in_the_movement_phase():
    battle, (own, enemy) = with_reserves((0, card()), (1, card()), standing=(3, 1))
    say = [Say("you-first"), Say("refuse"), Say("call-up", enemy), Say("call-up", own)]
    battle.phase("reserves", say=say, dice={"dis": [5, 5]})
    assert [event["subject"] for event in battle.events("enters")] == [enemy, own]
    assert [camp.refusals for camp in battle.table.state.camps] == [0, 1]
