"""The abilities of magicians, of the faithful, and of those who serve them (appendix 5)."""

from aarklash.cards.profiles import slug
from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL
from aarklash.editions.common.pieces import Adds, Makes, Sets, X
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import KEEN
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.divination import LOYALTY, TURNS_FAITH
from aarklash.editions.ragnarok.mystic.incantation import INCANTATION
from aarklash.editions.ragnarok.mystic.mystics import AURA_OF_FAITH, FIGHTS
from aarklash.editions.ragnarok.mystic.powers import power_of
from aarklash.editions.ragnarok.mystic.sacrifices import SACRIFICE
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Styled, When
from aarklash.kernel.messages import N_

_MAGIC, _FAITH = Styled((School.SPELL,)), Styled((School.MIRACLE,))
_SPIRIT = "spirit-of"


def _an_element(words: str) -> tuple[int, str] | None:
    name = slug(words).removeprefix("the-")
    return (0, name) if name in ELEMENTS[:NEUTRAL] else None


def _of_his_element(field: Field, magician: int, about: About) -> bool:
    if about.style != INCANTATION:
        return False
    cast = about.detail
    paid = [name for name, count in zip(ELEMENTS, cast.gems, strict=False) if count]
    elements = {*power_of(field, cast.power).price, *paid}
    return any(one.effect == _SPIRIT and one.label in elements for one in field.kit(magician).held)


EFFECTS = (
    passive(
        N_("Warrior-mage"),
        N_(
            "One more Wound level. He may counter-attack, cast after firing or running, and recovers mana as usual in "
            "a fray. He cannot go into a trance, and his spells' Intensity is limited to his POW."
        ),
        Makes(FIGHTS, when=_MAGIC),
        Makes(KEEN),
        Adds(Hook.WOUND_LEVELS, 1),
        Sets(Hook.COUNTER_ATTACK, 2),
    ),
    passive(
        N_("Warrior-monk"),
        N_(
            "One more Wound level, unless he is a Warrior-mage too. He may counter-attack, and call his one miracle "
            "after firing or running, in a fray, or when wounded."
        ),
        Makes(FIGHTS, when=_FAITH),
        Makes(KEEN),
        Adds(Hook.WOUND_LEVELS, 1, when=Not(Has("warrior-mage"))),
        Sets(Hook.COUNTER_ATTACK, 2),
    ),
    passive(
        N_("Spirit of/X"),
        N_("A 1 is no automatic failure on his Incantation Rolls for spells that take gems of the Element X."),
        Rolls(on=(Stat.POW,), one_is_safe=True, when=When(_of_his_element)),
        takes_word=True,
        several=True,
        card=_an_element,
    ),
    passive(
        N_("Devotion/X"),
        N_("A friendly magician in contact may sacrifice him for X gems of one Element."),
        Adds(SACRIFICE, X(), when=_MAGIC),
    ),
    passive(
        N_("Martyr/X"),
        N_("A friendly faithful in contact may sacrifice him for X T.F. That is no Wound in a fray's outcome."),
        Adds(SACRIFICE, X(), when=_FAITH),
    ),
    passive(
        N_("Exalted"),
        N_("A 1 is no automatic failure on his Divination Rolls."),
        Rolls(on=(Stat.FAITH,), one_is_safe=True),
    ),
    passive(
        N_("Iconoclast"),
        N_("His T.F. comes from himself and the enemies in his aura of faith, whatever their people."),
        Makes(TURNS_FAITH),
    ),
    passive(
        N_("Loyal/X"),
        N_("In a friendly faithful's aura, he gives X T.F. in place of being counted. Iconoclasts count him as usual."),
        Adds(LOYALTY, X()),
    ),
    passive(
        N_("Thaumaturgist"),
        N_("His aura of faith is 5 cm wider for each Wound that he has."),
        Changes(AURA_OF_FAITH, lambda field, bearer, borne, reach: reach + 5 * field[bearer].wounds),
    ),
)
