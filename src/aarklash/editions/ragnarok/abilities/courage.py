"""Causing fear, and standing up to it (appendix 5)."""

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Makes, Sets
from aarklash.editions.ragnarok.abilities.command import LIVING_DEAD, other_has
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Amends, Changes, Rolls, Script, Styled, When
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.rules.fear import EARSHOT, FRIEND_FEARS, STEADIES, UNDAUNTED
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.command import INSPIRES, commands, holds, sways
from aarklash.editions.ragnarok.units.measures import able, apart
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_BRAVERY, _FANATICISM, _WAR_CRY, _CRIED, _HEARTENED = "bravery", "fanaticism", "war-cry", "has-cried", "heartened"
_BRAVE = Rolls((Stat.COU,), opens=(5,), one_is_safe=True)
_STEADIER = {
    ("fear", Morale.ROUT): Morale.CONTROL,
    ("fear", Morale.CONTROL): Morale.VALOUR,
    ("outcome", Morale.ROUT): Morale.VALOUR,
}
_DEAF_TO_CRIES = (LIVING_DEAD, "dreadful", "being-of-darkness")


def _shares_bravery(field: Field, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat is Stat.COU and (yield from sways(field, bearer, _BRAVERY)):
        return _BRAVE.modify(field, bearer, borne, test)
    return test


def _zeal(field: Field, bearer: int, borne: Borne, about: About, morale: Morale) -> Rule[Morale]:
    """With an other, the bearer is the commander of that fighter's Unit."""
    if (steadier := _STEADIER.get((about.style, morale))) is None:
        return morale
    if about.other is not None and not (yield from sways(field, bearer, _FANATICISM)):
        return morale
    unit = field[bearer if about.other is None else about.other].unit
    held = yield from holds(field, unit, Stat.DIS, (f"effect.{_FANATICISM}", about.figure), style=_FANATICISM)
    return steadier if held else morale


def _is_fearsome(field: Field, bearer: int, about: About) -> bool:
    return about.other is not None and field[about.other].profile.fear is not None


def _repels(field: Field, bearer: int, borne: Borne, fear: int | None) -> int:
    return field.value(bearer, Stat.COU)


def _cries_out(field: Field, bearer: int, borne: Borne, fear: int | None) -> int:
    """A commander in his Unit who has a louder cry lends it."""
    cries = [field.kit(one).find(_WAR_CRY) for one in field.unit_of(bearer).members if commands(field, one)]
    return int(max([fear or 0, borne.x, *(one.x for one in cries if one)]))


def _deafens(field: Field, bearer: int, about: About) -> bool:
    return about.style == "charged" and other_has(*_DEAF_TO_CRIES, wanted=False).holds(field, bearer, about)


def _hearers(field: Field, bearer: int) -> list[int]:
    home, criers = field.unit_of(bearer), field.fellows(bearer)
    near = field.around(home.bounds, EARSHOT) if home.bounds and able(field, bearer) else []
    friends = [one for one in near if one.seat == home.seat and not field.inert(one)]
    return [one.id for one in friends if apart(field, criers, one.members) <= EARSHOT + TOLERANCE]


def _rallies(field: Field, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    """Offered for the Unit that is about to test against fear, or before rallying if one in rout would hear."""
    hearers = _hearers(field, bearer)
    routed = [one for one in hearers if field.unit(one).morale is Morale.ROUT]
    if not (needy := routed if about.detail is None else [one for one in hearers if one == about.detail]):
        return False
    options = [Answer("rallying-cry", bearer), Answer("keep-cry", bearer)]
    if (yield from choose(field[bearer].seat, "rallying-cry", options, subject=bearer, target=needy[0])) != options[0]:
        return False
    field.emit("event.rallying-cry", subject=bearer, units=tuple(hearers))
    for one in field.fellows(bearer):
        field.gain(one, _CRIED)
    for one in hearers:
        field.gain(one, _HEARTENED, Until.ROUND)
    for one in routed:
        set_morale(field, one, Morale.DISORGANISED)
    return True


_IN_VOICE = When(lambda field, bearer, about: not field.has(bearer, _CRIED))
_TROOPS_CRY = When(lambda field, bearer, about: not field[bearer].independent and _deafens(field, bearer, about))

EFFECTS = (
    passive(
        N_("Bravery"),
        N_(
            "On Courage tests a 1 is no automatic failure, and a 5 counts as a 6. A commander shares this with troops "
            "who lack it by passing a Discipline test of 8."
        ),
        _BRAVE,
        Amends(INSPIRES, _shares_bravery, when=other_has(_BRAVERY, wanted=False)),
    ),
    passive(
        N_("Fanaticism"),
        N_(
            "On Discipline tests a 5 counts as a 6. After failing a Courage test, his Unit tests Discipline at the "
            "same difficulty. Against fear, success turns Rout into Control and Control into Valour; after a fray it "
            "prevents the rout. A commander shares this with troops who lack it by passing a Discipline test of 8."
        ),
        Rolls((Stat.DIS,), opens=(5,)),
        Amends(Hook.SHAKEN, _zeal),
        Amends(STEADIES, _zeal, when=other_has(_FANATICISM, wanted=False)),
    ),
    passive(
        N_("Dreadful"),
        N_(
            "He fears no fighter, and even those who have FEAR must test against his. Enemies who lose a fray that he "
            "is in test their Courage at +1."
        ),
        Makes(Hook.FEARLESS),
        Makes(Hook.FEARED_BY_ALL),
        Sets(Hook.DREAD, 1),
    ),
    passive(
        N_("Hyperian"),
        N_("He fears nothing. Fighters who have FEAR, even the Living-dead, must test it against his COU."),
        Makes(Hook.FEARLESS),
        Makes(Hook.FEARED_BY_ALL),
        Changes(Hook.FEAR_CAUSED, _repels, when=When(_is_fearsome)),
    ),
    passive(
        N_("War cry/X"),
        N_(
            "When he charges he has FEAR X, and does not test against his target's. It does nothing against the "
            "Living-dead, the Dreadful or a Being of Darkness."
        ),
        Changes(Hook.FEAR_CAUSED, _cries_out, when=Styled(("charge",))),
        Makes(Hook.FEARLESS, when=When(_deafens)),
        Makes(UNDAUNTED, when=_TROOPS_CRY),
    ),
    passive(
        N_("Rallying cry"),
        N_("Once in a game, friendly Units within 30 cm rally at once, and fear nothing for the rest of the round."),
        Script(Hook.BEFORE_RALLYING, _rallies, when=_IN_VOICE),
        Script(FRIEND_FEARS, _rallies, when=_IN_VOICE),
    ),
    mark(N_("Has cried"), N_("His Rallying cry is spent.")),
    mark(N_("Heartened"), N_("After a Rallying cry, the Unit fears nothing in this round."), Makes(Hook.FEARLESS)),
    passive(
        N_("Being of Light/X"),
        N_("An Immortal of the Ways of Light, of Circle X. He is Righteous."),
        grants=("righteous",),
    ),
    passive(
        N_("Being of Destiny/X"),
        N_("An Immortal of the Paths of Destiny, of Circle X. He has Consciousness, and is immune to an Assassin."),
        grants=("consciousness", Grant("immunity", label="assassin")),
    ),
    passive(
        N_("Being of Darkness/X"),
        N_(
            "An Immortal of the Meanders of Darkness, of Circle X. He fears nothing and cannot be controlled. Even "
            "those who have FEAR must test against his."
        ),
        Makes(Hook.FEARLESS),
        Makes(Hook.FEARED_BY_ALL),
    ),
)
