"""The cards that bend the order of play: the Elusive, the Pendulum and the Jackal's cunning."""

from aarklash.editions.c3.named.bran_o_kor import ORCS
from aarklash.editions.c3.named.shared.wielding import Early
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.draw import RESERVES
from aarklash.editions.skirmish.rules.piles import card_of
from aarklash.editions.skirmish.rules.trials import contend
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_PENDULUM = "the-pendulum-of-mesmerism"


def _slip_away(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat, card = table[bearer].seat, card_of(table, bearer)
    camp = table.state.camps[seat]
    if table.state.phase is not Phase.ACTIVATION or card not in camp.unplayed or len(camp.unplayed) < 2:
        return
    if (yield from agrees(seat, "elusive", Answer("use", bearer, name=borne.effect))):
        table.then(step("elusive.reserve", seat, card))


@steps("elusive.reserve")
def hold_in_reserve(table: Table, seat: int, card: int) -> None:
    """It reads the hidden pile, so it is a step of its own."""
    camp = table.state.camps[seat]
    pile, reserve = (tuple(one for one in cards if one != card) for cards in (camp.pile, camp.reserve))
    table.update_camp(seat, pile=pile, reserve=(*reserve, card), shown=tuple(sorted({*camp.shown, card})))
    table.emit("event.elusive", seat=seat, card=card)


def _mesmerise(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    me, turn = table[bearer], table.state.turn
    if turn is None or bearer not in turn.waiting or not {_PENDULUM, ACTED_ALREADY}.isdisjoint(me.did):
        return False
    others = [one for one in table.standing(1 - me.seat) + table.standing(me.seat) if within(table, bearer, one, 40)]
    able = [
        one for one in others if not (table[one].activated or is_inert(table, one) or ACTED_ALREADY in table[one].did)
    ]
    seen = [one for one in able if table[one].seat == me.seat or not table.modify(Hook.UNTARGETABLE, one, False)]
    options = [Answer("decline", bearer), *(Answer("mesmerise", bearer, one) for one in seen)]
    if (target := (yield from choose(me.seat, "mesmerise", options, subject=bearer)).target) is None:
        return False
    table.note(bearer, _PENDULUM)
    table.emit("event.mesmerises", subject=bearer, target=target)
    if (yield from contend(table, roll_of(table, bearer, Stat.INI), roll_of(table, target, Stat.INI))):
        return False
    if table[bearer].out:
        return True
    rest = tuple(one for one in table.turn.fighters if one != bearer)
    for one in rest:
        table.note(one, ACTED_ALREADY)
    table.update(bearer, activated=False)
    table.update_turn(fighters=rest, waiting=tuple(one for one in table.turn.waiting if one != bearer))
    table.then(step("turn.interrupt", target), step("pendulum.put-back", bearer))
    return True


@steps("pendulum.put-back")
def put_back(table: Table, fighter: int) -> Rule[None]:
    seat, card = table[fighter].seat, card_of(table, fighter)
    camp = table.state.camps[seat]
    if table[fighter].out or card in camp.unplayed:
        return
    options = [Answer("put-after" if ahead else "put-first", values=(ahead,)) for ahead in range(len(camp.pile) + 1)]
    answer = options[0]
    if len(options) > 1:
        decision = Decision(seat, "put-card-back", options, {"subject": fighter})
        decision.secret = True
        answer = yield decision
    pile = (*camp.pile[: answer.values[0]], card, *camp.pile[answer.values[0] :])
    shown = tuple(one for one in camp.shown if one != card or table.modify(Hook.FACE_UP, fighter, False))
    table.update_camp(seat, unplayed=tuple(sorted((*camp.unplayed, card))), pile=pile, shown=shown)
    table.emit("event.card-put-back", subject=fighter)
    table.whisper(seat, "event.pile", seat=seat, cards=pile)


def _whom_to_mesmerise(odds: Prospects, decision: Decision) -> Answer:
    """An enemy is made to act while he can reach nobody, and a friend while he can."""
    table = odds.table

    def gain(answer: Answer) -> float:
        if (one := answer.target) is None:
            return 1.0
        if table.foes(one):
            return 0.0
        reaches = nearest_enemy(table, one)[1] < 2 * table.mov(one)
        return table.cost(one) * (reaches == (table[one].seat == odds.seat))

    return max(decision.options, key=gain)


TACTICS = {"mesmerise": _whom_to_mesmerise}
EFFECTS = (
    ORCS.innate(
        N_("The Elusive"),
        N_("Just before the activation phase, his card may go into the reserve, beyond the number that it may hold."),
        Script(Hook.PHASE_BEGINS, _slip_away),
        bearers=("Avangorok",),
        aliases=("L'Insaisissable",),
    ),
    ORCS.artefact(
        N_("The Pendulum of Mesmerism"),
        N_(
            "Once a round, as his card is played, he may test Initiative against a fighter within 40 cm who has "
            "not been activated. If he wins, that fighter is activated at once, and his own card goes back into the "
            "sequence where his player likes."
        ),
        Early(Hook.ACTIVATED, _mesmerise),
        bearers=("Son of Thunder", "Fils du Tonnerre"),
        aliases=("Pendule de Mesmérisme (Le)", "Le Pendule de Mesmérisme"),
        cost=18,
    ),
    ORCS.spell(
        N_("The Cunning of the Jackal"),
        N_("Cast as a round begins: the magician has Authority for the round, and his camp may reserve one more card."),
        Adds(RESERVES, 1),
        grants=("authority",),
        paths=("instinctive",),
        price={"neutral": 1},
        difficulty=6,
        until=Until.ROUND,
        ready=(Occasion(Hook.ROUND_BEGINS),),
        worth=lambda table, cast: 1.5,
        intensity=3,
        aliases=("Ruse du chacal",),
        cost=16,
    ),
)
