"""Casting a spell against counter-magic, and recovering mana (chapter 9)."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from msgspec.structs import replace

from aarklash.cards.profiles import RANK_CATEGORY, slug
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, facts_of, power_of
from aarklash.editions.common.mystic.reserves import (
    DARKNESS,
    LIGHT,
    NEUTRAL,
    NO_GEMS,
    OPPOSED,
    Bill,
    Gems,
    bill_for,
    elements_of,
    gain_gems,
    gems_of,
    handfuls,
    only,
    pay,
    pick_gems,
    plus,
    room_for_gems,
    set_gems,
    shortfall,
)
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import hampered
from aarklash.editions.skirmish.mystic.opposing import (
    ABSORBS_WITH,
    COUNTER,
    GEMS_APART,
    INVOCATION_DICE,
    MASTERY_GEMS,
    OPPOSITIONS,
    RECOVERY,
    THWARTED,
    Opposing,
    Opposition,
    invocation_test,
    opponents_of,
)
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.trials import passes, roll, take
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# A moment: he has announced that he counters or absorbs the other's spell.
OPPOSES = "opposes"
_BORROWED = "borrowed-gems"
# A hook: the gems that he may spend on more dice for the spell whose id is the style.
SPARE_GEMS = "spare-gems"
# A moment: his incantation has failed by itself. The style is the spell's id.
MISCAST = "miscast"
# A hook, asked of a spell's target: its `Bill`. The style is the spell's id.
PRICE_ON_HIM = "price-on-him"
AT_EASE_IN_CONTACT = ("hermetism", "necromancy")
# Ways to absorb: how many are tried, and how many offered.
_MOST_TRIED, _MOST_OFFERED = 10_000, 8


def paths_of(table: Table, fighter: int) -> set[str]:
    return {slug(path) for path in table[fighter].profile.paths}


def is_magician(table: Table, fighter: int) -> bool:
    return table[fighter].profile.pow is not None


@varies
def instinctive(table: Table, fighter: int) -> bool:
    """An orc's magic neither suffers counter-magic nor works any."""
    orc = table[fighter].profile.people == "bran-o-kor"
    return is_magician(table, fighter) and (
        orc or bool(paths_of(table, fighter) & {"instinctive", "instinctive-magic"})
    )


def price_of(table: Table, cast: Cast) -> Bill:
    bill = bill_for(power_of(table, cast.power).price, table, cast)
    return table.modify(PRICE_ON_HIM, cast.target, bill, About(cast.caster, style=cast.power))


def gems_to_borrow(table: Table, cast: Cast) -> int | None:
    """How much POW he must give up to pay for a spell: 0 if he has the gems, and None if he cannot."""
    caster, power = cast.caster, power_of(table, cast.power)
    lacking = shortfall(table, caster, price_of(table, cast))
    if not (count := sum(lacking.gems) + lacking.any):
        return 0
    able = _BORROWED not in table[caster].did and table.modify(Hook.BORROWS_GEMS, caster, False)
    if not able or count >= table.value(caster, Stat.POW):
        return None
    # Gems that only make the spell stronger are not to be had this way.
    prices = {x: bill_for(power.price, table, replace(cast, x=x)).total for x in (cast.x, *power.choices)}
    return count if prices[cast.x] == min(prices.values()) else None


@varies
def incant(table: Table, cast: Cast) -> Rule[Cast | None]:
    """Steps 3 to 8 of an incantation. None means that it came to nothing."""
    caster = cast.caster
    bill = price_of(table, cast)
    if borrowed := gems_to_borrow(table, cast) or 0:
        lacking = shortfall(table, caster, bill)
        table.note(caster, _BORROWED)
        table.emit("event.borrows-gems", subject=caster, count=borrowed)
        drawn = plus(lacking.gems, only(elements_of(table, caster)[0], lacking.any))
        set_gems(table, caster, plus(gems_of(table, caster), drawn))
    cast = replace(cast, gems=(yield from pay(table, caster, bill)))
    weakened = [("source.borrowed", -borrowed)] * bool(borrowed)
    pool = NO_GEMS if borrowed else gems_for_mastery(table, cast)
    more = yield from improve_mastery(table, cast, pool, sum(pool), weakened)
    about = About(cast.target, style=School.SPELL, detail=cast)
    more = yield from table.amend(MASTERY_GEMS, caster, more, about)
    dice = yield from table.amend(INVOCATION_DICE, caster, 1 + sum(more), about)
    test, used = invocation_test(table, cast, dice, weakened), plus(cast.gems, more)
    odd = oppositions(table, cast, used)
    answer = yield from counter_magic(table, cast, test, used)
    if answer.verb == "absorb":
        return None
    result = yield from withstands(table, test, answer.subject, sum(answer.values) or 1, odd.get(answer))
    return None if result is None else replace(cast, result=result, mastery=more)


@varies
def gems_for_mastery(table: Table, cast: Cast) -> Gems:
    return table.modify(SPARE_GEMS, cast.caster, gems_of(table, cast.caster), About(style=cast.power))


def improve_mastery(table: Table, cast: Cast, pool: Gems, most: int, bonus: Sequence[Term] = ()) -> Rule[Gems]:
    """The gems that he spends from a pool, for one more die each."""
    caster, test = cast.caster, invocation_test(table, cast, bonus=bonus)
    options = [Answer("mastery", caster, values=(gems, gems + 1)) for gems in range(min(most, sum(pool)) + 1)]
    facts = {"bonus": test.bonus, "difficulty": test.difficulty, **facts_of(table, cast)}
    answer = yield from choose(table[caster].seat, "mastery", options, **facts)
    picked = yield from pick_gems(table, caster, "spend-gems", pool, answer.values[0])
    return (yield from pay(table, caster, Bill(picked)))


def counter_magic(table: Table, cast: Cast, test: Test, used: Gems) -> Rule[Answer]:
    """The enemy's answer to a spell, paid for. One that counters with several gems has their number as its value."""
    ways = [] if instinctive(table, cast.caster) else ways_to_oppose(table, cast, used)
    facts = facts_of(table, cast)
    facts |= {"gems": used, "dice": test.dice, "bonus": test.bonus, "difficulty": test.difficulty}
    answer = yield from choose(1 - table[cast.caster].seat, "counter-magic", [Answer("let-be"), *ways], **facts)
    if (rival := answer.subject) is not None:
        absorbing = answer.verb == "absorb"
        table.emit("event.absorbs" if absorbing else "event.counters", subject=rival, name=cast.power)
        yield from table.trigger(OPPOSES, rival, About(cast.caster, detail=cast))
        if answer.name and (odd := oppositions(table, cast, used).get(answer)):
            yield from odd.pay()
        elif absorbing:
            yield from pay(table, rival, Bill((yield from table.amend(ABSORBS_WITH, rival, answer.values))))
        else:
            yield from pay(table, rival, Bill(any=sum(answer.values) or 1))
    return answer


def withstands(
    table: Table, test: Test, rival: int | None, dice: int = 1, by: Opposition | None = None
) -> Rule[int | None]:
    """Steps 7 and 8: the final result of an incantation that succeeds, and that this rival fails to counter."""
    result = yield from take(table, test if rival is None else against_a_counter(table, test))
    if result is None or not test.passed(result):
        if table.listens(MISCAST, test.fighter):
            yield from table.trigger(MISCAST, test.fighter, About(style=test.about.detail.power))
        return None
    if rival is None:
        return result
    countering = by.passes(by.test(result)) if by else passes(table, counter_test(table, rival, test, result, dice))
    if (yield from countering):
        table.emit("event.countered", subject=rival, name=test.about.detail.power)
        yield from table.trigger(THWARTED, test.fighter, About(rival, style=School.SPELL))
        return None
    return result


@varies
def against_a_counter(table: Table, test: Test) -> Test:
    """The higher its result, the harder a spell is to counter."""
    return replace(test, margin=ANY_MARGIN)


@varies
def counter_test(table: Table, rival: int, incantation: Test, result: int, dice: int = 1) -> Test:
    penalty = [("source.in-contact", -1)] * hampered(table, rival, School.SPELL)
    against = [("source.incantation", result)]
    return roll_of(table, rival, Stat.POW, against, bonus=penalty, dice=dice, about=About(style=COUNTER))


@varies
def ways_to_oppose(table: Table, cast: Cast, used: Gems) -> list[Answer]:
    plain = [way for rival in opponents_of(table, cast) for way in ways_of(table, rival, used)]
    return [*plain, *oppositions(table, cast, used)]


def oppositions(table: Table, cast: Cast, used: Gems) -> dict[Answer, Opposition]:
    able = [one for one in table.standing(1 - table[cast.caster].seat) if table.listens(OPPOSITIONS, one)]
    placed = opponents_of(table, cast, penniless=able) if able else []
    opposing = Opposing(replace(cast, gems=used))
    return {way.answer: way for one in placed for way in table.modify(OPPOSITIONS, one, opposing).ways}


def ways_of(table: Table, rival: int, used: Gems) -> list[Answer]:
    """What one who is placed to oppose a spell of these gems can do."""
    held = plus(gems_of(table, rival), only(DARKNESS, table.modify(GEMS_APART, rival, 0)))
    magician = is_magician(table, rival)
    if not any(held) or instinctive(table, rival):
        return []
    ways = [Answer("counter", rival)] if magician and table[rival].gems else []
    if table.modify(Hook.ABSORBS, rival, magician):
        fitting = [way for way in islice(handfuls(held, sum(used)), _MOST_TRIED) if absorbs(way, used)]
        fitting.sort(key=lambda way: way[DARKNESS])
        ways += [Answer("absorb", rival, values=way) for way in fitting[:_MOST_OFFERED]]
    return ways


def absorbs(gems: Gems, used: Gems) -> bool:
    """Whether as many gems are opposed one by one to those used. Darkness is opposed to all, and all to Darkness."""
    unmatched = sum(max(used[element] - gems[opposed], 0) for element, opposed in OPPOSED.items())
    return not gems[NEUTRAL] and gems[DARKNESS] >= unmatched + used[LIGHT] + used[NEUTRAL]


def recovered(total: int | None, category: int) -> int:
    """The Mana Recovery Table. None is a natural 1."""
    return 0 if total is None else min(9, 1 + ceil(max(total, 0) / 3)) + category - 1


def begin_with_gems(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    yield from gain_gems(table, magician, table.value(magician, Stat.POW))


def recover_mana(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if not room_for_gems(table, magician):
        return
    penalty = [("effect.rout", -2)] * routed(table, magician)
    test = roll_of(table, magician, Stat.POW, bonus=penalty, about=About(style=RECOVERY))
    test = replace(test, margin=ANY_MARGIN, one_fails=test.one_fails and not instinctive(table, magician))
    rolled = yield from roll(table, test)
    # Unlike any other test, this one still yields something at a total of 0 or less.
    gems = recovered(rolled.result or (0 if rolled.natural else None), RANK_CATEGORY[table[magician].profile.rank])
    if gems and hampered(table, magician, School.SPELL) and paths_of(table, magician).isdisjoint(AT_EASE_IN_CONTACT):
        gems -= 1
    yield from regain(table, magician, gems)


def regain(table: Table, magician: int, gems: int) -> Rule[None]:
    """What the Mana Recovery Table gives him."""
    if not table[magician].out:
        gems = table.modify(Hook.GEMS_RECOVERED, magician, gems)
        table.emit("event.recovers", subject=magician, count=gems, room=room_for_gems(table, magician))
        yield from gain_gems(table, magician, gems)
