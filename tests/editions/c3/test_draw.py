import pytest

from aarklash.editions.skirmish.rules.piles import conceal
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import FACE_DOWN, Phase
from aarklash.kernel.edition import step
from tests.stage import Say

LEAD, YIELD, PASS = Say("lead"), Say("yield-lead"), Say("pass")


def play(*cards):
    return Say("play", values=cards)


def reserve(card):
    return Say("reserve", values=(card,))


def muster(stage, *armies):
    """Each army as the number of fighters on each card. The cards are numbered on from one army to the next."""
    piles = []
    for seat, counts in enumerate(armies):
        piles.append(tuple(range(seat * len(armies[0]), seat * len(armies[0]) + len(counts))))
        cards = [card for card, count in zip(piles[seat], counts, strict=True) for _ in range(count)]
        for place, card in enumerate(cards):
            stage.add(seat, "", 10 + 100 * seat, 3 + 4 * place, card=card)
    for seat, pile in enumerate(piles):
        stage.table.update_camp(seat, unplayed=pile, pile=pile)


def draw(stage, *say, until=None):
    """The activation phase. Seat 0 has won the Tactical roll."""
    return stage.play(step("round.activation"), say=say, until=until)


def offered(decision):
    return {(one.verb, *(() if one.verb == "pass" else one.values)) for one in decision.options}


def turns(stage):
    return [(event["seat"], event.get("cards")) for event in stage.events("plays", "reserves", "passes")]


def test_example_ten_turns_of_griffin_and_scorpion(stage):
    muster(stage, (3, 3, 1, 1, 3), (2, 3, 1, 1))
    conscript, templar, abel, inquisitor, fusilier, tiger, clone, keratis, cypher = range(9)
    # Each turn: who has the lead, his answer, then the cards in his reserve and how many more he may put there.
    script = [
        (1, PASS, 0, 1),
        (0, play(conscript), 0, 2),
        (1, reserve(tiger), 1, 0),
        (0, reserve(templar), 1, 1),
        (1, play(clone), 1, 0),
        (0, play(abel), 1, 1),
        (1, play(keratis, tiger), 0, 0),
        (0, reserve(inquisitor), 2, 0),
    ]
    decision = draw(stage, YIELD, until="draw")
    for seat, say, held, left in script:
        assert decision.seat == seat
        decision = stage.go_on(say=[say], until="draw")
        camp = stage.table.state.camps[seat]
        assert (len(camp.reserve), camp.reserves_left) == (held, left)
    # Cypher Lukhan is the Scorpion's only choice, so it is played for him.
    stage.go_on(say=[play(fusilier, templar, inquisitor)])
    assert len(turns(stage)) == 10
    assert turns(stage)[8:] == [(1, (cypher,)), (0, (fusilier, templar, inquisitor))]
    assert all(one.activated for one in stage.table.state.fighters)


def test_example_the_losers_four_choices_with_a_card_in_reserve(stage):
    muster(stage, (1,) * 5, (1,) * 4)
    decision = draw(stage, YIELD, reserve(5), play(0), until="draw")
    assert offered(decision) == {("pass",), ("play", 6), ("play", 5), ("play", 6, 5)}
    decision = stage.go_on(say=[play(5), play(1)], until="draw")
    assert offered(decision) == {("pass",), ("play", 6)}


def test_example_three_cards_left_against_none(stage):
    muster(stage, (1,), (1, 1, 1))
    decision = draw(stage, LEAD, play(0), reserve(1), until="draw")
    assert (decision.seat, offered(decision)) == (1, {("play", 2), ("play", 1), ("play", 2, 1)})
    stage.go_on(say=[play(2, 1)])
    assert turns(stage)[-2:] == [(1, (2, 1)), (1, (3,))]


def test_example_conscripts_and_fusiliers_are_activated_together(stage):
    muster(stage, (3, 2, 1), (1,))
    decision = draw(stage, LEAD, reserve(0), play(3), play(1, 0), until="act")
    assert {one.subject for one in decision.options if one.verb == "walk"} == {0, 1, 2, 3, 4}
    order = [4, 0, 3, 2, 1]
    stage.go_on(say=[say for one in order for say in (Say("walk", one), Say("place", at=(15, 3 + 4 * one)))])
    assert [walk["subject"] for walk in stage.events("walks")] == order


def test_the_winner_reserves_twice_and_may_play_as_he_reserves(stage):
    muster(stage, (1,) * 4, (1,) * 4)
    decision = draw(stage, LEAD, reserve(0), play(4), until="draw")
    assert offered(decision) == {("play", 1), ("play", 0), ("play", 1, 0), ("reserve", 1), ("reserve-and-play", 1, 0)}
    decision = stage.go_on(say=[Say("reserve-and-play", values=(1, 0)), play(5)], until="draw")
    assert [one.id for one in stage.table.state.fighters if one.activated] == [0, 4, 5]
    assert offered(decision) == {("play", 2), ("play", 1), ("play", 2, 1)}


def test_turns_alternate_while_a_reserve_is_left(stage):
    muster(stage, (3,), (1, 1))
    draw(stage, LEAD, reserve(0), play(1))
    assert turns(stage) == [(0, None), (1, (1,)), (0, (0,)), (1, (2,))]


@pytest.mark.parametrize(
    ("west", "east", "passes"),
    [
        ((1,), (1, 1, 1), [2, 0]),
        ((3,), (1, 1, 1), [2, 0]),
        ((3, 1), (1, 1, 1), [0, 0]),
        ((1, 1), (3, 3), [0, 0]),
        ((1, 1, 1), (1, 1), [0, 1]),
    ],
)
def test_passing_takes_fewer_cards_and_no_more_fighters(stage, west, east, passes):
    muster(stage, west, east)
    draw(stage, LEAD, until="draw")
    assert [camp.passes_left for camp in stage.table.state.camps] == passes


def test_passes_run_out(stage):
    muster(stage, (1,), (1, 1, 1))
    decision = draw(stage, LEAD, PASS, play(1), PASS, play(2), until="draw")
    assert (decision.seat, offered(decision)) == (0, {("play", 0), ("reserve", 0)})


def test_there_is_no_passing_once_the_opponent_has_no_cards(stage):
    muster(stage, (1,) * 3, (1,) * 4)
    decision = draw(stage, YIELD, reserve(3), reserve(0), play(4, 3), reserve(1), play(0), until="draw")
    assert [camp.passes_left for camp in stage.table.state.camps] == [1, 0]
    assert offered(decision) == {("play", 2), ("play", 1), ("play", 2, 1)}


def test_the_card_of_the_fallen_is_still_played_then_leaves_the_pile(stage):
    muster(stage, (1, 2), (1, 1))
    for fighter in (0, 1):
        eliminate(stage.table, fighter, "event.killed")
    draw(stage, LEAD)
    assert turns(stage) == [(0, (0,)), (1, (2,)), (0, (1,)), (1, (3,))]
    stage.play(step("piles.gather"), phase=Phase.STRATEGIC)
    assert stage.table.state.camps[0].pile == (1,)


def test_piles_are_ordered_before_the_tactical_roll_and_played_in_that_order(stage):
    muster(stage, (1, 1, 1), (1, 1, 1))
    orders = [Say("order", values=(2, 0, 1)), Say("order", values=(4, 5, 3))]
    stage.play(step("round.begin"), until="strategic-pile")
    assert stage.go_on(say=orders, dice={"dis": [2, 5]}, until="activation-lead").seat == 1
    assert [camp.pile for camp in stage.table.state.camps] == [(2, 0, 1), (4, 5, 3)]
    stage.go_on(until="strategic-pile")
    assert [cards for _, cards in turns(stage)] == [(4,), (2,), (5,), (0,), (3,), (1,)]


def test_the_opponent_sees_neither_pile_nor_reserve(stage):
    muster(stage, (1, 1, 1), (1, 1, 1))
    draw(stage, LEAD, reserve(0), until="draw")
    west, east = conceal(stage.table.state, 1).camps
    assert (west.pile, west.reserve, east.pile) == ((FACE_DOWN,) * 2, (FACE_DOWN,), (3, 4, 5))


@pytest.mark.parametrize(("fighter", "total", "winner"), [(0, 5, 1), (3, 8, 0)])
def test_the_tactical_roll_uses_the_chosen_fighters_own_discipline(stage, fighter, total, winner):
    stage.add(0, "DIS 2", 10)
    stage.add(0, "DIS 6, Leadership/10", 14)
    stage.add(1, "DIS 4", 100)
    stage.add(0, "DIS 5", 18)
    stage.play(step("tactics.roll"), say=[Say("coordinate", fighter)], dice={"dis": [3, 3]})
    assert [test["total"] for test in stage.tests("dis")] == [total, 7]
    assert stage.table.state.tactician == winner


def test_a_musician_helps_the_tactical_roll_and_a_wound_does_not_hinder_it(stage):
    stage.add(0, "DIS 4", 10)
    stage.add(0, "Leadership/10", 14, role="musician")
    stage.add(1, "DIS 4", 100)
    stage.table.update(0, wound=3)
    stage.play(step("tactics.roll"), say=[Say("coordinate", 0)], dice={"dis": [3, 3]})
    assert [test["total"] for test in stage.tests("dis")] == [8, 7]
