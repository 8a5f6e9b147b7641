"""The Wolfen packs of the Red Oaks, the Twilight Hills and the Path of Opal."""

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.themes.bonds import MAGICIAN, Faction, Spokesman, one_for_every, with_it
from aarklash.editions.c3.themes.trading import TRADES, TRADING
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, Denies, Makes
from aarklash.editions.skirmish.building.membership import army_value
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Aura, Changes, Reprints, Script
from aarklash.editions.skirmish.rules.approach import OWN_ZONE, Zone
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.geometry.shapes import Box, Pose, overlap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

RED_OAKS = Faction("Wolfen Pack: The Red Oaks", "wolfen", "Red Oaks", "nature-s-blessing", ("Syriak II",))
TWILIGHT = Faction("Wolfen Pack: The Twilight Hills", "wolfen", "Twilight Hills", "guerrilla", ("Isakar II",))
OPAL = Faction("Wolfen Pack: The Path of Opal", "wolfen", "Path of Opal", "blood-of-the-worgs", ("Asgarh",))
_BLESSINGS = ("blessed-resilience", "blessed-strength")
_KELTS_PERCENT = 15


def _foremost(table: Table, bearer: int, effect: str) -> list[int]:
    pack = [one for one in with_it(table, bearer, effect) if table[one].pose is not None]
    return sorted(pack, key=lambda one: nearest_enemy(table, one)[1])


def _bless(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.ACTIVATION:
        return
    pack = _foremost(table, bearer, borne.effect)
    for left in range(min(one_for_every(table, bearer, borne.effect, 100), len(pack)), 0, -1):
        options = [Answer("bless", target=one, name=gift) for one in pack for gift in _BLESSINGS]
        answer = yield from choose(table[bearer].seat, "nature-s-blessing", options, left=left)
        blessed = pack.pop(options.index(answer) // len(_BLESSINGS))
        table.confer(blessed, answer.name, Until.ROUND)


def _hunting_ground(table: Table, bearer: int, borne: Borne, zone: Zone | None) -> Zone:
    left, top, right, bottom = table.setup.scenario.deployment[1 - table[bearer].seat]
    theirs = Box(Pose((left + right) / 2, (top + bottom) / 2, 0), bottom - top, right - left)

    def settle(at: Pose) -> Pose:
        if overlap(box_at(at, table[bearer].profile.base), theirs):
            raise Refused("refusal.enemy-zone")
        return at

    return Zone((0.0, 0.0, *table.terrain.size), settle)


def _is_kelt(card: Profile) -> bool:
    return not card.character and (card.people == "sessairs" or card.prints("sessairs-clan"))


class _ToKelts(Aura, frozen=True):
    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        return borne if table[fighter].seat == table[source].seat and _is_kelt(table[fighter].profile) else None


def _few_kelts(table: Table, bearer: int, about: About) -> bool:
    kelts = [one.id for one in table.state.fighters if one.id <= bearer and _is_kelt(one.profile)]
    return 100 * sum(map(table.cost, kelts)) <= _KELTS_PERCENT * army_value(table)


def _rage(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not table.has(bearer, "war-fury"):
        table.bear(bearer, (*table[bearer].effects, Borne("war-fury", printed=True)))
    yield from ()


def _spawn(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    name = "devastator"
    options = [Answer("bestow", bearer, one, name=name) for one in _foremost(table, bearer, borne.effect)]
    answer = yield from choose(table[bearer].seat, "devastation", [*options, Answer("decline", bearer)])
    if answer.target is not None and (yield from roll_for(table, answer.target, borne.effect, 5)):
        table.confer(answer.target, name, Until.ROUND)


STANDING_ORDERS = {"talents": ("nature-s-blessing", "devastation")}
EFFECTS = (
    RED_OAKS.shared(
        N_("Nature's blessing"),
        N_(
            "2 A.P. After each Tactical roll, one Wolfen for every 100 A.P. of them has STR +3 or RES +3 for the round."
        ),
        Script(Hook.PHASE_BEGINS, _bless, when=Spokesman("nature-s-blessing")),
        dues=2,
    ),
    RED_OAKS.solo(
        N_("Savage guardian"),
        N_("A faithful has Illuminated."),
        to=(Holds(lambda table, bearer, about: table[bearer].profile.aspects is not None),),
        grants=(Grant("illuminated", printed=True),),
        cost=2,
    ),
    RED_OAKS.solo(
        N_("Sacred hunt"),
        N_("A Wolfen with STR 10 or less, who is no Scout, deploys anywhere outside the enemy's deployment zone."),
        Changes(OWN_ZONE, _hunting_ground),
        to=(Not(Has("scout")), Holds(lambda table, bearer, about: table.printed(bearer, Stat.STR) <= 10)),
        cost=4,
    ),
    TWILIGHT.shared(
        N_("Wolves of Avagddu"),
        N_("Costs nothing. Up to 15% of the army may be Sessairs who are no Characters, and they are not Allies."),
        _ToKelts(Makes(Limit.WELCOME)),
        _ToKelts(Denies(Limit.ALLY)),
        _ToKelts(Requires(Holds(_few_kelts), "army.kelts")),
        dues=0,
    ),
    TWILIGHT.shared(
        N_("Guerrilla"),
        TRADING,
        TRADES,
        dues=2,
    ),
    TWILIGHT.solo(
        N_("Ravaged circle"),
        N_("Has Bane/Mercenary. A grave guardian has War fury too."),
        Script(Hook.MUSTERED, _rage, when=Called(("Grave guardian", "Gardien des sépultures"))),
        grants=(Grant("bane", label="mercenary", printed=True),),
        cost=1,
    ),
    OPAL.shared(
        N_("Blood of the worgs"),
        N_("3 A.P. His printed INI, STR and RES are 1 higher."),
        *(Reprints(stat, 1) for stat in (Stat.INI, Stat.STR, Stat.RES)),
        dues=3,
    ),
    OPAL.shared(
        N_("Spawn of devastation"),
        N_("1 A.P. Before each Tactical roll, one Wolfen may roll: 5 or 6 gives Fierce and Pariah for the round."),
        Script(Hook.STRATEGY, _spawn, when=Spokesman("spawn-of-devastation")),
        dues=1,
    ),
    OPAL.solo(
        N_("Deadly whispers"),
        N_("A magician has no penalty for an opponent in contact."),
        Makes(Hook.UNHAMPERED, when=Styled(School.SPELL)),
        to=(MAGICIAN,),
        cost=2,
    ),
    mark(N_("Blessed resilience"), N_("RES +3 for the round."), Adds(VALUE[Stat.RES], 3)),
    mark(N_("Blessed strength"), N_("STR +3 for the round."), Adds(VALUE[Stat.STR], 3)),
    mark(N_("Devastator"), N_("Has Fierce and Pariah for the round."), grants=("fierce", "pariah")),
)
