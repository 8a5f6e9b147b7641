"""Stepping outside the rules: undo, takebacks, corrections, conceding and the clock."""

import secrets
from collections.abc import Sequence

from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import Diverged
from aarklash.rooms.charter import Denied, Mark, Proposal
from aarklash.rooms.playing import follow_orders
from aarklash.rooms.room import MOST_MESSAGES, Room

MOST_CORRECTIONS = 1000
_ENDINGS = ("concede", "out-of-time", "call-time")


def last_mark(room: Room, seats: Sequence[int]) -> Mark | None:
    if room.tutorial or room.game.result:
        return None
    return next((mark for mark in reversed(room.charter.marks) if mark.seat in seats), None)


def needs_consent(room: Room, mark: Mark) -> bool:
    """Whether a die has been rolled or a secret shown since, or another person has answered."""
    match, online = room.game, room.charter.mode == "online"
    entries = match.answers[mark.answers :]
    if any(isinstance(entry.reply, tuple) or (online and entry.seat != mark.seat) for entry in entries):
        return True
    return any(event.id in room.edition.revealing for event in (match.events or [])[mark.events :])


def may_take_back(room: Room, mark: Mark) -> bool:
    return room.charter.mode != "bot" or room.charter.terms.takebacks or not needs_consent(room, mark)


def undo(room: Room, seats: Sequence[int]) -> None:
    with room.changing():
        mark = last_mark(room, seats)
        if mark is None or not may_take_back(room, mark):
            raise Denied("nothing-to-undo" if mark is None else "past-a-roll")
        if room.charter.mode == "online" and needs_consent(room, mark):
            propose(room, Proposal(secrets.token_hex(4), mark.seat, "takeback"))
        else:
            _go_back(room, mark)


def _go_back(room: Room, mark: Mark) -> None:
    try:
        room.go_back(mark)
    except Diverged:
        raise Denied("rules-changed") from None
    charter = room.charter
    charter.proposal = None
    charter.seats[0].playing_out = charter.seats[1].playing_out = False


def propose(room: Room, proposal: Proposal) -> None:
    if room.charter.proposal is not None:
        raise Denied("already-proposed")
    room.charter.proposal = proposal


def correct(room: Room, seat: int, correction: Answer) -> None:
    """Online it waits for the opponent. A bot always agrees, and two people at one screen have already."""
    with room.changing():
        if room.tutorial:
            raise Denied("follow-the-lesson")
        if room.charter.mode == "bot" and not room.charter.lenient:
            raise Denied("no-correction-here")
        if (
            correction.verb in _ENDINGS
            or sum(one.kind == "correction" for one in room.game.answers) >= MOST_CORRECTIONS
        ):
            raise Denied("too-many-corrections", limit=MOST_CORRECTIONS)
        room.game.check_correction(seat, _rolled(correction))
        if room.charter.mode == "online":
            propose(room, Proposal(secrets.token_hex(4), seat, "correction", correction))
        else:
            _apply(room, seat, correction)


def _rolled(correction: Answer) -> Answer:
    """A free die is rolled only once it is agreed to, and never by the one who asks."""
    return Answer("free-die", values=(secrets.randbelow(6) + 1,)) if correction.verb == "free-die" else correction


def _apply(room: Room, seat: int, correction: Answer) -> None:
    room.game.correct(seat, _rolled(correction))
    room.charter.marks, room.charter.proposal = (), None
    room.rewrite()
    follow_orders(room)


def open_proposal(room: Room, seats: Sequence[int], proposal_id: str, *, agree: bool) -> Proposal:
    """The proposal that these seats may answer so. Its maker may only withdraw it."""
    proposal = room.charter.proposal
    if proposal is None or proposal.id != proposal_id or (agree and 1 - proposal.seat not in seats):
        raise Denied("no-proposal")
    return proposal


def settle(room: Room, seats: Sequence[int], proposal: Proposal, *, agree: bool) -> None:
    if agree and proposal.correction is not None:
        _apply(room, proposal.seat, proposal.correction)
    elif agree and proposal.kind == "takeback" and (mark := last_mark(room, [proposal.seat])):
        _go_back(room, mark)
    room.charter.proposal = None
    # One that its maker withdraws was not turned down.
    if proposal.seat not in seats and len(room.messages) < MOST_MESSAGES:
        room.messages.append({"seat": 1 - proposal.seat, "settled": proposal.kind, "agreed": agree})


def concede(room: Room, seat: int) -> None:
    with room.changing():
        _apply(room, seat, Answer("concede"))


def call_time(room: Room) -> None:
    """A tournament's time is up: the round under way is the last."""
    with room.changing():
        if not room.game.result and not any(one.reply == Answer("call-time") for one in room.game.answers):
            _apply(room, 0, Answer("call-time"))


def watch_the_clock(room: Room) -> None:
    with room.lock:
        if late := [seat for seat in room.waiting() if room.seconds_left(seat) == 0]:
            with room.changing():
                _apply(room, late[0], Answer("out-of-time"))
