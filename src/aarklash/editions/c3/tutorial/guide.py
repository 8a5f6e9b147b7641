"""Finds its place in the story from a view alone, so that a game can be taken up again at any point."""

from aarklash.editions.base import decision_of
from aarklash.editions.c3.tutorial.story import DEAD_MOVES, LESSONS, ROLLS, Moment, words
from aarklash.editions.skirmish.state import State
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.dice import seeded
from aarklash.kernel.requests import Roll
from aarklash.kernel.views import View

_UNSCRIPTED = seeded(0)


def dice(request: Roll, number: int) -> tuple[int, ...]:
    if 0 <= number < len(ROLLS):
        kind, seat, faces = ROLLS[number]
        if (kind, seat, len(faces)) == (request.kind, request.seat, request.dice):
            return faces
    return _UNSCRIPTED(request, number)


def opponent(view: View) -> Answer:
    decision = decision_of(view)
    answer = DEAD_MOVES.get(_moment(view.state, decision))
    return answer if answer is not None and decision.refusal(answer) is None else decision.default


def lesson(view: View) -> tuple[str, Answer]:
    """What to tell the pupil, and the answer to ask for. A game that has left the story can still be finished."""
    decision = decision_of(view)
    found = LESSONS.get(_moment(view.state, decision))
    if found is None or decision.refusal(found[1]) is not None:
        return words("lesson.astray"), decision.default
    return words(f"lesson.{found[0]}"), found[1]


def farewell() -> str:
    """What to tell the pupil once the game is won, since no decision follows the last blows."""
    return words("lesson.farewell")


def _moment(state: State, decision: Decision) -> Moment:
    cue = decision.prompt.params.get("subject")
    if decision.kind == "draw":
        cue = next(iter(state.camps[decision.seat].pile), None)
    elif decision.kind in ("announce", "act") and state.turn is not None:
        cue = state.turn.waiting[0]
    elif decision.kind == "dice" and state.combat is not None:
        cue = next(hand.fighter for hand in state.combat.hands if state.fighters[hand.fighter].seat != decision.seat)
    return Moment(state.round, decision.kind, cue)
