"""Those who stand when their Unit does not (appendix 5)."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Ends, Makes
from aarklash.editions.ragnarok.abilities.command import NEVER_FLEES, never_routs
from aarklash.editions.ragnarok.activation.charges import assail
from aarklash.editions.ragnarok.activation.fleeing import STANDS_GROUND
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Amends, Changes, Script, When
from aarklash.editions.ragnarok.rules.fear import BALKS
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.measures import able, apart
from aarklash.editions.ragnarok.units.parting import split_off, walk_out
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_DESPERATE, _UNSHAKEN = "desperate", "unshaken"


class _Final(Changes, frozen=True):
    order: ClassVar[int] = 9


def _steadied(field: Field, unit: int) -> int:
    """A Unit of those who have just parted from one that is shaken."""
    field.lose(unit, field.unit(unit).morale.value)
    field.update_unit(unit, morale=Morale.VALOUR)
    for one in field.unit(unit).members:
        field.lose(one, _UNSHAKEN)
    return unit


def _stays(field: Field, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    unit, fellows = field.unit_of(bearer), field.fellows(bearer)
    alone = len(fellows) == len(unit.members)
    _steadied(field, unit.id if alone else split_off(field, unit.id, fellows))
    return alone


def _despairs(field: Field, bearer: int, borne: Borne, about: About, morale: Morale) -> Rule[Morale]:
    return never_routs(field, bearer, borne, about, Morale.VALOUR if morale is Morale.DISORGANISED else morale)


def _all_desperate(field: Field, bearer: int, about: About) -> bool:
    """Its troops are, or with none all its members."""
    unit = field.unit_of(bearer)
    return all(field.has(one, _DESPERATE) for one in field.troops(unit.id) or unit.members)


def _unshaken(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    field.gain(bearer, _UNSHAKEN)


def _may_stay(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("stand-alone", bearer), Answer("stay-with-unit", bearer)]
    if (yield from choose(field[bearer].seat, "stand-alone", options, subject=bearer)) == options[0]:
        _steadied(field, split_off(field, field[bearer].unit, [bearer]))


def _may_go_alone(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    target, reach, charging = about.detail
    if apart(field, [bearer], field.unit(target).members) > reach:
        return
    options = [Answer("stay-with-unit", bearer), Answer("assail-alone", bearer, target)]
    if (yield from choose(field[bearer].seat, "assail-alone", options, subject=bearer, target=target)) == options[1]:
        unit = field[bearer].unit
        own = _steadied(field, walk_out(field, unit, [bearer]))
        field.then(step("parting.done", own, unit))
        assail(field, own, target, reach, charging=bool(charging))


def _on_his_own(field: Field, bearer: int, about: About) -> bool:
    """An Independent, with a Unit that he could leave. A Leader never leaves his."""
    me = field[bearer]
    return me.independent and not me.leader and able(field, bearer) and len(field.unit(me.unit).members) > 1


_ALL_DESPERATE = When(_all_desperate)
_FRIGHTED = When(lambda field, bearer, about: field[bearer].independent and about.style == "fear")

EFFECTS = (
    passive(
        N_("Desperate"),
        N_(
            "He is never in Rout or Disorganised, and never has Leadership. If his Unit flees, he stays as a Unit of "
            "his own."
        ),
        Amends(Hook.SHAKEN, _despairs, when=_ALL_DESPERATE),
        replace(NEVER_FLEES, when=_ALL_DESPERATE),
        Script(STANDS_GROUND, _stays),
        _Final(Hook.LEADERSHIP, lambda field, bearer, borne, reach: None),
        strips=(Morale.ROUT.value, Morale.DISORGANISED.value),
    ),
    passive(
        N_("Righteous"),
        N_(
            "He fears nothing and cannot be controlled. If fear stops his Unit's charge he may go on alone, and if it "
            "routs his Unit he is not in Rout, and may stay behind."
        ),
        Makes(Hook.FEARLESS),
        Script(Hook.ROUTED, _unshaken, when=_FRIGHTED),
        Script(BALKS, _may_go_alone, when=When(_on_his_own)),
    ),
    mark(
        N_("Unshaken"),
        N_("Fear has routed his Unit, and not him. Whenever it flees, he may stay behind."),
        Script(STANDS_GROUND, _may_stay, when=When(_on_his_own)),
        Ends(Hook.PHASE_BEGINS, when=When(lambda field, bearer, _: field.unit_of(bearer).morale is not Morale.ROUT)),
        strips=(Morale.ROUT.value,),
    ),
)
