"""The veteran's spells, calls and censure."""

from aarklash.editions.common.mystic.powers import powers_known
from aarklash.editions.skirmish.mystic.opposing import invocation_test
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.tactics import powers
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision

# What a point of T.F. is worth to one who may still call with it.
_POINT = 0.4


def _best_power(odds: Prospects, decision: Decision) -> Answer:
    return powers.best_deed(odds, [one for one in decision.options if one.verb in ("cast", "call")]) or decision.default


def _censure(odds: Prospects, decision: Decision) -> Answer:
    """Worth its price only when it leaves him short of the Fervour."""
    table, facts = odds.table, decision.prompt.params
    cast, worth = powers.at_stake(odds, decision)
    chance = odds.success(invocation_test(table, cast))
    to_come = [one.args[0] for one in table.state.agenda if one.name == "divination.act"]

    def net(answer: Answer) -> float:
        rival = answer.subject
        if rival is None:
            return worth * chance
        wanted = rival in to_come and any(attempt(one) not in table[rival].did for one in powers_known(table, rival))
        heard: bool = facts["held"] - answer.values[1] >= facts["fervour"]
        return worth * chance * heard - (_POINT if wanted else 0.01) * int(answer.values[0])

    return max(decision.options, key=net)


TACTICS = {"divination-turn": _best_power, "shooting-turn": _best_power, "censure": _censure}
