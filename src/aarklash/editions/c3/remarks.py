"""What measuring would tell a player about an option."""

from aarklash.editions.c3.assaults import assault_potential
from aarklash.editions.c3.firing import aim_test
from aarklash.editions.c3.scenarios import value_of
from aarklash.editions.skirmish.contact import berths
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table, total_of
from aarklash.geometry.shapes import gap
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import Message


def remark(table: Table, answer: Answer) -> Message | None:
    fighter, target = answer.subject, answer.target
    if answer.verb == "claim" and fighter is not None:
        return Message("remark.value", {"value": value_of(table, fighter)})
    if fighter is None or target is None:
        return None
    if answer.verb in ("shoot", "shoot-moving"):
        test = aim_test(table, fighter, target, moving=answer.verb == "shoot-moving")
        if test is None:
            return Message("remark.out-of-range", {"far": gap(table.box(fighter), table.box(target)), "futile": True})
        return Message("remark.shot", {"difficulty": total_of(test.against), "bonus": test.bonus})
    if answer.verb in ("charge", "engage", "chase") and table.state.phase is Phase.ACTIVATION:
        begun = [one.left for one in table.turn.assaults if one.fighter == fighter]
        potential = begun[0] if begun else assault_potential(table, fighter, charge=answer.verb == "charge")
        reaches = any(berths(table, fighter, target, potential))
        far = gap(table.box(fighter), table.box(target))
        return Message("remark.in-reach" if reaches else "remark.out-of-reach", {"far": far, "futile": not reaches})
    return None
