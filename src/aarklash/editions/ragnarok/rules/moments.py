"""Steps that play triggers, one group of fighters at a time."""

from collections.abc import Iterable

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


def moments(field: Field, hook: str, fighters: Iterable[int]) -> list[Step]:
    return [
        step("moment.one", str(hook), group[0]) for group in field.groups(fighters) if field.listens(hook, group[0])
    ]


def for_everyone(hook: str) -> Step:
    return step("moment.all", str(hook))


@steps("moment.all")
def everyone(field: Field, hook: str) -> None:
    """Only `MUSTERED` comes to those who are not on the table."""
    units = sorted(field.state.units, key=lambda unit: unit.seat != field.state.tactician)
    present = [unit for unit in units if unit.pose is not None or hook == Hook.MUSTERED]
    field.then(*moments(field, hook, [one for unit in present for one in unit.members]))


def announce(field: Field, hook: str, about: About) -> Rule[bool]:
    """Play a moment for each Independent on the table, until one says yes."""
    for fighter in independents(field):
        if field[fighter].pose and (yield from field.trigger(hook, fighter, about)):
            return True
    return False


def independents(field: Field) -> list[int]:
    found, fighters = [], field.state.fighters
    for unit in field.state.units:
        for member in reversed(unit.members) if unit.pose else ():
            if not fighters[member].independent:
                break
            found.append(member)
    return found


@steps("moment.announce")
def announcement(field: Field, hook: str, seat: int, unit: int | None = None) -> Rule[None]:
    yield from announce(field, hook, About(figure=seat, detail=unit))


@steps("moment.one")
def one(field: Field, hook: str, fighter: int) -> Rule[None]:
    if not field[fighter].out:
        yield from field.trigger(hook, fighter)
