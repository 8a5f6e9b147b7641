from random import Random

import pytest

from aarklash import make_bot
from aarklash.bots import ODDS
from aarklash.bots.champion import strategist_for
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.strategy import walling
from aarklash.editions.skirmish.strategy.compiled import berths, exchanges
from aarklash.editions.skirmish.strategy.surveying import land_of
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer
from tests.stage import Say, Stage, scenery

WEAK, STRONG = "INI 2, ATT 2, STR 2, DEF 2, RES 3", "INI 6, ATT 7, STR 12, DEF 7, RES 10"


def test_it_splits_a_fray_by_all_its_combats(stage):
    """The strong fighter can help either friend, and is needed more against the enemy who hits hard."""
    cards = [(0, WEAK), (1, WEAK), (0, STRONG), (1, "INI 3, ATT 6, STR 12, DEF 2, RES 4"), (0, WEAK)]
    for place, (seat, card) in enumerate(cards):
        stage.add(seat, card, 50 + 2.5 * place)
    stage.combat(until="split")
    view, odds = stage.match.view(0), Prospects(ODDS.chances)
    odds.look_at(view.board(), 0)
    assert odds.combat((0, 1)) + odds.combat((2, 3, 4)) > odds.combat((0, 1, 2)) + odds.combat((3, 4))
    assert make_bot("veteran").answer(view).values == (0, 1, 2)
    assert make_bot("champion").answer(view).values == (0, 1)


def test_exchanges_add_up_every_way_that_a_combat_can_go():
    """One die each. A hit kills, and half of the attacks hit: the first to strike wins half, and loses a quarter."""
    mine, his = exchanges.Combatant(0, True, 0, [10.0, 0.0]), exchanges.Combatant(1, False, 0, [-10.0, 0.0])
    mine.attack = his.attack = 1
    stroke = exchanges.Stroke([0.5, 0.125, 0.0], [], 0.25, [[0.0, 1.0]])
    combat = exchanges.Exchanges(mine, [his], True, lambda *_: stroke)
    combat.work = 100
    assert combat.worth(True, 0) == 10 / 2 - 10 / 4
    mine.defence = 1
    assert combat.worth(True, 0) == 10 / 2 - 10 / 16


def test_a_forecast_goes_round_a_wall_and_does_not_see_through_it():
    land = land_of(Stage(scenery=[scenery(60, 30, 2, 30, height=10)]).table.terrain)
    west, east, north = land.square(50, 30), land.square(70, 30), land.square(50, 10)
    assert land.way(west, east).toil > 1.5 and land.way(west, east).corners
    assert land.way(west, north).toil == 1
    assert (land.sight(west, east), land.sight(west, north)) == (0, 1)


def field_of(stage):
    view = stage.match.view(0)
    future = strategist_for(view).planner(view, view.decision, Random(0), 1).future
    future.field.begin(0)
    return future.field, future.men


@pytest.mark.parametrize(("screen", "reached"), [(1, True), (9, False)])
def test_a_forecast_goes_round_one_base_but_not_round_a_line(stage, screen, reached):
    charger, target = stage.add(0, "MOV 10", 40), stage.add(1, "", 57)
    for place in range(screen):
        stage.add(1, "", 50, 30 + 3 * (place - screen // 2))
    stage.turn(charger, until="announce")
    on, men = field_of(stage)
    men[charger].slack = 0.0
    assert can_reach(stage.table, charger, target, 20) is reached
    assert berths.find_berth(on, men[charger], men[target], 20.0) is reached


def test_it_disengages_from_a_fight_that_it_would_lose_at_the_very_end(stage):
    nimble, brute = stage.duel("INI 6, ATT 1, STR 0, DEF 1, RES 2", "INI 8, ATT 9, STR 14, DEF 9, RES 14", cost=60)
    stage.table.state.round = stage.scenario.rounds
    stage.table.update(brute, activated=True)
    stage.turn(nimble, until="act")
    assert make_bot("veteran").answer(stage.match.view(0)).verb == "end-turn"
    assert make_bot("champion").answer(stage.match.view(0)) == Answer("disengage", nimble)


def test_it_first_fights_the_combat_whose_victor_can_help_in_the_next(stage):
    friend = stage.add(0, "INI 2, ATT 2, STR 2, DEF 2, RES 3", 60, 30, cost=40)
    stage.add(1, "INI 4, ATT 5, STR 9, DEF 2, RES 3", touching=friend, cost=40)
    hero = stage.add(0, STRONG, 60, 35.5, cost=40)
    victim = stage.add(1, "INI 0, ATT 0, STR 0, DEF 0, RES 0", touching=hero, cost=5)
    stage.combat(until="select")
    assert hero not in make_bot("veteran").answer(stage.match.view(0)).values
    assert make_bot("champion").answer(stage.match.view(0)).values == (hero, victim)


def test_two_guards_wall_a_hunted_fighter_into_a_corner():
    stage = Stage(scenario="execution")
    ward, *guards = (stage.add(0, "MOV 10", x, y, cost=cost) for x, y, cost in ((9, 9, 50), (14, 5, 9), (5, 14, 9)))
    hunter = stage.add(1, "MOV 20", 30, 20)
    stage.table.update_camp(1, quarry=ward)
    assert can_reach(stage.table, hunter, ward, 40)
    for fighter, part in zip((ward, *guards), walling.WALL, strict=True):
        move = stage.turn(fighter, say=[Say("no-assault"), Say("run")], until="run")
        on, men = field_of(stage)
        men[ward].role, men[fighter].role = walling.WALL[0], part
        stage.match.answer(move.id, walling.take_station(on, men[fighter], move))
    assert not can_reach(stage.table, hunter, ward, 40)
    assert all(can_reach(stage.table, hunter, guard, 40) for guard in guards)
