"""A game's review as JSON, with everything in words. `static/game/review.js` gives the shapes."""

from typing import Any

from aarklash.kernel.decisions import Answer
from aarklash.rooms.reviews import Reviewing
from aarklash.rooms.room import Room


def present_review(room: Room, reviewing: Reviewing) -> dict[str, Any]:
    if (review := reviewing.review) is None:
        return {"done": round(min(reviewing.done, 0.99), 2), "seats": reviewing.seats, "curve": None, "mistakes": None}
    speaker = room.edition.speaker(room.game.setup, room.game.state)

    def choice(answer: Answer, rival: Answer) -> dict[str, Any]:
        said = room.edition.contrast(answer, rival)
        return {"answer": answer, "label": " ".join(map(speaker.say, said))}

    return {
        "done": 1,
        "seats": reviewing.seats,
        "names": [speaker.format_field(seat, "camp") for seat in (0, 1)],
        "curve": [point._asdict() | {"chance": round(point.chance, 3)} for point in review.curve],
        "mistakes": [
            {
                "seat": one.seat,
                "events": one.events,
                "round": one.round,
                "prompt": speaker.say(one.prompt),
                "played": choice(one.played, one.better),
                "better": choice(one.better, one.played),
                "loss": round(one.loss, 3),
            }
            for one in review.mistakes
        ],
    }
