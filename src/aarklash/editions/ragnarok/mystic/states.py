"""What makes a magician or a faithful, and the marks that using a power leaves on him."""

from typing import ClassVar

from aarklash.editions.common.conditions import All, OfPeople
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School, has_aspects, has_pow
from aarklash.editions.common.pieces import Adds, Denies, Makes
from aarklash.editions.ragnarok.activation.charges import MAY_ASSAIL
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic import communions, mana, rituals
from aarklash.editions.ragnarok.mystic.define import during
from aarklash.editions.ragnarok.mystic.divination import FAITHLESS
from aarklash.editions.ragnarok.mystic.mystics import MAY_INVOKE
from aarklash.editions.ragnarok.mystic.parties import is_alone, step_out
from aarklash.editions.ragnarok.mystic.powers import DIFFICULTY
from aarklash.editions.ragnarok.mystic.rites import rite_of
from aarklash.editions.ragnarok.mystic.turns import announce_pace, incants, may_abstain
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, Styled
from aarklash.editions.ragnarok.rules.firing import TIMING
from aarklash.editions.ragnarok.state import Order, Phase
from aarklash.editions.ragnarok.units.parting import PARTY
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


class _Fills(Script, frozen=True):
    """After any effect that changes POW."""

    order: ClassVar[int] = 1


def _stays_behind(field: Field, mystic: int, borne: Borne, about: About) -> Rule[bool]:
    """His Unit goes on without him. If he is the Unit, its Order is lost."""
    yield from ()
    if not is_alone(field, mystic):
        step_out(field, mystic)
        return False
    field.update_unit(field[mystic].unit, order=Order.IMMOBILE)
    field.emit("event.cancels", subject=field[mystic].unit)
    return True


def _wakes(field: Field, magician: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    field.lose(magician, borne.effect)


def _breaks_the_council(field: Field, member: int, borne: Borne, about: About) -> Rule[None]:
    if rite := rite_of(field, member):
        yield from rituals.interrupt(field, rite, member)


def _misses_the_magister(field: Field, member: int, borne: Borne, about: About) -> Rule[None]:
    """A member who has fled the field, or was removed in some other way than by being slain."""
    if (rite := rite_of(field, member)) and any(field[one].out for one in rite.members):
        yield from rituals.interrupt(field, rite)


def _breaks_the_conclave(field: Field, member: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if rite := rite_of(field, member):
        communions.interrupt(field, rite)


_STILL = (Denies(MAY_INVOKE), Denies(Hook.MAY_FIRE))

EFFECTS = (
    effect(
        "rule",
        "mystics",
        N_("Magician"),
        N_(
            "Has POW. He starts with that many gems, holds twice as many, casts in the firing phases, and rolls to "
            "recover gems at the end of each round. For an orc, a 1 on that roll is no failure."
        ),
        _Fills(Hook.MUSTERED, mana.fill),
        Script(Hook.PHASE_BEGINS, announce_pace, when=during(Phase.FIRST_FIRING, Phase.SECOND_FIRING)),
        Makes(Hook.CASTS),
        may_abstain(School.SPELL),
        Script(Hook.INCANTS, incants),
        Script(mana.RECOVERY, mana.recover),
        Rolls(on=(Stat.POW,), one_is_safe=True, when=All((Styled((mana.RECOVERY,)), OfPeople(("bran-o-kor",))))),
        chapter=5,
        by_right=has_pow,
    ),
    effect(
        "rule",
        "mystics",
        N_("Faithful"),
        N_(
            "Has Aspects. Those of his people around him give him T.F. in each divination phase, with which he calls "
            "miracles. For a Griffin or a dwarf of Mid-Nor, a 5 on a Divination Roll counts as a 6."
        ),
        Rolls(on=(Stat.FAITH,), opens=(5,), when=OfPeople(("akkylannie", "mid-nor"))),
        may_abstain(School.MIRACLE),
        chapter=7,
        by_right=has_aspects,
    ),
    mark(
        N_("Concentrating"),
        N_("He has used a power, so in this round he cannot fire, run, charge or counter-charge."),
        Denies(Hook.MAY_FIRE),
        Script(Hook.ORDER_REVEALED, _stays_behind, when=Styled((Order.RUN, Order.CHARGE))),
        Denies(MAY_ASSAIL, when=Styled((Order.CHARGE,))),
    ),
    mark(N_("Rapid incantation"), N_("He casts in the first firing phase, at +1 difficulty."), Adds(DIFFICULTY, 1)),
    mark(
        N_("Prolonged incantation"),
        N_("His spells are 1 easier, and he takes his turn as if he had 2 less in INI."),
        Adds(DIFFICULTY, -1),
        Adds(TIMING, -2),
    ),
    mark(
        N_("Trance"),
        N_("He does nothing in this round. If he is left in peace, his gems do not count against his mana recovery."),
        *_STILL,
        Changes(PARTY, lambda field, bearer, borne, party: ()),
        Script(Hook.ASSAILED, _wakes),
        Script(Hook.WOUNDED, _wakes),
    ),
    mark(
        N_("In council"),
        N_("He performs a ritual, and can do nothing else but countermagic. His death interrupts it."),
        *_STILL,
        Denies(Hook.MAY_ATTACK),
        Changes(Hook.ORDERS, lambda field, bearer, borne, orders: ()),
        Script(Hook.FALLING, _breaks_the_council),
        Script(Hook.PHASE_BEGINS, _misses_the_magister),
    ),
    mark(
        N_("In conclave"),
        N_("He performs a communion, and can only censure. It is broken if he is wounded, assailed or out of T.F."),
        *_STILL,
        *(Script(one, _breaks_the_conclave) for one in (Hook.WOUNDED, Hook.FALLING, Hook.ASSAILED, FAITHLESS)),
    ),
)
