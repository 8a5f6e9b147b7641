"""A battle as JSON for a client: the whole picture, and the frames that say what has changed."""

from itertools import zip_longest
from typing import Any

from msgspec import to_builtins

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.measures import combat_dice, wound_levels
from aarklash.editions.ragnarok.state import Fighter, State, Unit
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Borne


def _at(at: Pose | None) -> list[float] | None:
    return None if at is None else [at.x, at.y, at.facing]


def _bears(effects: tuple[Borne, ...]) -> list[list[Any]]:
    return [[one.effect, one.x, one.label] for one in effects if not one.known and not one.printed]


def _fighter(one: Fighter) -> dict[str, Any]:
    rare = {"out": one.out, "wounds": one.wounds, "level": one.level, "faith": one.faith, "gems": list(one.gems)}
    rare |= {"bears": _bears(one.effects)}
    return {"id": one.id, "unit": one.unit, "pose": _at(one.pose)} | {
        key: value for key, value in rare.items() if value
    }


def _unit(one: Unit, giving: bool) -> dict[str, Any]:
    return {
        "id": one.id,
        "seat": one.seat,
        "name": one.name,
        "members": list(one.members),
        "pose": _at(one.pose),
        "shape": [one.shape.front, one.shape.scattered, one.shape.sheltered],
        "level": one.level,
        "state": one.morale.value,
        "engaged": one.engaged,
        "in_reserve": one.in_reserve,
        "face_down": 0 if giving else len(one.orders),
        "shown": [order.value for order in one.shown],
        "order": one.order and one.order.value,
        "activated": one.activated,
        "bears": _bears(one.effects),
    }


def _packs(state: State) -> list[dict[str, Any]]:
    return [
        {"seat": seat, "cards": pack.cards, "pose": _at(pack.pose)}
        for seat, camp in enumerate(state.camps)
        for pack in camp.packs
    ]


def _giving(state: State) -> bool:
    return any(camp.sealed for camp in state.camps)


def frame(before: State | None, after: State) -> dict[str, Any]:
    """Saved games hold these, so their keys are part of the record's format. They hold nothing secret."""
    changes: dict[str, Any] = {}
    if before is None or before.fighters is not after.fighters:
        pairs = [
            (was, one) for was, one in zip_longest(before.fighters if before else (), after.fighters) if was is not one
        ]
        if shown := [now for was, one in pairs if (now := _fighter(one)) != (was and _fighter(was))]:
            changes["fighters"] = shown
    was_giving, giving = before is not None and _giving(before), _giving(after)
    if before is None or before.units is not after.units or was_giving != giving:
        both = zip_longest(before.units if before else (), after.units)
        units = [(was, one) for was, one in both if was is not one or was_giving != giving]
        if shown := [now for was, one in units if (now := _unit(one, giving)) != (was and _unit(was, was_giving))]:
            changes["units"] = shown
    if before is None or (before.round, before.phase) != (after.round, after.phase):
        changes |= {"round": after.round, "phase": after.phase.value}
    if before is None or (before.camps is not after.camps and _packs(before) != _packs(after)):
        changes["packs"] = _packs(after)
    return changes


def standing_facts(field: Field) -> dict[str, Any]:
    """What frames leave out, since only today's rules or one seat can tell it."""
    state = field.state
    camps = [
        {
            "name": army.name,
            "people": army.people,
            "chief": camp.chief,
            "refusals": camp.refusals,
            "additional": camp.additional,
        }
        for army, camp in zip(field.setup.armies, state.camps, strict=True)
    ]
    return {
        "camps": camps,
        "orders": [[one.id, *(order.value for order in one.orders)] for one in state.units if one.orders],
    }


def picture(board: Field) -> dict[str, Any]:
    field, setup = board, board.setup
    known = field.ruleset.edition_effects[setup.scenario.id]
    return {
        **frame(None, field.state),
        **standing_facts(field),
        "rounds": setup.scenario.rounds,
        "scenario": to_builtins(setup.scenario) | {"name": known.name, "summary": known.summary},
        "battlefield": to_builtins(setup.battlefield),
        "fighters": [_card(field, one) for one in field.state.fighters],
    }


def _card(field: Field, one: Fighter) -> dict[str, Any]:
    return {
        **_fighter(one),
        "seat": one.seat,
        "name": one.name,
        "base": BASE_SIZE[one.profile.base],
        "levels": wound_levels(field, one.id),
        "dice": combat_dice(field, one.id),
    }
