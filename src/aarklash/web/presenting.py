"""A player's view, his decision and the log, as JSON with everything in words."""

from typing import Any

from msgspec import to_builtins

from aarklash.editions.lookup import edition_of
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement
from aarklash.kernel.edition import Board
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Speaker
from aarklash.web.sittings import PLAYER, Sitting


def present(sitting: Sitting, since: int) -> dict[str, Any]:
    game = sitting.game
    view, events = game.view(PLAYER), game.events(PLAYER)
    board = view.board()
    edition = edition_of(board.ruleset)
    speaker = edition.speaker(view.setup, view.state)
    decision = None
    if view.decision is not None:
        decision = _decision(view.decision, board, speaker, sitting.adviser.answer(view))
    return {
        "seat": PLAYER,
        "table": edition.picture(board),
        "decision": decision,
        "events": [{"id": event.id, "text": speaker.say(event), "params": event.params} for event in events[since:]],
        "cursor": len(events),
        "result": to_builtins(game.result),
    }


def _decision(decision: Decision, board: Board[Any], speaker: Speaker, advice: Answer) -> dict[str, Any]:
    def option(answer: Answer) -> dict[str, Any]:
        refusal = decision.refusal(answer)
        remark = None if refusal else edition_of(board.ruleset).remark(board, answer)
        return {
            "answer": to_builtins(answer),
            "label": speaker.say(answer.label),
            "remark": remark and speaker.say(remark),
            "futile": remark is not None and remark.params.get("futile", False),
            "refusal": refusal and speaker.say(refusal),
        }

    described = {
        "id": decision.id,
        "kind": decision.kind,
        "prompt": speaker.say(decision.prompt),
        "subject": decision.prompt.params.get("subject"),
        "options": [option(answer) for answer in decision.options],
        "advice": option(advice),
        "placement": None,
        "ordering": None,
    }
    if isinstance(decision, Placement):
        described["placement"] = decision.area._asdict()
    if isinstance(decision, Ordering):
        described["ordering"] = decision.items
    return described


def preview(sitting: Sitting, answer: Answer) -> dict[str, Any]:
    """Whether an answer would be accepted, and the way that it would take if it is a move."""
    decision = sitting.game.pending(PLAYER)
    try:
        if decision is None:
            raise Refused("refusal.stale")
        route = getattr(decision.accept(answer), "route", None)
    except Refused as refused:
        return {"refusal": sitting.game.say(refused.message), "path": None, "cost": None}
    return {"refusal": None, "path": route and route.points, "cost": route and route.cost}
