"""What the tests of deployment and movement share."""

from itertools import combinations

from aarklash.editions.ragnarok.ground.placing import placed
from aarklash.geometry.shapes import Pose, overlap

# A camp's Commander-in-Chief is in its first Unit, which rolls two dice for Courage and Discipline.
PASS, FAIL = (5, 5), (1, 1)


def where(battle, unit):
    at = battle.unit(unit).pose
    return round(at.x, 1), round(at.y, 1), at.facing


def fighting(battle, unit):
    return sum(bool(battle[one].foes) for one in battle.unit(unit).members)


def refusal(decision, x, y, facing, shape=None, unit=None):
    refused = decision.refusal(placed(unit or decision.subject, Pose(x, y, facing), shape))
    return refused and refused.id.removeprefix("refusal.")


def offered(decision, verb):
    return [answer for answer in decision.options if answer.verb == verb and decision.refusal(answer) is None]


def bases_are_apart(battle):
    boxes = [(one.level, battle.table.box(one.id)) for one in battle.table.state.fighters if one.pose]
    return not any(level == other and overlap(a, b) for (level, a), (other, b) in combinations(boxes, 2))
