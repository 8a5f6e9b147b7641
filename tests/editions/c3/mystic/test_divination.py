import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Targets
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.kernel.effects import Until
from tests.editions.c3.mystic.plays import call, faithful, stage_with
from tests.scenes import scene
from tests.stage import REAR, Say, Stage

# The example's miracle is not among the book's cards.
MARTIAL_INSPIRATION = miracle(
    "Universal",
    "Martial Inspiration",
    "",
    grants=("counter-attack",),
    fervour=2,
    difficulty=Targets(Stat.DEF, 1),
    reach=10,
    aim=Aim.FRIEND,
    until=Until.ROUND,
    cost=0,
)


def crowd(stage, seat, count, line="", x=24, **fields):
    """So many fighters in ranks of four, within 10 cm of (30, 30)."""
    for number in range(count):
        stage.add(seat, line, x - 3 * (number // 4), 25.5 + 3 * (number % 4), **fields)


def faith_after(stage):
    stage.mystic_phase()
    return stage[0].faith


@scene("faithful", expect=2)
def test_example_a_faithful_begins_with_the_sum_of_his_aspects(stage):
    faithful(stage, line="Warrior-monk", aspects=[1, 0, 1], faith=0)
    stage.moment(Hook.MUSTERED)
    return stage[0].faith


@pytest.mark.parametrize(
    ("rank", "line", "faith"),
    [
        ("devout", "", 4),
        ("devout", "Warrior-monk", 3),
        ("zealot", "", 5),
        ("dean", "", 8),
        ("avatar", "Warrior-monk", 10),
    ],
)
def test_example_four_believers_by_rank(rank, line, faith):
    faithful(stage := Stage(), line=line, rank=rank)
    crowd(stage, 0, 4)
    assert faith_after(stage) == faith


@pytest.mark.parametrize(("gap", "faith"), [(12.5, 3), (12.6, 2)])
def test_example_the_aura_is_measured_from_the_base(gap, faith):
    faithful(stage := Stage(), aura=12.5)
    stage.add(0, "", 32.5 + gap)
    assert faith_after(stage) == faith


@pytest.mark.parametrize(
    ("seat", "line", "people"), [(1, "", "alahan"), (0, "", "wolfen"), (0, "Living-dead", "alahan")]
)
def test_enemies_allies_and_the_dead_do_not_believe(seat, line, people):
    faithful(stage := Stage())
    crowd(stage, seat, 4, line, people=people)
    assert faith_after(stage) == 2


@pytest.mark.parametrize(("line", "faith", "total"), [("", 1, 7), ("Warrior-monk", 1, 8)])
def test_contact_hinders_only_a_pure_faithful(line, faith, total):
    faithful(stage := Stage(), "Aegis of Fervour", line)
    stage.add(1, "", touching=0, edge=REAR)
    call(stage, 0)
    assert (stage.tests("faith")[0]["total"], faith_after(stage)) == (total, faith)


def test_rout_takes_two_points():
    faithful(stage := Stage())
    crowd(stage, 0, 1)
    stage.table.gain(0, "rout")
    assert faith_after(stage) == 1


def test_a_miracle_is_called_once_a_round_heard_or_not():
    faithful(stage := Stage(), "Aegis of Fervour")
    assert [one.verb for one in call(stage, 0, faith=[1], until="act").options] == ["done", "walk"]


def test_example_the_pythia_and_the_vicar():
    stage = stage_with(MARTIAL_INSPIRATION)
    faithful(stage, "Martial Inspiration", "Warrior-monk", aspects=[1, 1, 0])
    stage.add(0, "DEF 5", 38.5)
    vicar = stage.add(1, "Warrior-monk, Iconoclast", 30, 36, 270, rank="devout", aspects=[0, 1, 1], aura=15)
    crowd(stage, 0, 7)
    stage.add(0, "", 36, 44)
    stage.add(0, "", 24, 44)
    assert (faith_after(stage), stage[vicar].faith) == (4, 5)
    call(stage, 1, Say("bond", values=(2, 3)), Say("censure", values=(1, 1)), faith=[(2, 5, 3)])
    test = stage.tests("faith")[-1]
    assert (test["total"], test["difficulty"], stage[0].faith, stage[vicar].faith) == (6, 6, 0, 4)
    assert stage.table.has(1, "counter-attack")


@pytest.mark.parametrize(("x", "facing", "asked"), [(45, 180, True), (45, 0, False), (50, 180, False)])
def test_censure_needs_sight_and_the_miracles_range(x, facing, asked):
    faithful(stage := Stage(), "Aegis of Fervour")
    stage.add(1, "", x, facing=facing, aspects=[1, 0, 0], faith=2)
    stage.strict = False
    assert (call(stage, 0, until="censure") is not None) is asked


@pytest.mark.parametrize("order", [("run", "call"), ("call", "run")])
def test_a_warrior_monk_both_runs_and_calls(order):
    faithful(stage := Stage(), "Aegis of Fervour", "Warrior-monk")
    stage.turn(0, say=[Say(verb, 0) for verb in order], dice={"faith": [5]})
    assert stage.table.has(0, "dodge")


@pytest.mark.parametrize(("people", "faith"), [("wolfen", 3), ("elemental", 2)])
def test_an_elemental_being_gives_an_iconoclast_nothing(people, faith):
    faithful(stage := Stage(), line="Iconoclast")
    crowd(stage, 1, 1, people=people)
    assert faith_after(stage) == faith
