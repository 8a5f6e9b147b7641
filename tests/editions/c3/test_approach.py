import pytest

from tests.stage import Say, Stage, scenery

WEST_WINS = {"dis": [5, 2]}


def refusal(decision, *at):
    message = decision.refusal(Say("place", at=at).answer_to(decision))
    return message and message.id.removeprefix("refusal.")


def deployed(stage):
    return [event["subject"] for event in stage.events("deploys")]


@pytest.mark.parametrize(("seat", "first", "left", "right"), [(0, "lead", 10, 45), (1, "yield-lead", 75, 110)])
def test_a_line_of_battle_deploys_from_15_to_50_cm_of_the_median_line(stage, seat, first, left, right):
    stage.add(0)
    stage.add(1)
    decision = stage.approach(say=[Say(first)], dice=WEST_WINS, until="deploy")
    assert (decision.seat, decision.area.bounds) == (seat, (left, 0, right, 60))
    assert [refusal(decision, x, 30) for x in (left + 1.25, right - 1.25)] == [None, None]
    assert {refusal(decision, x, 30) for x in (left + 1.2, right - 1.2, 120 - left - 5)} == {"outside-zone"}
    assert refusal(decision, right - 1.25, 30, 45) == "outside-zone"


def test_a_base_is_not_deployed_on_another_or_on_a_wall():
    stage = Stage(scenery=[scenery(20, 30, 4, 4)])
    stage.add(0)
    stage.add(0, card=0)
    stage.add(1)
    decision = stage.approach(say=[Say("place", 0, at=(30, 30))], dice=WEST_WINS, until="deploy")
    assert [refusal(decision, x, 30) for x in (31, 21, 32.5)] == ["occupied", "scenery", None]


def test_cards_are_deployed_in_turns_in_the_order_of_the_piles(stage):
    for seat, card in ((0, 0), (0, 0), (0, 2), (1, 3), (1, 4)):
        stage.add(seat, card=card)
    say = [Say("order", values=(2, 0)), Say("order", values=(4, 3)), Say("yield-lead")]
    stage.approach(say=say, dice=WEST_WINS, until="strategic-pile")
    assert deployed(stage) == [4, 2, 3, 0, 1]
    assert stage.table.state.round == 1
    assert not any(one.activated for one in stage.table.state.fighters)


def test_cards_may_be_kept_in_reserve_and_a_turn_passed_as_in_a_round(stage):
    for seat in (0, 1, 1, 1):
        stage.add(seat)
    say = [Say("pass"), Say("reserve", values=(1,)), Say("play", values=(0,)), Say("play", values=(2, 1))]
    stage.approach(say=say, dice=WEST_WINS, until="strategic-pile")
    assert deployed(stage) == [0, 1, 2, 3]
    assert [event["cards"] for event in stage.events("plays")] == [(0,), (2, 1), (3,)]


@pytest.mark.parametrize(
    ("roles", "card", "bonus"),
    [
        ([], 0, 0),
        (["standard-bearer"], 0, 0),
        (["musician"], 0, 1),
        (["musician", "musician"], None, 1),
        (["musician", "standard-bearer"], None, 1),
        (["musician", "standard-bearer"], 0, 2),
    ],
)
def test_musicians_and_a_whole_war_staff_help_the_approachs_roll_from_off_the_table(stage, roles, card, bonus):
    commander, troop = stage.add(0, "DIS 6, Leadership/10"), stage.add(0, "DIS 2")
    for role in roles:
        stage.add(0, "Leadership/10", role=role, card=card)
    stage.add(1)
    offers = {option.subject: option.values for option in stage.approach(until="coordinate").options}
    assert (offers[commander], offers[troop]) == ((6 + bonus, 2), (2 + bonus, 1))


def test_a_fighter_with_no_room_takes_no_part():
    stage = Stage(scenery=[scenery(27.5, 30, 35, 60)])
    stage.add(0)
    stage.add(1)
    stage.approach(dice=WEST_WINS)
    assert (stage[0].out, deployed(stage), stage.table.state.result.winner) == (True, [1], 1)
