"""What mystics and machines add to the picture of a skirmish, and to measuring on it."""

from typing import Any

from aarklash.editions.c3 import measuring
from aarklash.editions.c3.abilities.printed import CardReader
from aarklash.editions.c3.card_faces import figures, upkeep
from aarklash.editions.c3.machines.hauling import haul
from aarklash.editions.c3.machines.structure import is_immobile
from aarklash.editions.c3.mystic.believers import aura_of_faith, in_aura_of_faith, is_faithful, of_his_flock
from aarklash.editions.c3.mystic.invoking import Invokes
from aarklash.editions.c3.mystic.opposing import reach_of
from aarklash.editions.c3.mystic.powers import Power, power_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import Refused


def gloss(effect: Effect) -> dict[str, Any]:
    if not isinstance(effect.card, Power):
        return {}
    return {"school": effect.card.school.value, "figures": figures(effect), "upkeep": upkeep(effect)}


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
    if decision is not None and decision.kind == "act" and Answer("run", fighter) not in decision.options:
        found["cells"] = [cell for cell in found["cells"] if cell[2] != "run"]
    faithful = is_faithful(table, fighter)
    near = [one for one in table.standing(table[fighter].seat) if faithful and in_aura_of_faith(table, fighter, one)]
    return found | {
        "faith": aura_of_faith(table, fighter) if faithful else 0,
        "believers": [one for one in near if one != fighter and of_his_flock(table, fighter, one)],
        "powers": {name: max(reach_of(table, fighter, power_of(table, name)), 0) for name in powers(table, fighter)},
    }


def intend(table: Table, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
    """An immobile machine that is dragged goes at the pace of its servants, not at its own."""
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
