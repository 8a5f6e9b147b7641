"""A magician's turn in a firing phase, and the divination phase (5.4.2, 5.4.3, 7.3.2)."""

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic import communions, rituals
from aarklash.editions.ragnarok.mystic.divination import renew_faith
from aarklash.editions.ragnarok.mystic.invoking import DONE, is_fresh, offers, use
from aarklash.editions.ragnarok.mystic.mystics import CONCENTRATING, FAITHFUL, fights, may_invoke, mystics
from aarklash.editions.ragnarok.mystic.powers import POWERS, power_of
from aarklash.editions.ragnarok.mystic.rites import rite_of
from aarklash.editions.ragnarok.mystic.sacrifices import sacrifice, sacrifices
from aarklash.editions.ragnarok.pieces import Script
from aarklash.editions.ragnarok.rules.firing import TAKES_AIM
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.requests import Rule

steps = Steps()
RAPID, PROLONGED = "rapid-incantation", "prolonged-incantation"
STANDING_ORDERS = {
    "gems": ("take-gems", "spend-gems", "supply"),
    "mastery": ("mastery", "bond"),
    "oppose": ("counter-magic", "censure"),
    "incantation": ("rapid", "prolonged", "abstain"),
}


def known(field: Field, mystic: int, school: School, *, rites: bool = False) -> list[str]:
    """Those of his powers that are used on his turn."""
    names: tuple[str, ...] = field.modify(POWERS, mystic, ())
    return [one for one in names if (power := power_of(field, one)).school is school and power.rite == rites]


def announce_pace(field: Field, magician: int, borne: Borne, about: About) -> Rule[None]:
    """At the start of a firing phase, if he has a spell that he could cast."""
    first, seat = field.state.phase is Phase.FIRST_FIRING, field[magician].seat
    if not any(offers(field, magician, known(field, magician, School.SPELL))):
        return
    usual, other = Answer("usual-pace", magician), Answer(RAPID if first else PROLONGED, magician)
    if first:
        answer = yield from choose(seat, "rapid", [usual, other], subject=magician)
    elif rituals.SAT_IN_COUNCIL in field[magician].did:
        return
    else:
        answer = yield from choose_routinely(seat, "prolonged", [other, usual], subject=magician)
    if answer == other:
        field.confer(magician, other.verb, Until.PHASE if first else Until.ROUND)


def may_abstain(school: School) -> Script:
    """A pure mystic who has a weapon need not fire with his Unit (5.3, 7.2). Miracles come before the second phase."""

    def abstain(field: Field, mystic: int, borne: Borne, about: About) -> Rule[None]:
        spell, early = school is School.SPELL, field.state.phase is Phase.FIRST_FIRING
        useful = known(field, mystic, school) or known(field, mystic, school, rites=True)
        able_to = (early or (spell and field[mystic].gems)) and may_invoke(field, mystic, school, penniless=True)
        if useful and able_to and not fights(field, mystic, school):
            options = [Answer("fire-with-unit", mystic), Answer("abstain", mystic)]
            if (yield from choose(field[mystic].seat, "abstain", options, subject=mystic)) == options[1]:
                field.gain(mystic, CONCENTRATING, Until.ROUND)

    return Script(TAKES_AIM, abstain)


def incants(field: Field, magician: int, borne: Borne, about: About) -> Rule[None]:
    """Once a ritual is over, its acolytes may still cast."""
    rite, second = rite_of(field, magician), field.state.phase is Phase.SECOND_FIRING
    if rite and second and rite.members[0] == magician and rite.due <= field.state.round:
        field.then(*(step("mystic.turn", one, School.SPELL.value) for one in rite.members))
        yield from rituals.conclude(field, rite)
    else:
        field.then(step("mystic.turn", magician, School.SPELL.value))


def _options(field: Field, mystic: int, school: School) -> list[Answer]:
    spell, early = school is School.SPELL, field.state.phase is Phase.FIRST_FIRING
    singly = known(field, mystic, school) if not early or field.has(mystic, RAPID) else []
    together = known(field, mystic, school, rites=True) if early or not spell else []
    singly, together = ([one for one in names if is_fresh(field, mystic, one)] for names in (singly, together))
    if not (singly or together) or not may_invoke(field, mystic, school, penniless=True):
        return []
    found = list(offers(field, mystic, singly))
    for name in together if may_invoke(field, mystic, school) else ():
        found += (rituals if spell else communions).offers(field, mystic, name)
    return [*found, *sacrifices(field, mystic, school)]


@steps("mystic.turn")
def turn(field: Field, mystic: int, kind: str) -> Rule[None]:
    school = School(kind)
    if not able(field, mystic):
        return
    options = [DONE, *_options(field, mystic, school)]
    facts = {"subject": mystic, "gems": sum(field[mystic].gems), "faith": field[mystic].faith}
    answer = yield from choose(field[mystic].seat, kind, options, **facts)
    if answer.target is None:
        return
    field.then(step("mystic.turn", mystic, kind))
    if answer.verb in ("cast", "call"):
        yield from use(field, mystic, answer.name, answer.target)
    elif not sacrifice(field, answer):
        cast = Cast(mystic, answer.name, (answer.target,))
        yield from (rituals if school is School.SPELL else communions).initiate(field, cast)
        for one in field.state.rites[-1].members:
            if not fights(field, one, school):
                field.gain(one, CONCENTRATING, Until.ROUND)


def _by_discipline(field: Field, faithful: list[int]) -> list[int]:
    first = field.state.tactician
    return sorted(faithful, key=lambda one: (-field.value(one, Stat.DIS), field[one].seat != first, one))


@steps("divination.phase")
def divination(field: Field) -> None:
    faithful = [one for seat in (0, 1) for one in mystics(field, School.MIRACLE, seat) if field.has(one, FAITHFUL)]
    for one in faithful:
        renew_faith(field, one)
    turns = [step("mystic.turn", one, School.MIRACLE.value) for one in _by_discipline(field, faithful)]
    field.then(*turns, step("divination.communions"))


@steps("divination.communions")
def final_calls(field: Field) -> Rule[None]:
    """One at a time, after the miracles. Its members then have another turn."""
    waiting = {one.members[0]: one for one in field.state.rites if power_of(field, one.power).school is School.MIRACLE}
    if waiting:
        rite = waiting[_by_discipline(field, list(waiting))[0]]
        turns = [step("mystic.turn", one, School.MIRACLE.value) for one in _by_discipline(field, list(rite.members))]
        field.then(*turns, step("divination.communions"))
        yield from communions.conclude(field, rite)
