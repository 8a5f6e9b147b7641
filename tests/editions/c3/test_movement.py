import pytest

from aarklash.geometry.shapes import Pose
from tests.scenes import scene
from tests.stage import Say, Stage, bow, scenery


def moving(stage, verb, *fighters):
    """The decision of where fighter 0 goes."""
    return stage.turn(0, *fighters, say=[Say(verb, 0)], until=verb)


def refusal(decision, *at):
    message = decision.refusal(decision.place(Pose(*at)))
    return message and message.id.removeprefix("refusal.")


def alone(*pieces, line="", **fields):
    stage = Stage(scenery=pieces)
    stage.add(0, line, 20, **fields)
    return stage


@pytest.mark.parametrize(
    ("verb", "mov", "reach"),
    [("walk", 10, 10), ("walk", 12.5, 12.5), ("run", 12.5, 25), ("cover", 10, 5), ("cover", 12.5, 7), ("cover", 15, 8)],
)
def test_movement_potential(verb, mov, reach):
    stage = alone(line=f"MOV {mov}")
    assert refusal(moving(stage, verb), 20 + reach + 0.1, 30) == "too-far"
    stage.go_on(say=[Say("place", at=(20 + reach, 30, 135))])
    assert stage[0].pose == Pose(20 + reach, 30, 135)


@pytest.mark.parametrize("verb", ["walk", "run", "cover"])
def test_only_an_assault_ends_in_contact(verb):
    stage = alone()
    stage.add(1, "", 25)
    decision = moving(stage, verb)
    assert [refusal(decision, x, 30) for x in (22.3, 22.5, 24)] == [None, "contact", "occupied"]


def test_a_move_stays_on_the_table():
    decision = moving(alone(), "run")
    assert [refusal(decision, x, 30) for x in (1.25, 1)] == [None, "off-table"]


@pytest.mark.parametrize("verb", ["walk", "run", "cover"])
def test_a_fighter_moves_once_in_a_turn(verb):
    stage = alone(line="AIM 3", weapon=bow())
    stage.add(0, "", 20, 40)
    moving(stage, verb, 1)
    decision = stage.go_on(say=[Say("place", at=(24, 30))], until="act")
    assert {one.subject for one in decision.options} == {None, 1}


def test_exclusive_actions_come_before_the_others(stage):
    for y in (20, 30, 40):
        stage.add(0, "", 20, y)
    stage.add(1, "", 35)
    decision = stage.turn(0, 1, 2, say=[Say("cover", 2), Say("charge", 1)], until="act")
    assert (stage.table.foes(1), stage.table.has(2, "under-cover")) == ([3], True)
    assert [(one.verb, one.subject) for one in decision.options] == [("end-turn", None), ("walk", 0), ("run", 0)]


def test_a_detour_counts():
    decision = moving(alone(scenery(24, 30, 1, 8)), "walk")
    assert [refusal(decision, *at) for at in ((28, 30), (26, 36), (24, 30))] == ["no-way", None, "scenery"]


def test_a_run_goes_round_what_a_walk_cannot():
    stage = alone(scenery(24, 30, 1, 8))
    stage.turn(0, say=[Say("run"), Say("place", at=(28, 30))])
    # The centre has to get 5.25 cm to one side, and back, over 8 cm.
    assert 2 * (4**2 + 5.25**2) ** 0.5 <= stage.events("runs")[0]["cost"] < 15


@pytest.mark.parametrize(
    ("base", "width"), [("infantry", 2.5), ("cavalry", 2.5), ("creature", 3.75), ("large-creature", 5)]
)
@pytest.mark.parametrize(("spare", "expected"), [(0, None), (-0.1, "no-way")])
@pytest.mark.parametrize("y", [30, 34], ids=["straight", "askew"])
def test_a_gap_must_be_as_wide_as_the_base(base, width, spare, expected, y):
    walls = [scenery(26, y + side * (15 + (width + spare) / 2), 1, 30) for side in (1, -1)]
    assert refusal(moving(alone(*walls, base=base), "run"), 32, 30) == expected


@pytest.mark.parametrize(
    ("seat", "together", "expected"), [(0, True, None), (0, False, "no-way"), (1, False, "no-way")]
)
def test_only_a_friend_activated_in_the_same_turn_is_walked_through(seat, together, expected):
    stage = alone()
    stage.add(seat, "", 25)
    decision = moving(stage, "walk", *[1] * together)
    assert (refusal(decision, 30, 30), refusal(decision, 25, 30)) == (expected, "occupied")


@pytest.mark.parametrize(
    ("middle", "length", "ground", "reach"),
    [(30, 40, "open", 10), (30, 40, "encumbered", 5), (24, 2, "encumbered", 8), (36, 20, "encumbered", 8)],
)
def test_encumbered_ground_counts_double(middle, length, ground, reach):
    decision = moving(alone(scenery(middle, 30, length, 60, ground=ground)), "walk")
    assert refusal(decision, 20 + reach, 30) is None
    assert refusal(decision, 20 + reach + 0.1, 30) is not None


def test_uncrossable_ground_stops_a_run():
    decision = moving(alone(scenery(25, 30, 1, 60)), "run")
    assert [refusal(decision, x, 30) for x in (23.25, 25, 28)] == [None, "scenery", "no-way"]


@scene("under-cover", expect=4 + 2)
def test_a_fighter_under_cover_is_harder_to_hit(stage):
    stage.add(0, "", 20)
    stage.add(1, "AIM 3", 40, weapon=bow())
    stage.turn(0, say=[Say("cover"), Say("place", at=(25, 30))])
    stage.turn(1, say=[Say("fire")], dice={"aim": [2]})
    return stage.tests("aim")[0]["difficulty"]


@scene("under-cover", expect=[4])
def test_a_fighter_under_cover_hides_nobody(stage):
    stage.add(0, "", 30)
    stage.add(0, "AIM 0", 20, weapon=bow())
    stage.add(1, "", 40)
    stage.turn(0, say=[Say("cover")])
    stage.turn(1, say=[Say("fire")], dice={"aim": [2]})
    return [test["difficulty"] for test in stage.tests("aim")]


def test_cover_lasts_until_the_next_activation():
    stage = alone()
    stage.turn(0, say=[Say("cover")])
    stage.maintenance()
    assert stage.table.has(0, "under-cover")
    stage.turn(0)
    assert not stage.table.has(0, "under-cover")
