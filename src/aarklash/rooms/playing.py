"""Answers: a person's, a standing order's and a bot's."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic
from typing import Any

from aarklash.geometry.shapes import distance
from aarklash.kernel.decisions import Answer, Decision, Faces, Placement
from aarklash.kernel.errors import Diverged, Refused, RuleFailed, Runaway
from aarklash.kernel.match import Match
from aarklash.rooms.charter import ROUTINE, Denied, Mark
from aarklash.rooms.room import Room

# How long one game's bots keep a thread, and the room, before others have their turn.
_THINKING_SECONDS = 0.25
# A pupil's base lands on the lesson's place from this far off.
_LESSON_SLACK = 4.0
_log = logging.getLogger("aarklash")


def decision_of(room: Room, seats: Sequence[int]) -> Decision | None:
    return next((decision for seat in seats if (decision := room.game.pending(seat))), None)


def advice(room: Room, decision: Decision) -> Answer:
    """What `veteran` would answer, or the default if it fails."""
    return _from_bot(room, decision, "veteran")


def hint(room: Room, decision: Decision) -> Answer:
    """The advice. Where that only leads up to a move, the move itself, so that one tap makes it."""
    first = reply = advice(room, decision)
    if decision.kind not in room.edition.before_moving or reply.target is not None or not room.charter.terms.measuring:
        return first
    with suppress(Diverged, Refused, RuleFailed):
        dream, asked = Match.imagine(room.game.view(decision.seat), Random(0)), decision
        while asked.kind in room.edition.before_moving and reply.target is None:
            known = len(dream.events or ())
            dream.answer(asked.id, reply)
            following = dream.pending(decision.seat)
            if following is None or len(dream.events or ()) > known:
                break
            asked, reply = following, _from_bot(room, following, "veteran", dream)
            if reply.verb == "place":
                resolve(room, decision, reply)
                return reply
    return first


def _from_bot(room: Room, decision: Decision, name: str, match: Match | None = None) -> Answer:
    try:
        view = (match or room.game).view(decision.seat)
        answer = room.tutorial.opponent(view) if room.tutorial else room.bot(decision.seat, name).answer(view)
        decision.accept(answer)
    except Exception:
        _log.exception("the bot %s failed in game %s, and plays the default", name, room.charter.id)
        return decision.default
    return answer


def resolve(room: Room, decision: Decision, answer: Answer) -> tuple[list[Answer], Any]:
    """The answers that a person's gesture stands for, and what the last one brings. Raises `Refused`."""
    if room.tutorial:
        answer = _as_taught(room.tutorial.lesson(room.game.view(decision.seat))[1], answer)
    elif answer.verb == "place":
        if not (room.charter.terms.measuring or isinstance(decision, Placement)):
            raise Denied("announce-first")
        return room.edition.intend(room.game.view(decision.seat).board(), decision, answer)
    return [answer], decision.accept(answer)


def _as_taught(taught: Answer, answer: Answer) -> Answer:
    if answer == taught:
        return taught
    if answer.verb == taught.verb == "place" and answer.at and taught.at:  # noqa: SIM102
        if distance(answer.at.x, answer.at.y, taught.at.x, taught.at.y) <= _LESSON_SLACK:
            return taught
    raise Denied("follow-the-lesson")


def answer(room: Room, seats: Sequence[int], decision_id: int, reply: Answer) -> None:
    with room.changing():
        match, charter = room.game, room.charter
        decision = match.pending(decision_id % 2)
        if decision is None or decision.id != decision_id or decision.seat not in seats:
            raise Refused("refusal.stale")
        mark = Mark(decision.seat, len(match.answers), len(match.events or ()))
        checkpoint, answers = match.record().checkpoint, resolve(room, decision, reply)[0]
        charter.fault = None
        for one in answers:
            asked = match.pending(decision.seat)
            if asked is None or asked.refusal(one) or not _give(room, asked, one):
                break
        if len(match.answers) > mark.answers:
            room.mark(mark, checkpoint)
        follow_orders(room)


def _give(room: Room, decision: Decision, reply: Answer) -> bool:
    """A fault in a rule leaves the game at this decision, and is shown to the players."""
    try:
        room.game.answer(decision.id, reply)
    except RuleFailed as failed:
        _log.exception("a rule failed in game %s", room.charter.id)
        # The cause may quote a secret answer, so only its kind is shown.
        room.charter.fault = f"{decision.kind}: {type(failed.__cause__).__name__}"
        room.charter.runaway = tuple(failed.__cause__.names) if isinstance(failed.__cause__, Runaway) else ()
        return False
    # It was made for a position that has passed.
    room.charter.proposal = None
    return True


def _ordered(room: Room, decision: Decision) -> Answer | None:
    """The answer that a person's standing orders give, if they cover this decision."""
    seat = room.charter.seats[decision.seat]
    if seat.bot or isinstance(decision, Faces):
        return None
    if decision.routine and (room.edition.routines.get(decision.kind, ROUTINE) in seat.orders or room.tutorial):
        return decision.default
    covered = any(decision.kind in room.edition.standing_orders.get(order, ()) for order in seat.orders)
    return advice(room, decision) if (covered or seat.playing_out) and not room.tutorial else None


def follow_orders(room: Room) -> None:
    while True:
        seats = room.charter.seats
        if any(seat.playing_out for seat in seats) and not room.edition.may_play_out(room.game.view(None).board()):
            seats[0].playing_out = seats[1].playing_out = False
        decisions = [decision for seat in (0, 1) if (decision := room.game.pending(seat))]
        if not any((reply := _ordered(room, decision)) and _give(room, decision, reply) for decision in decisions):
            return


def bot_to_play(room: Room) -> Decision | None:
    return decision_of(room, [seat for seat in room.waiting() if room.charter.seats[seat].bot]) if room.match else None


def let_bots_play(room: Room) -> bool:
    """Whether they stopped only because their time was up."""
    with room.lock:
        if room.deleted or not bot_to_play(room):
            return False
        until = monotonic() + _THINKING_SECONDS
        with room.changing():
            while decision := bot_to_play(room):
                reply = _from_bot(room, decision, room.charter.seats[decision.seat].bot or "")
                if not _bot_gives(room, decision, reply):
                    return False
                follow_orders(room)
                if monotonic() > until:
                    return True
        return False


def _bot_gives(room: Room, decision: Decision, reply: Answer) -> bool:
    """Where its answer breaks a rule, a bot tries a few others, so that the game can go on."""
    if _give(room, decision, reply):
        return True
    again = room.game.pending(decision.seat)
    return again is not None and any(_give(room, again, other) for other in again.candidates()[:5])


def set_orders(room: Room, seats: Sequence[int], orders: Sequence[str], *, own_dice: bool) -> None:
    with room.changing():
        match = room.game
        if room.tutorial or not set(orders) <= {ROUTINE, *room.edition.standing_orders}:
            raise Denied("no-such-order")
        if own_dice and not room.charter.lenient and not room.charter.terms.real_dice:
            raise Denied("no-real-dice")
        for seat in seats:
            room.charter.seats[seat].orders = tuple(dict.fromkeys(orders))
        rolling = tuple(seat for seat in (0, 1) if (own_dice if seat in seats else seat in match.own_dice))
        if rolling != match.own_dice:
            match.own_dice = rolling
            if isinstance(decision := decision_of(room, seats), Faces):
                _give(room, decision, decision.default)
            room.rewrite()
        follow_orders(room)


def play_out(room: Room, seat: int) -> None:
    with room.changing():
        if room.tutorial or not room.edition.may_play_out(room.game.view(None).board()):
            raise Denied("no-fray")
        room.charter.seats[seat].playing_out = True
        follow_orders(room)
