"""What the edition tells a client: gestures, sketches, remarks, corrections and the tutorial."""

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.activation.marching import March
from aarklash.editions.ragnarok.activation.phase import move_decision
from aarklash.editions.ragnarok.deployment.approach import Deployment
from aarklash.editions.ragnarok.ground.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.state import Morale, Order, Shape
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, Area, Decision
from aarklash.kernel.edition import step
from aarklash.kernel.errors import Refused
from aarklash.kernel.match import Match
from tests.editions.ragnarok.battles import Battle, card


def marching(*friends):
    battle = Battle()
    unit = battle.add(0, card("", 8), at=(30, 60), front=4)
    for at in friends:
        battle.add(0, card("", 16), at=at, front=4)
    battle.add(1, card("", 4), at=(100, 60))
    field = battle.table
    field.update_unit(unit, order=Order.MARCH)
    return field, unit, move_decision(field, unit, March(field, unit, Order.MARCH), [])


def meant(field, decision, unit, *at, shape=None):
    return field.edition.intend(field, decision, placed(unit, Pose(*at), shape))[0][0].at


@pytest.mark.parametrize(
    ("dropped", "lands"),
    [
        ((37, 60, 0), (37, 60, 0)),
        ((80, 60, 0), (40, 60, 0)),
        ((31, 60, 0), (35, 60, 0)),
        ((30, 20, 270), (30, 50, 270)),
        ((10, 63, 0), (20, 60, 0)),
    ],
    ids=["lawful", "too far", "too short", "with a turn", "backwards"],
)
def test_a_dragged_unit_lands_on_the_nearest_lawful_place(dropped, lands):
    field, unit, decision = marching()
    assert meant(field, decision, unit, *dropped) == Pose(*lands)


def test_a_turn_is_eased_where_a_neighbour_is_in_the_way():
    field, unit, decision = marching((32.5, 70))
    at = meant(field, decision, unit, 37, 67, 45)
    assert at.facing < 45
    assert at.x >= 35


def test_a_sketch_has_the_ranks_of_the_new_front_and_names_the_test():
    field, unit, decision = marching()
    wide = field.edition.sketch(field, decision, placed(unit, Pose(36, 60, 0), Shape(5)), measuring=True)
    assert (wide["size"], len(wide["bases"])) == ((12.5, 5), 8)
    back = field.edition.sketch(field, decision, placed(unit, Pose(24, 60, 0)), measuring=True)
    assert back["note"] == "6 cm, with a move backwards, after a Discipline test of 6."


def test_a_unit_laid_over_the_line_is_drawn_into_its_zone_but_not_from_afar():
    battle = Battle()
    unit = battle.add(0, card("", 8), front=4)
    field = battle.table
    zone = Deployment(field, 0, [unit])
    decision = UnitPlacement(0, "deploy", [unit], Area((0, 0, 120, 120)), zone.check, zone.suggest)
    assert meant(field, decision, unit, 50, 80, 270) == Pose(50, 85.6, 270)
    with pytest.raises(Refused, match="outside-zone"):
        meant(field, decision, unit, 50, 30, 270)


@pytest.mark.parametrize(("gap", "contacts", "remark"), [(12, 4, "remark.assault"), (30, 0, "remark.out-of-reach")])
def test_a_charge_shows_its_contacts_only_where_measuring_is_allowed(gap, contacts, remark):
    battle = Battle()
    unit, enemy = battle.clash(card("", 4), card("", 4), gap)
    field, charge = battle.table, Answer("charge", unit, enemy)
    decision = Decision(0, "charge", [charge], {"subject": unit, "reach": 20})
    assert len(field.edition.sketch(field, decision, charge, measuring=True)["contacts"]) == contacts
    assert field.edition.sketch(field, decision, charge, measuring=False) is None
    assert field.edition.remark(field, charge).id == remark


def correcting():
    battle = Battle()
    unit, enemy = battle.clash([card("", 4), card("", character=True)], card("", 4))
    field = battle.table
    field.state.agenda = (step("movement.turn"),)
    return field, unit, enemy, lambda *words, **more: field.edition.correct(field, 0, Answer(*words, **more))


def test_corrections_wound_heal_remove_and_bring_back():
    field, unit, enemy, correct = correcting()
    correct("set-levels", 4, values=(1,))
    assert field[4].wounds == 2
    correct("set-levels", 4, values=(3,))
    assert field[4].wounds == 0
    correct("set-troops", unit, values=(1,))
    assert field.unit(unit).members == (0, 4)
    correct("set-troops", unit, values=(3,))
    assert len(field.boxes(unit)) == 4
    correct("set-position", unit, at=Pose(20, 20, 90))
    assert (field.pose(unit), field.unit(enemy).engaged) == (Pose(20, 20, 90), False)
    correct("set-morale", unit, name="rout")
    correct("set-modifier", enemy, values=(2, 0), name="att")
    assert (field.unit(unit).morale, field.value(0, Stat.ATT), field.value(5, Stat.ATT)) == (Morale.ROUT, 2, 5)


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (Answer("set-troops", 10_000, values=(5,)), "so-many-troops"),
        (Answer("set-troops", 0, values=(1,)), "no-such-correction"),
        (Answer("set-levels", 10_000, values=(1,)), "no-such-correction"),
        (Answer("set-levels", 99, values=(1,)), "no-such-correction"),
        (Answer("set-morale", 10_000, name="glee"), "no-such-correction"),
        (Answer("set-position", 10_000, at=Pose(-5, 3, 0)), "unit-off-table"),
        (Answer("set-position", 10_000, at=Pose(43, 60, 0)), "too-near"),
    ],
)
def test_a_wrong_correction_changes_nothing(correction, cause):
    field, *_ = correcting()
    before = (field.state.units, field.state.fighters)
    with pytest.raises(Refused, match=cause):
        field.edition.correct(field, 0, correction)
    assert (field.state.units, field.state.fighters) == before


def test_nobody_is_removed_in_the_middle_of_a_move():
    field, unit, _, correct = correcting()
    field.state.agenda = (step("unit.move", unit),)
    with pytest.raises(Refused, match="not-between-units"):
        correct("set-troops", unit, values=(0,))


def test_the_tutorial_never_leaves_its_story_and_the_pupil_wins():
    ruleset = Battle().ruleset
    tutorial = ruleset.edition.tutorial()
    match, told = Match.start(ruleset, tutorial.setup, 0, dice=tutorial.dice), []
    while decision := match.pending():
        view = match.view(decision.seat)
        if decision.routine:
            answer = decision.default
        elif decision.seat:
            answer = tutorial.opponent(view)
        else:
            text, answer = tutorial.lesson(view)
            told.append((decision.kind, text))
        match.answer(decision.id, answer)
    assert [kind for kind, text in told if text == ruleset.edition.templates["lesson.astray"]] == []
    assert {"deploy", "orders", "move", "target", "charge", "dice"} <= {kind for kind, _ in told}
    assert {"event.killed", "event.fears", "event.gains", "event.advantage"} <= {one.id for one in match.events}
    assert match.result.winner == 0
