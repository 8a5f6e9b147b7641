"""A room as one viewer may see it, as JSON with everything in words. `static/game/types.d.ts` gives the shapes."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from aarklash.editions.base import Playable
from aarklash.editions.lookup import outlooks_for
from aarklash.kernel.decisions import Answer, Area, Decision, Faces, Ordering, Placement
from aarklash.kernel.edition import Board
from aarklash.kernel.errors import Refused
from aarklash.kernel.language import translated
from aarklash.kernel.messages import Event, Message, Speaker
from aarklash.rooms import consent, playing
from aarklash.rooms.charter import ROUTINE, Access, Denied
from aarklash.rooms.room import Room
from aarklash.web.shared.armies import roster
from aarklash.web.shared.refusals import denial
from aarklash.web.wording import pack_name, shown


class Known(NamedTuple):
    """How much a client has already. Its counts of events and frames hold only within an epoch."""

    epoch: int = 0
    events: int = 0
    frames: int = 0
    messages: int = 0


def viewer(access: Access) -> int | None:
    """Whose secrets may be shown. At a shared screen, nobody's but in a decision."""
    return access.seats[0] if len(access.seats) == 1 else None


def present(room: Room, access: Access, known: Known) -> dict[str, Any]:
    charter, tokens = room.charter, room.charter.tokens
    sight: dict[str, Any] = {
        "version": room.version,
        "epoch": room.epoch,
        "mode": charter.mode,
        "seats": access.seats,
        "owner": access.owner,
        "terms": charter.terms,
        "packs": [{"id": one.id, "name": pack_name(one)} for one in room.ruleset.packs],
        "invitation": tokens.invitation if access.owner and tokens.guest is None else None,
        "watcher": tokens.watcher,
        "messages": room.messages[known.messages :],
        "rematch": charter.rematch,
        "occasion": charter.occasion,
        "lobby": None,
        "game": None,
    }
    if room.match is None:
        sight["lobby"] = [
            {
                "present": number == 0 or tokens.guest is not None,
                "ready": seat.ready,
                "chosen": seat.army is not None,
                "army": roster(room.edition, seat.army) if seat.army and number in access.seats else None,
            }
            for number, seat in enumerate(charter.seats)
        ]
    else:
        sight["game"] = _game(room, access, known if known.epoch == room.epoch else Known())
    return sight


def _game(room: Room, access: Access, known: Known) -> dict[str, Any]:
    match, edition, charter = room.game, room.edition, room.charter
    board = match.view(viewer(access)).board()
    speaker = edition.speaker(match.setup, board.state)
    decision, mark = playing.decision_of(room, access.seats), consent.last_mark(room, access.seats)
    proposal, mine = charter.proposal, access.seats[:1]
    asks = charter.mode == "online" and mark is not None and consent.needs_consent(room, mark)
    return {
        "table": None
        if known.epoch
        else shown(edition.picture(board), edition.wording) | {"mismatches": _mismatches(room, speaker)},
        "events": [_event(event, edition, speaker) for event in match.story(viewer(access), known.events)],
        "frames": shown(match.frames[known.frames :], edition.wording),
        "latest": shown(match.last_frame() | edition.standing_facts(board), edition.wording),
        "waiting": room.waiting(),
        "decision": decision and _decision(room, decision, speaker),
        "result": match.result,
        "farewell": translated(room.tutorial.farewell) if room.tutorial and match.result else None,
        "clocks": [room.seconds_left(seat) for seat in (0, 1)],
        "own_dice": match.own_dice,
        "orders": {
            name: name in charter.seats[seat].orders for seat in mine for name in (ROUTINE, *edition.standing_orders)
        },
        "undo": None if mark is None or not consent.may_take_back(room, mark) else "ask" if asks else "free",
        "in_fray": edition.in_a_fray(board),
        "fault": charter.fault,
        "runaway": charter.runaway if charter.fault else (),
        "proposal": proposal
        and {
            "id": proposal.id,
            "seat": proposal.seat,
            "kind": proposal.kind,
            "correction": proposal.correction,
            "text": proposal.correction and speaker.say(proposal.correction.label),
        },
    }


def _mismatches(room: Room, speaker: Speaker) -> list[str]:
    return list(map(speaker.say, room.edition.faults(room.game.setup, room.charter.terms.options)))


def _event(event: Event, edition: Playable, speaker: Speaker) -> dict[str, Any]:
    told: dict[str, Any] = {"id": event.id, "text": speaker.say(event), "params": event.params}
    if speaker.knows(brief := event.id.replace("event.", "brief.")):
        told["brief"] = speaker.say(Message(brief, event.params))
    for part in ("terms", "against"):
        if part in event.params:
            told[part] = [
                (speaker.word(source), amount, edition.rule_for(source)) for source, amount in event.params[part]
            ]
    return told


def _decision(room: Room, decision: Decision, speaker: Speaker) -> dict[str, Any]:
    edition, terms, view = room.edition, room.charter.terms, room.game.view(decision.seat)
    board: Board[Any] = view.board()
    picked, foreseen = tuple(decision.prompt.params.get("targets", ())), terms.chances

    def option(answer: Answer) -> dict[str, Any]:
        refusal = decision.refusal(answer)
        meant = replace(answer, values=picked) if answer.verb == "aim" else answer
        remark = edition.remark(board, meant) if terms.measuring and not refusal else None
        futile = remark is not None and remark.params.get("futile", False)
        rung = edition.rung(board, answer)
        return {
            "answer": answer,
            "label": speaker.say(answer.label),
            "remark": remark and speaker.say(remark),
            "futile": futile,
            "rung": rung and (speaker.say(rung.heading), rung.figure, speaker.say(rung.note)),
            "foreseen": foreseen and not (refusal or futile) and outlooks_for(room.ruleset).foresees(decision, answer),
            "refusal": refusal and speaker.say(edition.explain(board, refusal)),
            "sketch": answer.at and edition.sketch(board, decision, answer, measuring=terms.measuring),
        }

    lesson, advice = room.tutorial.lesson(view) if room.tutorial else (None, None)
    return {
        "id": decision.id,
        "seat": decision.seat,
        "kind": decision.kind,
        "secret": decision.secret,
        "order": next((name for name, kinds in edition.standing_orders.items() if decision.kind in kinds), None),
        "prompt": speaker.say(decision.prompt),
        "rule": edition.rule_for(decision.prompt.id) or decision.prompt.params.get("name"),
        "about": decision.prompt.params.get("name"),
        "targets": picked,
        "lesson": lesson and translated(lesson),
        "subject": decision.prompt.params.get("subject"),
        "options": [option(answer) for answer in decision.options],
        "advice": option(advice or (playing.hint(room, decision) if terms.hints else decision.default)),
        "idle": {str(one): speaker.say(why) for one, why in edition.idle(board, decision).items()},
        "placement": _area(decision.area) if isinstance(decision, Placement) else None,
        "form": edition.form(board, decision),
        "ordering": decision.items if isinstance(decision, Ordering) else None,
        "dice": decision.roll.dice if isinstance(decision, Faces) else None,
    }


def _area(area: Area) -> dict[str, Any]:
    return area._asdict() | {"rings": [ring._asdict() for ring in area.rings]}


def in_words(room: Room, refused: Refused) -> str:
    return room.edition.speaker(room.game.setup, room.game.state).say(refused.message)


def preview(room: Room, seats: tuple[int, ...], answer: Answer) -> dict[str, Any]:
    """Whether an answer would be accepted, and the way that it would take if it is a move."""
    if (decision := playing.decision_of(room, seats)) is None:
        return {"refusal": in_words(room, Refused("refusal.stale"))}

    def sketched(one: Answer) -> dict[str, Any]:
        board, measuring = room.game.view(decision.seat).board(), room.charter.terms.measuring
        sketch = room.edition.sketch(board, decision, one, measuring=measuring)
        return {"sketch": sketch} if sketch else {}

    try:
        answers, reply = playing.resolve(room, decision, answer)
    except Refused as refused:
        return {"refusal": in_words(room, refused)} | sketched(answer)
    except Denied as denied:
        return {"refusal": denial(denied)} | sketched(answer)
    route = getattr(reply, "route", None)
    pace = answers[-2].verb if len(answers) > 1 else None
    return {"refusal": None, "path": route and route.points, "cost": route and route.cost, "pace": pace} | sketched(
        answers[-1]
    )
