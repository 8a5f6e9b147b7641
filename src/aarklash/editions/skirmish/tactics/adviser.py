"""Hands each decision to the part that understands it. Any other takes its default."""

from collections.abc import Callable, Mapping
from typing import cast

from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import assaulting, crewing, marching, melee, powers
from aarklash.editions.skirmish.tactics.flying import change_of_level
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import distance, near
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement
from aarklash.kernel.edition import Chances
from aarklash.kernel.views import View


def _urgency(table: Table, fighter: int) -> float:
    """A charge cannot wait, nor can a shot. The rest do best to move last."""
    if table.state.phase is Phase.APPROACH:
        return -table[fighter].profile.cost
    if table[fighter].pose is None or table.foes(fighter):
        return 0.0
    box, reach = table.box(fighter), 2 * table.mov(fighter) - 1
    if any(near(box, table.box(enemy), reach) for enemy in table.standing(1 - table[fighter].seat)):
        return 100.0 + table[fighter].profile.cost
    return 1.0 if table[fighter].profile.marksman else -1.0


def card_urgency(table: Table, card: int) -> float:
    return max(
        (_urgency(table, one.id) for one in table.state.fighters if one.card == card and not one.out), default=0.0
    )


def _order_pile(odds: Prospects, decision: Decision) -> Answer:
    cards = sorted(cast(Ordering, decision).items, key=lambda card: -card_urgency(odds.table, card))
    return Answer("order", values=tuple(cards))


def _lead(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table
    pressing = any(_urgency(table, fighter) > 1 for fighter in table.everyone())
    return Answer("lead" if pressing else "yield-lead")


def _draw(odds: Prospects, decision: Decision) -> Answer:
    """Play what can charge at once, and otherwise let the enemy commit himself first."""
    table, camp = odds.table, odds.table.state.camps[odds.seat]
    pressing = tuple(card for card in camp.pile[:1] + camp.reserve if card_urgency(table, card) > 1)
    stalling = [answer for answer in decision.options if answer.verb == "pass"]
    urgent = Answer("play", values=pressing)
    return urgent if urgent in decision.options else (stalling or decision.options)[0]


def _keep_lead(odds: Prospects, decision: Decision) -> Answer:
    camp = odds.table.state.camps[odds.seat]
    return decision.options[any(card_urgency(odds.table, card) > 1 for card in camp.pile[:1] + camp.reserve)]


def _last_option(odds: Prospects, decision: Decision) -> Answer:
    return decision.options[-1]


def announce(odds: Prospects, decision: Decision) -> Answer:
    return powers.best_deed(odds, decision.options) or assaulting.announce(odds, decision)


def _move(odds: Prospects, decision: Decision) -> Answer:
    placement = cast(Placement, decision)
    turned = crewing.bring_to_bear(odds, placement) if is_inert(odds.table, placement.subject) else None
    return turned or marching.move(odds, decision)


def _act(odds: Prospects, decision: Decision) -> Answer:
    """Powers come first, and again after the move. Then a change of altitude, and the move."""
    table, acting = odds.table, odds.table.turn.acting
    free = [one for one in table.turn.waiting if acting in (None, one) and table[one].pose and not table.foes(one)]
    if deed := powers.best_deed(odds, decision.options):
        return deed
    if answer := crewing.work_the_machines(odds, decision):
        return answer
    free = [one for one in free if not is_inert(table, one) and not crewing.stays_at_post(table, one)]
    if not free:
        return decision.default
    return change_of_level(odds, decision, free[0]) or marching.routine(odds, decision, free[0])


def _bestow(odds: Prospects, decision: Decision) -> Answer:
    """A gift for the round goes to whoever is nearest the enemy."""
    table = odds.table
    enemies = [table.box(enemy) for enemy in table.standing(1 - odds.seat)]

    def far(answer: Answer) -> float:
        if answer.target is None:
            return 1e9
        box = table.box(answer.target)
        return min((distance(box.x, box.y, enemy.x, enemy.y) for enemy in enemies), default=0.0)

    return min(decision.options, key=far)


Tactic = Callable[[Prospects, Decision], Answer]
_TACTICS: dict[str, Tactic] = {
    "approach-pile": _order_pile,
    "strategic-pile": _order_pile,
    "activation-pile": _order_pile,
    "approach-lead": _lead,
    "activation-lead": _lead,
    "draw": _draw,
    "bestow": _bestow,
    "mutagen-die": _bestow,
    "deploy": marching.deploy,
    "act": _act,
    "keep-lead": _keep_lead,
    "cancel-counter": _last_option,
    "forbid-pass": _last_option,
    "aim": powers.aim_at,
    "aim-more": powers.aim_more,
    **dict.fromkeys(("spell-x", "miracle-x", "wonder-x"), powers.pick_x),
    **dict.fromkeys(("mastery", "bond"), powers.more_dice),
    **dict.fromkeys(("counter-magic", "censure"), powers.oppose),
    **dict.fromkeys(("occasion", "before-assault"), powers.occasion),
    "boost": powers.boost,
    "share-out": powers.share_out,
    "maintain": powers.maintain,
    "shoot": marching.shoot,
    **dict.fromkeys(("walk", "run", "cover", "pursue", "infiltrate"), _move),
    "arm-mine": crewing.arm_a_mine,
    "concentrate": melee.mutate,
    "feint": melee.feint,
    "pressure": melee.pressure,
    "announce": announce,
    "redirect": assaulting.redirect,
    "pursuit": assaulting.pursuit,
    "split": melee.split,
    "dice": melee.place_dice,
    "attack": melee.attack,
    "parry": melee.parry,
    "reroll": melee.reroll,
    "adopt": melee.try_on,
    "buy-dice": melee.try_on,
    "mutate": melee.mutate,
}


class Adviser:
    def __init__(self, chances: Chances, own: Mapping[str, Tactic]) -> None:
        self._odds, self._tactics = Prospects(chances), {**_TACTICS, **own}

    def advise(self, view: View) -> Answer:
        decision = view.decision
        if decision is None:
            raise ValueError("this view has no decision to answer")
        tactic = self._tactics.get(decision.kind)
        if tactic is None and isinstance(decision, Placement) and decision.area.reach:
            # A move that an effect grants is weighed as any other.
            tactic = marching.move if view.state.fighters[decision.subject].seat == decision.seat else None
        if decision.routine or tactic is None:
            return decision.default
        self._odds.look_at(cast(Table, view.board()), decision.seat)
        return tactic(self._odds, decision)
