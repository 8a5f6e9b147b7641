"""What abilities that change combat dice, attacks and parries have in common."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aarklash.editions.common.conditions import All, Has, InMelee, Is, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Ends, Modifier, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, MayAdopt
from aarklash.editions.skirmish.rules.exchanges import KEEPS_WARDS, Strike
from aarklash.editions.skirmish.rules.pieces import DamageDice
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# Yes or no: whether he must buy every die that he can.
BUYS_ALL_DICE = "buys-all-dice"


def buy_dice(table: Table, bearer: int, most: int) -> Rule[None]:
    """Offer up to so many dice, as the edition's mark "sequence-dice"."""
    options = [Answer("buy-dice", bearer, values=(dice,), name="sequence-dice") for dice in range(1, most + 1)]
    options.insert(0, Answer("decline", bearer))
    if table.modify(BUYS_ALL_DICE, bearer, False):
        options = options[-1:]
    answer = yield from choose(table[bearer].seat, "buy-dice", options, subject=bearer)
    if answer.name:
        table.gain(bearer, answer.name, Until.COMBAT, answer.values[0])
        table.emit("event.buys-dice", subject=bearer, values=answer.values)


def _swap(table: Table, bearer: int, borne: Borne, value: int, sign: int) -> int:
    card = table[bearer].profile
    return value + sign * (card.defence - card.att)


def _is_lopsided(table: Table, bearer: int, about: About) -> bool:
    return table[bearer].profile.att != table[bearer].profile.defence


def feint(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    target = about.other
    if target is None or table.state.combat is None:
        return False
    hand = table.hand(target)
    options = [Answer("strike-home", bearer, target)]
    options += [Answer("feint-attack", bearer, target)] * (hand.attack > 0)
    kept = table.modify(KEEPS_WARDS, target, False)
    exposed = (hand.defence and not hand.sustaining) if kept else (hand.defence or hand.ward)
    options += [Answer("feint-defence", bearer, target)] * bool(exposed)
    answer = yield from choose(table[bearer].seat, "feint", options, subject=bearer, target=target)
    if answer == options[0]:
        return False
    pool = "attack" if answer.verb == "feint-attack" else "defence" if hand.defence else "ward"
    table.update_hand(target, **{pool: getattr(hand, pool) - 1})
    table.emit(f"event.{answer.verb}", subject=bearer, target=target)
    return True


class OffersStrike(Modifier, frozen=True):
    """Another way to attack: `way` gives its dice and the STR that it adds besides X."""

    way: Callable[[Table, int], tuple[int, int]]

    def hooks(self) -> tuple[str, ...]:
        return (Hook.STRIKES,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        dice, strength = self.way(table, bearer)
        return (*value, Strike(borne.effect, dice, strength + int(borne.x)))


def earn_attack_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    table.update_hand(bearer, attack=table.hand(bearer).attack + 1)
    table.emit("event.earns-attack-die", subject=bearer, name=borne.effect)
    yield from ()
    return True


def may_strike_back(table: Table, bearer: int, about: About) -> Rule[bool]:
    """Whether he gives up the parry of an attack that has failed by itself."""
    options = [Answer("strike-back", bearer, about.other), Answer("keep-defence", bearer)]
    answer = yield from choose(table[bearer].seat, "strike-back", options, subject=bearer, target=about.other)
    return answer.verb == "strike-back"


LOPSIDED = Holds(_is_lopsided)
SWAPS = (Changes(VALUE[Stat.ATT], partial(_swap, sign=1)), Changes(VALUE[Stat.DEF], partial(_swap, sign=-1)))
MAY_GO_INTO_FURY = MayAdopt(
    Hook.BEFORE_COMBAT, "fury", Until.ROUND, when=All((Not(Has("fury")), Not(Is(Hook.ALL_IN_DEFENCE))))
)
KILLING_BLOW = mark(
    N_("Killing blow"),
    N_("His next Damage roll in this round's first combat takes three dice, of which he keeps two."),
    DamageDice(3, when=InMelee()),
    Ends(Hook.DAMAGE_ROLLED, when=InMelee()),
)
MOMENTUM = mark(N_("Momentum"), N_("One more attack die in this round's first combat."), Adds(Hook.ATTACK_DICE, 1))
SEQUENCE_DICE = mark(
    N_("Sequence dice/X"),
    N_("X more combat dice in this combat, each for -2 ATT and -2 DEF."),
    Adds(Hook.COMBAT_DICE, X()),
    Adds(VALUE[Stat.ATT], X(times=-2)),
    Adds(VALUE[Stat.DEF], X(times=-2)),
)
