"""What the tests of mobile machines and of other odd ways to move share."""

from aarklash.editions.skirmish.state import Marker
from aarklash.geometry.shapes import Pose


def wagon(stage, line="", x=30, y=30, facing=0, *, seat=0, weight=5, access="sides", structure=0, **fields):
    machine = {"weight": weight, "access": access, "structure": structure}
    return stage.add(seat, line, x, y, facing, base="large-creature", machine=machine, **fields)


def refusal(decision, *at):
    found = decision.refusal(decision.place(Pose(*at)))
    return found and found.id


def trapped(stage, *places):
    stage.table.state.markers = tuple(Marker("minelayer", 1, 0, x, y, real=True) for x, y in places)
