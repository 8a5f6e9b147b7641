"""The armoured chariot, and the shells of Lor-Arkhon."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Calibre
from aarklash.editions.c3.abilities.steam import INCIDENT_UP_TO, STEAM
from aarklash.editions.c3.named.tir_na_bor import DWARVES
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.conditions import AnyOf, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Sets
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.firing import SHOT, WEAPON
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.wounds import BY_EFFECT
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_GEAR = {
    SHOT: Ask("chariot-shot-dice", N_("Pressure dice for its shots, if its card prints none"), 1, most=4),
    Stat.MOV.value: Ask("chariot-mov-dice", N_("Pressure dice for its MOV, if its card prints none"), 0, most=4),
    Stat.STR.value: Ask("chariot-str-dice", N_("Pressure dice for its STR, if its card prints none"), 0, most=4),
}
_THICKEST = 10


def _fit_out(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    printed = {one.label for one in table.kit(bearer).held if one.effect == STEAM}
    for label, ask in _GEAR.items():
        if label not in printed and (dice := ask.whole(table, bearer)):
            table.gain(bearer, STEAM, x=dice, label=label)


def _pierce(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    over = table.value(roll.target, Stat.RES) - _THICKEST
    return replace(roll, terms=(*roll.terms, (source_of(borne), over))) if over > 0 else roll


def _lacerate(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, open_ended=(source_of(borne), 5))


def _shell(name: str, summary: str, *pieces: Piece, **weapon: Any) -> Effect:
    loaded = Changes(WEAPON, lambda table, bearer, borne, cannon: replace(cannon, **weapon))
    return mark(name, summary, *pieces, loaded, Sets(INCIDENT_UP_TO, 2), Lapses((Hook.ATTACK_OVER,)))


_OF_A_SHOT = Not(AnyOf((InMelee(), Styled(BY_EFFECT))))
_SHELLS = (
    _shell(
        N_("Perforating shell"),
        N_("This shot has STR 10, and counts a RES above 10 as 10."),
        Changes(Hook.DAMAGE_DEALT, _pierce, when=_OF_A_SHOT),
        strength=10,
    ),
    _shell(
        N_("Lacerating shell"),
        N_("This shot has STR 10. If the higher Damage die shows 5 or 6, one more die is added to it."),
        Changes(Hook.DAMAGE_DEALT, _lacerate, when=_OF_A_SHOT),
        strength=10,
    ),
    _shell(
        N_("Cluster shell"),
        N_("This shot has STR 8, and is light artillery with a zone effect."),
        strength=8,
        artillery=Calibre.LIGHT,
        zone=True,
    ),
)


def _load(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("load-cannonball", bearer), *(Answer("load", bearer, name=one.id) for one in _SHELLS)]
    answer = yield from choose(table[bearer].seat, "ammunition", options, subject=bearer, target=about.other)
    if answer.name:
        table.gain(bearer, answer.name, Until.PHASE)
        table.emit("event.loads", subject=bearer, name=answer.name)


def _best_shell(odds: Prospects, decision: Decision) -> Answer:
    table, facts = odds.table, decision.prompt.params

    def gain(answer: Answer) -> float:
        trial = Table(table.ruleset, table.setup, copy(table.state))
        if answer.name:
            trial.gain(facts["subject"], answer.name)
        odds.look_at(trial, odds.seat)
        # A shell is harder on the boiler.
        return odds.shot(facts["subject"], facts["target"], moving=False) * (0.85 if answer.name else 1)

    return max(decision.options, key=gain)


TACTICS = {"ammunition": _best_shell}
EFFECTS = (
    DWARVES.innate(
        N_("The Chariot's Machinery"),
        N_("Its steam equipment makes the usual pressure rolls. It has one boiler, so an incident stops it all."),
        Script(Hook.MUSTERED, _fit_out),
        bearers=("Armoured chariot", "Armored chariot", "Char blindé"),
        asks=tuple(_GEAR.values()),
    ),
    DWARVES.innate(
        N_("Experimental Ammunition"),
        N_(
            "Before each shot, he may load a Perforating, a Lacerating or a Cluster shell in place of a cannonball. "
            "With a shell, a 2 on his pressure roll is an incident too."
        ),
        Script(Hook.FIRING, _load),
        bearers=("Lor-Arkhon",),
        aliases=("Munitions expérimentales",),
    ),
    *_SHELLS,
)
