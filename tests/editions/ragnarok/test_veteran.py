from itertools import pairwise
from random import Random

import pytest

from aarklash import Game, make_bot
from aarklash.bots import ODDS
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.ragnarok.rules.orders import Orders
from aarklash.editions.ragnarok.state import Objective, Order, Phase, Scenario
from aarklash.editions.ragnarok.tactics import commanding
from aarklash.editions.ragnarok.tactics.plans import Plans
from aarklash.kernel.edition import step
from tests.conformance import new_game
from tests.editions.ragnarok.battles import Battle, card
from tests.stage import Say

BOW = {"aim": 4, "weapon": {"name": "Bow", "str": 5, "ranges": [20, 40, 60]}}


@pytest.fixture
def battle():
    return Battle()


def advice(battle):
    return make_bot("veteran").answer(battle.match.view(battle.match.pending().seat))


def orders(battle, additional=0):
    battle.table.update_camp(0, additional=additional)
    decision = Orders(battle.table, 0)
    return decision.accept(commanding.give_orders(Plans(battle.table, 0, ODDS.chances), decision))


@pytest.mark.parametrize(
    ("scenario", "people", "west"),
    [
        ("annihilation", "alahan", 0),
        ("war-of-positions", "acheron", 1),
        ("scorched-earth", "sessairs", 1),
        ("escort", "akkylannie", 0),
        ("escort", "tir-na-bor", 1),
    ],
)
def test_it_beats_random(scenario, people, west):
    game = Game.start(*[f"ragnarok-{people}-1000"] * 2, scenario=scenario, west=west, seed=1, log=False)
    assert game.play(make_bot("veteran"), make_bot("random", 1)).winner == 0


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_its_answer_depends_on_its_view_alone_with_any_army(seed):
    game, rng = new_game(ruleset_for("ragnarok").edition, seed, Random(seed)), Random(0)
    bots = [make_bot("veteran") for _ in range(2)]
    while decision := game.pending():
        answer = bots[decision.seat].answer(game.view(decision.seat))
        if rng.random() < 0.3:
            elsewhere = Game.imagine(game.view(decision.seat), rng)
            assert make_bot("veteran").answer(elsewhere.view(decision.seat)) == answer
        game.answer(decision, answer)


def test_it_deploys_a_line_with_room_between_its_units():
    game, bot = Game.start("ragnarok-alahan-1000", "ragnarok-acheron-1000", seed=1), make_bot("veteran")
    while (view := game.view(game.pending().seat)).state.phase is Phase.APPROACH:
        game.answer(view.decision, bot.answer(view))
    line = sorted(one.bounds for one in view.state.units if one.seat == 1 and one.bounds)
    assert len(line) == 8 and len({round(bottom) for *_, bottom in line}) == 1
    assert all(1.5 < right[0] - left[2] < 20 for left, right in pairwise(line))


def test_it_charges_the_weak_and_has_a_reaction_ready(battle):
    unit = battle.add(0, card("ATT 5, STR 8, RES 8", 5, leaders=1), at=(40, 60))
    battle.add(1, card("", 5), before=unit, gap=15)
    assert orders(battle) == {unit: (Order.CHARGE,)}
    assert orders(battle, additional=1) == {unit: (Order.CHARGE, Order.COUNTER_CHARGE)}


def test_it_does_not_charge_the_strong(battle):
    unit = battle.add(0, card("", 5, leaders=1), at=(40, 60))
    battle.add(1, card("ATT 6, STR 12, RES 12", 5), before=unit, gap=15)
    assert orders(battle) == {unit: (Order.CHARGE_RECEPTION,)}


def test_marksmen_in_range_fire_and_the_rest_come_up(battle):
    archers = battle.add(0, card("", 5, leaders=1, **BOW), at=(40, 60))
    far = battle.add(0, card("", 5, leaders=1), at=(10, 20))
    battle.add(1, card("", 5), before=archers, gap=35)
    assert orders(battle) == {archers: (Order.FIRE,), far: (Order.RUN,)}


def test_it_fires_at_what_it_can_hurt(battle):
    archers = battle.add(0, card("", 4, **BOW), at=(40, 60))
    battle.add(1, card("RES 16", 4), at=(55, 50))
    soft = battle.add(1, card("RES 3", 4), at=(57, 72))
    battle.fire(archers, until="target")
    assert advice(battle).target == soft


def test_horse_do_not_outrun_the_foot_beside_them(battle):
    horse = battle.add(0, card("MOV 20, STR 8", 4), at=(10, 50))
    battle.add(0, card("MOV 10", 4), at=(10, 65))
    battle.add(1, card("", 4), at=(115, 50))
    battle.act(horse, "run", until="move", dice={"dis": [(4, 4)]})
    assert advice(battle).at.x == pytest.approx(38, abs=2)


def test_it_makes_for_an_objective_rather_than_the_enemy():
    battle = Battle(
        scenario=Scenario(id="war-of-positions", objectives=(Objective(x=30, y=20, radius=12, points=100),))
    )
    unit = battle.add(0, card("", 4), at=(20, 60))
    battle.add(1, card("", 4), at=(90, 100))
    battle.act(unit, "march", until="move")
    assert advice(battle).at.y < 52


@pytest.mark.parametrize(("own", "placed"), [("ATT 8, STR 12, DEF 0", (4, 0)), ("ATT 0, STR 0, DEF 9", (0, 4))])
def test_it_places_dice_where_they_do_most(battle, own, placed):
    battle.clash(card(own, 4), card("ATT 5, STR 8, RES 10", 4))
    battle.play(step("combat.phase"), until="dice", dice={"ini": [5, 2]}, say=[Say("dice", values=(4, 0))])
    assert advice(battle).values == placed
