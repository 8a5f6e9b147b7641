"""The veteran's choices about machines, where the first option is not always sound."""

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, on_table
from aarklash.editions.ragnarok.machines.transport import carried_by
from aarklash.editions.ragnarok.rules.orders import has_marksmen
from aarklash.editions.ragnarok.units.measures import is_loose, mov
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Chances

_ARMOURED = 10


def _shell(field: Field, decision: Decision, chances: Chances) -> Answer:
    """A shell doubles the risk of an incident, so it must suit its target."""
    target = decision.prompt.params["target"]
    armoured = field.value(field.voice(target), Stat.RES) >= _ARMOURED
    name = "perforating-shell" if armoured else "" if is_loose(field, target) else "cluster-shell"
    return next(one for one in decision.options if one.name == name)


def _start_aboard(field: Field, decision: Decision, chances: Chances) -> Answer:
    """Slow troops ride. Marksmen, mystics and commanders can do nothing aboard."""

    def gains(unit: int, convoy: int) -> bool:
        me = field.unit(unit)
        plain = all(field[one].leader or not field[one].independent for one in me.members)
        chief = field.state.camps[me.seat].chief in me.members
        return plain and not chief and not has_marksmen(field, me) and mov(field, unit) < mov(field, convoy)

    fit = (one for one in decision.options if one.target and one.subject and gains(one.target, one.subject))
    return next(fit, decision.default)


def _keep_speed(field: Field, decision: Decision, chances: Chances) -> Answer:
    """It pulls up to let passengers out, and where it would have no room to curve."""
    unit = field[decision.prompt.params["subject"]].unit
    at = field.pose(unit)
    room = on_table(field, ranks_of(field, unit).footprint(ahead_of(at, at.facing, mov(field, unit))))
    return decision.options[0 if room and not carried_by(field, field.unit(unit).members) else 1]


TACTICS = {"shell": _shell, "start-aboard": _start_aboard, "keep-speed": _keep_speed}
