"""What powers do, beyond leaving their effect on the target."""

from collections.abc import Callable

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import (
    IN_AURA,
    Amount,
    Cast,
    Figure,
    Outcome,
    Power,
    Upkept,
    facts_of,
    figure_of,
)
from aarklash.editions.common.mystic.reserves import bill_for, can_pay, pay
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import heal, inflict, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.requests import Rule


def affects(table: Table, cast: Cast, fighter: int) -> Rule[bool]:
    """Whether a fighter who is a power's target, or in its area, suffers it."""
    if table[fighter].out:
        return False
    card = table.ruleset.edition_effects[cast.power].card
    if not isinstance(card, Power):  # what an ability causes is no magic, and cannot be resisted
        return True
    about = About(cast.caster, style=card.school, detail=cast)
    if (yield from table.trigger(Hook.RESISTS, fighter, about)):
        table.emit("event.resists", subject=fighter, name=cast.power)
        return False
    return True


class Harms(Outcome, frozen=True):
    """A Damage roll."""

    strength: Amount

    def only_harms(self) -> bool:
        return True

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        return inflict(table, cast.power, fighter, figure_of(self.strength, table, cast), cast.caster)


class Heals(Outcome, frozen=True):
    degrees: Amount = 1

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from ()
        for _ in range(figure_of(self.degrees, table, cast)):
            if may_heal(table, fighter):
                heal(table, fighter)
        return None


class Healable(Condition, frozen=True):
    """The other can be healed by so many degrees."""

    degrees: int = 1

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and may_heal(table, about.other) and table[about.other].wound >= self.degrees


class OnRoll(Outcome, frozen=True):
    """Other outcomes, if one die shows `needed` or more."""

    needed: int
    outcomes: tuple[Outcome, ...]

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        if (yield from roll_for(table, fighter, cast.power, self.needed)):
            for outcome in self.outcomes:
                yield from outcome.apply(table, cast, fighter)
        return None


class Around(Outcome, frozen=True):
    """Other outcomes, for each fighter near the target of whom `to` holds, with the caster as its bearer."""

    reach: float
    outcomes: tuple[Outcome, ...]
    to: Condition | None = None
    target_too: bool = False
    # Outcomes for the target himself, once it is known who stands around him.
    first: tuple[Outcome, ...] = ()

    def only_harms(self) -> bool:
        return bool(self.first) and all(one.only_harms() for one in self.first)

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        if cast.spot is None and table[fighter].pose is None:
            return None
        centre = cast.spot or table.box(fighter)
        reach = aura_of_faith(table, fighter) if self.reach == IN_AURA else self.reach
        near = [
            one
            for one in table.everyone()
            if (one != fighter or self.target_too)
            and table[one].level == table[fighter].level
            and within_reach(centre, table.box(one), reach)
            and (self.to is None or self.to.holds(table, cast.caster, About(one)))
        ]
        for outcome in self.first:
            yield from outcome.apply(table, cast, fighter)
        for one in near:
            if (yield from affects(table, cast, one)):
                for outcome in self.outcomes:
                    yield from outcome.apply(table, cast, one)
        return None


class Bestows(Outcome, frozen=True):
    """The fighter bears the power's effect. This is for those around a target: the card's `until` does for him."""

    until: Until = Until.ROUND

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from ()
        table.gain(fighter, cast.power, self.until, cast.x, by=cast.caster)
        table.emit("event.falls-under", subject=fighter, name=cast.power)
        return None


class SharesOut(Outcome, frozen=True):
    """The caster's player shares points among the fighter's characteristics. The effect needs `Raises` for each."""

    points: Amount
    stats: tuple[Stat, ...]
    most: int
    until: Until = Until.ROUND

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        given = dict.fromkeys(self.stats, 0)
        room, total = self.most * len(given), figure_of(self.points, table, cast)
        for left in range(min(total, room), 0, -1):
            stats = [stat for stat, points in given.items() if points < self.most][: 1 if total >= room else None]
            options = [Answer("raise", fighter, values=(given[stat] + 1,), name=stat.value) for stat in stats]
            facts = {"subject": fighter, "name": cast.power, "left": left}
            stat = Stat((yield from choose(table[cast.caster].seat, "share-out", options, **facts)).name)
            given[stat] += 1
            table.gain(fighter, cast.power, self.until, given[stat], stat.value, cast.caster)
        for stat, points in given.items():
            if points:
                table.emit(
                    "event.raised" if self.until is Until.GAME else "event.mutates",
                    subject=fighter,
                    stat=stat.value,
                    points=points,
                )
        return None


class Then(Outcome, frozen=True):
    """The odd outcome, written as a rule of its own."""

    rule: Callable[[Table, Cast, int], Rule[object]]
    harms: bool = False

    def only_harms(self) -> bool:
        return self.harms

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        return self.rule(table, cast, fighter)


class Upkeep(Upkept, frozen=True):
    """A power that lasts `Until.GAME` ends in the maintenance phase, unless its caster pays this."""

    def hooks(self) -> tuple[str, ...]:
        return (Hook.OTHER_UPKEEP,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        caster = bearer if borne.by is None else borne.by
        cast = Cast(caster, borne.effect, (bearer,))
        bill = bill_for(self.price, table, cast)
        options = [Answer("let-end", caster, bearer, name=borne.effect)]
        if not table[caster].out and can_pay(table, caster, bill):
            options.append(Answer("maintain", caster, bearer, (bill.total,), borne.effect))
        facts = facts_of(table, cast)
        if (yield from choose(table[caster].seat, "maintain", options, **facts)).verb == "maintain":
            table.emit("event.maintains", **facts)
            yield from pay(table, caster, bill)
        else:
            table.withdraw(bearer, borne.effect)


class ToEach(Outcome, frozen=True):
    """Another outcome, for each fighter on the table of whom `to` holds, with the caster as its bearer."""

    to: Condition
    does: Outcome

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        everyone = table.everyone()
        for one in [one for one in everyone if self.to.holds(table, cast.caster, About(one))]:
            if (yield from affects(table, cast, one)):
                yield from self.does.apply(table, cast, one)
        return None


class ByWound(Figure, frozen=True):
    """One figure for each of the target's states: unhurt, Stunned or Light, Serious, Critical."""

    figures: tuple[int, int, int, int]

    def of(self, table: Table, cast: Cast) -> int:
        return self.figures[table[cast.target].wound or table.has(cast.target, "stunned")]


class Worked(Figure, frozen=True):
    """The odd figure, written as a function of its own."""

    work: Callable[[Table, Cast], int]

    def of(self, table: Table, cast: Cast) -> int:
        return self.work(table, cast)
