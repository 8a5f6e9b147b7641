"""What powers do at once, with the book's readings of Confrontation's effects (10-3.1)."""

from collections.abc import Callable

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Amount, Cast, School
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.mystics import feels, fighters_near
from aarklash.editions.ragnarok.mystic.powers import Outcome, figure, members_of, seat_of
from aarklash.editions.ragnarok.mystic.working import dissipable, dissipate
from aarklash.editions.ragnarok.pieces import When
from aarklash.editions.ragnarok.rules.dice import passes, roll, test_of
from aarklash.editions.ragnarok.rules.wound_table import column_of, wounds_at
from aarklash.editions.ragnarok.rules.wounds import heal, inflict, read_in
from aarklash.editions.ragnarok.units.command import holds_alone
from aarklash.editions.ragnarok.units.measures import able, levels_left, wound_levels
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule

# For `needs`.
WOUNDED = When(lambda field, bearer, about: about.other is not None and field[about.other].wounds > 0)
_NEIGHBOURS, _SPLASHED = 2.45, 5


def _level(field: Field, cast: Cast, fighter: int) -> float:
    """What the loss of one of a fighter's Wound levels gains the caster's camp."""
    sign = 1 if field[fighter].seat != field[cast.caster].seat else -1
    return sign * field.cost(fighter) / wound_levels(field, fighter)


def _harm(field: Field, cast: Cast, fighter: int, excess: int) -> float:
    wounds = [min(wounds_at(row, column_of(excess)), levels_left(field, fighter)) for row in (1, 2, 3, 4, 5, 8)]
    return sum(wounds) / 6 * _level(field, cast, fighter)


def _rank_and_file(field: Field, target: int) -> list[int]:
    return field.groups(members_of(field, target))[0]


class Harms(Outcome, frozen=True):
    """Damage Rolls. On a Unit they fall on its troops."""

    strength: Amount
    count: Amount = 1

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        strength, count = (
            [(f"effect.{cast.power}", figure(field, self.strength, cast))],
            figure(field, self.count, cast),
        )
        victims = _rank_and_file(field, target)
        return inflict(field, cast.caster, victims, strength, About(style=cast.power), count=count)

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        victims = _rank_and_file(field, target)
        excess = figure(field, self.strength, cast) - field.value(victims[0], Stat.RES)
        return _harm(field, cast, victims[0], excess) * min(figure(field, self.count, cast), 2 * len(victims))


class Injures(Outcome, frozen=True):
    """A Wound of Confrontation's on one fighter: a Damage Roll in the column `LIGHT`, `SERIOUS` or `CRITICAL`."""

    column: int

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        return read_in(field, cast.caster, target, self.column, About(style=cast.power))

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        return _harm(field, cast, target, self.column)


class Heals(Outcome, frozen=True):
    wounds: Amount = 1

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        yield from ()
        for one in members_of(field, target):
            heal(field, one, figure(field, self.wounds, cast))
        return None

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        wounds = figure(field, self.wounds, cast)
        return -sum(
            [round(min(field[one].wounds, wounds) * _level(field, cast, one)) for one in members_of(field, target)]
        )


class _Leads(Outcome, frozen=True):
    """To other outcomes."""

    does: tuple[Outcome, ...]

    def _all(self, field: Field, cast: Cast, fighter: int) -> Rule[None]:
        for outcome in self.does:
            if able(field, fighter):
                yield from outcome.apply(field, cast, fighter)

    def _gain(self, field: Field, cast: Cast, fighter: int) -> int:
        return sum([round(outcome.worth(field, cast, fighter)) for outcome in self.does])


class Splashes(_Leads, frozen=True):
    """Outcomes for a fighter, and on a 5 or a 6 for each miniature less than 2.5 cm from him."""

    def _neighbours(self, field: Field, cast: Cast, target: int) -> list[int]:
        near = [one for one in fighters_near(field, target, _NEIGHBOURS) if field[one].level == field[target].level]
        return [one for one in near if feels(field, cast.caster, cast.power, one)]

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        near = self._neighbours(field, cast, target)
        faces = yield from roll(cast.power, field[cast.caster].seat, len(near), ordered=True)
        hit = [one for one, face in zip(near, faces, strict=True) if face >= _SPLASHED]
        if near:
            field.emit("event.splashes", name=cast.power, rolls=(faces,), count=len(hit))
        for one in (target, *hit):
            yield from self._all(field, cast, one)
        return None

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        around = sum([self._gain(field, cast, one) for one in self._neighbours(field, cast, target)])
        return self._gain(field, cast, target) + around / 3


class Unless(_Leads, frozen=True):
    """Outcomes for a fighter who fails a test. A physical feat is one of INI."""

    stat: Stat
    difficulty: Amount

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        needed = (f"effect.{cast.power}", figure(field, self.difficulty, cast))
        if self.stat in (Stat.COU, Stat.DIS):
            passed = yield from holds_alone(field, target, self.stat, needed)
        else:
            passed = yield from passes(field, target, test_of(field, target, self.stat, needed))
        if not passed:
            yield from self._all(field, cast, target)
        return None

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        short = figure(field, self.difficulty, cast) - field.value(target, self.stat)
        return self._gain(field, cast, target) * min(max(short - 1, 1), 5) / 6


class Dissipates(Outcome, frozen=True):
    """Ends one spell or miracle that the target is under. Rituals and communions are proof against it."""

    school: School

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        found = {
            Answer("dissipate", target=bearer, name=one.effect): bearer
            for bearer, one in sorted(
                dissipable(field, target, self.school), key=lambda pair: _own(field, cast, pair[1].by)
            )
        }
        if found:
            answer = yield from choose(field[cast.caster].seat, "dissipate", list(found), target=target)
            dissipate(field, found[answer], answer.name)
        return None

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        hostile = [one for _, one in dissipable(field, target, self.school) if not _own(field, cast, one.by)]
        return max([field.ruleset.edition_effects[one.effect].cost / 2 for one in hostile], default=0.0)


def _own(field: Field, cast: Cast, by: int | None) -> bool:
    return by is not None and seat_of(field, by) == field[cast.caster].seat


def under_a(school: School) -> When:
    """For the `needs` of a power that `Dissipates`."""
    return When(lambda field, bearer, about: about.other is not None and bool(dissipable(field, about.other, school)))


class Then(Outcome, frozen=True):
    """The odd outcome, written as a rule of its own, with the A.P. that the veteran takes it to gain."""

    rule: Callable[[Field, Cast, int], Rule[object]]
    gains: Amount = 0

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        return self.rule(field, cast, target)

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        return figure(field, self.gains, cast)
