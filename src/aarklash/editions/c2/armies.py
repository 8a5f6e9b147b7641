"""The limits on an army, and on a pair of them (section 6.2, and the guide's other differences)."""

from collections.abc import Iterator

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.building.army_hooks import STANDARD
from aarklash.editions.common.building.findings import APPENDIX_RULES, Finding, Share
from aarklash.editions.common.names import bare_name
from aarklash.editions.skirmish.building import army_rules
from aarklash.editions.skirmish.building.membership import army_cost
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import Readings, shared

readings = Readings()
FORMATS = (STANDARD,)
LACKS = APPENDIX_RULES | {"contingent", "characters", "machines", "allies-at-odds", "virtues", "forbidden-element"}
_OLD_MARGIN_PERCENT = 15

readings(army_rules.most_on_a_card)(army_rules.as_the_card_says)


def _margin(table: Table, over: int) -> int:
    """By how much an army may exceed this many A.P."""
    if table.plays_with(FIRST_EDITION):
        return over * _OLD_MARGIN_PERCENT // 100
    return min((table.cost(one.id) for one in table.state.fighters), default=0) // 2


@readings(army_rules.shares)
def shares(table: Table) -> dict[str, Share]:
    return {rule: share for rule, share in shared(army_rules.shares)(table).items() if rule not in LACKS}


@readings(army_rules.composition)
def composition(table: Table) -> Iterator[Finding]:
    points, allies = (shares(table)[rule] for rule in ("points", "allies"))
    if points.used > points.limit + (margin := _margin(table, points.limit)):
        yield Finding(Message("army.points", {"cost": points.used, "limit": points.limit, "margin": margin}))
    if allies.used > allies.limit:
        yield Finding(Message("army.allies", {"cost": allies.used, "limit": allies.limit}))


@readings(army_rules.against)
def against(table: Table, rival: Table) -> Iterator[Finding]:
    theirs = {bare_name(one.profile.name) for one in rival.state.fighters if one.profile.character}
    for one in table.state.fighters:
        if one.profile.character and bare_name(one.profile.name) in theirs:
            yield Finding(Message("army.both-sides", {"name": one.profile.name}), one.card)
    low, high = sorted((table, rival), key=army_cost)
    if (gap := army_cost(high) - army_cost(low)) > (margin := _margin(high, army_cost(low))):
        yield Finding(Message("army.uneven", {"cost": gap, "limit": margin}))
