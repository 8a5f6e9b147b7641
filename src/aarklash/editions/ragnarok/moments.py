"""Steps that play triggers, one group of fighters at a time."""

from collections.abc import Iterable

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


@steps("moment.one")
def one(field: Field, hook: str, fighter: int) -> Rule[None]:
    if not field[fighter].out:
        yield from field.trigger(hook, fighter)
