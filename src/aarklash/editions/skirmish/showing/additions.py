"""What mystics and machines add to the picture of a skirmish, and to measuring on it."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.card_faces import gloss
from aarklash.editions.common.mystic.powers import Power, power_of
from aarklash.editions.common.reader import CardReader
from aarklash.editions.skirmish.ground.movement import level_ahead
from aarklash.editions.skirmish.incarnation.faces import face
from aarklash.editions.skirmish.incarnation.showing import panels as cards_shown
from aarklash.editions.skirmish.machines.hauling import haul
from aarklash.editions.skirmish.machines.passengers import exits
from aarklash.editions.skirmish.machines.structure import is_immobile
from aarklash.editions.skirmish.mystic.believers import aura_of_faith, in_aura_of_faith, is_faithful, of_his_flock
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.opposing import reach_of
from aarklash.editions.skirmish.showing import measuring
from aarklash.editions.skirmish.showing.panels import trappings
from aarklash.editions.skirmish.showing.picture import picture, standing_facts
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.transport import could_carry
from aarklash.geometry.shapes import Pose, distance
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Speaker

# How far from a way out of a vehicle a tap still means it.
_SNAP = 4.0


def whole_picture(table: Table, speaker: Speaker) -> dict[str, Any]:
    return picture(table, partial(card, table.edition.cards), _gloss) | trappings(table, speaker, cards_shown(table))


def all_standing_facts(table: Table, speaker: Speaker) -> dict[str, Any]:
    return standing_facts(table, partial(card, table.edition.cards)) | trappings(table, speaker, cards_shown(table))


def _gloss(effect: Effect) -> dict[str, Any]:
    return {"figures": face(effect)} if effect.kind == "experience" else gloss(effect)


def powers(table: Table, fighter: int) -> list[str]:
    """The spells and miracles that a fighter knows, and the wonders of his relics."""
    effects, own = table.ruleset.effects, [one for one in table[fighter].effects if one.effect in table.ruleset.effects]
    pieces = [piece for one in own if not one.known for piece in effects[one.effect].pieces]
    names = [one.effect for one in own if one.known] + [piece.power for piece in pieces if isinstance(piece, Invokes)]
    return [name for name in names if name in effects and isinstance(effects[name].card, Power)]


def card(reader: CardReader, table: Table, fighter: int) -> dict[str, Any]:
    profile = table[fighter].profile
    # The card whose extras each mustered fighter has: not its staff, nor its crew.
    owners = [
        one if place < one.count else None
        for army in table.setup.armies
        for one in army.cards
        for place in range(len(one.profiles))
    ]
    own = owners[fighter] if fighter < len(owners) else None
    read = [(text, reader.parse(text)) for text in profile.abilities + profile.equipment]
    return {
        "unenforced": [*reader.read(profile).unknown, *(reader.extras(own)[1] if own else ())],
        "powers": powers(table, fighter),
        "written": [[borne.effect, borne.x, borne.label, text] for text, borne in read if borne and borne.label],
        "gear": [text for text, borne in read if borne is None and text in profile.equipment],
    }


def measures(table: Table, decision: Decision | None, fighter: int) -> dict[str, Any]:
    found = measuring.measures(table, decision, fighter)
    faithful = is_faithful(table, fighter)
    near = [one for one in table.standing(table[fighter].seat) if faithful and in_aura_of_faith(table, fighter, one)]
    return found | {
        "faith": aura_of_faith(table, fighter) if faithful else 0,
        "believers": [one for one in near if one != fighter and of_his_flock(table, fighter, one)],
        "powers": {name: max(reach_of(table, fighter, power_of(table, name)), 0) for name in powers(table, fighter)},
    }


def intend(table: Table, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
    """Nobody can lay a base flush with a pointer, so one dropped on a vehicle, or by it to alight, finds the access."""
    for at in _by_the_access(table, decision, place):
        with suppress(Refused):
            return _as_dropped(table, decision, replace(place, at=at))
    return _as_dropped(table, decision, place)


def _by_the_access(table: Table, decision: Decision, place: Answer) -> list[Pose]:
    fighter, at = place.subject, place.at
    if at is None or fighter is None or fighter not in range(len(table.state.fighters)):
        return []
    me = table[fighter]
    if decision.kind == "alight" and me.aboard is not None and decision.refusal(place):
        places = sorted(exits(table, me.aboard, fighter), key=lambda one: distance(at.x, at.y, one.x, one.y))
        return [one for one in places if distance(at.x, at.y, one.x, one.y) <= _SNAP]
    if decision.kind not in (*measuring.BEFORE_MOVING, "walk", "run") or me.pose is None or level_ahead(table, fighter):
        return []
    start = me.pose
    for vehicle in table.standing(me.seat):
        if table.box(vehicle).distance_to(at.x, at.y) == 0 and could_carry(table, vehicle, fighter):
            return sorted(exits(table, vehicle, fighter), key=lambda one: distance(start.x, start.y, one.x, one.y))
    return []


def _as_dropped(table: Table, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
    """An immobile machine that is dragged goes at the pace of its servants, not at its own."""
    if isinstance(decision, Placement):
        return [place], decision.accept(place)
    machine = place.subject
    if machine is None or Answer("walk", machine) not in decision.options or not is_immobile(table, machine):
        return measuring.intend(table, decision, place)
    paces = [pace for pace in ("walk", "run") if Answer(pace, machine) in decision.options]
    # Hauling changes nothing before it asks for the place.
    asked = [one for pace in paces if isinstance(one := next(haul(table, machine, pace), None), Placement)]
    if not asked:
        raise Refused("refusal.cannot-move")
    chosen = next((one for one in asked if one.refusal(place) is None), asked[-1])
    return [Answer(chosen.kind, machine), place], chosen.accept(place)[machine]
