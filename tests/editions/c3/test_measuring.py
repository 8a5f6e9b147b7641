import pytest

from aarklash import Answer, Game, Pose, Refused
from aarklash.editions.skirmish.showing.measuring import explain, idle, intend, measures, remark
from tests.stage import Say, Stage, bow, scenery


def why_no_charge(stage):
    refusal = stage.turn(0, until="announce").refusal(Answer("charge", 0, 1))
    return Game(stage.match).say(explain(stage.table, refusal))


def test_what_hides_a_target_is_named():
    stage = Stage(scenery=[scenery(50, 30, 2, 20, height=8)])
    stage.add(0, "", 40), stage.add(1, "", 60)
    assert why_no_charge(stage) == "Out of sight: Wall is in the way."


def test_a_fighter_under_cover_is_not_blamed_for_hiding_anyone(stage):
    stage.add(0, "", 40), stage.add(1, "", 60), stage.add(0, "", 45), stage.add(0, "", 50)
    stage.table.gain(2, "under-cover")
    assert why_no_charge(stage) == "Out of sight: Fighter 3 is in the way."


def test_a_target_behind_is_said_to_be(stage):
    stage.add(0, "", 40), stage.add(1, "", 30)
    assert why_no_charge(stage) == "Out of sight: Fighter 0 has his back to Fighter 1."


def test_a_remark_says_whether_an_assault_reaches(stage):
    stage.add(0, "", 40), stage.add(1, "", 60), stage.add(1, "", 70, 40)
    stage.turn(0, until="announce")
    assert [remark(stage.table, Answer("charge", 0, one)).params["futile"] for one in (1, 2)] == [False, True]


def test_each_idle_fighter_has_a_reason(stage):
    stage.add(0, "", 20), stage.add(0, "", 20, 10), stage.add(0, "", 20, 20)
    stage.add(1, touching=stage.add(0, "", 60, card=0))
    stage.add(1, "", 100)
    stage.table.gain(5, "hidden")
    stage.table.update(2, activated=True)
    stage.table.update(3, assaulted=True)
    decision = stage.turn(0, until="announce")
    reasons = {one: why.id for one, why in idle(stage.table, decision).items()}
    assert reasons == {1: "idle.not-drawn", 2: "idle.acted", 3: "idle.pinned", 5: "idle.hidden"}


@pytest.mark.parametrize(("x", "pace"), [(30, "walk"), (30.5, "run"), (40, "run")])
def test_a_drag_is_a_walk_if_it_can_be(stage, x, pace):
    stage.add(0, "", 20)
    decision = stage.turn(0, until="announce")
    answers, move = intend(stage.table, decision, Answer("place", 0, at=Pose(x, 30)))
    assert [one.verb for one in answers] == ["no-assault", pace, "place"]
    for answer in answers:
        stage.match.answer(stage.match.pending().id, answer)
    assert stage.match.board[0].pose == move.to == Pose(x, 30)


@pytest.mark.parametrize(
    ("say", "fighter", "x", "reason"),
    [([], 0, 41, "too-far"), ([], 2, 90, "cannot-move"), ([Say("cover", 1)], 0, 25, "resolve-first")],
)
def test_a_drag_is_refused_with_its_reason(stage, say, fighter, x, reason):
    stage.add(0, "", 20), stage.add(0, "", 20, 10, card=0), stage.add(1, "", 100)
    decision = stage.turn(0, say=say, until="announce")
    with pytest.raises(Refused, match=reason):
        intend(stage.table, decision, Answer("place", fighter, at=Pose(x, 30)))


def test_reach_goes_round_a_wall_and_sight_stops_at_it():
    stage = Stage(scenery=[scenery(45, 30, 2, 12, height=8)])
    stage.add(0, "MOV 6.5, AIM 3", 40, weapon=bow()), stage.add(1, "", 60), stage.add(1, "", 45, 5)
    decision = stage.turn(0, until="announce")
    found = measures(stage.table, decision, 0)
    cells = {(x, y): pace for x, y, pace in found["cells"]}
    assert [cells.get((x, 30)) for x in (26, 27, 33, 34, 45, 48)] == [None, "run", "run", "walk", None, None]
    assert (found["sight"], found["ranges"]) == ([(1, "none"), (2, "clear")], [20, 40, 60])
    assert measures(stage.table, decision, 1)["cells"] == measures(stage.table, None, 0)["cells"] == []


def test_a_move_under_cover_is_not_shown_as_a_run(stage):
    stage.add(0, "", 40)
    decision = stage.turn(0, say=[Say("cover")], until="cover")
    assert {pace for _, _, pace in measures(stage.table, decision, 0)["cells"]} == {"walk"}
