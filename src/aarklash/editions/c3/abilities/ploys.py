"""Abilities of timing and of position."""

from aarklash.editions.common.conditions import All, Condition, Not
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Sets
from aarklash.editions.skirmish.conditions import Free
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.ground.vision import plain_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.moving import offer_move
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.awareness import SENSES, Senses, sight_if_facing
from aarklash.editions.skirmish.talents.reinforcement import (
    GONE,
    RETURNS_AT,
    bases_of,
    come_back,
    roll_for_the_cheapest,
)
from aarklash.geometry.shapes import Pose, bearing, gap
from aarklash.geometry.sight import Sight, in_front
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_AWARE_WITHIN, _RETURNS_WITHIN = 20, 10


class _WouldSee(Condition, frozen=True):
    """The bearer does not see the other, and would see so much of him if he faced him."""

    seen: Sight

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        if about.other is None or plain_sight(table, bearer, about.other, about.detail):
            return False
        return sight_if_facing(table, bearer, about) is self.seen


def _infiltrate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.round == 1 and table[bearer].pose is not None and not table[bearer].level:
        yield from offer_move(table, bearer, "infiltrate", borne.x, "event.infiltrates")


def _reorient(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me = table[bearer]
    # Outside the activation phase only a mystic has anything to look at, and only he needs to see his friends.
    mystic = bool(any(me.gems) or me.faith)
    if me.pose is None or not (mystic or table.state.phase is Phase.ACTIVATION):
        return
    box = table.box(bearer)
    enemies = sorted(table.standing(1 - me.seat), key=lambda enemy: gap(box, table.box(enemy)))
    others = enemies + [friend for friend in table.standing(me.seat) if mystic and friend != bearer]
    if all(in_front(box, table.box(other)) for other in others):
        return
    facings = {Answer("face", bearer, one): bearing(box.x, box.y, table.box(one).x, table.box(one).y) for one in others}
    for angle in (45, 90, 135):
        facings[Answer("turn-right", bearer, values=(angle,))] = (box.facing + angle) % 360
        facings[Answer("turn-left", bearer, values=(angle,))] = (box.facing - angle) % 360
    facings[Answer("turn-about", bearer)] = (box.facing + 180) % 360
    poses = {answer: Pose(box.x, box.y, facing) for answer, facing in facings.items() if facing != box.facing}
    options = [answer for answer, at in poses.items() if objection(table, bearer, at) is None]
    behind = bool(enemies) and not in_front(box, table.box(enemies[0]))
    options.insert(int(behind and Answer("face", bearer, enemies[0]) in options), Answer("keep-facing", bearer))
    answer = yield from choose(me.seat, "reorient", options, subject=bearer)
    if answer in poses:
        table.place(bearer, poses[answer])
        table.emit("event.reorients", subject=bearer, path=[(box.x, box.y)], facing=poses[answer].facing)


def _reinforce(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if friends := bases_of(table, table[bearer].seat):
        fighter = yield from roll_for_the_cheapest(table, bearer, borne, table.cost)
        if fighter is None:
            return
        around, reach = table.modify(RETURNS_AT, fighter, (friends, _RETURNS_WITHIN))
        if around:
            _restore(table, fighter)
            yield from come_back(table, fighter, around, reach)
        else:
            table.emit("event.not-yet-back", subject=fighter)


def _restore(table: Table, fighter: int) -> None:
    """He has what his card prints and his virtues, and what he may do once a game stays done."""
    me, effects = table[fighter], table.ruleset.edition_effects
    kept = [one for one in me.effects if effects[one.effect].kind == "virtue" or "spent" in effects[one.effect].tags]
    table.bear(fighter, (*table.edition.cards.read(me.profile).effects, *kept))
    table.update(fighter, extras=sum(effects[one.effect].cost for one in kept))


_FIRING = Styled("fire")

EFFECTS = (
    passive(
        N_("Consciousness"),
        N_(
            "Within 20 cm, spots any hidden Scout, and needs no line of sight to charge or to use or oppose a spell "
            "or a miracle. He may fire behind him, if nothing is in the way."
        ),
        Sets(SENSES, _AWARE_WITHIN),
        Sets(Hook.SIGHT, Sight.CLEAR, when=All((Not(_FIRING), Senses()))),
        *(
            Sets(Hook.SIGHT, seen, when=All((_FIRING, Senses(), _WouldSee(seen))))
            for seen in (Sight.PARTIAL, Sight.CLEAR)
        ),
    ),
    passive(
        N_("Infiltration/X"),
        N_("Before the first round's Tactical roll, may move X cm on the ground, though not into contact."),
        Script(Hook.STRATEGY, _infiltrate, when=Free()),
        tags=("distance",),
    ),
    passive(
        N_("Reinforcement"),
        N_(
            "In each maintenance phase, his camp rolls for the cheapest such fighter that it has lost. On 1 or 2 he is "
            "gone for good. On 5 or 6 he returns within 10 cm of a friend, without spells, miracles or artefacts."
        ),
        Script(Hook.RETURNS, _reinforce),
    ),
    GONE,
    active(
        N_("Reorientation"),
        N_("At the start of a phase, may turn on the spot if no enemy is in contact."),
        Script(Hook.ROUND_BEGINS, _reorient, when=Free()),
        Script(Hook.PHASE_BEGINS, _reorient, when=Free()),
    ),
)
