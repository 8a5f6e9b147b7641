"""The chances that a player asks for. They are worked out apart from the room, which goes on meanwhile."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, NamedTuple

from aarklash.bots import ODDS
from aarklash.editions.encounters import UnitOutlooks
from aarklash.editions.lookup import outlooks_for
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.views import View
from aarklash.odds.foresight import Foresight
from aarklash.odds.unit_foresight import UnitForesight
from aarklash.rooms.charter import Denied
from aarklash.rooms.room import Room

# How long a request goes on to further options, and the decisions whose figures are kept.
_SLICE_SECONDS, _MOST_KEPT = 0.05, 32


class Question(NamedTuple):
    """All that is needed of a room. `open` says whether the decision is still to be answered."""

    key: tuple[str, int, int]
    view: View
    ruleset: Ruleset
    measuring: bool
    open: Callable[[], bool]


def question(room: Room, seats: Sequence[int], decision_id: int) -> Question:
    seat = decision_id % 2

    def still_open() -> bool:
        decision = room.game.pending(seat)
        return decision is not None and decision.id == decision_id

    with room.lock:
        terms = room.charter.terms
        if not terms.chances:
            raise Denied("no-chances")
        if seat not in seats:
            raise Denied("players-only")
        key, fresh = (room.charter.id, room.epoch, decision_id), still_open()
        return Question(key, room.game.view(seat), room.ruleset, terms.measuring, lambda: fresh and still_open())


def _foresight(asked: Question) -> Foresight | UnitForesight:
    if isinstance(outlooks := outlooks_for(asked.ruleset), UnitOutlooks):
        return UnitForesight(asked.view, outlooks, ODDS, measuring=asked.measuring)
    return Foresight(asked.view, outlooks, ODDS, measuring=asked.measuring)


class Seer:
    """Answers one question at a time."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, int, int], Foresight | UnitForesight] = OrderedDict()

    def answer(self, asked: Question, options: Sequence[int]) -> dict[int, Any]:
        """The first of these options, and as many more as there is time for. None of a decision that has passed."""
        found: dict[int, Any] = {}
        until = monotonic() + _SLICE_SECONDS
        for option in options:
            if not asked.open() or (found and monotonic() > until):
                break
            try:
                found[option] = self._forecast(asked, option)
            except Exception:
                logging.getLogger("aarklash").exception("the chances of an option failed in game %s", asked.key[0])
                found[option] = None
        return found

    def _forecast(self, asked: Question, option: int) -> dict[str, Any] | None:
        foresight = self._kept.pop(asked.key, None) or _foresight(asked)
        self._kept[asked.key] = foresight
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        options = foresight.decision.options
        if option not in range(len(options)):
            return None
        if isinstance(foresight, UnitForesight):
            return {"lines": lines, "best": False} if (lines := foresight.lines(options[option])) else None
        if (forecast := foresight.of(options[option])) is None:
            return None
        return {"lines": [line._asdict() for line in forecast.lines], "best": options[option] == foresight.best()}
