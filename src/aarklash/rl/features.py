"""A view as numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aarklash.cards.profiles import BASE_SIZE
from aarklash.geometry.shapes import Pose
from aarklash.kernel.views import View
from aarklash.rl.menus import MORE, Item, Menu

GAME = ("seat", "round", "kind")
FIGHTER = (
    *("own", "in_play", "on_table", "x", "y", "facing", "level", "wounds", "gems", "faith", "effects", "group"),
    *("cost", "width", "depth", "character", "mov", "ini", "att", "str", "def", "res", "aim", "cou", "dis", "pow"),
)
ACTION = ("verb", "draft", "subject", "target", "effect", "x", "y", "facing", "values", "first", "next_to_last", "last")
BOUND = 100_000.0


def _place(at: Pose | None) -> tuple[float, ...]:
    return (0, 0, 0) if at is None else (at.x, at.y, at.facing)


def _fighter(one: Any, seat: int | None) -> tuple[float, ...]:
    card = one.profile
    # A skirmish has cards and wound levels, and a battle Units and counts of wounds.
    wounds, group = (one.wound, one.card) if hasattr(one, "card") else (one.wounds, one.unit)
    return (
        *(one.seat == seat, not one.out, one.pose is not None, *_place(one.pose), one.level),
        *(wounds, sum(one.gems), one.faith, len(one.effects), group),
        *(card.cost, *BASE_SIZE[card.base], card.character, card.mov, card.ini, card.att, card.strength),
        *(card.defence, card.res, card.aim or 0, card.morale, card.dis, card.pow or 0),
    )


class Features:
    """`words` are the kinds of decision, the verbs and the effects. Each is given as its place there, from 1."""

    def __init__(self, words: list[str], fighters: int) -> None:
        self._numbers, self._fighters = {word: number for number, word in enumerate(words, 1)}, fighters
        self.size = len(GAME) + fighters * len(FIGHTER) + MORE * len(ACTION)

    def _action(self, item: Item) -> tuple[float, ...]:
        answer, number = item.answer, self._numbers.get
        ids = [-1 if one is None else one for one in (answer.subject, answer.target)]
        values = (len(answer.values), (*answer.values, 0)[0], *(0, 0, *answer.values)[-2:])
        effect = number(f"effect.{answer.name}", 0)
        return (number(f"answer.{answer.verb}", 0), item.draft, *ids, effect, *_place(answer.at), *values)

    def of(self, view: View, menu: Menu | None) -> NDArray[np.float32]:
        fighters = np.zeros((self._fighters, len(FIGHTER)), np.float32)
        actions = np.zeros((MORE, len(ACTION)), np.float32)
        rows = [_fighter(one, view.seat) for one in view.state.fighters[: self._fighters]]
        fighters[: len(rows)] = rows
        if menu:
            actions[: len(menu.page)] = [self._action(one) for one in menu.page]
        kind = self._numbers.get(f"ask.{menu.decision.kind}", 0) if menu else 0
        game = np.array([view.seat or 0, view.state.round, kind], np.float32)
        return np.concatenate([game, fighters.ravel(), actions.ravel()]).clip(-BOUND, BOUND)
