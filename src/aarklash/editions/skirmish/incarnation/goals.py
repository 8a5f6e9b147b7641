"""The Objectives of scenario cards, and when they end the game (sections 25.1 to 25.3)."""

from enum import StrEnum
from typing import NamedTuple

from aarklash.editions.common.define import mark
from aarklash.editions.skirmish.incarnation.roles import company, ledger_of, shadow_of, side_of, write
from aarklash.editions.skirmish.incarnation.terms import Goal, Incarnation, Where
from aarklash.editions.skirmish.machines.passengers import passengers
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.scenarios import alive, contest, zone
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import overlap
from aarklash.kernel.messages import N_

THWART = Goal(kind="thwart")
SITES = 3
# The Duration of a side with no card; the game's length with one infinite Duration; and with two, since it must end.
_NO_CARD, _ONE_INFINITE, _BOTH_INFINITE = 3, 6, 20
_PLACE, _SITE, _BRINK = 20.0, 12.0, 2.5
_ALONG = {"home": 1 / 6, "centre": 1 / 2, "enemy": 5 / 6}
BEARER = mark(N_("Bearing the relic"), N_("If he leaves the table or goes into rout, the relic returns to its place."))


class Standing(StrEnum):
    DONE = "done"
    # It would be accomplished if the game ended now.
    HELD = "held"
    OPEN = "open"
    LOST = "lost"


class Ground(NamedTuple):
    """The table, as the side whose home is to the `west`, or to the east, sees it."""

    length: float
    width: float
    west: bool

    def square(self, where: Where, side: float, across: float = 0.5) -> Bounds:
        x, y = self.length * (_ALONG[where] if self.west else 1 - _ALONG[where]), self.width * across
        half = min(side, self.length / 3, self.width / 3) / 2
        return round(x - half, 2), round(y - half, 2), round(x + half, 2), round(y + half, 2)

    def places(self, goal: Goal) -> list[tuple[str, Bounds]]:
        """Each has the key of its name among the `place` words."""
        if goal.kind == "escape":
            left = self.length - _BRINK if self.west else 0.0
            return [("exit", (left, 0.0, left + _BRINK, self.width))]
        if goal.kind == "burn":
            return [("site", self.square(goal.where, _SITE, (2 * one + 1) / (2 * SITES))) for one in range(SITES)]
        if goal.kind == "retrieve":
            haven = self.square("enemy" if goal.where == "home" else "home", _PLACE)
            return [("relic", self.square(goal.where, _SITE)), ("haven", haven)]
        return [(goal.kind, self.square(goal.where, _PLACE))] if goal.kind in ("hold", "vigil") else []


def has_cards(incarnation: Incarnation | None) -> bool:
    return incarnation is not None and any(side.scenario for side in incarnation.sides)


def rounds_of(incarnation: Incarnation) -> int:
    durations = [side.scenario.duration if side.scenario else _NO_CARD for side in incarnation.sides]
    if None in durations:
        return _ONE_INFINITE if any(durations) else _BOTH_INFINITE
    return sum(filter(None, durations))


def goal_of(table: Table, seat: int) -> Goal:
    card = side_of(table, seat).scenario
    return card.objective if card else THWART


def places_of(table: Table, seat: int) -> list[Bounds]:
    ground = Ground(*table.terrain.size, west=table.setup.scenario.facing(seat) == 0)
    return [bounds for _, bounds in ground.places(goal_of(table, seat))]


def victim_of(table: Table, seat: int) -> int:
    """Whom a side must slay."""
    shadow = shadow_of(table, seat)
    return ledger_of(table, 1 - seat).hero if shadow is None else shadow


def agents(table: Table, seat: int) -> list[int]:
    """Those who could carry out a side's Objective at one of its places."""
    if goal_of(table, seat).hero:
        return [one for one in table.standing(seat) if one == ledger_of(table, seat).hero]
    return [one for one in table.standing(seat) if not is_inert(table, one)]


def bearer_of(table: Table, seat: int) -> int | None:
    return next((one.id for one in table.state.fighters if one.seat == seat and table.has(one.id, BEARER.id)), None)


def _at(table: Table, fighters: list[int], place: Bounds) -> list[int]:
    """Those who stand there steady, on the ground, and free of any opponent."""
    box = zone(place)
    steady = [one for one in fighters if not (table.foes(one) or routed(table, one) or table[one].level)]
    return [one for one in steady if overlap(box, table.box(one))]


def drop_the_relic(table: Table, seat: int) -> None:
    bearer = bearer_of(table, seat)
    if bearer is not None and (table[bearer].out or routed(table, bearer)):
        table.lose(bearer, BEARER.id)
        table.emit("event.drops-relic", subject=bearer)


def end_of_round(table: Table, seat: int) -> None:
    """What those who stand at a side's places do there."""
    goal, ledger, places, able = (
        goal_of(table, seat),
        ledger_of(table, seat),
        places_of(table, seat),
        agents(table, seat),
    )
    if goal.kind == "escape":
        for fighter in _at(table, table.standing(seat) if goal.amount else able, places[0]):
            for one in () if is_inert(table, fighter) else (*passengers(table, fighter), fighter):
                write(table, seat, escaped=(*ledger_of(table, seat).escaped, one))
                table.update(one, aboard=None)
                eliminate(table, one, "event.escapes")
                # He is no casualty, so no Reinforcement may bring him back.
                if "gone" in table.ruleset.effects:
                    table.gain(one, "gone")
    elif standing(table, seat) is Standing.DONE:
        return
    elif goal.kind == "burn":
        for site, place in enumerate(places):
            if site not in ledger.burnt and (there := _at(table, able, place)):
                write(table, seat, burnt=(*ledger_of(table, seat).burnt, site))
                table.emit("event.burns-site", subject=there[0], site=site)
    elif goal.kind == "vigil" and (there := _at(table, able, places[0])):
        write(table, seat, progress=ledger.progress + 1)
        table.emit("event.keeps-vigil", subject=there[0], count=ledger.progress + 1, needed=max(goal.amount, 1))
    elif goal.kind == "retrieve":
        _carry(table, seat, able, *places)


def _carry(table: Table, seat: int, able: list[int], relic: Bounds, haven: Bounds) -> None:
    drop_the_relic(table, seat)
    bearer = bearer_of(table, seat)
    if bearer is None and (there := _at(table, able, relic)):
        bearer = max(there, key=table.mov)
        table.gain(bearer, BEARER.id)
        table.emit("event.takes-relic", subject=bearer)
    elif bearer is not None and table[bearer].pose is not None and _at(table, [bearer], haven):
        table.lose(bearer, BEARER.id)
        write(table, seat, progress=1)
        table.emit("event.brings-relic", subject=bearer)


def shares(table: Table, seat: int) -> tuple[int, int, int]:
    """Of a side's A.P., the percentages that have escaped, that are eliminated, and that are not."""
    costs = {one: table.cost(one) for one in company(table, seat)}
    escaped, whole = ledger_of(table, seat).escaped, max(sum(costs.values()), 1)
    gone = sum([cost for one, cost in costs.items() if one in escaped])
    lost = sum([cost for one, cost in costs.items() if table[one].out and one not in escaped])
    return 100 * gone // whole, 100 * lost // whole, 100 * (whole - lost) // whole


def _remains(table: Table, seat: int) -> bool:
    return bool(ledger_of(table, seat).escaped or set(alive(table, seat)) - {shadow_of(table, 1 - seat)})


def _controls(table: Table, seat: int, goal: Goal) -> bool:
    box = zone(places_of(table, seat)[0])
    there = [one for one in table.everyone() if overlap(box, table.box(one))]
    if goal.hero and ledger_of(table, seat).hero not in there:
        return False
    return contest(table, dict.fromkeys(there, 0), 0)[1] == seat


def _verdict(*, done: bool, possible: bool = True) -> Standing:
    return Standing.DONE if done else Standing.OPEN if possible else Standing.LOST


def _by_itself(table: Table, seat: int, goal: Goal) -> Standing:
    ledger = ledger_of(table, seat)
    able = not (goal.hero and table[ledger.hero].out and ledger.hero not in ledger.escaped)
    if goal.kind == "slay":
        victim = table[victim_of(table, seat)]
        slain = victim.out and victim.id not in ledger_of(table, 1 - seat).escaped
        # A Shadow who flees, or falls to nobody, is beaten too. One whom an ally kills is not.
        unclaimed = victim.slain_by is None and victim.id == shadow_of(table, seat)
        by_whom_it_takes = not goal.hero or victim.slain_by == ledger.hero or unclaimed
        return _verdict(done=slain and by_whom_it_takes, possible=able and not victim.out)
    if goal.kind == "slaughter":
        gone, lost, _ = shares(table, 1 - seat)
        return _verdict(done=lost >= max(goal.amount, 1), possible=100 - gone >= goal.amount) if able else Standing.LOST
    if goal.kind == "escape":
        gone, _, left = shares(table, seat)
        out = ledger.hero in ledger.escaped if goal.hero else bool(ledger.escaped)
        return _verdict(done=out and gone >= goal.amount, possible=able and left >= goal.amount)
    if goal.kind in ("burn", "vigil", "retrieve"):
        needed = 1 if goal.kind == "retrieve" else max(goal.amount, 1)
        return _verdict(done=len(ledger.burnt) + ledger.progress >= needed, possible=able)
    if goal.kind == "survive" and shares(table, seat)[2] < goal.amount:
        return Standing.LOST
    if goal.kind == "hold" and not _controls(table, seat, goal):
        return _verdict(done=False, possible=able)
    # With no enemy left, what is held cannot be taken away.
    return Standing.LOST if not able else Standing.HELD if alive(table, 1 - seat) else Standing.DONE


_OPPOSITE = dict(zip(Standing, reversed(Standing), strict=True))


def standing(table: Table, seat: int) -> Standing:
    goal = goal_of(table, seat)
    if not _remains(table, seat):
        return Standing.LOST
    if goal.kind != "thwart":
        found = _by_itself(table, seat, goal)
        return Standing.LOST if found is Standing.OPEN and not alive(table, seat) else found
    return Standing.HELD if goal_of(table, 1 - seat).kind == "thwart" else _OPPOSITE[standing(table, 1 - seat)]


def accomplished(table: Table, seat: int) -> bool:
    return standing(table, seat) in (Standing.DONE, Standing.HELD)


def settled(table: Table) -> bool:
    """Each side has accomplished its Objective, or no longer can."""
    return all(standing(table, seat) in (Standing.DONE, Standing.LOST) for seat in (0, 1))
