"""Abilities of those who serve a war machine, and what a machine is by right."""

from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Base, Machine, Profile, Size
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.define import active, effect, passive
from aarklash.editions.common.hooks import NOTHING, TEST, VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import mines
from aarklash.editions.skirmish.machines.batteries import review, review_in_combat, review_nearby, take_posts
from aarklash.editions.skirmish.machines.crews import beside, own_machines
from aarklash.editions.skirmish.machines.structure import structure_left
from aarklash.editions.skirmish.pieces import Overrides, Radiates, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.states import INERT
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import breach, eliminate
from aarklash.editions.skirmish.state import NO_CARD, Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, pose, within_reach
from aarklash.kernel.decisions import Answer, Area, Placement, rings
from aarklash.kernel.effects import Borne
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REPAIR_TRIED = "repair-tried"


def _agrees(table: Table, bearer: int, borne: Borne, *, wise: bool = True) -> Rule[bool]:
    offer = Answer("use", bearer, name=borne.effect)
    return agrees(table[bearer].seat, "serve-machine", offer, advised=wise, name=borne.effect)


def _repair(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    damaged = [one for one in own_machines(table, bearer) if table[one].breaches and beside(table, bearer, one)]
    for machine in [] if table.foes(bearer) else damaged:
        if _REPAIR_TRIED in table[machine].did or table.modify(Hook.UNALTERABLE, machine, False):
            continue
        # With its last S.P. at stake, a repair has to be likely.
        if (yield from _agrees(table, bearer, borne, wise=borne.x <= (5 if structure_left(table, machine) > 1 else 3))):
            table.note(machine, _REPAIR_TRIED)
            face = yield from roll_die(table, bearer, borne.effect)
            if face == 1:
                yield from breach(table, machine, 1)
            elif face >= borne.x:
                table.update(machine, breaches=table[machine].breaches - 1)
                table.emit("event.repaired", subject=machine, left=structure_left(table, machine))
        return


def _build(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    machines, me = own_machines(table, bearer), table[bearer]
    if not machines or borne.x < 1 or not (yield from _agrees(table, bearer, borne)):
        return
    card = Profile(
        name=N_("Barricade"),
        people=me.profile.people,
        cost=0,
        size=Size.SMALL,
        base=Base.CAVALRY,
        res=10,
        machine=Machine(structure=int(borne.x)),
    )
    name = f"{card.name} {1 + sum(one.profile.name == card.name for one in table.state.fighters)}"
    barricade = table.enlist(Fighter(0, me.seat, NO_CARD, name, card, (Borne("obstacle"),)))

    def check(at: Pose) -> Pose:
        if refusal := objection(table, barricade, at):
            raise refusal
        if not any(within_reach(box_at(at, card.base), table.box(one), mines.FIELDWORKS) for one in machines):
            raise Refused("refusal.not-near", reach=mines.FIELDWORKS)
        return at

    # Broadside on, and off the machine's line of fire.
    spots = mines.spots_near(table, machines[0], (8, 13, 19), (55, -55, 90, -90, 25, -25, 0, 135, -135, 180))
    places = [pose(at.x, at.y, at.facing + 90) for at in spots]
    area = Area((0, 0, *table.terrain.size), rings=rings(map(table.box, machines), mines.FIELDWORKS))
    decision = Placement(me.seat, "barricade", barricade, area, check, places.__iter__)
    if not decision.candidates():
        eliminate(table, barricade, "event.no-room")
        return
    at = yield decision
    table.place(barricade, at)
    table.emit("event.appears", subject=barricade, path=[(at.x, at.y)], facing=at.facing)


def _lay_mines(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (machines := own_machines(table, bearer)) and (yield from _agrees(table, bearer, borne)):
        yield from mines.lay(table, borne.effect, bearer, machines[0])


def _resists(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    return True


def _is_its_own(table: Table, bearer: int, key: str) -> bool:
    """Whether an effect comes from a machine's own cards, from the core rules or from the players."""
    known, borne = table.ruleset.edition_effects.get(key), table.kit(bearer).find(key)
    if known is None or known.kind == "state":
        return True
    if borne is None:
        return False
    if borne.via:
        return borne.via != key and _is_its_own(table, bearer, borne.via)
    return borne.printed or (known.kind == "mark" and borne.by in (None, bearer))


def _as_printed(stat: Stat) -> Overrides:
    def change(table: Table, bearer: int, own: Borne, value: Any) -> Any:
        value = table.on_card(bearer, stat)
        for piece, borne in table.kit(bearer).hooks[VALUE[stat]]:
            applies = borne.effect != own.effect and _is_its_own(table, bearer, borne.effect)
            if applies and (piece.when is None or piece.when.holds(table, bearer, NOTHING)):
                value = piece.modify(table, bearer, borne, value)
        return value

    return Overrides(VALUE[stat], change)


def _unswayed(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    if test.fighter != bearer:  # its gunner is not Inalterable
        return test

    def stays(source: str) -> bool:
        return not source.startswith("effect.") or _is_its_own(table, bearer, source.removeprefix("effect."))

    # What altered a characteristic and what set it right again are both left out.
    terms = [term for term in test.terms if stays(term[0]) and term[0] != f"effect.{borne.effect}"]
    return replace(test, terms=tuple(terms))


def _is_beside(table: Table, machine: int, about: About) -> bool:
    return about.other is not None and about.other != machine and beside(table, about.other, machine)


EFFECTS = (
    effect(
        "rule",
        "war machines",
        N_("Immobile machine"),
        N_(
            "Its crew fires it, turns it and moves it, and an enemy can capture it. It has no combat dice, and makes "
            "no Initiative or Courage test."
        ),
        *INERT,
        Script(Hook.DEPLOYED, take_posts),
        Script(Hook.ROUND_BEGINS, review),
        Script(Hook.PHASE_BEGINS, review_in_combat),
        Radiates(Script(Hook.ACTED, review_nearby), Holds(_is_beside)),
        chapter=11,
        by_right=lambda card: 0 if card.machine is not None and card.machine.crew else None,
    ),
    passive(
        N_("Mechanic/X"),
        N_(
            "In the maintenance phase, if free and in contact with his own machine, may roll a die: on X or more it "
            "regains 1 S.P., and on a 1 it loses 1. A machine gets one attempt a round."
        ),
        Script(Hook.PASSIVE_UPKEEP, _repair),
    ),
    active(
        N_("Sapper/X"),
        N_("After deployment, may put a Small barricade with RES 10 and X S.P. within 20 cm of his machine."),
        Script(Hook.DEPLOYED, _build),
    ),
    active(
        N_("Minelayer"),
        N_(
            "After deployment, may lay a trap and a decoy face down within 20 cm of his machine. Anyone who comes "
            "within 5 cm turns one over. The trap makes a STR 6 Damage roll against everyone within 10 cm."
        ),
        Script(Hook.DEPLOYED, _lay_mines),
    ),
    effect(
        "machine-ability",
        "passive",
        N_("Inalterable"),
        N_(
            "Only the Damage rolls of blows and shots affect it. No spell, miracle or ability of another helps or "
            "harms it or changes its characteristics, and it carries no artefact."
        ),
        Makes(Hook.UNALTERABLE),
        Denies(Hook.HEALS),
        Script(Hook.RESISTS, _resists),
        *map(_as_printed, Stat),
        *(Overrides(TEST[stat], _unswayed) for stat in Stat),
    ),
)
