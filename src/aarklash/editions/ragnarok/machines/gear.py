"""What dwarven armourers forge, and the revised cards that act on Pressure Rolls (10-2.2, 10-3.2.1)."""

from typing import Any

from msgspec.structs import replace

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Calibre, Weapon, slug
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.common import ChangesFirst, ScriptFirst
from aarklash.editions.ragnarok.machines.steam import PRESSURE, SHOT, Pressure, before_moving
from aarklash.editions.ragnarok.mystic.define import at_start_of, spell, target_is
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, Styled, When, Wounds
from aarklash.editions.ragnarok.rules.shots import WEAPON
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SHELLS = ("perforating-shell", "lacerating-shell", "cluster-shell")
_MODULE = "thermo-acceleration-module"
_MOST_RES = 10
_A_SHOT = Styled((SHOT,))


def _alters(when: Condition, **changes: Any) -> Changes:
    def alter(field: Field, bearer: int, borne: Borne, pressure: Pressure) -> Pressure:
        return pressure._replace(**changes)

    return Changes(PRESSURE, alter, when=when)


def all_carry(field: Field, fighter: int, gear: str) -> bool:
    return all(field.has(one, gear) for one in field.unit_of(fighter).members)


def _regulated(field: Field, bearer: int, about: About) -> bool:
    troops = field.troops(field[bearer].unit)
    return field[bearer].independent or all(field.has(one, "pressure-regulator") for one in troops)


def _load(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("plain-shot", bearer), *(Answer("load-shell", bearer, name=one) for one in _SHELLS)]
    if shell := (
        yield from choose(field[bearer].seat, "shell", options, subject=bearer, target=about.detail.unit)
    ).name:
        for one in field.fellows(bearer):
            field.gain(one, shell, Until.PHASE)
        field.emit("event.gains", subject=bearer, name=shell)


def _shell(name: str, summary: str, strength: int, *pieces: Piece, zone: bool = False) -> Effect:
    def loaded(field: Field, bearer: int, borne: Borne, weapon: Weapon | None) -> Weapon | None:
        return weapon and replace(weapon, strength=strength, zone=zone, artillery=weapon.artillery or Calibre.LIGHT)

    return mark(name, summary, ChangesFirst(WEAPON, loaded), _alters(_A_SHOT, incidents=(1, 2)), *pieces)


def _pierces(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    over = total_of(damage.resilience) - _MOST_RES
    return replace(damage, resilience=(*damage.resilience, (f"effect.{borne.effect}", -over))) if over > 0 else damage


def _has_an_armourer(field: Field, bearer: int, about: About) -> bool:
    return any("armourer" in slug(one.name).split("-") for one in field.setup.armies[field[bearer].seat].profiles)


def _forged(name: str, summary: str, piece: Piece, cost: int) -> Effect:
    needs = Requires(When(_has_an_armourer), "army.no-armourer")
    card = Extra(kind=Kind.CAPACITY, name=name, peoples=("tir-na-bor",))
    return effect("equipment", "forged by armourers", name, summary, piece, needs, card=card, cost=cost, chapter=10)


def _card(name: str, summary: str, piece: Piece, cost: int, **more: Any) -> Effect:
    return effect("card", "steam equipment", name, summary, piece, cost=cost, chapter=10, **more)


def _accelerate(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if field.has(bearer, "thermo-acceleration"):
        yield from before_moving(field, bearer, Borne(borne.effect, 1, label=Stat.MOV), about)


_ON_A_RAZORBACK = When(
    lambda field, bearer, about: any("razorback" in slug(one) for one in field[bearer].profile.equipment)
)

EFFECTS = (
    spell(
        N_("Thermo-acceleration"),
        N_(
            "For the round, a friendly Unit whose members all have a thermo-acceleration module, Independents too, may "
            "make Pressure Rolls for its MOV. The figures are those of Confrontation 3; the gem's Element is a guess."
        ),
        kind="card",
        group="spell",
        chapter=10,
        until=Until.ROUND,
        units=True,
        aim=Aim.FRIEND,
        needs=target_is(lambda field, target: all_carry(field, target, _MODULE)),
        ready=(at_start_of(Phase.MOVEMENT),),
        price={"earth": 1},
        difficulty=5,
        reach=15,
        paths=("forge",),
        intensity=1,
        cost=8,
    ),
    effect(
        "equipment",
        "steam equipment",
        N_("Thermo-acceleration module"),
        N_("For a war razorback. Under the Thermo-acceleration spell, its rider may make Pressure Rolls for his MOV."),
        *(Script(hook, _accelerate) for hook in (Hook.ORDER_REVEALED, Hook.REACTS)),
        Requires(_ON_A_RAZORBACK, "army.no-razorback"),
        cost=4,
        chapter=10,
    ),
    _forged(N_("Alphax guard"), N_("+1 in ATT."), Adds(VALUE[Stat.ATT], 1), 4),
    _forged(N_("Eye of Ley"), N_("+1 on the result of his Aim Rolls."), Rolls(on=(Stat.AIM,), bonus=1), 5),
    _forged(
        N_("Titanic breastplate"),
        N_("+5 in STR in a round in which his Unit has charged."),
        Adds(VALUE[Stat.STR], 5, when=When(lambda field, bearer, about: bool(field.unit_of(bearer).charged))),
        5,
    ),
    _card(
        N_("Experimental ammunition"),
        N_(
            "Before each shot he may load a perforating, a lacerating or a cluster shell. His Pressure Roll for that "
            "shot is then an incident on a 1 or a 2. The price is this project's own."
        ),
        ScriptFirst(Hook.VOLLEY, _load),
        10,
        card=Extra(
            kind=Kind.ARTEFACT, name="Experimental ammunition", bearers=("Lor-Arkhon", "Lor-Arkhon the Deranged")
        ),
    ),
    _shell(
        N_("Perforating shell"),
        N_("His shot has STR 10, and no target's RES counts for more than 10."),
        10,
        Changes(Hook.DAMAGE_DEALT, _pierces, when=_A_SHOT),
    ),
    _shell(
        N_("Lacerating shell"),
        N_("His shot has STR 5. On its Damage Roll a 5 counts as a 6, and a 1 rolled after that is added."),
        5,
        Wounds(opens=(5,), later_one_adds=True, when=_A_SHOT),
    ),
    _shell(N_("Cluster shell"), N_("His shot has STR 8, and a zone effect."), 8, zone=True),
    _card(
        N_("Pressure regulator"),
        N_(
            "All the troops of a Unit must have one, or it does nothing for them; an Independent may have his own. "
            "An incident is never worse than a breakdown. That effect and the price are this project's own."
        ),
        _alters(When(_regulated), safe=True),
        2,
    ),
    _card(
        N_("The Caduceus"),
        N_(
            "It works only if every member of the Unit has one, Independents too. A Pressure Roll gives 1 more. "
            "That effect and the price are this project's own."
        ),
        _alters(When(lambda field, bearer, about: all_carry(field, bearer, "the-caduceus")), bonus=1),
        2,
        aliases=("caduceus",),
    ),
    _card(
        N_("The mechanical familiar"),
        N_(
            "It serves only an Independent. He may make each Pressure Roll again, once, and the second result stands. "
            "That effect and the price are this project's own."
        ),
        _alters(When(lambda field, bearer, about: field[bearer].independent), retries=True),
        6,
        aliases=("mechanical familiar",),
    ),
)
