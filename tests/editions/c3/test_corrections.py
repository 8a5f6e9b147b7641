import pytest

from aarklash import Answer, Pose, Refused
from aarklash.kernel.edition import Result, step
from tests.stage import REAR, Say

KILL_1 = Answer("set-wound", 1, values=(4,))


def correct(stage, *corrections):
    for correction in corrections:
        stage.match.correct(0, correction)
    return stage.match.board


def test_a_modifier_changes_a_total_in_the_middle_of_a_step(stage):
    stage.duel()
    stage.combat(dice={"ini": [5, 2]}, until="parry")
    stage.match.own_dice = (1,)
    stage.go_on(say=[Say("parry")], dice={"att": [4]}, until="faces")
    assert [test["total"] for test in stage.tests("att")] == [7]
    correct(stage, Answer("set-modifier", 0, values=(2, 0), name="att"))
    assert stage.go_on(until="faces").roll.kind == "def"
    (test,) = stage.tests("att")
    assert test["total"] == 9 and ("effect.corrected-att", 2) in test["terms"]
    assert "Correction. Fighter 0: ATT +2 for the round." in stage.story()


def test_a_wound_weighs_on_the_next_test(stage):
    stage.duel()
    stage.combat(dice={"ini": [5, 2]}, until="dice")
    correct(stage, Answer("set-wound", 0, values=(2,)))
    stage.match.own_dice = (1,)
    stage.go_on(say=[Say("parry")], dice={"att": [4]}, until="faces")
    assert [test["total"] for test in stage.tests("att")] == [5]


def test_what_lasts_for_the_round_ends_with_it(stage):
    stage.add(0, "", 20)
    stage.turn(0, until="announce")
    correct(
        stage,
        Answer("set-modifier", 0, values=(5, 0), name="mov"),
        Answer("set-modifier", 0, values=(-1, 1), name="res"),
        Answer("set-state", 0, values=(1,), name="stunned"),
        *(Answer("set-counter", 0, values=(count,), name=name) for name, count in [("A", 1), ("B", 2), ("A", 0)]),
    )
    assert stage.go_on(say=[Say("walk")], until="walk").area.reach == 15
    assert stage.table.has(0, "stunned")
    stage.maintenance()
    left = [(one.effect, one.x, one.label) for one in stage[0].effects]
    assert left == [("corrected-res", -1, ""), ("counter", 2, "B")]


def test_a_removed_fighters_fray_is_split_again(stage):
    stage.duel()
    stage.add(1, touching=0, edge=REAR)
    stage.add(1, touching=stage.add(0, "", 20))
    assert [one.values for one in stage.combat(until="select").options] == [(0, 1, 2), (3, 4)]
    correct(stage, KILL_1)
    assert [one.values for one in stage.match.pending().options] == [(0, 2), (3, 4)]


def test_a_position_snaps_into_contact(stage):
    stage.add(0, "", 20), stage.add(1, "", 60)
    stage.turn(0, until="announce")
    table = correct(stage, Answer("set-position", 0, at=Pose(57.1, 30.3, 17)))
    assert (table[0].pose, table.foes(0)) == (Pose(57.5, 30, 0), [1])
    table = correct(stage, Answer("set-position", 0, at=Pose(55, 30.3, 17)))
    assert (table[0].pose, table.foes(0)) == (Pose(55, 30.3, 17), [])


@pytest.mark.parametrize("announced", [Say("charge", 0), Say("cover", 0)])
def test_a_fighter_moved_out_of_his_announcement_may_act_again(stage, announced):
    stage.add(0, "", 45), stage.add(1, "", 60), stage.add(0, "", 20, card=0)
    stage.turn(0, say=[announced], until="announce")
    turn = correct(stage, Answer("set-position", 0, at=Pose(57.5, 30))).turn
    assert (turn.waiting, turn.assaults, turn.covering) == ((0, 2), (), ())


def test_a_fighter_brought_back_is_activated_in_the_next_round(stage):
    stage.add(0, "", 20), stage.add(1, "Fierce", 100), stage.add(1, "", 100, 10)
    stage.table.gain(1, "dying")
    stage.play(step("round.maintenance"), step("turn.begin", 0, 0), step("round.begin"), until="announce")
    assert stage[1].out
    correct(stage, Answer("set-position", 1, at=Pose(90, 30, 180)))
    stage.go_on(dice={"dis": [5, 2]}, say=[Say("run", 1)], until="run")
    assert stage.table.state.round == 2 and stage[1].activated and not stage.table.has(1, "dying")


def test_a_routed_fighter_flees_when_activated(stage):
    stage.add(0, "", 60), stage.add(1, "", 110)
    stage.play(step("turn.begin", 0, 0), step("turn.begin", 1, 1), until="announce")
    correct(stage, Answer("set-state", 1, values=(1,), name="rout"))
    stage.go_on()
    assert stage.events("flees-the-field", subject=1)


def test_a_free_die_is_only_logged_and_conceding_ends_the_game(stage):
    stage.duel()
    stage.combat(dice={"ini": [5, 2]}, until="parry")
    before = stage.match.view(0).state
    assert correct(stage, Answer("free-die", values=(4,))).state == before
    assert correct(stage, Answer("concede")).state.result == Result(1, 1, (0, 1))
    assert stage.go_on() is None and not stage.ruleset.edition.in_a_fray(stage.table)
    assert stage.story().endswith("Camp 0 rolls a free die: 4.\nCamp 0 concedes. Camp 1 wins.")
    with pytest.raises(Refused, match="over"):
        correct(stage, KILL_1)


@pytest.mark.parametrize(
    ("correction", "reason"),
    [
        (KILL_1, "not-now"),
        (Answer("set-position", 0, at=Pose(20, 20)), "not-now"),
        (Answer("set-position", 0, at=Pose(float("nan"), 20)), "off-table"),
        (Answer("set-wound", 0, values=(1,), at=Pose(float("nan"), 20)), "no-such-correction"),
        (Answer("set-counter", 0, values=(1,), name="\ud800"), "no-such-correction"),
        (Answer("set-state", 0, values=(1,), name="fierce"), "no-such-correction"),
    ],
)
def test_a_refused_correction_changes_nothing(stage, correction, reason):
    stage.duel()
    asked = stage.combat(dice={"ini": [5, 2]}, until="parry")
    before = stage.match.view(0)
    with pytest.raises(Refused, match=reason):
        correct(stage, correction)
    assert (stage.match.view(0), stage.match.pending().id) == (before, asked.id)
