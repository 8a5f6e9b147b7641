"""When to take off, and when to land."""

from aarklash.editions.skirmish.tactics.powers import knows_a_power
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.kernel.decisions import Answer, Decision


def change_of_level(odds: Prospects, decision: Decision, fighter: int) -> Answer | None:
    """In the air nobody on foot can charge him, and he dives next round. Only those on the ground count at the end."""
    table, me = odds.table, odds.table[fighter]
    offered = {answer.verb: answer for answer in decision.options if answer.subject == fighter}
    if me.level == 2:
        return offered.get("descend")
    if table.state.round >= table.setup.scenario.rounds:
        return offered.get("land")
    grounded = knows_a_power(table, fighter) or me.profile.marksman
    if not me.level and grounded and chance_of_a_fight(table, fighter) < 0.5:
        return None
    return offered.get("take-off")
