"""The phases, the shared stack, the objective and the choice of a difficulty, as the page shows them."""

from aarklash.editions.base import Rung
from aarklash.editions.c2.attacks import attack_test
from aarklash.editions.skirmish.showing import panels
from aarklash.editions.skirmish.showing.panels import Panel
from aarklash.editions.skirmish.state import FACE_DOWN, Camp, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import Readings

readings = Readings()


@readings(panels.phases)
def phases(table: Table) -> tuple[Phase, ...]:
    return Phase.STRATEGIC, Phase.ACTIVATION, Phase.DIVINATION, Phase.SHOOTING, Phase.COMBAT, Phase.MYSTIC


@readings(panels.panels)
def stack_and_objective(table: Table) -> list[Panel]:
    camps, found = table.state.camps, []
    if table.state.phase in (Phase.APPROACH, Phase.ACTIVATION) and any(camp.unplayed for camp in camps):
        title = Message("panel.stack", {"count": sum(map(_in_stack, camps))})
        found.append(Panel(title, [(seat, _cards(seat, camp)) for seat, camp in enumerate(camps)], "cards"))
    aims: list[tuple[int | None, Message]] = []
    for seat, camp in enumerate(camps):
        if camp.quarry is not None and table.setup.scenario.victory != "cards":
            aims.append((seat, Message("event.quarry", {"seat": seat, "target": camp.quarry})))
        if camp.points:
            aims.append((seat, Message("panel.exited", {"seat": seat, "cost": camp.points})))
    return [*found, Panel(Message("panel.objective"), aims, "victory")] if aims else found


def _in_stack(camp: Camp) -> int:
    return len(camp.unplayed) - len(camp.reserve) - (camp.drawn is not None)


def _cards(seat: int, camp: Camp) -> Message:
    facts = {"seat": seat, "count": _in_stack(camp), "kept": len(camp.reserve), "left": camp.reserves_left}
    if camp.reserve and FACE_DOWN not in camp.reserve:
        return Message("panel.own-cards", facts | {"cards": camp.reserve})
    return Message("panel.cards-kept" if camp.reserve else "panel.cards", facts)


@readings(panels.rung)
def difficulty(table: Table, answer: Answer) -> Rung | None:
    if answer.verb not in ("attack-at", "attack-at-with") or answer.subject is None:
        return None
    test = attack_test(table, answer.subject, answer.values[0])
    # Penalties lower the die itself, and it must stay above 1.
    least = 2 + max(test.characteristic - test.bonus, 0) if test.one_fails else 1
    needs = Message("panel.needs", {"die": max(test.difficulty - test.bonus, least)})
    return Rung(Message(f"panel.{answer.verb}", {"name": answer.name}), answer.values[0], needs)
