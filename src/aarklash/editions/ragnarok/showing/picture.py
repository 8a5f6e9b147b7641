"""A battle as JSON for a client: the whole picture, and the frames that say what has changed."""

from itertools import zip_longest
from typing import Any

from msgspec import to_builtins

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.arena import stats_on
from aarklash.editions.common.card_faces import gloss
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.ragnarok.deployment.battlefields import entries, zones
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.mystic.mystics import aura_of_faith
from aarklash.editions.ragnarok.state import FACE_DOWN, Fighter, Order, Phase, Shape, State, Unit
from aarklash.editions.ragnarok.units.command import leadership
from aarklash.editions.ragnarok.units.measures import combat_dice, domination, mov_of, wound_levels
from aarklash.editions.ragnarok.victory.scenarios import terms_of
from aarklash.geometry.shapes import Pose
from aarklash.kernel.effects import Borne


def _at(at: Pose | None) -> list[float] | None:
    return None if at is None else [at.x, at.y, at.facing]


def _bears(effects: tuple[Borne, ...]) -> list[list[Any]]:
    return [[one.effect, one.x, one.label, one.until.value] for one in effects if not one.known and not one.printed]


def _fighter(one: Fighter) -> dict[str, Any]:
    rare = {"out": one.out, "wounds": one.wounds, "level": one.level, "faith": one.faith, "gems": list(one.gems)}
    rare |= {"bears": _bears(one.effects), "independent": one.independent}
    return {"id": one.id, "seat": one.seat, "unit": one.unit, "pose": _at(one.pose)} | {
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


def _fray(state: State) -> dict[str, Any] | None:
    fray = state.fray
    return None if fray is None else {"units": list(fray.units), "pairs": list(map(list, fray.pairs))}


def _sides(state: State) -> list[dict[str, Any]]:
    sides = state.combat.sides if state.combat else ()
    return [{"fighters": list(one.fighters), "attack": one.attack, "defence": one.defence} for one in sides]


def _mines(state: State) -> list[list[float]]:
    """Each counter's place among them all, its seat and where it lies."""
    return [[number, one.seat, one.x, one.y] for number, one in enumerate(state.mines) if not one.shown]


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
    if after.mines and (before is None or _mines(before) != _mines(after)):
        changes["mines"] = _mines(after)
    if before is None or (before.fray is not after.fray and _fray(before) != _fray(after)):
        changes["fray"] = _fray(after)
    if before is None or (before.combat is not after.combat and _sides(before) != _sides(after)):
        changes["sides"] = _sides(after)
    return changes


def standing_facts(field: Field) -> dict[str, Any]:
    """What frames leave out, since only today's rules or one seat can tell it."""
    state, setup = field.state, field.setup
    camps = [
        {
            "name": army.name,
            "people": army.people,
            "chief": camp.chief,
            "refusals": camp.refusals,
            "additional": camp.additional,
            "score": terms_of(field).score(field, seat),
        }
        for seat, (army, camp) in enumerate(zip(setup.armies, state.camps, strict=True))
    ]
    # Troops under the same effects are alike, so the first of each group speaks for it.
    firsts = [group[0] for unit in state.units for group in field.groups(unit.members)]
    readable = [one for one in state.units if one.orders and Order.FACE_DOWN not in one.orders]
    mustered = sum([len(army.profiles) for army in setup.armies])
    return {
        "camps": camps,
        "orders": [[one.id, *(order.value for order in one.orders)] for one in readable],
        "traps": [one.trap for one in state.mines],
        "laid": _own_packs(field),
        "unknown": [one.id for one in state.units if one.unknown],
        "values": [value for one in firsts for value in _values(field, one)],
        "commanders": [[one, reach] for one in firsts if (reach := leadership(field, one))],
        "faithful": [[one, aura_of_faith(field, one)] for one in firsts if field[one].profile.aspects],
        "domination": {str(one.id): domination(field, one.id) for one in state.units if one.pose},
        "entries": [[seat, *edge] for seat in (0, 1) for edge in entries(setup, seat, max(state.round, 1))],
        "exits": terms_of(field).exits(field),
        "newcomers": [_fighter(one) | {"card": _card(field, one)} for one in state.fighters[mustered:]],
    }


def _own_packs(field: Field) -> list[dict[str, Any]]:
    """Those that the viewer may look at, with the ranks that they stand for."""
    packs = [pack for camp in field.state.camps for pack in camp.packs if pack.unit != FACE_DOWN]
    return [in_ranks(field, pack.unit, pack.pose, pack.shape) for pack in packs if pack.pose]


def in_ranks(field: Field, unit: int, at: Pose, shape: Shape | None) -> dict[str, Any]:
    """A Unit as it would stand about a point: each base is ahead of that point and beside it, then wide and deep."""
    ranks = ranks_of(field, unit, shape)
    bases = [
        (*offset, *BASE_SIZE[field[one].profile.base]) for one, offset in zip(ranks.members, ranks.offsets, strict=True)
    ]
    return {"unit": unit, "at": _at(at), "bases": bases, "size": (ranks.width, ranks.depth)}


def _values(field: Field, fighter: int) -> list[tuple[int, str, float]]:
    hooks = field.kit(fighter).hooks
    return [
        (fighter, stat.value, mov_of(field, fighter) if stat is Stat.MOV else field.value(fighter, stat))
        for stat, hook in VALUE.items()
        if hook in hooks or field.state.radiant
    ]


def picture(board: Field) -> dict[str, Any]:
    """`cards` holds each different card once, and a fighter names his by its place there."""
    field = board
    setup, effects, speaker = field.setup, field.ruleset.edition_effects, field.edition.words()
    known, places = effects[setup.scenario.id], dict[Any, int]()
    cards, fighters = list[dict[str, Any]](), []
    for one in field.state.fighters:
        key = (one.profile, one.extras, tuple([borne for borne in one.effects if borne.printed or borne.known]))
        if places.setdefault(key, len(cards)) == len(cards):
            cards.append(_card(field, one))
        fighters.append(_fighter(one) | {"card": places[key]})
    return {
        **frame(None, field.state),
        **standing_facts(field),
        "rounds": setup.scenario.rounds,
        "scenario": to_builtins(setup.scenario) | {"name": known.name, "summary": known.summary},
        "options": setup.options,
        "battlefield": to_builtins(setup.battlefield),
        "zones": [[seat, *zone] for seat in (0, 1) for zone in zones(setup, seat)],
        "phases": [(one.value, speaker.word(f"phase.{one}")) for one in Phase if one is not Phase.APPROACH],
        "fighters": fighters,
        "cards": cards,
        "glossary": {
            key: {"kind": one.kind, "name": one.name, "summary": one.summary, "takes_x": one.takes_x} | gloss(one)
            for key, one in effects.items()
        },
    }


def _card(field: Field, one: Fighter) -> dict[str, Any]:
    card, reader = one.profile, field.edition.cards
    read = [(text, reader.parse(text)) for text in card.abilities + card.equipment]
    known = [borne.effect for borne in one.effects if borne.known and borne.effect not in field.setup.options]
    return {
        "name": one.name,
        "cost": field.cost(one.id),
        "base": BASE_SIZE[card.base],
        "levels": wound_levels(field, one.id),
        "dice": combat_dice(field, one.id),
        "profile": {**to_builtins(card), "rank": card.rank.value, "size": card.size.value},
        "printed": {stat.value: field.on_card(one.id, stat) for stat in stats_on(card)},
        "innate": [[borne.effect, borne.x, borne.label] for borne in one.effects if borne.printed and not borne.known],
        "powers": known,
        "unenforced": list(reader.read(card).unknown),
        "written": [[borne.effect, borne.x, borne.label, text] for text, borne in read if borne and borne.label],
        "gear": [text for text, borne in read if borne is None and text in card.equipment],
    }
