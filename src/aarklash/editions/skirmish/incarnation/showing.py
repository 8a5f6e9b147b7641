"""The cards as the page shows them beside the table."""

from aarklash.editions.skirmish.incarnation import faces, goals
from aarklash.editions.skirmish.incarnation.experience import Use, card_of, held, is_played
from aarklash.editions.skirmish.incarnation.ledger import FACE_DOWN
from aarklash.editions.skirmish.incarnation.roles import ledger_of, side_of
from aarklash.editions.skirmish.showing.panels import Panel
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message

Line = tuple[int | None, Message]


def _progress(table: Table, seat: int) -> Message | None:
    goal, ledger = goals.goal_of(table, seat), ledger_of(table, seat)
    bearer = goals.bearer_of(table, seat)
    figures = {
        "slaughter": goals.shares(table, 1 - seat)[1],
        "survive": goals.shares(table, seat)[2],
        "escape": goals.shares(table, seat)[0],
        "burn": len(ledger.burnt),
        "vigil": ledger.progress,
    }
    if goal.kind == "slay":
        return Message("progress.slay", {"subject": goals.victim_of(table, seat)})
    if bearer is not None:
        return Message("progress.retrieve", {"subject": bearer})
    return Message(f"progress.{goal.kind}", {"count": figures[goal.kind]}) if goal.kind in figures else None


def _objective(table: Table, seat: int) -> Line:
    """In one paragraph, to leave room for the decision."""
    card, goal, standing = side_of(table, seat).scenario, goals.goal_of(table, seat), goals.standing(table, seat)
    parts = [faces.aim(goal), _progress(table, seat)]
    parts += [Message("progress.hero", {"subject": ledger_of(table, seat).hero})] * goal.hero
    parts += [Message(f"standing.{standing}")] * (table.state.round > 0 and standing is not goals.Standing.OPEN)
    text = " ".join(map(table.edition.speaker(table.setup, table.state).say, filter(None, parts)))
    return seat, Message(
        "panel.scenario-card", {"card": card.name if card else table.setup.armies[seat].name, "text": text}
    )


def _experience(table: Table, seat: int) -> list[Line]:
    ledger, lines = ledger_of(table, seat), []
    if hidden := ledger.laid.count(FACE_DOWN):
        lines.append(Message("panel.face-down", {"seat": seat, "count": hidden}))
    for key in filter(None, ledger.laid):
        exploit = table.edition.words().say(faces.exploit(card_of(table, key)))
        lines.append(Message("panel.laid", {"name": key, "exploit": exploit}))
    for fighter, key in ledger.revealed:
        lines.append(Message("panel.turned-up", {"subject": fighter, "name": key}))
    for one in table.state.fighters:
        for copy in held(table, one.id) if one.seat == seat and not one.out else ():
            spent = is_played(table, one.id, copy) and card_of(table, copy.effect).use is not Use.ALWAYS
            lines.append(Message("panel.played" if spent else "panel.holds", {"subject": one.id, "name": copy.effect}))
    return [(seat, line) for line in lines]


def panels(table: Table) -> list[Panel]:
    """The table holds only what the viewer may know."""
    if table.setup.incarnation is None:
        return []
    found = []
    if goals.has_cards(table.setup.incarnation):
        found.append(Panel(Message("panel.objectives"), [_objective(table, 0), _objective(table, 1)], "scenario-cards"))
    lines = _experience(table, 0) + _experience(table, 1)
    return found + [Panel(Message("panel.experience"), lines, "experience")] * bool(lines)
