"""A table as JSON for a client to draw."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins

from aarklash.cards.profiles import BASE_SIZE, Profile
from aarklash.editions.skirmish.hooks import Stat
from aarklash.editions.skirmish.state import FACE_DOWN, Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Effect


def title(effect: Effect, borne: Borne) -> str:
    return f"{effect.name}/{borne.x:g}" if effect.takes_x else effect.name


def picture(table: Table, unenforced: Callable[[Profile], tuple[str, ...]]) -> dict[str, Any]:
    state, setup = table.state, table.setup
    scenario = table.ruleset.effects[setup.scenario.id]
    return {
        "round": state.round,
        "rounds": setup.scenario.rounds,
        "phase": state.phase.value,
        "scenario": {**to_builtins(setup.scenario), "name": scenario.name, "summary": scenario.summary},
        "battlefield": to_builtins(setup.battlefield),
        "camps": [
            {
                "name": army.name,
                "people": army.people,
                "pile": [None if card == FACE_DOWN else card for card in camp.pile],
                "reserve": [None if card == FACE_DOWN else card for card in camp.reserve],
                "quarry": camp.quarry,
            }
            for army, camp in zip(setup.armies, state.camps, strict=True)
        ],
        "cards": [card.fighter.name for army in setup.armies for card in army.cards],
        "fighters": [_fighter(table, one, unenforced(one.profile)) for one in state.fighters],
        "hands": [
            {"fighter": hand.fighter, "attack": hand.attack, "defence": hand.defence, "spare": hand.spare}
            for hand in (state.combat.hands if state.combat else ())
        ],
    }


def _fighter(table: Table, one: Fighter, unenforced: tuple[str, ...]) -> dict[str, Any]:
    card = one.profile
    lacking = {Stat.AIM: card.aim is None, Stat.FEAR: card.fear is None, Stat.COU: card.fear is not None}
    effects = [(table.ruleset.effects[borne.effect], borne) for borne in one.effects]
    return {
        "id": one.id,
        "seat": one.seat,
        "card": one.card,
        "name": one.name,
        "pose": to_builtins(one.pose),
        "base": BASE_SIZE[card.base],
        "out": one.out,
        "wound": one.wound,
        "activated": one.activated,
        "profile": {**to_builtins(card), "rank": card.rank.value, "size": card.size.value},
        "stats": [
            {
                "stat": stat.value,
                "printed": table.printed(one.id, stat),
                "now": table.mov(one.id) if stat is Stat.MOV else table.value(one.id, stat),
            }
            for stat in Stat
            if not lacking.get(stat)
        ],
        "effects": [
            {"id": effect.id, "kind": effect.kind, "name": title(effect, borne), "summary": effect.summary}
            for effect, borne in effects
        ],
        "unenforced": unenforced,
    }
