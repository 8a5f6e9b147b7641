import pytest

from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.skirmish.rules.scenarios import scenario_on, strength_of, value_of
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput
from tests.stage import Say, Stage

WEST, MIDDLE, EAST = 30, 60, 90


def score(stage, **script):
    stage.play(step("scenario.score"), **script)
    result = stage.table.state.result
    return result.winner, result.points


def is_over(stage):
    """End a round, and tell whether the scoring comes next."""
    stage.table.state.agenda = (step("round.end"),)
    stage.table.begin_step()
    return stage.table.state.agenda == (step("scenario.score"),)


def muster(stage, seat, x, *costs, **fields):
    return [stage.add(seat, "", x, 5 + 30 * seat + 4 * index, cost=cost, **fields) for index, cost in enumerate(costs)]


@pytest.mark.parametrize(("cost", "wound", "value"), [(21, 0, 21), (21, 1, 21), (21, 2, 16), (9, 3, 0)])
def test_example_wounds_lower_the_value_of_the_khor_and_the_kelt(stage, cost, wound, value):
    muster(stage, 0, WEST, cost)
    stage.table.update(0, wound=wound)
    assert value_of(stage.table, 0) == value


def test_example_numbers_and_value_on_the_hill(stage):
    wolfen, warriors = muster(stage, 0, MIDDLE, *[32] * 4, base="creature"), muster(stage, 1, MIDDLE, *[10] * 6)
    for fighter, wound in zip(wolfen + warriors, (0, 1, 2, 3, 0, 0, 2, 2, 3, 3), strict=True):
        stage.table.update(fighter, wound=wound)
    assert (strength_of(stage.table, wolfen), strength_of(stage.table, warriors)) == ((8, 113), (6, 30))


@pytest.mark.parametrize(
    ("west", "east", "winner"),
    [
        ((10, 10), (19,), 0),
        ((19,), (10, 10), 1),
        ((10, 10), (20,), None),
        ((10, 10), (30,), None),
        ((30,), (10,), None),
    ],
)
def test_a_blood_bath_takes_both_more_numbers_and_more_value(stage, west, east, winner):
    muster(stage, 0, 3, *west)
    muster(stage, 1, 117, *east)
    assert score(stage)[0] == winner


def test_fighters_in_rout_and_the_dead_do_not_count(stage):
    muster(stage, 0, WEST, 10, 50, 50)
    muster(stage, 1, EAST, 10, 10)
    stage.table.gain(1, "rout")
    eliminate(stage.table, 2, "event.killed")
    assert score(stage)[0] == 1
    assert stage.events("controls")[0]["sides"] == [(1, 10), (2, 20)]


@pytest.mark.parametrize(
    ("west", "east", "expected"),
    [
        ([WEST], [EAST], (None, (1, 1))),
        ([MIDDLE], [EAST], (0, (2, 1))),
        ([MIDDLE], [WEST], (1, (2, 3))),
        ([EAST], [WEST, MIDDLE], (1, (3, 5))),
        ([WEST, MIDDLE], [MIDDLE], (0, (1, 0))),
        ([WEST, MIDDLE, EAST], [115], (0, (6, 0))),
        ([5], [115], (None, (0, 0))),
    ],
)
def test_conquest_scores_1_at_home_2_in_the_middle_and_3_away(west, east, expected):
    stage = Stage(scenario="conquest")
    for seat, places in enumerate((west, east)):
        for x in places:
            muster(stage, seat, x, 10)
    assert score(stage) == expected


@pytest.mark.parametrize(("zone", "points"), [(1, (2, 0)), (2, (3, 0))])
def test_a_fighter_astride_two_zones_counts_for_the_one_that_his_player_picks(zone, points):
    stage = Stage(scenario="conquest")
    muster(stage, 0, 75, 10)
    muster(stage, 1, 115, 10)
    decision = stage.play(step("scenario.score"), until="claim")
    assert (decision.seat, [option.values for option in decision.options]) == (0, [(2,), (1,)])
    stage.go_on(say=[Say("claim", values=(zone,))])
    assert stage.table.state.result.points == points


def test_a_base_that_only_touches_a_zone_is_not_in_it():
    stage = Stage(scenario="conquest")
    muster(stage, 0, 43.75, 10)
    muster(stage, 1, 115, 10)
    assert (score(stage), stage.match.answers) == ((0, (1, 0)), [])


def execution(say=()):
    """The quarries are fighter 1 and one of fighters 2 and 3."""
    stage = Stage(scenario="execution")
    muster(stage, 0, WEST, 10, 40)
    muster(stage, 1, EAST, 30, 30, 10)
    stage.play(step("scenario.begin"), say=say)
    return stage


@pytest.mark.parametrize(
    ("dead", "winner"), [([], None), ([3], 0), ([1], 1), ([1, 3], None), ([2, 4], None), ([0, 3], 0)]
)
def test_an_execution_is_won_by_the_only_player_who_kills_his_quarry(dead, winner):
    stage = execution([Say("quarry", target=3)])
    for fighter in dead:
        eliminate(stage.table, fighter, "event.killed")
    assert score(stage)[0] == winner


def test_the_hunter_picks_among_the_costliest_enemies_at_the_end_of_the_approach():
    stage = Stage(scenario="execution")
    for seat, cost in ((0, 10), (1, 30), (1, 30), (1, 10)):
        stage.add(seat, cost=cost)
    decision = stage.approach(dice={"dis": [5, 2]}, until="quarry")
    assert (decision.seat, [option.target for option in decision.options]) == (0, [1, 2])
    assert (len(stage.events("deploys")), stage.table.state.round) == (4, 0)


@pytest.mark.parametrize(("scenario", "rounds"), [("blood-bath", 6), ("conquest", 6), ("execution", 5)])
def test_a_scenario_lasts_its_rounds(scenario, rounds):
    stage = Stage(scenario=scenario)
    stage.add(0)
    stage.add(1)
    stage.approach(dice={"dis": [5, 2] * (rounds + 1)})
    result = stage.table.state.result
    assert (result.rounds, result.winner, len(stage.events("round"))) == (rounds, None, rounds)


@pytest.mark.parametrize(
    ("scenario", "x", "routed", "over"),
    [
        ("blood-bath", WEST, False, True),
        ("blood-bath", WEST, True, False),
        ("conquest", WEST, False, True),
        ("conquest", 5, False, False),
        ("execution", WEST, False, True),
        ("execution", WEST, True, False),
    ],
)
def test_wiping_out_a_camp_ends_the_game_unless_the_winner_could_still_change(scenario, x, routed, over):
    stage = Stage(scenario=scenario)
    muster(stage, 0, x, 10)
    muster(stage, 1, EAST, 10)
    stage.play(step("scenario.begin"))
    eliminate(stage.table, 1, "event.killed")
    if routed:
        stage.table.gain(0, "rout")
    assert is_over(stage) is over


def test_a_short_table_cuts_the_deployment_zones_at_its_edges():
    assert scenario_on("Blood Bath", Battlefield(name="Short", length=80)).deployment == (
        (0, 0, 25, 60),
        (55, 0, 80, 60),
    )


def test_an_unknown_scenario_is_refused_with_a_hint():
    with pytest.raises(BadInput, match="conquest"):
        scenario_on("conqest", Battlefield(name="Plain"))
