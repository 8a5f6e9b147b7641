"""The barony of Kallienne, and its spies."""

from math import ceil

from msgspec.structs import replace

from aarklash.editions.c3.themes.bonds import CHARACTER, Faction, Spokesman, costs, with_it
from aarklash.editions.c3.themes.houses import LEADS
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Aura, Changes, Script
from aarklash.editions.skirmish.rules.draw import PASSES
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

KALLIENNE = Faction("Barony of the Lion: Kallienne", "alahan", "Kallienne", "covert-operations", ("Kelgar",))
_ESPIONAGE = 15
_SPY, _TARGETED = "spy", "assassination"


def _may_be_struck(table: Table, spy: int, enemy: int) -> bool:
    me = table[enemy]
    gunner = any(one.card == me.card and one.profile.machine for one in table.state.fighters)
    immune = any(one.effect == "immunity" and one.label == "assassin" for one in table.kit(enemy).held)
    spared = me.profile.character or gunner or immune or is_inert(table, enemy)
    return not spared and table.cost(enemy) <= table[spy].profile.cost


def _is_deadly(table: Table, spy: int, enemy: int) -> bool:
    return table.printed(spy, Stat.STR) >= table.printed(enemy, Stat.RES) + 4 and _may_be_struck(table, spy, enemy)


def _send_spies(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat, fighters = table[bearer].seat, table.state.fighters
    enemies = [one.id for one in fighters if one.seat != seat]
    for _ in range(ceil(sum(table.cost(one.id) for one in fighters if one.seat == seat) / 300)):
        able = [one for one in with_it(table, bearer, borne.effect) if not (table[one].out or is_inert(table, one))]
        able.sort(key=table.cost)
        left = [one for one in table.state.fighters if one.seat == seat and not one.out]
        # A spy is a loss, so one is advised only for a likely kill of about his own worth.
        keen = [
            one
            for one in able
            if any(_is_deadly(table, one, foe) and table.cost(foe) >= 0.9 * table.cost(one) for foe in enemies)
        ][:1] * (len(able) > 3)
        options = [Answer("send-spy", target=one) for one in dict.fromkeys((*keen, *able)) if len(left) > 1]
        options.insert(len(keen), Answer("send-nobody"))
        if (spy := (yield from choose(seat, "send-spy", options)).target) is None:
            return
        table.gain(spy, _SPY)
        eliminate(table, spy, "event.goes-spying")


def _mission(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat, options = table[bearer].seat, []
    for spy in with_it(table, bearer, _SPY):
        victims = [one for one in table.standing(1 - seat) if _may_be_struck(table, spy, one)]
        victims.sort(key=lambda one, spy=spy: (not _is_deadly(table, spy, one), -table.cost(one)))  # type: ignore[misc]
        options += [Answer("assassinate", spy, one) for one in victims]
        options += [Answer("espionage", spy)] * (table[spy].profile.cost >= _ESPIONAGE)
    answer = yield from choose(seat, "mission", [*options, Answer("send-nobody")])
    if answer.subject is None:
        return
    table.lose(answer.subject, _SPY)
    if answer.target is None:
        table.gain(bearer, "espionage", Until.ROUND)
        table.emit("event.spies", subject=answer.subject)
        return
    table.emit("event.assassinates", subject=answer.subject, target=answer.target)
    table.gain(answer.target, _TARGETED, Until.ROUND)
    yield from inflict(table, borne.effect, answer.target, table.printed(answer.subject, Stat.STR), answer.subject)
    table.lose(answer.target, _TARGETED)


class _ToTheHandler(Aura, frozen=True):
    """Spies are off the table, so one fighter of their camp who is on it, of any people, is asked for them."""

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        camp = (one for one in table.standing(table[source].seat) if Hook.UNALTERABLE not in table.kit(one).hooks)
        return borne if table.has(source, _SPY) and fighter == next(camp, None) else None


STANDING_ORDERS = {"talents": ("send-spy", "mission")}
EFFECTS = (
    KALLIENNE.shared(
        N_("Covert operations"),
        N_(
            "Costs nothing. Before deployment, one fighter for every 300 A.P. may leave as a spy, and is a loss. Once "
            "a round, before the Tactical roll, a spy may be spent: for two more passes, if he costs 15 A.P.; or on "
            "an Assassin's Damage roll against an enemy who costs no more than he, and is no Character or gunner."
        ),
        Script(Hook.MUSTERED, _send_spies, when=Spokesman("covert-operations")),
        _ToTheHandler(Script(Hook.STRATEGY, _mission)),
        dues=0,
    ),
    KALLIENNE.solo(
        N_("Royal blood"),
        N_("A Character has Authority, and Leadership/10 or 10 cm more of it. It costs his printed COU plus DIS."),
        costs(lambda card: card.morale + card.dis),
        to=(CHARACTER,),
        grants=LEADS,
    ),
    mark(N_("Spy"), N_("Is in the enemy's camp, with his mission still to do.")),
    mark(N_("Espionage"), N_("His camp may pass twice more in this round."), Adds(PASSES, 2)),
    mark(
        N_("Assassination"),
        N_("The Damage roll against him takes three dice, of which two are kept."),
        Changes(Hook.DAMAGE_TAKEN, lambda table, bearer, borne, roll: replace(roll, dice=3)),
    ),
)
