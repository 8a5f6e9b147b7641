"""The spells and the capacity that come with the Elementals of Fire, Darkness and Earth."""

from math import ceil
from typing import Any

from aarklash.editions.c3.named.elements.cards import ELEMENTALS, IMPLIED
from aarklash.editions.c3.named.elements.summoning import MOODS
from aarklash.editions.c3.named.elements.unruly import ALLIANCE, DISCORD
from aarklash.editions.c3.named.shared.wielding import Early
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.conditions import All, AnyOf, Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Amount, Boost, ByX, Cast, Chosen
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import AtMost, Denies, Makes, Raises
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.ground.zones import Zone, lift, place, zone, zones_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, OnRoll, Then, Worked
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.disengagement import HOLDS_BACK
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.rules.states import INERT
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.reinforcement import RETURNS_AT
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_PORTAL_RANGE, _BY_THE_PORTAL, _CARD = 10, 5, (6.3, 8.8)
_FORCE = "the-force-of-the-earth"


def _blast(strength: Amount, half: Amount) -> tuple[Around]:
    return (Around(2.5, (OnRoll(5, (Harms(half),)),), first=(Harms(strength),)),)


def _may_be_legion(table: Table, magician: int, about: About) -> bool:
    one = table[magician if about.other is None else about.other]
    return not (one.profile.character or one.summoner is not None or table.has(one.id, "reinforcement"))


def _portals(table: Table, seat: int) -> list[Zone]:
    return [one for one in zones_of(table, _PORTAL.id) if table[one.owner].seat == seat]


def _by_a_portal(table: Table, fighter: int, borne: Borne, usual: Any) -> Any:
    return [one.patch.box for one in _portals(table, table[fighter].seat)], _BY_THE_PORTAL


def _legions_worth(table: Table, cast: Cast) -> float:
    return table.cost(cast.target) / 8 * bool(_portals(table, table[cast.caster].seat))


def _portals_worth(table: Table, cast: Cast) -> float:
    return 2.0 * (not _portals(table, table[cast.caster].seat))


def _open_a_portal(table: Table, cast: Cast, magician: int) -> Rule[object]:
    for old in zones_of(table, _PORTAL.id, magician):
        lift(table, old)
    return place(table, Zone(_PORTAL.id, magician, size=_CARD, until=Until.GAME), _PORTAL_RANGE, clear=0)


def _sit_out(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    turn = table.state.turn
    if turn is None or elemental not in turn.waiting:
        return
    pays = table[elemental].wound > 1 and table.state.round < table.setup.scenario.rounds
    if (yield from agrees(table[elemental].seat, "turn-to-stone", Answer("turn-to-stone", elemental), advised=pays)):
        table.stop_waiting(elemental)
        table.then(step("turn.acted", elemental))
        table.gain(elemental, _SPENT.id)
        table.confer(elemental, _STONE.id)


def _wake(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    effects, moods = table.ruleset.edition_effects, [one.id for one in MOODS]

    def stays(one: Borne) -> bool:
        passing = effects[one.effect].kind in ("spell", "miracle", "state", "mark")
        return one.known or one.printed or not passing or one.effect in moods or "spent" in effects[one.effect].tags

    table.bear(elemental, tuple(filter(stays, table[elemental].effects)))
    table.update(elemental, wound=0)
    table.emit("event.elemental-wakes", subject=elemental)
    for stat in (Stat.STR, Stat.RES):
        points = yield from roll_die(table, elemental, _FORCE)
        table.gain(elemental, _RISEN.id, Until.ROUND, points, stat.value)
        table.emit("event.mutates", subject=elemental, stat=stat.value, points=points)


def _yes(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    return True


_PORTAL = zone(N_("Portal of Darkness"), N_("Those under We Are Legion return within 5 cm of it."), look="gem")
_SPENT = mark(N_("Force of the Earth spent"), N_("It has turned to stone once in this game."), tags=("spent",))
_STONE = mark(
    N_("Turned to stone"),
    N_("Until its next activation it is an obstacle that does nothing, and that nothing harms, alters or moves."),
    *INERT,
    *map(Makes, (Hook.UNALTERABLE, Hook.UNTARGETABLE, STOPPED)),
    *map(Denies, (Hook.MAY_FIRE, Hook.MAY_INVOKE, Hook.HEALS, HOLDS_BACK)),
    AtMost(Hook.COMBAT_DICE, 0),
    Script(Hook.SAVES, _yes),
    Script(Hook.RESISTS, _yes),
    Early(Hook.ACTIVATED, _wake),
    id="elemental-stone",
)
_RISEN = mark(
    N_("Risen from the earth"),
    N_("For the round, it has a die more in STR and in RES, and Regeneration/5."),
    Raises(Stat.STR),
    Raises(Stat.RES),
    grants=(Grant("regeneration", 5, lowers=True),),
)

EFFECTS = (
    ELEMENTALS.spell(
        N_("Fireball"),
        N_(
            "An enemy suffers a Damage roll of STR 8, or of 11, 13 or 15 for X = 1, 2 or 3 more gems of Fire once it "
            "is cast. Anyone within 2.5 cm of him suffers one of half that STR, rounded up, on a roll of 5 or more."
        ),
        price={"fire": 3},
        difficulty=11,
        reach=25,
        aim=Aim.ENEMY,
        boosts=tuple(Boost(gems, {"fire": gems}) for gems in (1, 2, 3)),
        outcomes=_blast(ByX((8, 11, 13, 15), first=0), ByX((4, 6, 7, 8), first=0)),
        aliases=("Boule de Feu",),
        intensity=4,
        cost=25,
    ),
    ELEMENTALS.spell(
        N_("Chthonian Eruption"),
        N_(
            "An enemy suffers a Damage roll of STR 5 + X, where X is the difficulty that the player picks, up to 10. "
            "Anyone within 2.5 cm of him suffers one of half that STR, rounded up, on a roll of 5 or more."
        ),
        price={"earth": 4},
        difficulty=Chosen(),
        texts={"difficulty": N_("X")},
        choices=range(1, 11),
        reach=10,
        aim=Aim.ENEMY,
        outcomes=_blast(Chosen(plus=5), Chosen(plus=3, over=2)),
        frequency=None,
        aliases=("Éruption chtonienne",),
        intensity=5,
        cost=30,
    ),
    ELEMENTALS.spell(
        N_("We Are Legion"),
        N_(
            "A friend who is neither a Character nor summoned gains Reinforcement, until he has returned once. He "
            "returns only within 5 cm of a Portal of Darkness of his camp."
        ),
        Changes(RETURNS_AT, _by_a_portal),
        grants=("reinforcement",),
        price={"darkness": Worked(lambda table, cast: ceil(table[cast.target].profile.cost / 10))},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        needs=Holds(_may_be_legion),
        until=Until.GAME,
        worth=_legions_worth,
        frequency=3,
        texts={"price": N_("1 Darkness for every 10 A.P. of the target, even incomplete")},
        aliases=("Nous sommes légion",),
        intensity=1,
        cost=8,
    ),
    IMPLIED.spell(
        N_("Portal of Darkness"),
        N_(
            "Opens a portal the size of a card, in place of any other of his. We Are Legion brings fighters back by it."
        ),
        price={"darkness": 3},
        difficulty=8,
        reach=_PORTAL_RANGE,
        outcomes=(Then(_open_a_portal),),
        worth=_portals_worth,
        cost=Ask("portal-of-darkness-cost", N_("The spell's cost in A.P."), 5),
        lacks=N_("this card: its figures are those of the French cards, and it does nothing else here"),
        aliases=("Portail de Ténèbres mineur", "Minor Portal of Darkness"),
        intensity=2,
    ),
    ELEMENTALS.innate(
        N_("The Force of the Earth"),
        N_(
            "Once a game, if free when activated, it may do nothing and become an obstacle that nothing affects. At "
            "its next activation it is healed and rid of all effects, and for that round has 1d6 more STR, 1d6 more "
            "RES and Regeneration/5."
        ),
        Script(
            Hook.ACTIVATED,
            _sit_out,
            when=All((Free(), Not(AnyOf((Has(_SPENT.id), Has(DISCORD.id), Has(ALLIANCE.id)))))),
        ),
        bearers=("Earth Elemental", "Élémentaire de Terre"),
        aliases=("La Force de la Terre",),
    ),
    _PORTAL,
    _SPENT,
    _STONE,
    _RISEN,
)
