"""Splitting frays into combats of one fighter against one or several."""

from collections.abc import Collection
from itertools import combinations

from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule


def fray_of(table: Table, fighter: int, among: Collection[int]) -> list[int]:
    """The unbroken cluster of opponents in contact that a fighter is part of."""
    fray = [fighter]
    for member in fray:
        fray += [foe for foe in table.foes(member) if foe in among and foe not in fray]
    return sorted(fray)


def possible_combats(table: Table, fray: Collection[int]) -> list[tuple[int, ...]]:
    """The combats that the fray's first fighter can be put in while everyone else keeps an opponent, smallest first."""
    if len(fray) == 2:
        return [tuple(sorted(fray))]
    foes = {member: [foe for foe in table.foes(member) if foe in fray] for member in fray}
    first = min(fray)
    combats = {
        tuple(sorted((alone, *many)))
        for alone in (first, *foes[first])
        for count in range(1, len(foes[alone]) + 1)
        for many in combinations(foes[alone], count)
        if alone == first or first in many
    }
    sound = [
        combat
        for combat in combats
        if all(any(foe not in combat for foe in foes[member]) for member in fray if member not in combat)
    ]
    return sorted(sound, key=lambda combat: (len(combat), combat))


def unsplit(table: Table, among: Collection[int]) -> list[int]:
    """Those of these fighters who are in no combat yet, and touch another such."""
    free = set(among).difference(*table.state.combats)
    return [fighter for fighter in sorted(free) if not free.isdisjoint(table.foes(fighter))]


@varies
def splitter(table: Table, fray: Collection[int]) -> int:
    return table.state.tactician


def split_off(table: Table, left: Collection[int], seat: int | None = None) -> Rule[None]:
    """This seat, or else the one whose right it is, names one more combat."""
    fray = fray_of(table, min(left), left)
    seat = splitter(table, fray) if seat is None else seat
    options = [Answer("combat", values=combat) for combat in possible_combats(table, fray)]
    answer = yield from choose(seat, "split", options, values=fray)
    table.state.combats += (answer.values,)
    if len(options) > 1:
        table.emit("event.split", seat=seat, values=answer.values)
