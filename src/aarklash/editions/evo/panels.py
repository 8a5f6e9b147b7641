"""Hit points, the Generals and the mission's score, as the page shows them."""

from aarklash.editions.evo.generals import general_of, succession
from aarklash.editions.evo.missions import points_so_far
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.rules.wounds import hit_points
from aarklash.editions.skirmish.showing import panels
from aarklash.editions.skirmish.showing.panels import Panel, Title
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import Readings

readings = Readings()


@readings(panels.gauge)
def gauge(table: Table, fighter: int) -> int:
    return 0 if structure(table, fighter) else hit_points(table, fighter)


@readings(panels.titles)
def generals(table: Table) -> list[Title]:
    return [Title("panel.general", succession(table, seat)) for seat in (0, 1)]


@readings(panels.panels)
def score(table: Table) -> list[Panel]:
    if table.setup.scenario.victory != "own" or table.state.result:
        return []

    def line(seat: int) -> Message:
        facts = {"seat": seat, "points": points_so_far(table, seat), "subject": general_of(table, seat)}
        return Message("panel.points" if facts["subject"] is None else "panel.points-and-general", facts)

    return [Panel(Message("panel.score"), [(seat, line(seat)) for seat in (0, 1)], "victory")]
