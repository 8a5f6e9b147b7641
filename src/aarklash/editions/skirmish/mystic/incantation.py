"""Casting a spell against counter-magic, and recovering mana (chapter 9)."""

from itertools import islice
from math import ceil

from msgspec.structs import replace

from aarklash.cards.profiles import RANK_CATEGORY, slug
from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.mystic.believers import hampered
from aarklash.editions.skirmish.mystic.opposing import (
    ABSORBS_WITH,
    COUNTER,
    GEMS_APART,
    RECOVERY,
    invocation_test,
    opponents_of,
)
from aarklash.editions.skirmish.mystic.powers import Cast, School, facts_of, power_of
from aarklash.editions.skirmish.mystic.reserves import (
    DARKNESS,
    LIGHT,
    NEUTRAL,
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
    plus,
    room_for_gems,
    set_gems,
    shortfall,
)
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.trials import passes, roll, take
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

_BORROWED = "borrowed-gems"
_AT_EASE_IN_CONTACT = ("hermetism", "necromancy")
# Ways to absorb: how many are tried, and how many offered.
_MOST_TRIED, _MOST_OFFERED = 10_000, 8


def paths_of(table: Table, fighter: int) -> set[str]:
    return {slug(path) for path in table[fighter].profile.paths}


def is_magician(table: Table, fighter: int) -> bool:
    return table[fighter].profile.pow is not None


def instinctive(table: Table, fighter: int) -> bool:
    """An orc's magic neither suffers counter-magic nor works any."""
    orc = table[fighter].profile.people == "bran-o-kor"
    return is_magician(table, fighter) and (
        orc or bool(paths_of(table, fighter) & {"instinctive", "instinctive-magic"})
    )


def gems_to_borrow(table: Table, cast: Cast) -> int | None:
    """How much POW he must give up to pay for a spell: 0 if he has the gems, and None if he cannot."""
    caster, power = cast.caster, power_of(table, cast.power)
    lacking = shortfall(table, caster, bill_for(power.price, table, cast))
    if not (count := sum(lacking.gems) + lacking.any):
        return 0
    able = _BORROWED not in table[caster].did and table.modify(Hook.BORROWS_GEMS, caster, False)
    if not able or count >= table.value(caster, Stat.POW):
        return None
    # Gems that only make the spell stronger are not to be had this way.
    prices = {x: bill_for(power.price, table, replace(cast, x=x)).total for x in (cast.x, *power.choices)}
    return count if prices[cast.x] == min(prices.values()) else None


def incant(table: Table, cast: Cast) -> Rule[Cast | None]:
    """Steps 3 to 8 of an incantation. None means that it came to nothing."""
    caster, seat = cast.caster, table[cast.caster].seat
    bill = bill_for(power_of(table, cast.power).price, table, cast)
    if borrowed := gems_to_borrow(table, cast) or 0:
        lacking = shortfall(table, caster, bill)
        table.note(caster, _BORROWED)
        table.emit("event.borrows-gems", subject=caster, count=borrowed)
        drawn = plus(lacking.gems, only(elements_of(table, caster)[0], lacking.any))
        set_gems(table, caster, plus(gems_of(table, caster), drawn))
    cast = replace(cast, gems=(yield from pay(table, caster, bill)))
    weakened = [("source.borrowed", -borrowed)] * bool(borrowed)
    facts = facts_of(table, cast)
    test = invocation_test(table, cast, bonus=weakened)
    options = [Answer("mastery", caster, values=(gems, gems + 1)) for gems in range(sum(table[caster].gems) + 1)]
    answer = yield from choose(
        seat, "mastery", options[:1] if borrowed else options, bonus=test.bonus, difficulty=test.difficulty, **facts
    )
    used = plus(cast.gems, (yield from pay(table, caster, Bill(any=answer.values[0]))))
    test = invocation_test(table, cast, answer.values[1], weakened)
    ways = [] if instinctive(table, caster) else _ways_to_oppose(table, cast, used)
    facts |= {"gems": used, "dice": test.dice, "bonus": test.bonus, "difficulty": test.difficulty}
    answer = yield from choose(1 - seat, "counter-magic", [Answer("let-be"), *ways], **facts)
    rival = answer.subject
    if rival is not None:
        table.emit(f"event.{answer.verb}s", subject=rival, name=cast.power)
        if answer.verb == "absorb":
            yield from pay(table, rival, Bill((yield from table.amend(ABSORBS_WITH, rival, answer.values))))
            return None
        yield from pay(table, rival, Bill(any=1))
    result = yield from withstands(table, test, rival)
    return None if result is None else replace(cast, result=result)


def withstands(table: Table, test: Test, rival: int | None) -> Rule[int | None]:
    """Steps 7 and 8: the final result of an incantation that succeeds, and that this rival fails to counter."""
    result = yield from take(table, test if rival is None else replace(test, margin=ANY_MARGIN))
    if result is None or not test.passed(result):
        return None
    if rival is not None and (yield from passes(table, counter_test(table, rival, result))):
        table.emit("event.countered", subject=rival, name=test.about.detail.power)
        return None
    return result


def counter_test(table: Table, rival: int, result: int) -> Test:
    penalty = [("source.in-contact", -1)] * hampered(table, rival, School.SPELL)
    return roll_of(table, rival, Stat.POW, [("source.incantation", result)], bonus=penalty, about=About(style=COUNTER))


def _ways_to_oppose(table: Table, cast: Cast, used: Gems) -> list[Answer]:
    ways = []
    for rival in opponents_of(table, cast):
        held = plus(gems_of(table, rival), only(DARKNESS, table.modify(GEMS_APART, rival, 0)))
        magician = is_magician(table, rival)
        if not any(held) or instinctive(table, rival):
            continue
        if magician and table[rival].gems:
            ways.append(Answer("counter", rival))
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
    test = replace(test, margin=ANY_MARGIN, one_fails=not instinctive(table, magician))
    rolled = yield from roll(table, test)
    # Unlike any other test, this one still yields something at a total of 0 or less.
    gems = recovered(rolled.result or (0 if rolled.natural else None), RANK_CATEGORY[table[magician].profile.rank])
    if gems and hampered(table, magician, School.SPELL) and paths_of(table, magician).isdisjoint(_AT_EASE_IN_CONTACT):
        gems -= 1
    if not table[magician].out:
        gems = table.modify(Hook.GEMS_RECOVERED, magician, gems)
        table.emit("event.recovers", subject=magician, count=gems, room=room_for_gems(table, magician))
        yield from gain_gems(table, magician, gems)
