"""Friends who give their lives for a mystic's gems or T.F. (appendix 5)."""

from collections.abc import Iterator

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import add_gems, elements_of, gain_faith, only, room_for_gems
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.mystics import alert, fighters_near, touches
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.kernel.decisions import Answer

# A hook, with the school as the style: the gems or the T.F. that sacrificing him gives.
SACRIFICE = "sacrifice"


def sacrifices(field: Field, mystic: int, school: School) -> Iterator[Answer]:
    """One for each group of friends in contact with him who would give their lives, and for each of his Elements."""
    if not alert(field, mystic):
        return
    seat, about, spell = field[mystic].seat, About(mystic, style=school), school is School.SPELL
    near = [one for one in fighters_near(field, mystic, 0) if field[one].seat == seat and touches(field, mystic, one)]
    for victim, *_ in field.groups(near):
        gift = field.modify(SACRIFICE, victim, 0, about)
        if spell and (count := min(gift, room_for_gems(field, mystic))):
            yield from (Answer("devote", mystic, victim, only(one, count)) for one in elements_of(field, mystic))
        elif gift and not spell:
            yield Answer("martyr", mystic, victim, (gift,))


def sacrifice(field: Field, answer: Answer) -> bool:
    """Carry out the answer if it is a sacrifice. He is a Loss, though no Wound that would count in a fray's outcome."""
    mystic, victim = answer.subject, answer.target
    if answer.verb not in ("devote", "martyr") or mystic is None or victim is None:
        return False
    field.emit("event.sacrifices", subject=mystic, target=victim)
    remove(field, victim)
    if answer.verb == "devote":
        add_gems(field, mystic, answer.values)
    else:
        gain_faith(field, mystic, answer.values[0])
    return True
