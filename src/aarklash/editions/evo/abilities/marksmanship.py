"""Abilities of those who fire, and of those fired at."""

from aarklash.editions.common.conditions import All, Has, Not
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.pieces import Adds, Sets
from aarklash.editions.evo.firing import CLOSE, COVERED, DISTRIBUTION
from aarklash.editions.evo.special_shots import AIMING, ASSAULT_SHOT, CUMULATIVE, DISENGAGED, HASTY, note_disengagement
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.deeds import BUSY, CALLED, CAST, FIRED, RAN, Deed, Does
from aarklash.editions.skirmish.rules.pieces import Bonus, Offers, OneDoesNotFail, Rerolls, Styled
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_HARASSING = "harassing"
_UNDER_COVER = 2


def _has_anyway(shot: str) -> Holds:
    """He may make this shot by right, and not only by the ability that grants it."""
    return Holds(lambda table, bearer, _: any(one.effect == shot for one in table[bearer].effects))


def _cumulative(kind: str, shot: str) -> Changes:
    return Changes(CUMULATIVE, lambda table, bearer, borne, kinds: (*kinds, kind), when=_has_anyway(shot))


def _target(table: Table, bearer: int, borne: Borne, harder: int) -> int:
    """Of two hindrances, his and that of moving under cover, the greater counts."""
    x = int(borne.x)
    return harder + (max(x - _UNDER_COVER, 0) if x > 0 and table.has(bearer, "under-cover") else x)


def _may_begin_harassing(table: Table, bearer: int, about: About) -> bool:
    """A mystic must say so before his first roll, which it hinders."""
    me = table[bearer]
    if not is_mystic(me.profile) or table.has(bearer, _HARASSING):
        return False
    return not table.foes(bearer) and {CAST, CALLED, FIRED, RAN, BUSY, DISENGAGED}.isdisjoint(me.did)


def _last_moves(table: Table, bearer: int, borne: Borne, deeds: tuple[Deed, ...]) -> tuple[Deed, ...]:
    """A run for one who has not moved yet, and otherwise a second walk."""
    if table.foes(bearer) or not {RAN, BUSY, DISENGAGED}.isdisjoint(table[bearer].did):
        return deeds
    pace = "run" if bearer in table.turn.waiting else "walk"

    def move() -> Rule[None]:
        yield from ()
        table.note(bearer, BUSY)
        table.stop_waiting(bearer)
        table.then(step("turn.carry-out", bearer, 0, -1.0, pace))

    return (*deeds, Deed(Answer(f"last-{pace}", bearer), move))


def _begin_harassing(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    yield from ()
    table.confer(bearer, _HARASSING, Until.ROUND)


EFFECTS = (
    active(
        N_("Assault fire"),
        N_("May use Assault firing with any weapon. If his weapon allows it anyway, its difficulty is 4."),
        Sets(ASSAULT_SHOT, 4, when=_has_anyway("assault-firing")),
        grants=("assault-firing",),
    ),
    active(
        N_("Bull's eye"),
        N_("An Aimed shot is a cumulative action for him, so he may also walk."),
        _cumulative(AIMING, "aimed-shot"),
    ),
    active(
        N_("Rapid reloading"),
        N_(
            "As an exclusive action, may make two Aim tests against one target, 2 harder at close range and 1 harder "
            "at medium. For a Character who could do so anyway, it is a cumulative action."
        ),
        _cumulative(HASTY, "rapid-reloading-shot"),
        grants=("rapid-reloading-shot",),
    ),
    active(
        N_("Harassment"),
        N_("May end his activation with a run, or with a second walk. His AIM, POW and Faith rolls then have -1."),
        Offers(Routine("fire-run", ("fire", "run"), adopts=_HARASSING)),
        Offers(Routine("walk-fire-walk", ("walk", "fire", "walk"), adopts=_HARASSING)),
        Script(Hook.DISENGAGING, note_disengagement),
        Does(_begin_harassing, free=False, when=Holds(_may_begin_harassing)),
    ),
    mark(
        N_("Harassing"),
        N_("Ends this activation with a run or a second walk, and has -1 on AIM, POW and Faith rolls."),
        Bonus(-1, on=(Stat.AIM, Stat.POW, Stat.FAITH), when=Not(Has("instinctive-firing"))),
        Changes(Hook.DEEDS, _last_moves),
        Lapses((Hook.ACTED,)),
    ),
    passive(
        N_("Instinctive firing"),
        N_("Has no penalty for Harassment or for a Covered target, and has +1 on his distribution rolls."),
        Sets(COVERED, 0),
        Adds(DISTRIBUTION, 1),
    ),
    passive(
        N_("Master marksman"),
        N_("May take the cumulative firing action twice, with a different kind of shot each time if he can."),
        Adds(Hook.SHOTS, 1),
        aliases=("Maître tireur",),
    ),
    passive(N_("Master archer"), N_("The same as Master marksman."), grants=("master-marksman",)),
    passive(N_("Master crossbowman"), N_("The same as Master marksman."), grants=("master-marksman",)),
    passive(
        N_("Precision"),
        N_("A 5 on his Aim tests may be opened like a 6. His shots at medium and long range are 1 easier."),
        Rerolls(5, on=(Stat.AIM,)),
        Adds(Hook.SHOT, -1, when=Not(Styled(CLOSE))),
    ),
    passive(
        N_("Sharp shooter"),
        N_("A 1 on his Aim tests is not opened downward. His wound penalty on them is 1 less, unless he is Possessed."),
        OneDoesNotFail(on=(Stat.AIM,)),
        Adds(Hook.WOUND_PENALTY, -1, when=All((Styled(Stat.AIM), Not(Has("possessed"))))),
    ),
    passive(
        N_("Target/X"),
        N_("X is added to the difficulty of shots at him. A positive X does not add to moving under cover."),
        Changes(Hook.SHOT_AT, _target),
    ),
)
