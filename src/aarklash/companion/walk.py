"""One action, played with the replies so far, as far as the next thing that the players must say."""

from collections import Counter, deque
from copy import copy
from typing import Any, NamedTuple

from aarklash.companion.document import Played, Reply
from aarklash.editions.skirmish.companion.staging import Staging
from aarklash.editions.skirmish.companion.stated import Doubt, Measure, Stated
from aarklash.kernel.decisions import Answer, Decision, Faces
from aarklash.kernel.errors import Diverged, Refused
from aarklash.kernel.messages import Event
from aarklash.kernel.requests import Juncture, Roll, Rule, SubRule
from aarklash.kernel.runner import MOST_WORK

NEAR = "near"


class Survey(NamedTuple):
    """Which of some fighters are within a reach of one."""

    around: int
    doubts: list[Doubt]

    @property
    def others(self) -> list[int]:
        return [one.one + one.other - self.around for one in self.doubts]

    def reply(self, answer: Answer) -> Reply:
        if answer != Answer(NEAR, values=answer.values) or not set(answer.values) <= set(self.others):
            raise Refused("refusal.not-offered")
        pairs = zip(self.others, self.doubts, strict=True)
        return Reply(
            NEAR, None, tuple(Measure(self.around, one, at.reach, one in answer.values, at.moves) for one, at in pairs)
        )


def _survey(doubts: list[Doubt]) -> Survey:
    """The first doubt, with those of the same reach about the fighter who comes up most."""
    first = doubts[0]
    alike = [one for one in doubts if (one.reach, one.template) == (first.reach, first.template)]
    alike = list({frozenset(one[:2]): one for one in alike[::-1]}.values())[::-1]
    counts = Counter(fighter for one in alike for fighter in one[:2])
    around = first.other if first.template else max(first[:2], key=counts.__getitem__)
    return Survey(around, sorted(one for one in alike if around in one[:2]))


class Walk:
    """Raises `Refused` for an action that cannot begin, and `Diverged` at a reply that does not fit."""

    def __init__(self, staging: Staging, setup: Any, before: Stated, played: Played) -> None:
        self.staging, self.action = staging, played.action
        self.events: list[Event] = []
        self.table = staging.board(setup, before, self.events)
        self.wanted = staging.begin(self.table, played.action)
        self.table.presumed, intended = False, self.wanted
        # A distance is a fact from the start, whenever the players were asked for it.
        self.table.state.measures += tuple(one for reply in played.replies for one in reply.measures)
        self._replies = deque((place, one) for place, one in enumerate(played.replies) if one.kind != NEAR)
        # What is asked now: a survey, or a decision with the options to show and the test that it is part of.
        self.survey: Survey | None = None
        self.decision: Decision | None = None
        self.options: list[Answer] = []
        self.within: SubRule | None = None
        # The position before the step under way, and what that step has been told: odds go on from there.
        self.step_start, self.step_replies = copy(self.table.state), list[Any]()
        self._run()
        if self._replies:
            raise Diverged(self._replies[0][0])
        if self.over and intended and self.wanted == intended:
            self.table.emit("event.not-after-all")

    @property
    def over(self) -> bool:
        return self.survey is None and self.decision is None

    def _run(self) -> None:
        table, reply = self.table, None
        stack: list[tuple[Rule[Any], SubRule | None]] = []
        for _ in range(MOST_WORK):
            known, told = copy(table.state), len(self.events)
            request = None
            if stack:
                if len(stack) == 1:
                    self.step_replies.append(reply)
                try:
                    request, reply = stack[-1][0].send(reply), None
                except StopIteration as finished:
                    stack.pop()
                    reply = finished.value
            elif self.staging.at_rest(table.state):
                self.staging.rest(table)
                return
            else:
                self.step_start, self.step_replies, reply = known, [], None
                if (rule := table.begin_step()) is not None:
                    stack.append((rule, None))
            options = self._options(request) if isinstance(request, Decision) and not table.doubts else []
            if table.doubts:
                # What came of presuming is thrown away.
                self.survey, self.table = _survey(table.doubts), self.staging.board(table.setup, known)
                del self.events[told:]
                return
            if isinstance(request, SubRule):
                stack.append((request.play(table.emit), request))
            elif isinstance(request, Decision) and len(options) == 1:
                reply = request.accept(options[0])
            elif isinstance(request, Decision | Roll):
                decision = Faces(request) if isinstance(request, Roll) else request
                if not self._replies:
                    self.decision, self.options, self.within = decision, options, stack[-1][1]
                    return
                reply = self._take(decision, options)
            elif not isinstance(request, Juncture | None):
                raise TypeError(f"a real table has no answer to {request!r}")
        raise RuntimeError(f"no question after {MOST_WORK} steps and requests")

    def _options(self, decision: Decision) -> list[Answer]:
        for answer in self.wanted:
            if answer in decision.options and decision.refusal(answer) is None:
                self.wanted = [one for one in self.wanted if one != answer]
                return [answer]
        return self.staging.narrow(self.table, self.action, decision)

    def _take(self, decision: Decision, options: list[Answer]) -> Any:
        place, reply = self._replies.popleft()
        answer = reply.answer
        if answer is None or reply.kind != decision.kind or decision.refusal(answer):
            raise Diverged(place)
        if answer.verb != "faces" if isinstance(decision, Faces) else answer not in options:
            raise Diverged(place)
        return decision.accept(answer)
