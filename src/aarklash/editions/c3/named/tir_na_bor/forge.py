"""The thermo-priests' spells and modules, and the provosts of Uren."""

from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.abilities.steam import BROKEN, PRESSURE_ROLLED, STEAM, Pressure, explode, has_steam_up
from aarklash.editions.c3.named.tir_na_bor import DWARVES
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Friend, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast, powers_known
from aarklash.editions.common.names import Called, goes_by
from aarklash.editions.common.pieces import Adds, Denies, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith, around
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Amends, Radiates, Script
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight, nearest_enemy
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

# Yes or no, starting at yes: whether his spells may work on the other's steam equipment.
_WORKS_STEAM = "works-steam"
_ACCELERATION, _COMPRESSION = "thermo-acceleration", "thermo-compression"
_BOILER_UNPRINTED = ("Uren's son", "Fils d'Uren", "Thermo-priest on razorback", "Thermo-prêtre sur razorback")
_ON_WAR_RAZORBACKS = ("Khor razorback", "Thermo-priest razorback", "Thermo-prêtre razorback")
_SECOND_TRY = "provost-s-second-try"


def _equipment(card: Profile) -> list[set[str]]:
    return [set(slug(item).split("-")) for item in card.equipment + card.abilities]


def _has_a_boiler(table: Table, fighter: int, about: About) -> bool:
    """A carburettor follows the same rules, and is no boiler."""
    card = table[fighter].profile
    words = {word for item in _equipment(card) for word in item}
    if words & {"boiler", "chaudiere"} or goes_by(card, _BOILER_UNPRINTED):
        return True
    naphtha = words & {"carburettor", "carburateur", "naphtha"} or card.people in ("no-dan-kar", "bran-o-kor")
    own = any(one.effect in (STEAM, "the-chariot-s-machinery") for one in table[fighter].effects)
    return own and not naphtha


def _rides_to_war(table: Table, fighter: int, about: About) -> bool:
    card = table[fighter].profile
    mounts = [item for item in _equipment(card) if "razorback" in item]
    return any(item & {"war", "guerre", "armure", "armoured"} for item in mounts) or goes_by(card, _ON_WAR_RAZORBACKS)


def _needs_its_spell(spell: str) -> Requires:
    def is_known(table: Table, bearer: int, about: About) -> bool:
        camp = [one.id for one in table.state.fighters if one.seat == table[bearer].seat]
        return any(spell in powers_known(table, one) for one in camp)

    return Requires(Holds(is_known), "army.module")


def _of_the_forge(card: Profile) -> int | None:
    return 0 if card.pow is not None and "forge" in map(slug, card.paths) else None


def _roll_again(table: Table, bearer: int, effect: str, rolled: Pressure) -> Rule[Pressure | None]:
    options = [Answer("keep", bearer), Answer("reroll", bearer)]
    facts = {"subject": bearer, "name": effect, "rolls": (rolled.faces,)}
    # A sound roll is plainly best kept, unless it is a poor one.
    ask = choose_routinely if rolled.incident or sum(rolled.faces) >= rolled.most else choose
    answer = yield from ask(table[bearer].seat, "pressure-again", options[:: -1 if rolled.incident else 1], **facts)
    if answer.verb == "keep":
        return None
    table.emit("event.pressure-again", **facts)
    return replace(rolled, faces=(yield Roll(STEAM, table[bearer].seat, len(rolled.faces))), final=True)


def _compress(table: Table, bearer: int, borne: Borne, about: About, rolled: Pressure) -> Rule[Pressure]:
    return rolled if rolled.final else (yield from _roll_again(table, bearer, borne.effect, rolled)) or rolled


def _second_try(table: Table, bearer: int, borne: Borne, about: About, rolled: Pressure) -> Rule[Pressure]:
    if rolled.final or not rolled.incident or _SECOND_TRY in table[bearer].did:
        return rolled
    if again := (yield from _roll_again(table, bearer, borne.effect, rolled)):
        table.note(bearer, _SECOND_TRY)
    return again or rolled


def _blow_up(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    table.emit("event.boiler-blown-up", subject=fighter)
    return explode(table, fighter, cast.caster)


def _take_heart(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    cards = [table[one].profile for one in around(table, bearer, table[bearer].seat)]
    if dwarves := sum(one.people == DWARVES.people and not (one.character or one.machine) for one in cards):
        table.gain(bearer, "courage-of-uren", Until.ROUND, dwarves)
        table.emit("event.mutates", subject=bearer, stat=Stat.COU.value, points=dwarves)


def _worth_in_steam(table: Table, cast: Cast) -> float:
    """More MOV is of use to one who has still to move, and whose enemy is just out of a charge's reach."""
    target = cast.target
    if table[target].activated or table.foes(target):
        return 0.0
    short = nearest_enemy(table, target)[1] - 2 * table.mov(target)
    return 0.1 * table.cost(target) * (0 < short < 6)


def _worth_in_safety(table: Table, cast: Cast) -> float:
    """It is of use to one who is about to make pressure rolls."""
    target = cast.target
    fires = not table[target].activated and can_fire(table, target)
    rolls = max(chance_of_a_fight(table, target), fires) * has_steam_up(table, target)
    return 0.06 * table.cost(target) * rolls


_BOILER = Holds(_has_a_boiler)
_SOUND = Holds(lambda table, bearer, about: table.modify(_WORKS_STEAM, bearer, True, about))
_spell = partial(DWARVES.spell, paths=("forge",), aim=Aim.FRIEND, intensity=1)

EFFECTS = (
    DWARVES.card(
        "rule",
        N_("Spells of the forge"),
        N_("A magician of the forge casts no spell on the steam equipment of one whose boiler is destroyed."),
        Denies(_WORKS_STEAM, when=OtherHas(BROKEN)),
        by_right=_of_the_forge,
    ),
    _spell(
        N_("Thermo-acceleration"),
        N_("For the round, a friend who has a Thermo-acceleration module may make pressure rolls for MOV."),
        grants=(Grant(STEAM, 1, Stat.MOV.value),),
        price={"earth": 1},
        difficulty=5,
        reach=15,
        needs=All((OtherHas(f"{_ACCELERATION}-module"), _SOUND)),
        until=Until.ROUND,
        worth=_worth_in_steam,
        cost=8,
        frequency=UNLIMITED,
    ),
    DWARVES.capacity(
        N_("Thermo-acceleration module"),
        N_("For a rider of a war razorback, if a magician of the army knows Thermo-acceleration. It is no artefact."),
        _needs_its_spell(_ACCELERATION),
        Requires(Holds(_rides_to_war), "army.bearer"),
        aliases=("Module de thermo-accélération",),
        cost=4,
    ),
    _spell(
        N_("Thermo-compression"),
        N_("For the round, a friend who has a Thermo-compression module may roll each pressure roll once more."),
        Amends(PRESSURE_ROLLED, _compress),
        price={"earth": 1},
        difficulty=5,
        reach=10,
        needs=All((OtherHas(f"{_COMPRESSION}-module"), _SOUND)),
        until=Until.ROUND,
        worth=_worth_in_safety,
        cost=6,
    ),
    DWARVES.capacity(
        N_("Thermo-compression module"),
        N_("For a fighter with a boiler, if a magician of the army knows Thermo-compression. It is no artefact."),
        _needs_its_spell(_COMPRESSION),
        Requires(_BOILER, "army.bearer"),
        aliases=("Module de thermo-compression",),
        cost=5,
    ),
    _spell(
        N_("Thermo-destruction"),
        N_(
            "A friend's boiler explodes: he suffers STR 10 against RES 0, and it is of no use for the rest of the game."
        ),
        price={"earth": 2},
        difficulty=7,
        reach=10,
        needs=All((Other(_BOILER), _SOUND)),
        outcomes=(Then(_blow_up),),
        cost=8,
    ),
    DWARVES.innate(
        N_("The Provosts of Uren"),
        N_(
            "When his card is played, he gains +1 COU for the round for each other dwarf of his camp in his aura of "
            "faith, Characters apart. Once a round, a friend in that aura with Uren in his name may make a pressure "
            "roll again after an incident, and must keep the new one."
        ),
        Script(Hook.ACTIVATED, _take_heart),
        Radiates(Amends(PRESSURE_ROLLED, _second_try), All((Friend(), InAuraOfFaith(), Called(("Uren",), other=True)))),
        bearers=("Provost of Uren", "Prevost of Uren", "Prévôt d'Uren"),
        aliases=("Les Prévôts d'Uren",),
    ),
    mark(N_("Courage of Uren/X"), N_("X more COU for the round. His FEAR is no higher."), Adds(VALUE[Stat.COU], X())),
)
