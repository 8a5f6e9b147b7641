from fractions import Fraction

import icepool
import pytest
from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.evo import dice
from aarklash.editions.evo.wound_table import DamageRollEvo
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Opposed
from aarklash.editions.skirmish.rules.exchanges import blow_strength
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.kernel.requests import Roll, silence
from aarklash.odds.subrules import Odds
from tests.scenes import scenes_of
from tests.stage import Stage

scene = scenes_of("evo")


def made(value, difficulty, **more):
    terms, against = (("", value),), (("", difficulty),)
    return dice.TestEvo(stat=Stat.ATT, fighter=0, seat=0, terms=terms, against=against, **more)


def result(test, *faces):
    run, left, reply = test.play(silence), list(faces), None
    try:
        while True:
            request = run.send(reply)
            if isinstance(request, Roll):
                reply = tuple(left.pop(0) for _ in range(request.dice))
            else:
                reply = getattr(request, "default", None)
    except StopIteration as finished:
        assert not left
        return finished.value


@pytest.mark.parametrize(
    ("value", "faces", "total"),
    [
        (3, (4,), 7),
        (3, (6, 6, 2), 17),
        (3, (1, 2), 2),
        (3, (1, 4), 0),
        (2, (1, 4), None),
        (9, (1, 5), None),
        (9, (1, 6), None),
        (3, (6, 1, 2), 2),
        (3, (6, 6, 1, 3), 7),
    ],
)
def test_a_die_opens_upward_on_a_6_and_downward_on_a_1(value, faces, total):
    assert result(made(value, 30), *faces) == total


def test_a_1_that_need_not_open_counts_as_1():
    assert result(made(3, 30, one_fails=False), 6, 1) == 10


def test_a_1_is_not_opened_beside_a_better_die():
    assert result(made(3, 30, dice=2), 1, 3) == 6


@pytest.mark.parametrize(("value", "difficulty"), [(3, 2), (3, 7), (5, 4), (2, 12), (4, 19)])
def test_the_odds_of_a_test_agree_with_icepool(value, difficulty):
    def onward(total, last):
        def read(face):
            if face == 1:
                return icepool.d6.map(lambda down: down < 5 and total - last + 1 - down >= difficulty)
            return onward(total + 6, 6) if face == 6 and total + 6 < difficulty else total + face >= difficulty

        return icepool.d6.map(read)

    test = made(value, difficulty)
    passed = sum(chance for total, chance in Odds().exact(test).items() if test.passed(total))
    assert passed == onward(value, 0).probability(True)


def test_an_opposed_test_is_even_between_equals_but_for_who_opens_first():
    chances = Odds().exact(Opposed((made(3, 0), made(3, 0))))
    assert sum(chances.values()) == 1
    assert abs(chances[0] - Fraction(1, 2)) < 0.001


@pytest.mark.parametrize(
    ("margin", "faces", "more", "lost"),
    [
        (-5, (1, 3), {}, -1),
        (-4, (1, 3), {}, 0),
        (0, (3, 5), {}, 2),
        (0, (6, 6), {}, 3),
        (11, (4, 6), {}, 6),
        (0, (2, 6), {}, 1),
        (0, (2, 6), {"precise": "x"}, 2),
        (0, (4, 4), {"exceptional": (("x", 2),)}, 4),
        (0, (4, 4), {"exceptional": (("x", -2),)}, -1),
        (0, (4, 5), {"grievous": (("x", 1),)}, 4),
        (0, (3, 5), {"grievous": (("x", 1),)}, 2),
    ],
)
def test_the_wound_table(margin, faces, more, lost):
    assert DamageRollEvo(seat=0, target=0, terms=(("", margin),), **more).read(*faces)[0] == lost


def blow(stage, damage):
    def rule(table):
        return hit(table, 0, 1, blow_strength(table, 0), melee=True)

    stage.rule(rule, dice={"damage": [damage]})
    return stage[1].out or stage[1].wound


def test_hit_points_add_up_to_those_of_his_size():
    for fields, after in (({}, [2, True]), ({"size": "large"}, [2, 4])):
        stage = Stage(edition="evo")
        stage.add(1, touching=stage.add(0, "", 60), **fields)
        assert [blow(stage, (3, 5)) for _ in after] == after


def test_the_wound_penalty_stops_at_3():
    stage = Stage(edition="evo")
    stage.duel("ATT 5", size="large")
    stage.table.update(0, wound=4)
    assert roll_of(stage.table, 0, Stat.ATT).bonus == 2


@scene("stunned", (2, 2))
def test_stunned_costs_1_and_only_to_the_unwounded(stage):
    stage.duel()
    blow(stage, (1, 2))
    stunned = roll_of(stage.table, 1, Stat.ATT).bonus
    stage.table.update(1, wound=1)
    return stunned, roll_of(stage.table, 1, Stat.ATT).bonus


def test_players_may_name_the_failing_faces():
    stage = Stage(edition="evo")
    stage.duel("ATT 9")
    stage.table.setup = replace(stage.table.setup, reconstructions=(("failing-faces", (1.0, 2.0)),))
    test = roll_of(stage.table, 0, Stat.ATT)
    assert (result(test, 1, 2), result(test, 1, 6)) == (None, 4)
