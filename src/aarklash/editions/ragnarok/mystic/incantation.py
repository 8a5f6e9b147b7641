"""The Incantation Roll, and countermagic (5.4.3, 5.4.4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, facts_of
from aarklash.editions.common.mystic.reserves import DARKNESS, LIGHT, NEUTRAL, NO_GEMS, OPPOSED, Bill, gems_of, pay
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.mystics import Eyes, alert, mystics
from aarklash.editions.ragnarok.mystic.powers import DIFFICULTY, bill_of, figure, power_of
from aarklash.editions.ragnarok.mystic.sacrifices import sacrifice, sacrifices
from aarklash.editions.ragnarok.rules.dice import Test, passes, readied, test_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

INCANTATION = "incantation"
# More dice than these add next to nothing.
MOST_EXTRA_DICE = 5
LET_BE = Answer("let-be")


def against(field: Field, cast: Cast) -> tuple[Term, ...]:
    """A power's difficulty. A ritual's is neither rapid nor prolonged."""
    power = power_of(field, cast.power)
    printed = 0 if power.difficulty is None else figure(field, power.difficulty, cast)
    timed = power.school is School.SPELL and not power.rite
    return ((f"effect.{cast.power}", printed), *(field.explain(DIFFICULTY, cast.caster, printed) if timed else ()))


def incantation_test(field: Field, cast: Cast) -> Test:
    return test_of(field, cast.caster, Stat.POW, *against(field, cast), about=About(style=INCANTATION, detail=cast))


def extra_dice(kind: str, test: Test, name: str, spare: int) -> Rule[int]:
    """Ask how many gems or T.F. points go on more dice."""
    counts = range(min(spare, MOST_EXTRA_DICE) + 1)
    options = [Answer(kind, test.subject, values=(count, test.dice + count), name=name) for count in counts]
    facts = {"subject": test.subject, "name": name, "bonus": total_of(test.terms), "difficulty": test.difficulty}
    return (yield from choose(test.seat, kind, options, **facts)).values[0]


def incantation_roll(field: Field, cast: Cast) -> Rule[int | None]:
    """The result, if it succeeds."""
    test = incantation_test(field, cast)
    more = yield from extra_dice("mastery", test, cast.power, sum(field[cast.caster].gems))
    yield from pay(field, cast.caster, Bill(any=more))
    about = About(style=INCANTATION, detail=cast)
    test = yield from readied(field, cast.caster, replace(test, dice=test.dice + more), about)
    result: int | None = yield test
    return result if test.passed(result) else None


def incant(field: Field, cast: Cast) -> Rule[Cast | None]:
    """Pay for a spell, roll, and let the enemy oppose it. None if nothing comes of it."""
    cast = replace(cast, gems=(yield from pay(field, cast.caster, bill_of(field, cast))))
    if (result := (yield from incantation_roll(field, cast))) is None:
        return None
    cast = replace(cast, result=result)
    return None if (yield from _opposed(field, cast)) else cast


def to_absorb(price: Bill, held: Sequence[int]) -> Bill | None:
    """The opposite of a price, out of these gems. Darkness is the opposite of every Element, and of itself."""
    left, taken = list(held), list(NO_GEMS)
    # The gems with the fewest opposites are matched first.
    for element in (LIGHT, *OPPOSED, DARKNESS):
        fit = (*OPPOSED, LIGHT, DARKNESS) if element == DARKNESS else (OPPOSED.get(element, DARKNESS), DARKNESS)
        for _ in range(price.gems[element]):
            if (gem := next((one for one in fit if left[one]), None)) is None:
                return None
            left[gem], taken[gem] = left[gem] - 1, taken[gem] + 1
    free = price.any + price.gems[NEUTRAL]
    return Bill(tuple(taken), free) if sum(left) >= free else None


def _opponents(field: Field, cast: Cast) -> list[int]:
    """The enemy magicians who are within the spell's range of its caster, and see him."""
    reach = Eyes(field, cast.caster).reach(cast.power)
    enemies = mystics(field, School.SPELL, 1 - field[cast.caster].seat)
    armed = [one for one in enemies if field[one].gems or any(sacrifices(field, one, School.SPELL))]
    eyes = [Eyes(field, one) for one in armed if alert(field, one)]
    return [one.mystic for one in eyes if one.reaches(cast.power, cast.caster, reach) and one.sees(cast.caster)]


def _opposed(field: Field, cast: Cast) -> Rule[bool]:
    """One attempt to counter, and absorption before or after it."""
    price, seat, may_counter = bill_of(field, cast), 1 - field[cast.caster].seat, True
    while opponents := _opponents(field, cast):
        options, bills = [LET_BE], {one: to_absorb(price, gems_of(field, one)) for one in opponents}
        counters = [one for one in opponents if may_counter and field[one].gems]
        options += [Answer("counter", one, cast.target, (cast.result,), cast.power) for one in counters]
        options += [
            Answer("absorb", one, cast.target, (price.total,), cast.power) for one, bill in bills.items() if bill
        ]
        options += [gift for one in opponents if not bills[one] for gift in sacrifices(field, one, School.SPELL)]
        answer = yield from choose(seat, "counter-magic", options, **facts_of(field, cast), result=cast.result)
        if (magician := answer.subject) is None:
            return False
        if sacrifice(field, answer):
            continue
        if answer.verb == "absorb":
            yield from pay(field, magician, bills[magician] or Bill())
            field.emit("event.absorbs", subject=magician, name=cast.power)
            return True
        yield from pay(field, magician, Bill(any=1))
        may_counter, about = False, About(style="countering")
        test = test_of(field, magician, Stat.POW, ("source.incantation", cast.result), about=about)
        if (yield from passes(field, magician, test, about)):
            field.emit("event.countered", subject=magician, name=cast.power)
            return True
    return False
