"""A table as JSON for a client: the whole picture, and the frames that say what has changed."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from msgspec import to_builtins

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.arena import stats_on
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.skirmish.incarnation.faces import told
from aarklash.editions.skirmish.state import FACE_DOWN, Fighter, State, Zone
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Effect, Until

# What an edition reads on a fighter's card.
Reading = Callable[[Table, int], dict[str, Any]]
_RARE = ("level", "faith", "breaches")


def frame(before: State | None, after: State) -> dict[str, Any]:
    """Saved games hold these, so their keys are part of the record's format."""
    changes: dict[str, Any] = {}
    if before is None or before.fighters is not after.fighters:
        old = before.fighters if before else ()
        pairs = [(was, one) for was, one in zip_longest(old, after.fighters) if was is not one]
        if shown := [_shown(one) for was, one in pairs if was is None or _shown(was) != _shown(one)]:
            changes["fighters"] = shown
    if before is None or (before.round, before.phase) != (after.round, after.phase):
        changes |= {"round": after.round, "phase": after.phase.value}
    if before is None or (before.combat is not after.combat and _hands(before) != _hands(after)):
        changes["hands"] = _hands(after)
    # Compared as they are shown, or the frame itself would tell that a hidden side had changed.
    if (markers := _markers(after)) != (_markers(before) if before else []):
        changes["markers"] = markers
    if after.zones != (before.zones if before else ()):
        changes["patches"] = [_zone(after, one) for one in after.zones]
    return changes


def _zone(state: State, zone: Zone) -> dict[str, Any]:
    shown = {key: getattr(zone, key) for key in ("id", "effect", "look", "radius", "half", "x", "body")}
    at = [zone.at.x, zone.at.y, zone.at.facing]
    return shown | {"seat": state.fighters[zone.owner].seat, "at": at, "size": list(zone.size)}


def _markers(state: State) -> list[dict[str, Any]]:
    return [
        {"effect": one.effect, "seat": one.seat, "x": one.x, "y": one.y, "real": one.real if one.shown else None}
        for one in state.markers
    ]


def _shown(one: Fighter) -> dict[str, Any]:
    bears = [borne for borne in one.effects if not borne.known]
    ends = [borne.until.value for borne in bears]
    return {
        "id": one.id,
        "pose": None if one.pose is None else [one.pose.x, one.pose.y, one.pose.facing],
        "out": one.out,
        "wound": one.wound,
        "activated": one.activated,
        "bears": [[borne.effect, borne.x, borne.label] for borne in bears],
        # Left out where they are nothing, as for most fighters.
        **{key: value for key in _RARE if (value := getattr(one, key))},
        **({"gems": list(one.gems)} if one.gems else {}),
        **({} if one.aboard is None else {"aboard": one.aboard}),
        **({} if one.bound is None else {"bound": one.bound}),
        **({"ends": ends} if ends.count(Until.GAME) < len(ends) else {}),
        # A machine can be captured, and a summoned creature can rebel.
        **({"seat": one.seat} if one.profile.machine or one.summoner is not None else {}),
    }


def _hands(state: State) -> list[dict[str, Any]]:
    def swings(fighter: int) -> dict[str, Any]:
        made = [one for one in (state.combat.swings if state.combat else ()) if one.attacker == fighter]
        # Left out where attacks have no chosen difficulty.
        return (
            {"swings": [[one.difficulty, one.hits, one.target, one.guard or 0, one.tried] for one in made]}
            if made
            else {}
        )

    return [
        {"fighter": hand.fighter, "attack": hand.attack, "defence": hand.defence, "spare": hand.spare}
        | swings(hand.fighter)
        for hand in (state.combat.hands if state.combat else ())
    ]


def standing_facts(table: Table, reading: Reading) -> dict[str, Any]:
    """What frames leave out, since only today's rules or one seat can tell it."""
    auras, hooks = table.aura_hooks, [table.kit(one.id).hooks for one in table.state.fighters]
    changed = [
        [one.id, stat.value, table.mov(one.id) if stat is Stat.MOV else table.value(one.id, stat)]
        for one in table.state.fighters
        for stat, hook in VALUE.items()
        if hook in hooks[one.id] or hook in auras
    ]
    camps = [
        {
            "name": army.name,
            "people": army.people,
            "pile": [None if card == FACE_DOWN else card for card in camp.pile],
            "reserve": [None if card == FACE_DOWN else card for card in camp.reserve],
            "quarry": camp.quarry,
            "face_up": camp.shown,
            "counters": camp.counters,
        }
        for army, camp in zip(table.setup.armies, table.state.camps, strict=True)
    ]
    fighters, mustered = table.state.fighters, sum([len(army.profiles) for army in table.setup.armies])
    return {
        "camps": camps,
        "values": changed,
        "granted": [
            [one.id, borne.effect, borne.x, borne.label, borne.via]
            for one in fighters
            for borne in table.kit(one.id).held
            if borne.via
        ],
        "newcomers": [_card(table, one, reading) for one in fighters[mustered:]],
        "traps": [one.real for one in table.state.markers],
    }


def picture(table: Table, reading: Reading, gloss: Callable[[Effect], dict[str, Any]]) -> dict[str, Any]:
    setup, effects = table.setup, table.ruleset.effects
    scenario = to_builtins(setup.scenario)
    if not scenario.get("name") and (known := effects.get(setup.scenario.id)):
        scenario |= {"name": known.name, "summary": known.summary}
    if setup.incarnation and (cards := dict.fromkeys(one.scenario for one in setup.incarnation.sides if one.scenario)):
        # The setup holds the same in English.
        words = table.edition.words()
        scenario["name"] = " / ".join(words.name(card.name) for card in cards)
        scenario["summary"] = " ".join(told(words, card) for card in cards)
    return {
        **frame(None, table.state),
        **standing_facts(table, reading),
        "rounds": setup.scenario.rounds,
        "scenario": scenario,
        "options": setup.options,
        "battlefield": to_builtins(setup.battlefield),
        "fighters": [_card(table, one, reading) for one in table.state.fighters],
        "glossary": {
            key: {"kind": one.kind, "name": one.name, "summary": one.summary, "takes_x": one.takes_x} | gloss(one)
            for key, one in effects.items()
        },
    }


def _card(table: Table, one: Fighter, reading: Reading) -> dict[str, Any]:
    card = one.profile
    return {
        **_shown(one),
        "seat": one.seat,
        "card": one.card,
        "name": one.name,
        "cost": table.cost(one.id),
        **reading(table, one.id),
        "base": BASE_SIZE[card.base],
        "profile": {**to_builtins(card), "rank": card.rank.value, "size": card.size.value},
        "printed": {stat.value: table.on_card(one.id, stat) for stat in stats_on(card)},
    }
