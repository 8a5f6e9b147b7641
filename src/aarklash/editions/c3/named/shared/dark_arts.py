"""Small rules that the cards of Acheron, Mid-Nor, the Devourers and the Drunes have in common."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import power_of, powers_known
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import brave, courage_test, go_into_rout
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.requests import Rule

# The tag of what gives or takes Iconoclast without granting it, or is only for those who have it or lack it.
ICONOCLASM = "iconoclasm"
# What a bot gives for a point of next round's T.F., in A.P.
FAITH_WORTH = 0.5


def tally(table: Table, fighter: int, counter: Effect, count: int, until: Until = Until.GAME) -> None:
    """Set the counters that a mark keeps in its X."""
    if count != table.count(fighter, counter.id):
        table.lose(fighter, counter.id)
        if count:
            table.gain(fighter, counter.id, until, count)
        table.emit("event.tally", subject=fighter, name=counter.id, count=count)


def pick(table: Table, fighter: int, kind: str, among: Iterable[int], *, optional: bool = True) -> Rule[int | None]:
    """His player names one of these fighters, the first by default."""
    options = [*(Answer("name-fighter", fighter, one) for one in among), *[Answer("name-nobody", fighter)] * optional]
    return (yield from choose(table[fighter].seat, kind, options, subject=fighter)).target


def friends_in_contact(table: Table, fighter: int) -> list[int]:
    """The cheapest first. Machines and obstacles are left out."""
    near = [one.other for one in table.layout.touches(fighter) if one.contact and not is_obstacle(table, one.other)]
    friends = [one for one in near if table[one].seat == table[fighter].seat and table[one].profile.machine is None]
    return sorted(friends, key=table.cost)


def is_lifeless(table: Table, fighter: int) -> bool:
    return table.has(fighter, "living-dead") or table.has(fighter, "construct") or bool(table[fighter].profile.machine)


def is_fearless(table: Table, fighter: int, of: int) -> bool:
    return table.modify(Hook.FEARLESS, fighter, False, About(of))


def terrify(table: Table, fighter: int, effect: str, fear: int, by: int) -> Rule[bool]:
    """A Courage test against an effect's FEAR. The outcome is whether it has put him in rout."""
    if table[fighter].out or routed(table, fighter) or is_fearless(table, fighter, by):
        return False
    if (yield from brave(table, courage_test(table, fighter, [(f"effect.{effect}", fear)]))):
        return False
    yield from go_into_rout(table, fighter, fear, by)
    return True


def leads_further(by: float) -> Changes:
    """It gives no aura to one who has none."""

    def widen(table: Table, bearer: int, borne: Borne, aura: float) -> float:
        return aura and aura + by

    return Changes(Hook.LEADERSHIP, widen)


class GivenByOther(Condition, frozen=True):
    """The other is who put this effect on the bearer."""

    effect: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and table.giver(bearer, self.effect) == about.other


class SlewAnEnemy(Condition, frozen=True):
    """The other, who has just fallen, is an enemy whom the bearer killed."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        if about.other is None:
            return False
        return table[about.other].slain_by == bearer and table[about.other].seat != table[bearer].seat


class FellWithin(Condition, frozen=True):
    """The other has just fallen this near."""

    reach: float

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return fell_within(table, bearer, about, self.reach)


def fell_within(table: Table, fighter: int, fall: About, reach: float) -> bool:
    if fall.other is None or table[fighter].pose is None or is_obstacle(table, fall.other):
        return False
    return within_reach(table.box(fighter), fall.detail, reach)


def with_abilities(card: Profile, abilities: tuple[str, ...]) -> Profile:
    """A card that prints these too."""
    gained = [one for one in abilities if not card.prints(slug(one.partition("/")[0]))]
    return replace(card, abilities=(*card.abilities, *gained))


def which(table: Table, summoner: int, cards: Sequence[Profile]) -> Rule[Profile]:
    """The summoner's player picks one of these creatures, the first by default."""
    options = [Answer("summon-this", summoner, values=(n, card.cost), name=card.name) for n, card in enumerate(cards)]
    return cards[(yield from choose(table[summoner].seat, "summon-which", options, subject=summoner)).values[0]]


def _unscathed(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    return True


INDESTRUCTIBLE = (Makes(Hook.UNALTERABLE), Script(Hook.SAVES, _unscathed))


def spare_for_bots(table: Table, mystic: int) -> int:
    """The gems or T.F. that he holds beyond the price of his dearest power."""
    prices = [power_of(table, one).price.values() for one in powers_known(table, mystic)]
    dearest = max((sum(one for one in price if isinstance(one, int)) for price in prices), default=0)
    return max(sum(table[mystic].gems) + table[mystic].faith - dearest, 0)
