from random import Random

import pytest

from aarklash import Game
from aarklash.cards.armies import Army
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.ragnarok.deployment.battlefields import zones
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.wounds import remove, slay
from aarklash.editions.ragnarok.state import Morale, Scenario
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.editions.ragnarok.victory.scenarios import arranged, terms_of
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput
from tests.editions.ragnarok.battles import Battle, card, scene
from tests.stage import Say, bow

OWN, ENEMY = 10_000, 10_001
BATTLEFIELDS = ("battle", "interception", "ambush", "entrenchment")
POSITIONS, SCORCHED, ESCORT = (Scenario(id=one) for one in ("war-of-positions", "scorched-earth", "escort"))


def begun(battle, **script):
    battle.table.setup = arranged(battle.table.setup, battle.ruleset.effects)
    battle.play(step("scenario.prepare"), **script)
    return battle


def judged(battle, number=6):
    battle.table.state.round = number
    battle.play(step("scenario.judge"), until=None if number >= 6 else "orders")
    result = battle.table.state.result
    return result and (result.winner, result.points)


def test_annihilation_counts_the_slain_and_the_routed():
    battle = Battle()
    battle.clash(card(count=3), card(count=2), 20)
    remove(battle.table, 0)
    set_morale(battle.table, ENEMY, Morale.ROUT)
    assert judged(battle) == (0, (20, 10))


def _lasts(battle):
    battle.clash(card(), card(), 20)
    return begun(battle).table.setup.scenario.rounds


test_four_rounds = scene("four-rounds", expect=4, options=["four-rounds"])(_lasts)
test_five_rounds = scene("five-rounds", expect=5, options=["five-rounds"])(_lasts)
test_eight_rounds = scene("eight-rounds", expect=8, options=["eight-rounds"])(_lasts)
test_ten_rounds = scene("ten-rounds", expect=10, options=["ten-rounds"])(_lasts)


def _positions(battle):
    """Seat 0 has 30 A.P. against 10 in the middle, and 20 in the enemy's zone. Seat 1 has 50 on one wing."""
    battle.add(0, card(count=3), at=(55, 60))
    battle.add(0, card(count=2), at=(60, 20))
    battle.add(1, card(), at=(65, 60))
    battle.add(1, card(count=5), at=(100, 60))
    battle.add(1, card(), at=(5, 5))
    remove(begun(battle).table, 11)
    return judged(battle)


def test_a_war_of_positions_counts_the_points_in_each_circle():
    assert _positions(Battle(scenario=POSITIONS)) == (1, (30, 60))


def _variant(option, expect):
    return scene(option, expect=expect, scenario=POSITIONS, options=[option])(_positions)


test_the_middle_is_worth_more = _variant("objective-values", (0, (200, 100)))
test_control_counts_the_circles = _variant("objective-control", (None, (100, 100)))
test_a_circle_in_the_enemy_zone_counts_double = _variant("objectives-at-home", (0, (70, 60)))
test_losses_are_added = _variant("losses-count", (1, (40, 60)))


def test_stores_are_shot_down_a_structure_point_for_each_wound():
    battle = Battle(scenario=SCORCHED)
    battle.add(0, card(), at=(5, 115))
    battle.add(1, card("AIM 3", 5, weapon=bow(6)), at=(60, 66), facing=90, front=5)
    assert terms_of(begun(battle).table).quarry(battle.table, 1) == (6, 7, 8)
    battle.fire(ENEMY, dice={"aim": [(2,) * 5], "damage": [(4,) * 5]})
    assert (battle[6].out, battle.pools("aim")[0]["difficulty"]) == (True, 3)
    assert judged(battle) == (0, (200, 100))


def test_stores_are_charged_and_do_not_fight_back():
    battle = Battle(scenario=SCORCHED)
    battle.add(0, card(), at=(5, 115))
    battle.add(1, card("STR 6"), at=(60, 71), facing=90)
    start = begun(battle)[2].pose
    battle.act(ENEMY, "charge")
    battle.combat(say=[Say("dice", values=(1, 0))], dice={"att": [4], "damage": [4]})
    assert (battle[2].wounds, battle[2].pose) == (1, start)


def test_burning_every_store_ends_the_battle():
    battle = Battle(scenario=SCORCHED)
    battle.clash(card(), card(), 20)
    remove(begun(battle).table, 2, 3, 4)
    battle.play(step("scenario.judge"))
    assert battle.table.state.result.points == (0, 300)


def _escort(at, options=(), deployment="battle"):
    battle = Battle(scenario=Scenario(id="escort", deployment=deployment), options=options)
    battle.add(0, card(count=4), at=at, facing=270)
    battle.add(1, card(), at=(110, 110))
    begun(battle).moment(Hook.DEPLOYED)
    return battle


def test_the_escorted_wins_at_once_at_the_far_edge():
    battle = _escort((40, 22))
    battle.act(OWN, "march", say=[Say("advance")])
    assert battle.table.state.result is None
    battle.act(OWN, "march", say=[Say("advance")])
    assert battle.table.state.result.winner == 0


def test_his_death_loses_the_battle_and_otherwise_losses_decide():
    battle = _escort((40, 60))
    battle.rule(lambda field: slay(field, 0))
    assert judged(battle) == (1, (0, 1))
    battle = _escort((40, 60))
    remove(battle.table, 1)
    assert judged(battle) == (1, (0, 10))


def test_an_escort_for_points_is_played_to_the_end():
    battle = _escort((40, 10), ["losses-count"])
    battle.act(OWN, "march", say=[Say("advance")])
    assert (battle[0].out, battle.table.state.result) == (True, None)
    assert judged(battle) == (0, (10, 0))


def test_from_the_middle_the_way_out_is_the_furthest_edge():
    field = _escort((30, 60), deployment="ambush").table
    assert [(one.x, one.unit) for one in terms_of(field).goals(field, 0)] == [(120, OWN)]
    assert terms_of(field).quarry(field, 1) == (0,)


@pytest.mark.parametrize(("deployment", "edge"), [("battle", (0, 0, 120, 0)), ("ambush", (120, 0, 120, 120))])
def test_the_picture_has_the_way_out(deployment, edge):
    field = _escort((30, 60), deployment=deployment).table
    assert field.edition.standing_facts(field)["exits"] == ((0, edge),)


def _army(people):
    cards = (card(count=6, leaders=1, people=people), card("AIM 3", 4, leaders=1, people=people, weapon=bow()))
    return Army(name=people, edition="ragnarok", people=people, cards=cards)


@pytest.mark.parametrize("battlefield", BATTLEFIELDS)
@pytest.mark.parametrize("scenario", [POSITIONS.id, SCORCHED.id, ESCORT.id])
def test_each_scenario_plays_on_each_battlefield(scenario, battlefield):
    rng, west = Random(1), BATTLEFIELDS.index(battlefield) % 2
    options = [battlefield, "four-rounds"]
    game = Game.start(_army("alahan"), _army("dirz"), scenario=scenario, options=options, west=west, seed=1)
    while decision := game.pending():
        game.say(decision.prompt)
        game.answer(decision, decision.sample(rng))
    setup = game.view(None).setup
    assert game.result.rounds <= 4
    left, top, right, bottom = zones(setup, west)[0].area if scenario == SCORCHED.id else (0, 0, 180, 120)
    assert all(left < one.x < right and top < one.y < bottom for one in setup.scenario.objectives)


def test_a_battle_has_one_length():
    with pytest.raises(BadInput, match="one length"):
        ruleset_for("ragnarok").edition.agreed(["Four rounds", "ten-rounds"])
