"""Mana recovery and trance (5.6)."""

from collections.abc import Iterator

from aarklash.cards.profiles import slug
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import gain_gems, room_for_gems
from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.mystics import fights, may_invoke
from aarklash.editions.ragnarok.mystic.powers import uses
from aarklash.editions.ragnarok.rules.dice import Test, test_of
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.rules.wounds import DAMAGED
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.requests import Rule

steps = Steps()
TRANCE = "trance"
# A moment for everyone, and the style of its test.
RECOVERY = "mana-recovery"
# A hook: whether he recovers mana, from yes.
RECOVERS = "recovers-mana"
_SERENE_PATHS = ("necromancy", "hermetism")


def gems_recovered(result: int | None, category: int) -> int:
    """The Mana Recovery Table."""
    if result is None:
        return 0
    return max(category - 1, 1) if result <= 0 else 2 * min((result + 4) // 5, 5) + category - 1


@steps("mana.phase")
def phase(field: Field) -> None:
    field.then(for_everyone(RECOVERY))


def fill(field: Field, magician: int, borne: Borne, about: About) -> Rule[None]:
    return gain_gems(field, magician, field.value(magician, Stat.POW))


def _recovery_test(field: Field, magician: int) -> Test:
    me = field[magician]
    held, terms = sum(me.gems), field.terms(magician, Stat.POW)
    serene = fights(field, magician, School.SPELL) or any(slug(one) in _SERENE_PATHS for one in me.profile.paths)
    if held and not (field.has(magician, TRANCE) and not me.foes and DAMAGED not in me.did):
        terms += (("source.gems-held", -held),) + (("source.in-contact", -held),) * bool(me.foes and not serene)
    return test_of(field, magician, Stat.POW, about=About(style=RECOVERY), terms=terms)


def recover(field: Field, magician: int, borne: Borne, about: About) -> Rule[None]:
    if (room := room_for_gems(field, magician)) and field.modify(RECOVERS, magician, True):
        count = gems_recovered((yield _recovery_test(field, magician)), category_of(field, magician))
        field.emit("event.recovers", subject=magician, count=count, room=room)
        yield from gain_gems(field, magician, count)


def trances(field: Field, unit: int) -> Iterator[Answer]:
    """Under an Order that keeps him where he is."""
    me = field.unit(unit)
    if me.order not in (Order.IMMOBILE, Order.FIRE) or me.engaged or MOVED in me.did:
        return
    for one in me.members:
        pure = field[one].gems and not fights(field, one, School.SPELL)
        if pure and may_invoke(field, one, School.SPELL) and not uses(field, one):
            yield Answer(TRANCE, unit, one)


@steps("instead.trance")
def trance(field: Field, unit: int, magician: int) -> None:
    field.confer(magician, TRANCE, Until.ROUND)
    field.then(step("unit.act", unit))


OFFERS = (trances,)
