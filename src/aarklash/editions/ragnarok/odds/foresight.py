"""The chances beside a volley's target and a charge, from what their player can see."""

from collections.abc import Iterator
from copy import copy

from msgspec.structs import replace

from aarklash.editions.encounters import Prospect, UnitOutlooks
from aarklash.editions.outlooks import BANDS
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import fray_of
from aarklash.editions.ragnarok.melee.frays import FOUGHT
from aarklash.editions.ragnarok.odds.encounters import clash_of, volley_of
from aarklash.editions.ragnarok.rules.shots import Aim, marksmen
from aarklash.editions.ragnarok.state import FIRST_UNIT, Phase, Volley
from aarklash.editions.ragnarok.units.measures import between
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import step


class RagnarokOutlooks(UnitOutlooks):
    def foresees(self, decision: Decision, answer: Answer) -> bool:
        return (decision.kind, answer.verb) in (("target", "fire"), ("charge", "charge"))

    def prospects(self, board: Field, answer: Answer, *, measuring: bool) -> Iterator[Prospect]:
        if answer.subject is not None and answer.target is not None:
            # A counter that is face down may be a decoy, and any guess at it would mislead.
            board.state.mines = ()
            way = _volleys if answer.verb == "fire" else _charge
            yield from way(board, answer.subject, answer.target, measuring)


def _alone(field: Field, unit: int, target: int) -> None:
    """Lift all but the two Units and their fray, since the help of any other would tell how near it is."""
    kept = {unit, *fray_of(field, target)}
    for other in [one for one in field.state.units if one.pose and one.id not in kept]:
        field.place(other.id, dict.fromkeys(other.members))
    field.state.radiant = tuple(one for one in field.state.radiant if field[one].unit == unit)


def _volleys(field: Field, unit: int, target: int, measuring: bool) -> Iterator[Prospect]:
    enemy, independent = (target, None) if target >= FIRST_UNIT else (field[target].unit, target)
    busy = {one for volley in field.unit(unit).volleys for one in volley.marksmen}
    shots = Aim(field, unit, enemy).shots([one for one in marksmen(field, unit) if one not in busy], independent)
    volley = Volley(tuple(shot.marksman for shot in shots), enemy, independent)
    for band, ranges in ({"": None} if measuring else BANDS).items():
        board = Field(field.ruleset, field.setup, copy(field.state))
        if ranges is not None:
            board.state.radiant = ()
            for one in volley.marksmen:
                if weapon := (card := board[one].profile).weapon:
                    board.update(one, profile=replace(card, weapon=replace(weapon, ranges=ranges)))
        # Whether the test is passed depends on how near the target's commanders are.
        facts = ("b-tests", *["b-routs"] * measuring, "b-destroyed", "hurts-a-friend")
        yield Prospect(band, volley_of(board, unit, volley)._replace(facts=()), facts, ("", "losses"))


def _charge(field: Field, unit: int, target: int, measuring: bool) -> Iterator[Prospect]:
    """The charge and the fray that follows, as if nobody else moved and the target did not react."""
    reach = charges.charge_reach(field, unit, target)
    if field.unit(target).level != field.unit(unit).level:
        return
    if not measuring:
        _alone(field, unit, target)
        reach = between(field, unit, target) + reach / 2
    fray = {unit, *fray_of(field, target)}
    for other in field.state.units:
        if other.engaged and other.id not in fray:
            field.note(other.id, FOUGHT)
    field.update_unit(target, orders=(), shown=())
    field.state.agenda = (step("round.phase", Phase.COMBAT.value),)
    charges.assail(field, unit, target, reach, charging=True)
    encounter = clash_of(field, unit, target, field.state.round)._replace(facts=("a-advantage",))
    case = "unanswered" if measuring else "unanswered-in-reach"
    yield Prospect(case, encounter, ("no-combat", "b-routs", "a-routs"), ("own-losses", "losses"))
