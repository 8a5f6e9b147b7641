"""Outcomes that move a fighter, mark him or fill his reserves, and the piece that brings outcomes about unbidden."""

from copy import copy

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Amount, Cast, Outcome, figure_of
from aarklash.editions.common.mystic.reserves import gain_faith, gain_gems
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.ground.vision import plain_sight
from aarklash.editions.skirmish.rules.moving import offer_move, offer_place
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Pose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule


class Walks(Outcome, frozen=True):
    """A fighter who is free of any opponent moves up to so far, or else up to his MOV."""

    reach: float | None = None

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        if table[fighter].pose is not None and not table.foes(fighter):
            yield from offer_move(table, fighter, "walk", self.reach or table.mov(fighter))


class Teleports(Outcome, frozen=True):
    """A fighter who is free of any opponent appears at a place that he sees, out of contact."""

    reach: float

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        if table[fighter].pose is None or table.foes(fighter):
            return
        here = table.box(fighter)
        # He must see the place, so a double of his stands in for it on a table of its own.
        trial = Table(table.ruleset, table.setup, copy(table.state))
        double = trial.enlist(replace(table[fighter], effects=(), pose=None))

        def in_view(at: Pose) -> None:
            if here.distance_to(at.x, at.y) > self.reach + TOLERANCE:
                raise Refused("refusal.not-near", reach=self.reach)
            trial.place(double, at)
            ahead = (at.x - here.x) * here.ux + (at.y - here.y) * here.uy > here.half_depth
            if not (ahead and plain_sight(trial, fighter, double, here)):
                raise Refused("refusal.place-unseen", subject=fighter)

        yield from offer_place(table, fighter, "teleport", [here], self.reach, also=in_view, optional=True)


class Injures(Outcome, frozen=True):
    """A result of the Wound Table, with no Damage roll."""

    harm: int

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        return wound_directly(table, cast.power, fighter, self.harm)


class Gives(Outcome, frozen=True):
    """The fighter has another effect for a while."""

    grant: Grant
    until: Until

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        yield from ()
        if not table[fighter].out:
            grant = self.grant
            table.gain(fighter, grant.effect, self.until, cast.x if grant.x is None else grant.x, grant.label)
            table.emit("event.gains", subject=fighter, name=grant.effect)


class DrawsGems(Outcome, frozen=True):
    """The caster gains gems of this element, or of those that he picks."""

    count: Amount
    element: int | None = None

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        if not table[cast.caster].out and table[cast.caster].profile.pow is not None:
            yield from gain_gems(table, cast.caster, max(figure_of(self.count, table, cast), 0), self.element)


class DrawsFaith(Outcome, frozen=True):
    """The caster gains T.F."""

    points: Amount

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[None]:
        yield from ()
        if not table[cast.caster].out and table[cast.caster].profile.aspects is not None:
            gain_faith(table, cast.caster, max(figure_of(self.points, table, cast), 0))


class Causes(Trigger, frozen=True):
    """Outcomes at a moment, for the bearer or for the other. The bearer stands for their caster."""

    moment: str
    outcomes: tuple[Outcome, ...]
    on_other: bool = False
    once_a_round: bool = False

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        target, deed = about.other if self.on_other else bearer, f"caused:{borne.effect}:{self.moment}"
        if target is None or table[target].pose is None or table[bearer].pose is None:
            return
        if self.once_a_round:
            if deed in table[bearer].did:
                return
            table.note(bearer, deed)
        table.emit("event.comes-into-play", subject=bearer, name=borne.effect)
        cast = Cast(bearer, borne.effect, (target,), int(borne.x))
        for outcome in self.outcomes:
            if not table[target].out:
                yield from outcome.apply(table, cast, target)
