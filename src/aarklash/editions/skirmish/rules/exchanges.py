"""The exchanges of a combat: attacks, parries and sustained defence (chapter 5)."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.trials import take_last
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.editions.skirmish.state import Combat, Hand
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule, as_it_is, part

steps = Steps()
SUSTAINED, WARD = "sustained", "ward"
# A figure: the attacks that he has left apart from his hand. Each is made with a `Strike` that takes no die.
ATTACKS_APART = "attacks-apart"
# Yes or no: whether he attacks after everyone else in each exchange.
STRIKES_LAST = "strikes-last"
# A hook: the terms that take the place of his STR in a blow of this style, or None.
WEAPONS_OWN_STR = "weapons-own-str"
# Yes or no: whether no parry of his attacks earns the other an attack.
NO_RIPOSTE = "no-riposte"
# Yes or no: whether his attack of this style cannot be parried.
UNPARRIABLE = "unparriable"
# Yes or no: whether his warding dice are defence dice in all but earning an attack, and nothing takes one away.
KEEPS_WARDS = "keeps-wards"
_STRIKE, _EXCHANGE = (step("combat.strike", 0), step("combat.strike", 1)), step("combat.exchange")
_STRUCK = attrgetter("struck")


class Strike(Struct, frozen=True):
    """A way to attack: the effect that offers it, the dice that it takes, and the STR that it adds."""

    style: str = ""
    dice: int = 1
    strength: int = 0
    # It takes a spare die, even while he has attack dice.
    spare: bool = False
    # The step that resolves it.
    step: str = "combat.attack"


class Parry(Struct, frozen=True):
    """A way to parry: the effect that offers it, and how much harder it makes the Defence test."""

    style: str = ""
    harder: int = 0
    # How many of its dice are warding dice that stay so if they are not spent.
    wards: int = 0


@steps("combat.exchange")
def exchange(table: Table) -> None:
    combat, sides = table.combat, (table.fighting(0), table.fighting(1))
    if not (all(sides) and _goes_on(table, combat)):
        return
    fresh, first = tuple([replace(hand, struck=()) for hand in combat.hands]), combat.first or 0
    table.state.combat = replace(combat, hands=fresh, exchange=combat.exchange + 1)
    turns = [_STRIKE[first], _STRIKE[1 - first]]
    for seat in (first, 1 - first):
        if _striking(table, seat, last=True):
            turns.append(step("combat.strike", seat, 1))
    table.then(*moments(table, Hook.BEFORE_EXCHANGE, sides[1 - first] + sides[first]), *turns, _EXCHANGE)


def _goes_on(table: Table, combat: Combat) -> bool:
    """A spare die keeps the combat going only until both sides let an exchange pass."""
    for hand in combat.hands:
        if table[hand.fighter].out:
            continue
        eager = _has_attacks(table, hand) or (hand.spare and (combat.exchange == 0 or any(map(_STRUCK, combat.hands))))
        if eager and opponents_of(table, hand.fighter):
            return True
    return False


def _has_attacks(table: Table, hand: Hand) -> bool:
    return hand.attack > 0 or table.modify(ATTACKS_APART, hand.fighter, 0) > 0


def _striking(table: Table, seat: int, *, last: bool) -> list[int]:
    if STRIKES_LAST not in table.heard:
        return [] if last else table.fighting(seat)
    return [one for one in table.fighting(seat) if table.modify(STRIKES_LAST, one, False) == last]


def strikes(table: Table, fighter: int) -> dict[str, Strike]:
    if not table.listens(Hook.STRIKES, fighter):
        return {"": Strike()}
    return {strike.style: strike for strike in table.modify(Hook.STRIKES, fighter, (Strike(),))}


@varies
def opponents_of(table: Table, fighter: int) -> list[int]:
    return table.fighting(1 - table[fighter].seat)


@varies
def may_strike(table: Table, fighter: int) -> list[int]:
    """The opponents that he may attack next, if he has not yet in this exchange."""
    return opponents_of(table, fighter)


@steps("combat.strike")
def strike(table: Table, seat: int, *last: int) -> Rule[None]:
    """A side's next attack in this exchange. Each fighter attacks each opponent once at most, and must if he can."""
    options, obliged = [], False
    for fighter in _striking(table, seat, last=bool(last)):
        hand = table.hand(fighter)
        if not (hand.attack or hand.spare or table.listens(Hook.STRIKES, fighter)):
            continue
        again = len(hand.struck) - len(set(hand.struck)) < table.modify(Hook.EXTRA_STRIKES, fighter, 0)
        for way in strikes(table, fighter).values():
            for target in may_strike(table, fighter) if way.dice <= hand.attack + hand.spare else ():
                if again or target not in hand.struck:
                    options.append(Answer("attack-with" if way.style else "attack", fighter, target, name=way.style))
                    obliged |= _has_attacks(table, hand) and target not in hand.struck
    if not options:
        return
    answer = yield from choose(seat, "attack", options if obliged else [*options, Answer("hold-spare")])
    if answer.subject is None or answer.target is None:
        return
    hand, way = table.hand(answer.subject), strikes(table, answer.subject)[answer.name]
    spare = max(way.dice - hand.attack, int(way.spare))
    attack = hand.attack - way.dice + spare
    table.update_hand(hand.fighter, attack=attack, spare=hand.spare - spare, struck=(*hand.struck, answer.target))
    table.then(step(way.step, hand.fighter, answer.target, way.style, way.strength), step("combat.strike", seat, *last))


def riposte(table: Table, fighter: int, target: int, style: str) -> None:
    """An attack won by a parry. It is made at once, and costs no die."""
    table.then(step("combat.attack", fighter, target, style, 0))


@varies
def may_sustain(table: Table, hand: Hand) -> bool:
    if (hand.defence or hand.spare) != 1:
        return False
    attack, defence, spare = hand.placed or (0, 0, 0)
    return table.modify(Hook.MAY_SUSTAIN, hand.fighter, defence + (0 if hand.defence else spare) >= attack)


def parries(table: Table, fighter: int, attacker: int | None = None) -> dict[str, Parry]:
    if not table.listens(Hook.PARRIES, fighter):
        return {"": Parry()}
    return {parry.style: parry for parry in table.modify(Hook.PARRIES, fighter, (Parry(),), About(attacker))}


@varies
def parry_dice(table: Table, hand: Hand) -> int:
    """The most dice that he may put into one parry."""
    return hand.defence + hand.spare


@varies
def sustained_parry(table: Table, hand: Hand) -> Parry:
    """Given his hand as it was when he announced it."""
    return Parry(SUSTAINED, 2)


def _last_ward_in_defence(table: Table, hand: Hand) -> Hand:
    last = not (hand.defence or hand.spare) and hand.ward == 1
    return replace(hand, defence=1, ward=0) if last and table.modify(KEEPS_WARDS, hand.fighter, False) else hand


def _parries_offered(table: Table, hand: Hand, attacker: int) -> tuple[dict[str, Parry], list[Answer]]:
    fighter = hand.fighter
    ways = parries(table, fighter, attacker)
    if hand.defence and hand.sustaining:
        return ways, [Answer("sustain", fighter, values=(1,))]
    options = [
        Answer("parry-with" if way else "parry", fighter, values=(dice,), name=way)
        for dice in range(1, parry_dice(table, hand) + 1)
        for way in ways
    ]
    if hand.ward:
        options += [Answer("parry-ward", fighter, values=(dice,)) for dice in range(1, hand.defence + hand.ward + 1)]
    if may_sustain(table, _last_ward_in_defence(table, hand)):
        options.append(Answer("sustain", fighter, values=(1,)))
    return ways, [*options, Answer("no-parry", fighter, values=(0,))]


def _announce_parry(table: Table, fighter: int, attacker: int) -> Rule[tuple[Parry, int]]:
    """How the target will parry, and with how many dice. Those are in defence from here on."""
    hand = table.hand(fighter)
    ways, options = table.once(_parries_offered, hand, attacker)
    answer = yield from choose(table[fighter].seat, "parry", options, subject=fighter, target=attacker)
    dice = answer.values[0]
    if dice:
        table.emit(f"event.{answer.verb}", subject=fighter, values=answer.values, name=answer.name)
    if answer.verb == "parry-ward":
        wards = min(dice, hand.ward)
        table.update_hand(fighter, ward=hand.ward - wards, defence=hand.defence + wards)
        return Parry(WARD, wards=wards), dice
    if answer.verb == "sustain" and not (hand.defence or hand.spare):
        hand = _last_ward_in_defence(table, hand)
        table.update_hand(fighter, ward=0)
    drawn = max(dice - hand.defence, 0)
    if answer.verb == "sustain":
        attack = hand.attack + hand.spare - drawn
        table.update_hand(fighter, attack=attack, defence=1, spare=0, sustaining=True)
        return sustained_parry(table, hand), 1
    if drawn:
        table.update_hand(fighter, defence=dice, spare=hand.spare - drawn)
    return ways[answer.name], dice


def attack_test(table: Table, attacker: int, target: int) -> Test:
    return roll_of(table, attacker, Stat.ATT, about=About(target, melee=True))


def defence_test(table: Table, fighter: int, attacker: int, result: int, parry: Parry, dice: int) -> Test:
    against = [("source.attack", result)]
    if parry.harder:
        against.append(("source.sustained" if parry.style == SUSTAINED else f"effect.{parry.style}", parry.harder))
    return roll_of(table, fighter, Stat.DEF, against, dice=dice, about=About(attacker, True, parry.style))


@steps("combat.attack")
def attack(table: Table, attacker: int, target: int, style: str, strength: int) -> Rule[None]:
    """One attack, from the parry's announcement to the hit."""
    if table[attacker].out or table[target].out:
        return
    table.emit("event.attack-with" if style else "event.attack", subject=attacker, target=target, name=style)
    about = About(target, True, style)
    yield from table.trigger(Hook.ATTACKING, attacker, about)
    if not table[attacker].out and (yield from _gets_through(table, attacker, target, style)):
        table.then(step("combat.hit", attacker, target, style, strength))
    else:
        yield from table.trigger(Hook.ATTACK_OVER, attacker, about)


def _gets_through(table: Table, attacker: int, target: int, style: str = "") -> Rule[bool]:
    if table.listens(UNPARRIABLE, attacker) and table.modify(UNPARRIABLE, attacker, False, About(target, True, style)):
        return _lands_unopposed(table, attacker, target)
    return _beats_guard(table, attacker, target)


def _lands_unopposed(table: Table, attacker: int, target: int) -> Rule[bool]:
    return (yield from _roll_attack(table, attacker, target, False)) is not None


@part
def _beats_guard(table: Table, attacker: int, target: int) -> Rule[bool]:
    late = table.modify(Hook.PARRIES_LATE, target, False)
    announced = None if late else (yield from _announce_parry(table, target, attacker))
    parry, dice, failed, lead = yield from _cross_blades(table, attacker, target, announced)
    if failed:
        if dice and (yield from table.trigger(Hook.ATTACKER_FAILED, target, About(attacker, True, parry.style))):
            table.update_hand(target, defence=table.hand(target).defence - dice)
        elif parry.wards:
            hand = table.hand(target)
            table.update_hand(target, defence=hand.defence - parry.wards, ward=hand.ward + parry.wards)
        return False
    if dice and (lead is None or parry.style != SUSTAINED):
        table.update_hand(target, defence=table.hand(target).defence - dice)
    if lead is not None:
        table.emit("event.parried", subject=target)
        yield from table.trigger(Hook.PARRIED, target, About(attacker, True, parry.style, lead))
    return lead is None


@part
def _cross_blades(
    table: Table, attacker: int, target: int, announced: tuple[Parry, int] | None
) -> Rule[tuple[Parry, int, bool, int | None]]:
    """The parry and its dice, whether the attack failed by itself, and by how much it was parried if it was."""
    result = yield from _roll_attack(table, attacker, target, announced is None or announced[1] > 0)
    parry, dice = announced or (yield from _announce_parry(table, target, attacker))
    if result is None or not dice:
        return parry, dice, result is None, None
    return parry, dice, False, (yield from _roll_defence(table, target, attacker, result, parry, dice))


@part
def _roll_attack(table: Table, attacker: int, target: int, opposed: bool) -> Rule[int | None]:
    test = table.once(attack_test, attacker, target)
    return take_last(table, replace(test, margin=ANY_MARGIN) if opposed else test, as_it_is)


@part
def _roll_defence(table: Table, fighter: int, attacker: int, result: int, parry: Parry, dice: int) -> Rule[int | None]:
    test = defence_test(table, fighter, attacker, result, parry, dice)
    return take_last(table, test, lambda defence: (defence or 0) - result if test.passed(defence) else None)


def blow_strength(table: Table, attacker: int, style: str = "", strength: int = 0) -> list[Term]:
    own: list[Term] | None = table.modify(WEAPONS_OWN_STR, attacker, None, About(style=style))
    return (own or table.terms(attacker, Stat.STR)) + ([(f"effect.{style}", strength)] if strength else [])


@steps("combat.hit")
def land_blow(table: Table, attacker: int, target: int, style: str, strength: int) -> Rule[None]:
    about = About(target, True, style)
    plain = table.modify(Hook.UNALTERABLE, target, False)
    if not table[target].out and (plain or not (yield from table.trigger(Hook.STRIKING, attacker, about))):
        yield from hit(
            table, attacker, target, blow_strength(table, attacker, style, strength), melee=True, style=style
        )
    yield from table.trigger(Hook.ATTACK_OVER, attacker, about)
