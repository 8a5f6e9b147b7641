"""Hands each decision to the tactic that understands it. Any other takes its default."""

from collections.abc import Callable, Mapping
from typing import cast

from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.tactics import commanding, deploying, fighting, marching
from aarklash.editions.ragnarok.tactics.plans import Plans
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Chances
from aarklash.kernel.views import View

# What a chapter's `TACTICS` hold. They come before those below.
Tactic = Callable[[Field, Decision, Chances], Answer]
# None leaves the decision to its default.
_CORE: dict[str, Callable[[Plans, Decision], Answer | None]] = {
    "deploy": deploying.deploy,
    "orders": commanding.give_orders,
    "activate": commanding.activate,
    "order": commanding.pick_order,
    "react": commanding.react,
    **dict.fromkeys(("move", "manoeuvre"), marching.move),
    **dict.fromkeys(("charge", "rush"), marching.charge),
    "target": marching.target,
    "dice": fighting.place_dice,
    "attack": fighting.attack,
    "defend": fighting.defend,
}


def advise(tactics: Mapping[str, Tactic], chances: Chances, view: View) -> Answer:
    decision = view.decision
    if decision is None:
        raise ValueError("this view has no decision to answer")
    answer = None
    if decision.kind in tactics:
        answer = tactics[decision.kind](cast(Field, view.board()), decision, chances)
    elif decision.kind in _CORE and not decision.routine:
        answer = _CORE[decision.kind](Plans(cast(Field, view.board()), decision.seat, chances), decision)
    return decision.default if answer is None or decision.refusal(answer) else answer
