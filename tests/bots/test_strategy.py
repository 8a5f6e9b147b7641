from aarklash import make_bot
from aarklash.bots import ODDS
from aarklash.editions.skirmish.strategy.compiled import exchanges
from aarklash.editions.skirmish.strategy.surveying import land_of
from aarklash.editions.skirmish.tactics.prospects import Prospects
from tests.stage import Stage, scenery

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
