"""Dominion, frays that are split only as they are fought, and combat against scenery ("Combat Phase")."""

from aarklash.cards.profiles import RANK_CATEGORY
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.evo.generals import general_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.rules import combat, exchanges
from aarklash.editions.skirmish.rules.frays import fray_of, split_off, unsplit
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Roll, Rule

steps, readings = Steps(), Readings()
_DEARER_BY = 10
# In `did`: he has been in a combat with this Scenic Element.
_FOUGHT_SCENERY = "fought-scenery-{}"


@steps("combat.frays")
def find_frays(table: Table) -> None:
    engaged = [fighter for seat in (0, 1) for fighter in table.standing(seat) if table.foes(fighter)]
    if not engaged:
        return
    table.emit("event.combat-phase")
    # So that a pursuit into scenery starts no combat before its time.
    for one in table.state.fighters:
        if is_obstacle(table, one.id):
            table.update(one.id, fought=True)
    table.then(step("combat.split", *engaged), step("combat.dominion"))


@steps("combat.split")
def gather(table: Table, *fighters: int) -> None:
    """A fray waits among the combats as a whole, until a player picks it."""
    left = unsplit(table, [one for one in fighters if not is_obstacle(table, one)])
    table.state.combats += tuple(dict.fromkeys(tuple(fray_of(table, one, left)) for one in left))


def _is_one_combat(table: Table, fighters: tuple[int, ...]) -> bool:
    seats = [table[one].seat for one in fighters]
    return 1 in (seats.count(0), seats.count(1))


@steps("combat.dominion")
def begin_with_dominion(table: Table) -> Rule[None]:
    """It is not looked for when it would decide nothing."""
    frays, seat = table.state.combats, table.state.tactician
    if len(frays) > 1 or not all(_is_one_combat(table, fray) for fray in frays):
        seat = yield from _dominion(table)
    table.then(step("combat.select", seat), step("combat.scenery", seat))


def _dominion(table: Table) -> Rule[int]:
    first, second = general_of(table, 0), general_of(table, 1)
    if first is None or second is None:
        return int(first is None)
    claims = [_claim(table, first, second), _claim(table, second, first)]
    for reason in claims[0]:
        if claims[0][reason] != claims[1][reason]:
            seat = int(claims[1][reason] > claims[0][reason])
            table.emit("event.dominion", seat=seat, reason=reason)
            return seat
    faces: tuple[int, ...] = yield Roll("dominion", table.state.tactician)
    seat = table.state.tactician if faces[0] > 3 else 1 - table.state.tactician
    table.emit("event.dominion-rolled", seat=seat, rolls=(faces,))
    return seat


def _claim(table: Table, general: int, rival: int) -> dict[str, int]:
    card = table[general].profile
    mystic = is_mystic(card)
    fights = table.modify(Hook.BATTLE_MAGIC, general, False) or table.modify(Hook.BATTLE_FAITH, general, False)
    return {
        "kind": int(fights) if mystic else 2,
        "cost": table.cost(general) >= table.cost(rival) + _DEARER_BY,
        "rank": RANK_CATEGORY[card.rank],
        "morale": card.morale,
        "discipline": card.dis,
    }


@steps("combat.select")
def select(table: Table, seat: int) -> Rule[None]:
    combat.drop_the_fallen(table)
    waiting = table.state.combats
    options = [Answer("fight" if _is_one_combat(table, one) else "split-fray", values=one) for one in waiting]
    if not options:
        return
    answer = yield from choose(seat, "select", options)
    chosen = answer.values
    if answer.verb == "split-fray":
        options = [Answer("fight", values=one) for one in (yield from _split(table, chosen, seat))]
        chosen = (yield from choose(seat, "select", options)).values if options else ()
    table.then(*(step("combat.begin", one) for one in chosen[:1]), step("combat.select", 1 - seat))


def _split(table: Table, fray: tuple[int, ...], seat: int) -> Rule[list[tuple[int, ...]]]:
    table.state.combats = tuple(one for one in table.state.combats if one != fray)
    while left := unsplit(table, fray):
        yield from split_off(table, left, seat)
    return [one for one in table.state.combats if one[0] in fray]


@steps("combat.begin")
def begin(table: Table, fighter: int) -> None:
    """The scenery that any of its fighters is attacking is part of a combat."""
    state = table.state
    fighters = next((one for one in state.combats if fighter in one), ())
    if fighters and _is_one_combat(table, fighters):
        state.combats = tuple(one for one in state.combats if one != fighters)
        _open(table, fighters, [element for one in fighters for element in _scenery_at(table, one)])
    elif fighters:
        table.then(step("combat.split-for", fighter, *fighters), step("combat.begin", fighter))


@steps("combat.split-for")
def split_for(table: Table, pursuer: int, *fray: int) -> Rule[None]:
    yield from _split(table, fray, table[pursuer].seat)


def _scenery_at(table: Table, fighter: int) -> list[int]:
    """The Scenic Elements that he touches and has not fought this round."""
    did = table[fighter].did
    return [one for one in table.foes(fighter) if is_obstacle(table, one) and _FOUGHT_SCENERY.format(one) not in did]


def _open(table: Table, fighters: tuple[int, ...], scenery: list[int]) -> None:
    for fighter in fighters if scenery else ():
        for element in _scenery_at(table, fighter):
            if element in scenery:
                table.note(fighter, _FOUGHT_SCENERY.format(element))
    combat.open_combat(table, (*fighters, *dict.fromkeys(scenery)))


@steps("combat.scenery")
def fight_scenery(table: Table, seat: int) -> Rule[None]:
    options = []
    for element in [one.id for one in table.state.fighters if one.pose is not None and is_obstacle(table, one.id)]:
        if attackers := [one for one in table.foes(element) if element in _scenery_at(table, one)]:
            options.append(Answer("fight", values=(element, *attackers)))
    if options:
        element, *attackers = (yield from choose(seat, "select", options)).values
        table.then(step("combat.scenery", 1 - seat))
        _open(table, tuple(attackers), [element])


@steps("combat.end")
def end(table: Table) -> None:
    """Only killing fighters earns a pursuit, and scenery left standing does not prevent one."""
    hands = [hand.fighter for hand in table.combat.hands if not is_obstacle(table, hand.fighter)]
    left = [one for one in hands if not table[one].out]
    combat.close_combat(table)
    if len({table[one].seat for one in left}) < len({table[one].seat for one in hands}):
        table.then(step("pursuit.offer", *left))


@readings(exchanges.opponents_of)
def opponents_of(table: Table, fighter: int) -> list[int]:
    others = table.fighting(1 - table[fighter].seat)
    return [one for one in others if not is_obstacle(table, one) or one in table.foes(fighter)]


@readings(exchanges.may_strike)
def may_strike(table: Table, fighter: int) -> list[int]:
    """In each exchange, the scenery comes first."""
    opponents = opponents_of(table, fighter)
    return [one for one in opponents if is_obstacle(table, one) and one not in table.hand(fighter).struck] or opponents
