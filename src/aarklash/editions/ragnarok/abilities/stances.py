"""Abilities that a side takes up before the Initiative test, and Born killer, which goes with War fury."""

from aarklash.editions.common.conditions import All, Has, InMelee, Not
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import DEVASTATING
from aarklash.editions.ragnarok.melee.combat import standing, unplaced
from aarklash.editions.ragnarok.melee.devastation import CAUGHT_OFF_GUARD
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, Styled, When, Wounds
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("war-fury", "additional-limb")}
FURIOUS, INVERTED = "in-war-fury", "inverted"
_USUAL_BLOW = Not(Styled((DEVASTATING,)))


def _offer(field: Field, bearer: int, ability: str, stance: str, *, advised: bool) -> Rule[None]:
    """All his side in the combat take it up together, for the round."""
    if field.has(bearer, stance):
        return
    if (yield from agrees(field[bearer].seat, ability, Answer("adopt", bearer, name=stance), advised=advised)):
        for one in standing(field, field[bearer].seat):
            field.gain(one, stance, Until.ROUND)
        field.emit("event.gains", subject=bearer, name=stance)


def _may_rage(field: Field, bearer: int, about: About) -> bool:
    fighters = standing(field, field[bearer].seat)
    return (
        any(unplaced(field, one) for one in fighters)
        and not any(CAUGHT_OFF_GUARD in field[one].did for one in fighters)
        and not field.modify(Hook.ALL_IN_DEFENCE, bearer, False)
    )


def _rage(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    return _offer(field, bearer, borne.effect, FURIOUS, advised=True)


def _guardedness(field: Field, bearer: int) -> int:
    card = field[bearer].profile
    return card.defence - card.att


def _invert(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if gain := _guardedness(field, bearer):
        attacks = not field.modify(Hook.ALL_IN_DEFENCE, bearer, False)
        yield from _offer(field, bearer, borne.effect, INVERTED, advised=(gain > 0) == attacks)


EFFECTS = (
    passive(
        N_("Additional limb"),
        N_("Before an Initiative test, his side in the combat may swap its ATT and DEF for the round."),
        Script(Hook.BEFORE_INITIATIVE, _invert),
    ),
    mark(
        N_("ATT and DEF swapped"),
        N_("His printed ATT and DEF change places for the round."),
        Changes(VALUE[Stat.ATT], lambda field, bearer, borne, value: value + _guardedness(field, bearer)),
        Changes(VALUE[Stat.DEF], lambda field, bearer, borne, value: value - _guardedness(field, bearer)),
        id=INVERTED,
    ),
    passive(
        N_("War fury"),
        N_(
            "Before an Initiative test, his side in the combat may go into a fury for the round. It must place more "
            "dice in attack than in defence, and rolls each failed attack again, except a devastating one."
        ),
        Script(Hook.BEFORE_INITIATIVE, _rage, when=When(_may_rage)),
    ),
    mark(
        N_("In war fury"),
        N_("He places more dice in attack than in defence, and rolls each failed attack again."),
        Rolls(on=(Stat.ATT,), retries=True, when=_USUAL_BLOW),
        Changes(Hook.PLACINGS, lambda field, bearer, borne, ways: [way for way in ways if way[0] > way[1]]),
    ),
    passive(
        N_("Born killer"),
        N_(
            "He rolls each failed attack and parry again, and in War fury each Damage Roll that gives no Wound; but "
            "not for a devastating attack. A 1 does not fail his Courage tests."
        ),
        Rolls(on=(Stat.COU,), one_is_safe=True),
        Rolls(on=(Stat.ATT,), retries=True, when=_USUAL_BLOW),
        Rolls(on=(Stat.DEF,), retries=True),
        Wounds(retries=True, when=All((InMelee(), Has(FURIOUS), _USUAL_BLOW))),
    ),
)
