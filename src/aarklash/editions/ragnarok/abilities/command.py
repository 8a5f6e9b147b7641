"""Who leads whom, and the fighters who have no Discipline (1.J, appendix 5)."""

from typing import ClassVar

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.divination import BELIEVES
from aarklash.editions.ragnarok.pieces import Amends, Changes, Styled, When
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.command import LEADS
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

LIVING_DEAD, CONSTRUCT = "living-dead", "construct"


class _Printed(Changes, frozen=True):
    """Comes before any other change, as if the card said so."""

    order: ClassVar[int] = -9


def other_has(*effects: str, wanted: bool = True) -> When:
    def test(field: Field, bearer: int, about: About) -> bool:
        return (about.other is not None and any(field.has(about.other, one) for one in effects)) == wanted

    return When(test)


def _among_themselves(effect: str) -> tuple[Piece, ...]:
    stranger = other_has(effect, wanted=False)
    return Denies(Hook.HEEDS, when=stranger), Denies(LEADS, when=stranger)


def never_routs(field: Field, bearer: int, borne: Borne, about: About, morale: Morale) -> Rule[Morale]:
    yield from ()
    if morale is not Morale.ROUT:
        return morale
    return Morale.CONTROL if about.style == "fear" else Morale.VALOUR


NEVER_FLEES = Changes(Hook.ORDERS, lambda field, bearer, borne, given: tuple(o for o in given if o is not Order.FLEE))
_MINDLESS = (
    _Printed(VALUE[Stat.DIS], lambda field, bearer, borne, value: 0),
    Denies(BELIEVES),
    Makes(Hook.STEADFAST),
    Amends(Hook.SHAKEN, never_routs),
    NEVER_FLEES,
)

EFFECTS = (
    passive(
        N_("Leadership/X"),
        N_(
            "He commands the Units of his people within X cm whose rank category is no higher than his. They have a "
            "basic Order, and may use his COU or FEAR and his DIS, less 2 for each category between them."
        ),
        Changes(Hook.LEADERSHIP, lambda field, bearer, borne, reach: max(reach or 0, borne.x)),
        tags=("distance",),
    ),
    passive(
        N_("Living-dead"),
        N_(
            "He fears nothing but a Hyperian, never routs, and has DIS 0. Even those who have FEAR must test against "
            "his. The living and the Living-dead do not lead each other."
        ),
        *_MINDLESS,
        *_among_themselves(LIVING_DEAD),
        Makes(Hook.FEARLESS, when=other_has("hyperian", wanted=False)),
        Makes(Hook.FEARED_BY_ALL),
        strips=(Morale.ROUT.value,),
    ),
    passive(
        N_("Construct"),
        N_(
            "He fears nothing, never routs, and has DIS 0. No commander lends him FEAR or DIS, and only a Construct "
            "gives him a basic Order. As a commander he leads only Constructs."
        ),
        *_MINDLESS,
        *_among_themselves(CONSTRUCT),
        Denies(Hook.HEEDS, when=Styled(("values",))),
        Makes(Hook.FEARLESS),
        strips=(Morale.ROUT.value,),
    ),
    passive(
        N_("Pariah"),
        N_("He heeds only the leadership of a Pariah, and his own serves only Pariahs."),
        *_among_themselves("pariah"),
    ),
)
