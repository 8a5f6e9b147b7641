"""What rituals and communions share: gathering those who take part, and following the target (5.5, 7.5)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import inf

from aarklash.editions.common.mystic.powers import Cast, facts_of
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.mystics import Eyes, alert, may_invoke, mystics, suits, within
from aarklash.editions.ragnarok.mystic.powers import note_use, power_of
from aarklash.editions.ragnarok.state import FIRST_UNIT, Rite
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule

IN_COUNCIL, IN_CONCLAVE = "in-council", "in-conclave"
GATHERING = 10
# Every part of so many helpers is offered, besides all of them together.
_MOST_TO_PICK_FROM = 4

Suffices = Callable[[Sequence[int]], bool]


def rite_of(field: Field, member: int) -> Rite | None:
    return next((one for one in field.state.rites if member in one.members), None)


def cast_of(rite: Rite, target: int | None = None) -> Cast:
    return Cast(rite.members[0], rite.power, (rite.target if target is None else target,))


def helpers(field: Field, leader: int, name: str) -> list[int]:
    """The mystics who are near enough and free, whatever else the card asks."""
    school = power_of(field, name).school
    near = [one for one in mystics(field, school, field[leader].seat) if within(field, leader, one, GATHERING)]
    return [one for one in near if one != leader and may_invoke(field, one, school)]


def targets_of(field: Field, members: Sequence[int], name: str) -> list[int]:
    """One of them must see it, and it may still be out of range."""
    seen = dict.fromkeys(target for one in members for target in Eyes(field, one).targets(name, inf))
    return [one for one in seen if suits(field, members[0], name, one)]


def _parties(able: Sequence[int]) -> Iterator[tuple[int, ...]]:
    yield tuple(able)
    for size in range(1, len(able)):
        yield from combinations(able[:_MOST_TO_PICK_FROM], size)


def gather(field: Field, cast: Cast, willing: Sequence[int], suffices: Suffices) -> Rule[tuple[int, ...]]:
    """Ask who joins the leader. All the willing are known to suffice."""
    leader, name = cast.caster, cast.power
    parties = [(leader, *one) for one in _parties(willing)]
    seeing = {one for one in (leader, *willing) if cast.target in Eyes(field, one).targets(name, inf)}
    fit = [one for one in parties if not seeing.isdisjoint(one) and suffices(one)]
    options = [Answer("gather", leader, cast.target, one[1:], name) for one in fit]
    return (leader, *(yield from choose(field[leader].seat, "gather", options, subject=leader, name=name)).values)


def begin(field: Field, cast: Cast, members: tuple[int, ...], mark: str) -> None:
    troops = tuple(field.troops(cast.target) or field.unit(cast.target).members) if cast.target >= FIRST_UNIT else ()
    due = field.state.round + power_of(field, cast.power).rounds - 1
    field.state.rites += (Rite(cast.power, members, cast.target, due, troops),)
    note_use(field, cast)
    for one in members:
        field.gain(one, mark)
    field.emit("event.rite-begins", **facts_of(field, cast), helpers=members[1:])


def end(field: Field, rite: Rite, mark: str) -> None:
    field.state.rites = tuple([one for one in field.state.rites if one != rite])
    for one in rite.members:
        field.lose(one, mark)


def heirs(field: Field, rite: Rite) -> list[int]:
    """The target as it is now: the Units that its troops are in, or the fighter if he lives."""
    if not rite.troops:
        return [rite.target] * able(field, rite.target)
    return list(dict.fromkeys(field[one].unit for one in rite.troops if able(field, one)))


def final_target(field: Field, rite: Rite) -> Rule[int | None]:
    """None unless the members are together and not in Rout, and one of them has the target in sight and range."""
    leader = rite.members[0]
    if not all(alert(field, one) and within(field, leader, one, GATHERING) for one in rite.members):
        return None
    eyes = [Eyes(field, one) for one in rite.members]
    reached = [target for target in heirs(field, rite) if any(one.reaches(rite.power, target) for one in eyes)]
    if not (options := [Answer("aim", leader, one, name=rite.power) for one in reached]):
        return None
    return (yield from choose(field[leader].seat, "aim", options, subject=leader, name=rite.power)).target
