"""How far to play on from a shot, an assault, a power or a placement of dice, and what to look for there."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import takewhile
from typing import Any

from msgspec.structs import astuple, replace

from aarklash.cards.profiles import Profile
from aarklash.editions.common.hooks import Stat
from aarklash.editions.outlooks import BANDS, FAR, Bout, NotYet, Outlook, Outlooks, Rolled
from aarklash.editions.questions import Questions, Terms
from aarklash.editions.skirmish.odds.ring import ring_of
from aarklash.editions.skirmish.rules.dice import Test, Watched
from aarklash.editions.skirmish.rules.frays import split_off, unsplit
from aarklash.editions.skirmish.state import Fighter, Phase, State
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.melee import goes_by_figures, repays_figures
from aarklash.editions.skirmish.tactics.prospects import worth
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import step
from aarklash.kernel.requests import Rule

_ASSAULTS = ("charge", "engage", "chase")
_AIMING = ("aim", "aim-more")
_POWERS = (*_AIMING, "spell-x", "miracle-x", "wonder-x", "mastery", "bond", "counter-magic", "censure")


class SkirmishOutlooks(Outlooks):
    of_a_combat = ("wounds", "kills", "is-wounded", "is-killed")

    def __init__(self, questions: Questions) -> None:
        self.placing, self._losses = questions.placing, list(questions.healths.values())
        # Dice are placed at their best. Weighing every parry too would take five times as long.
        anyone = Profile(name="Fighter", people="unknown", cost=0)
        self._duel = questions.fight(anyone, [anyone], Terms(plain=True))

    def foresees(self, decision: Decision, answer: Answer) -> bool:
        if decision.kind in ("shoot", "announce", "pursuit", "redirect") and answer.target is not None:
            return decision.kind == "shoot" or answer.verb in _ASSAULTS
        return answer.verb in ("cast", "call") or (
            decision.kind in (*_POWERS, self.placing) and answer.verb != "cancel"
        )

    def stakes(self, board: Table, decision: Decision, *, keen: bool = False) -> tuple[float, float] | None:
        if not (goes_by_figures(board, decision) or (keen and repays_figures(board))):
            return None
        sides = sorted((board[hand.fighter] for hand in board.combat.hands), key=lambda one: one.seat)

        def stake(one: Fighter) -> float:
            return worth(board, one.id) / max(self._losses[-1] - self._loss(one), 1)

        return stake(sides[0]), stake(sides[1])

    def outlooks(
        self, before: Table, now: Table, decision: Decision, answer: Answer, *, measuring: bool
    ) -> Iterator[Outlook]:
        fighter, target = answer.subject, answer.target
        if decision.kind == self.placing and fighter is not None:
            yield Outlook("", before.state, _default, lambda *_: (), bout=partial(self._bout, fighter))
        elif fighter is None or target is None or not (decision.kind == "shoot" or answer.verb in _ASSAULTS):
            yield from _power(before, now, decision, measuring=measuring)
        elif decision.kind == "shoot":
            yield from _shot(before, fighter, target, measuring=measuring)
        # The reach of a later assault is already set, so it cannot be supposed to arrive.
        elif measuring or decision.kind == "announce":
            yield self._assault(before, fighter, target, measuring)

    def _assault(self, table: Table, fighter: int, target: int, measuring: bool) -> Outlook:
        start = copy(table.state) if measuring else _unmeasured(table, fighter, target, lifted=True)
        if not measuring:
            flying = None if table[fighter].profile.mov_flying is None else FAR
            _reprint(start, fighter, mov=FAR, mov_flying=flying)
        # A counter that is face down may be a decoy, and any guess at it would mislead.
        seat = table[fighter].seat
        start.markers = tuple(one for one in start.markers if one.shown or (measuring and one.seat == seat))

        def read(after: Table, _: Rolled) -> Collection[str]:
            facts = {
                "dares": not _told(after, "balks", subject=fighter),
                "routs": _told(after, "rout", subject=target),
                "fights": _fights(after, fighter),
            }
            return [fact for fact, holds in facts.items() if holds]

        def bout(after: Table) -> Bout | None:
            if not _fights(after, fighter):
                return None
            after.state.agenda = (step("combat.begin", fighter),)
            after.begin_step()
            return None if after.state.combat is None else self._bout(fighter, after)

        case = "" if measuring else "in-reach"
        return Outlook(case, start, _default, read, ("dares", "fights"), ("routs",), partial(_close, fighter), bout)

    def _bout(self, fighter: int, table: Table) -> Bout:
        state = table.state
        state.agenda, state.combats = tuple(takewhile(lambda one: one.name != "combat.end", state.agenda)), ()
        bout = self._bout_on(fighter, table)
        if (lifted := ring_of(table)) is None:
            return bout
        ring, number = lifted[0], lifted[1][fighter]
        match_up = (ring.ruleset, ring.setup, astuple(ring.state), number)
        return bout._replace(alone=self._bout_on(number, ring), match_up=match_up)

    def _bout_on(self, fighter: int, table: Table) -> Bout:
        state, were, duel = table.state, table.state.fighters, self._duel
        fighting = [hand.fighter for hand in table.combat.hands]
        enemies = [one for one in fighting if were[one].seat != were[fighter].seat]

        def fixing(board: Table, request: Any) -> Any:
            if isinstance(request, Decision) and request.kind == "occasion":
                return request.default
            return duel.fixing(board, request)

        def judge(state: State) -> tuple[int, int, Collection[str]]:
            now = state.fighters
            lost = [sum([self._loss(now[one]) for one in fighting if were[one].seat == seat]) for seat in (0, 1)]
            facts = (
                any(_hurt(were[one], now[one]) for one in enemies),
                any(_slain(now[one]) and not _slain(were[one]) for one in enemies),
                _hurt(were[fighter], now[fighter]),
                _slain(now[fighter]),
            )
            return lost[0], lost[1], [fact for fact, holds in zip(self.of_a_combat, facts, strict=True) if holds]

        fight = duel._replace(ruleset=table.ruleset, setup=table.setup, start=state, fixing=fixing)
        key = (
            fighter,
            *((one, were[one].seat, were[one].wound, were[one].breaches, _slain(were[one])) for one in fighting),
        )
        return Bout(fight, judge, key, crowded=len(fighting) > 2)

    def _loss(self, one: Fighter) -> int:
        return self._losses[-1 if _slain(one) else min(one.wound + one.breaches, len(self._losses) - 2)]


def _default(decision: Decision) -> Answer:
    return decision.default


def _fights(table: Table, fighter: int) -> bool:
    return any(fighter in combat for combat in table.state.combats)


def _slain(one: Fighter) -> bool:
    return one.out or any(borne.effect == "dying" for borne in one.effects)


def _hurt(was: Fighter, now: Fighter) -> bool:
    return now.wound > was.wound or now.breaches > was.breaches or _slain(now) > _slain(was)


def _told(table: Table, event: str, **params: Any) -> bool:
    return any(one.id == f"event.{event}" and params.items() <= one.params.items() for one in table.log or ())


def _reprint(state: State, fighter: int, **changes: Any) -> None:
    state.fighters = tuple(
        replace(one, profile=replace(one.profile, **changes)) if one.id == fighter else one for one in state.fighters
    )


def _unmeasured(table: Table, fighter: int, target: int, *, lifted: bool) -> State:
    """The position with no help from those who touch neither fighter, since it would tell how near they are."""
    involved = {fighter, target, *(touch.other for one in (fighter, target) for touch in table.layout.touches(one))}
    state = copy(table.state)
    state.fighters = tuple(
        one if one.id in involved else replace(one, effects=(), pose=None if lifted else one.pose)
        for one in state.fighters
    )
    if lifted and state.turn is not None:
        waiting = tuple(one for one in state.turn.waiting if one in involved)
        state.turn = replace(state.turn, waiting=waiting, assaults=(), covering=())
    return state


def _close(fighter: int, table: Table) -> Rule[None]:
    """Play out the assaults, and then the combat phase until the assailant's combat could begin."""
    state = table.state
    yield from _play_until(table, "turn.act", "combat.select", "combat.begin", "pursuit.offer")
    if state.phase is Phase.ACTIVATION and table[fighter].pose is not None and table.foes(fighter):
        state.turn, state.agenda = None, (step("combat.phase"),)
        yield from _play_until(table, "combat.select")
    # Where frays are split only as they are fought, his is still whole.
    fray = next((one for one in state.combats if fighter in one), ())
    if min(sum(table[one].seat == seat for one in fray) for seat in (0, 1)) > 1:
        state.combats = tuple(one for one in state.combats if one != fray)
        while left := unsplit(table, fray):
            yield from split_off(table, left)


def _play_until(table: Table, *steps: str) -> Rule[None]:
    while table.state.agenda and table.state.agenda[0].name not in steps:
        yield from table.begin_step() or ()


def _harms(were: Sequence[Fighter], table: Table, seat: int, targets: Collection[int]) -> Iterator[str]:
    for was in were:
        if _hurt(was, now := table[was.id]):
            if was.seat == seat:
                yield "hurts-a-friend"
            elif was.id in targets:
                yield from ("wounds", "kills") if _slain(now) else ("wounds",)
            else:
                yield "hurts-another"


def _shot(table: Table, fighter: int, target: int, *, measuring: bool) -> Iterator[Outlook]:
    me, always = table[fighter], ("hits", "wounds", "kills")
    # Whom else a projectile may strike is a matter of distance, but for those who touch its target.
    watched = table.state.fighters if measuring else [table[one] for one in (target, *table.foes(target))]

    def read(after: Table, rolled: Rolled) -> Collection[str]:
        tests = [(rule.test, got.result) if isinstance(rule, Watched) else (rule, got) for rule, got in rolled]
        aimed = [test.passed(result) for test, result in tests if isinstance(test, Test) and test.stat is Stat.AIM]
        strays = _told(after, "into-fray-lost") or _told(after, "into-fray") > _told(after, "into-fray", target=target)
        return ["hits"] * (any(aimed[-1:]) and not strays) + [*_harms(watched, after, me.seat, (target,))]

    if measuring:
        yield Outlook("", table.state, _default, read, always, ("hurts-another", "hurts-a-friend"))
    elif me.profile.weapon is not None:
        for band, ranges in BANDS.items():
            start = _unmeasured(table, fighter, target, lifted=False)
            _reprint(start, fighter, weapon=replace(me.profile.weapon, ranges=ranges))
            yield Outlook(band, start, _default, read, always, ("hurts-a-friend",))


def _power(before: Table, now: Table, decision: Decision, *, measuring: bool) -> Iterator[Outlook]:
    """The power as it goes unopposed, and against the stiffest test that the enemy could set it."""
    opposing = decision.kind in ("counter-magic", "censure")
    seat = 1 - decision.seat if opposing else decision.seat
    offered: set[str] = set()

    def read(after: Table, _: Rolled) -> Collection[str]:
        harms = _harms(now.state.fighters, after, seat, now.standing(1 - seat))
        return ["succeeds"] * (not _told(after, "comes-to-nothing")) + [*harms]

    def reply(verb: str, asked: Decision) -> Answer:
        if asked.kind == "aim":
            raise NotYet
        offered.update(one.verb for one in asked.options)
        ways = [one for one in asked.options if one.verb == verb]
        return max(ways, key=lambda one: one.values) if ways else asked.default

    # Whether it reaches is a measurement, and so is who stands near enough to oppose it.
    if not measuring:
        yield Outlook("" if opposing else "in-range", before.state, partial(reply, ""), read, ("succeeds",))
        return
    # A power that interrupts something else would be blamed for the wounds that come of that.
    harms = ("wounds", "kills", "hurts-a-friend") if before.state.agenda[0].name.endswith(".act") else ()
    yield Outlook("", before.state, partial(reply, ""), read, ("succeeds",), harms)
    for verb in ("counter", "censure", "absorb"):
        if verb in offered:
            yield Outlook(verb, before.state, partial(reply, verb), read, ("succeeds",))
