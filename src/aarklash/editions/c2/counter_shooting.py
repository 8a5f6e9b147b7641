"""A shot at an assailant, for a card in reserve (section 9.1.6; guide, "Counterfire")."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.rout import SUCCUMBED, rallies
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.companion.stated import StatedTable
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.assaults import REACHED
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.firing import shoot, weapon_of
from aarklash.editions.skirmish.rules.moving import offer_move
from aarklash.editions.skirmish.rules.piles import card_of
from aarklash.editions.skirmish.rules.wounds import damage_roll
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.talents.reaction import fire_at_assailant, seen_coming
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
# The share of an assailant that a hit must take, on average, to be worth a round on the defensive.
_WORTH_IT = 0.15


def _assailants(table: Table, marksman: int) -> list[int]:
    if table.state.phase is not Phase.ACTIVATION or is_inert(table, marksman):
        return []
    if routed(table, marksman) and SUCCUMBED in table[marksman].did:
        return []
    return seen_coming(table, marksman, (True,) if table.plays_with(FIRST_EDITION) else (True, False))


def _is_played(table: Table, marksman: int) -> bool:
    """Whether another of his card has counter-shot in this turn."""
    return step("turn.begin", table[marksman].seat, card_of(table, marksman)) in table.state.agenda


def _when_reached(table: Table, marksman: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.then(step("counter-shot.consider", marksman))


@steps("counter-shot.consider")
def consider(table: Table, marksman: int) -> None:
    camp = table.state.camps[table[marksman].seat]
    may_be_kept = camp.reserve and card_of(table, marksman) in camp.unplayed
    if (may_be_kept or _is_played(table, marksman)) and _assailants(table, marksman):
        table.then(step("counter-shot.offer", marksman))


def offer_at_a_real_table(table: StatedTable, marksman: int) -> Rule[None]:
    """The players hold the cards, and know whether his is in reserve."""
    shots = [Answer("counter-shoot", marksman, one) for one in _assailants(table, marksman)]
    options = [Answer("hold-fire", marksman), *shots]
    answer = yield from choose(table[marksman].seat, "stated-counter-shot", options, subject=marksman)
    if answer.target is not None and (yield from _stands_to(table, marksman)):
        test = counter_test(table, marksman, answer.target)
        yield from shoot(table, marksman, answer.target, test, table.foes(answer.target), table.state.run_up)


@steps("counter-shot.offer")
def offer(table: Table, marksman: int) -> Rule[None]:
    """He is asked whichever card is in reserve, so that the question does not tell which."""
    seat = table[marksman].seat
    ready = _is_played(table, marksman) or card_of(table, marksman) in table.state.camps[seat].reserve
    shots = [Answer("counter-shoot", marksman, one) for one in _assailants(table, marksman) if ready]
    kind = "counter-shot" if ready else "no-counter-shot"
    decision = Decision(seat, kind, [Answer("hold-fire", marksman), *shots], {"subject": marksman})
    decision.secret = True
    if (assailant := (yield decision).target) is not None:
        _play_his_card(table, marksman)
        table.then(step("counter-shot.fire", marksman, assailant))


def _play_his_card(table: Table, marksman: int) -> None:
    """The others on it move once the enemy's turn is over."""
    if _is_played(table, marksman):
        return
    seat, card, agenda = table[marksman].seat, card_of(table, marksman), table.state.agenda
    camp = table.state.camps[seat]
    table.update_camp(
        seat,
        unplayed=tuple(one for one in camp.unplayed if one != card),
        reserve=tuple(one for one in camp.reserve if one != card),
    )
    table.emit("event.plays", seat=seat, cards=(card,))
    at = next((place for place, one in enumerate(agenda) if one.name == "stack.draw"), len(agenda))
    table.state.agenda = (*agenda[:at], step("turn.begin", seat, card), *agenda[at:])


def counter_test(table: Table, marksman: int, assailant: int) -> Test:
    return roll_of(table, marksman, Stat.AIM, [("effect.counter-shooting", 6)], about=About(assailant))


def _stands_to(table: Table, marksman: int) -> Rule[bool]:
    """He gives up his activation, and fires unless he fails to rally."""
    table.update(marksman, activated=True)
    table.note(marksman, ACTED_ALREADY)
    if routed(table, marksman) and not (yield from rallies(table, marksman)):
        return False
    if not table.plays_with(FIRST_EDITION):
        table.gain(marksman, "caught-shooting", Until.ROUND)
        table.then(step("counter-shot.move", marksman))
    return True


@steps("counter-shot.fire")
def fire(table: Table, marksman: int, assailant: int) -> Rule[None]:
    if (yield from _stands_to(table, marksman)):
        yield from fire_at_assailant(table, marksman, assailant, counter_test(table, marksman, assailant))


@steps("counter-shot.move")
def move_on(table: Table, marksman: int) -> Rule[None]:
    if table[marksman].pose is not None and not table.foes(marksman):
        yield from offer_move(table, marksman, "walk", table.mov(marksman))


def _advise(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table

    def gain(answer: Answer) -> float:
        if answer.subject is None or answer.target is None:
            return 0.0 if table.plays_with(FIRST_EDITION) else _WORTH_IT
        strength = [("", weapon_of(table, answer.subject).strength)]
        loss = odds.loss(damage_roll(table, answer.subject, answer.target, strength, melee=False))
        return odds.success(counter_test(table, answer.subject, answer.target)) * loss

    return max(decision.options, key=gain)


TACTICS = {"counter-shot": _advise}
EFFECTS = (
    effect(
        "rule",
        "shooting",
        N_("Counter-shooting"),
        N_(
            "A marksman whose card is in reserve may play it to fire, at difficulty 6, at an assailant whom he saw "
            "coming. If he is frightened he must rally first. He then only defends, and may walk if no opponent is "
            "left. Under First edition it answers only a charge, "
            "costs him nothing in combat, and allows no walk."
        ),
        Script(REACHED, _when_reached),
        by_right=lambda card: 0 if card.marksman else None,
    ),
    mark(N_("Caught shooting"), N_("All his combat dice go in defence this round."), Makes(Hook.ALL_IN_DEFENCE)),
)
