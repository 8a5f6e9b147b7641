"""A person at a game against a bot. The server keeps these in memory."""

import secrets
from collections import OrderedDict
from threading import Lock

from aarklash.bots import Bot, make_bot
from aarklash.game import Game
from aarklash.kernel.decisions import Answer

MOST_GAMES = 200
PLAYER = 0


class Sitting:
    def __init__(self, game: Game, opponent: Bot, *, ask_routine: bool) -> None:
        self.game, self.token, self.lock = game, secrets.token_urlsafe(16), Lock()
        self.adviser, self._opponent = make_bot("veteran"), opponent
        self._play_on(ask_routine=ask_routine)

    def answer(self, decision: int, answer: Answer, *, ask_routine: bool) -> None:
        mine = self.game.pending(PLAYER)
        # Any other id is stale. It must not reach the opponent's decision.
        self.game.answer(decision if mine and mine.id == decision else -1, answer)
        self._play_on(ask_routine=ask_routine)

    def _play_on(self, *, ask_routine: bool) -> None:
        while True:
            self.game.play(None, self._opponent)
            decision = self.game.pending(PLAYER)
            if decision is None or ask_routine or not decision.routine:
                return
            self.game.answer(decision, decision.default)


class Sittings:
    """The games by id. Past the limit, the one that has been left alone longest is forgotten."""

    def __init__(self) -> None:
        self._games: OrderedDict[str, Sitting] = OrderedDict()
        self._lock = Lock()

    def add(self, sitting: Sitting) -> str:
        key = secrets.token_hex(8)
        with self._lock:
            self._games[key] = sitting
            if len(self._games) > MOST_GAMES:
                self._games.popitem(last=False)
        return key

    def find(self, key: str, token: str) -> Sitting | None:
        with self._lock:
            sitting = self._games.get(key)
            if sitting is None or not secrets.compare_digest(sitting.token.encode(), token.encode()):
                return None
            self._games.move_to_end(key)
            return sitting
