"""The psychic powers of the neuromancers, and the Centurus clones who echo them."""

from functools import partial
from typing import Any

from aarklash.editions.c3.appendix import APPENDICES
from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.c3.named.shared.wielding import AfterAssault, Wields
from aarklash.editions.common.conditions import All, Condition, Friend, Has, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.pieces import Adds, Denies, Makes, X
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import wonder
from aarklash.editions.skirmish.mystic.outcomes import Worked
from aarklash.editions.skirmish.mystic.targeting import RELAYS
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.combat import PLACEMENTS
from aarklash.editions.skirmish.rules.moving import STOPPED
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.editions.skirmish.talents.healing import SURVIVAL_BONUS
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ENERGY, _BACKLASH, _ECHO = "mental-energy", "psychic-backlash", "psychic-echo"
# A figure: what a psychic power costs him.
_PRICE = "psychic-price"
_PRICES = {"psychic-preservation": 4, "psychic-intimidation": 5, "psychic-rage": 8, "psychic-reprisal": 9}
_REACH = 10
_MINDLESS = ("living-dead", "inalterable", "construct")
# The least difficulty that pays for a power, and the most that is offered beyond his DIS.
_LEAST, _MOST_BEYOND = 3, 12


def _price(table: Table, neuromancer: int, power: str) -> int:
    return table.modify(_PRICE, neuromancer, _PRICES[power])


def _has_a_mind(table: Table, fighter: int) -> bool:
    return not any(table.has(fighter, one) for one in _MINDLESS)


def _may_work(power: str, table: Table, bearer: int, about: About) -> bool:
    target = about.other
    if target is None or target == bearer or not _has_a_mind(table, target):
        return False
    if any(table.has(target, one) for one in _PRICES):
        return False
    return table.count(bearer, _ENERGY) >= _price(table, bearer, power)


def _spend(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.detail.power in _PRICES:
        price = _price(table, bearer, about.detail.power)
        table.gain(bearer, _ENERGY, Until.PHASE, left := max(int(borne.x) - price, 0))
        table.emit("event.spends-energy", subject=bearer, points=price, left=left)
    yield from ()


def _concentrate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    own = table.on_card(bearer, Stat.DIS)
    options = [Answer("call-on-the-mind", bearer, values=(x,)) for x in range(_LEAST, own + _MOST_BEYOND + 1)]
    answer = yield from choose(
        table[bearer].seat, "psychic-test", [Answer("decline", bearer), *options], subject=bearer, bonus=own
    )
    if not answer.values:
        return
    test = roll_of(table, bearer, Stat.DIS, [(source_of(borne), answer.values[0])], value=[("stat.dis", own)])
    if (yield from passes(table, test)):
        table.gain(bearer, _ENERGY, Until.PHASE, answer.values[0])
        table.emit("event.gains-energy", subject=bearer, points=answer.values[0])
    else:
        table.confer(bearer, _BACKLASH, Until.ROUND)


def _pick_difficulty(odds: Prospects, decision: Decision) -> Answer:
    """Only with a friend nearby who is about to fight: the difficulty whose best power brings most, for its risk."""
    table, facts = odds.table, decision.prompt.params
    me = facts["subject"]
    friends = [one for one in table.standing(odds.seat) if one != me and within(table, me, one, 2 * _REACH)]
    friends = [one for one in friends if chance_of_a_fight(table, one) > 0.5 and _has_a_mind(table, one)]
    if table.foes(me) or not friends:
        return decision.default
    gains = {power: max(_worth(table, Cast(me, power, (one,))) for one in friends) for power in _PRICES}

    def expected(answer: Answer) -> tuple[float, int]:
        energy = answer.values[0]
        test = roll_of(table, me, Stat.DIS, [("", energy)], value=[("stat.dis", facts["bonus"])])
        best = max((gain for power, gain in gains.items() if _price(table, me, power) <= energy), default=0.0)
        return round(odds.success(test) * best, 6), energy

    best = max(decision.options[1:], key=expected)
    return best if expected(best)[0] > 0 else decision.default


def _share(table: Table, power: str, fighter: int) -> float:
    """What a power adds to a fighter's A.P. in a fight. A bought die or a harder parry takes skill."""
    attack, defence = table.value(fighter, Stat.ATT), table.value(fighter, Stat.DEF)
    if power == "psychic-rage":
        return 0.0 if table.has(fighter, "sequence") else 0.02 * min(max(attack + defence - 5, 0), 6)
    if power == "psychic-reprisal":
        return 0.025 * min(max(defence - 1, 0), 5) / (1 + table.has(fighter, "counter-attack"))
    return 0.05 if power == "psychic-preservation" else -0.04


def _worth(table: Table, cast: Cast) -> float:
    target, sign = cast.target, 1 if table[cast.target].seat == table[cast.caster].seat else -1
    return sign * _share(table, cast.power, target) * table.cost(target) * chance_of_a_fight(table, target)


def _power(key: str, name: str, summary: str, *pieces: Piece, **more: Any) -> Effect:
    needs: Condition = Holds(partial(_may_work, key))
    return wonder(
        name,
        summary,
        *pieces,
        id=key,
        chapter=APPENDICES,
        fervour=0,
        reach=_REACH,
        aim=Aim.ANYONE,
        needs=All((needs, *more.pop("also", ()))),
        frequency=UNLIMITED,
        until=Until.ROUND,
        worth=_worth,
        texts={"price": N_("{points} of mental energy").format(points=_PRICES[key]), "frequency": N_("Unlimited")},
        **more,
    )


def _with_a_defence(table: Table, bearer: int, borne: Borne, ways: list[tuple[int, int, int]]) -> Any:
    return [way for way in ways if way[1]] or ways


def _clones(table: Table, bearer: int, borne: Borne, relays: tuple[int, ...]) -> tuple[int, ...]:
    friends = [one for one in table.standing(table[bearer].seat) if one != bearer]
    return (*relays, *(one for one in friends if table.has(one, _ECHO) and within(table, bearer, one, _REACH)))


_NEAR = All((Friend(), OtherWithin(_REACH)))
TACTICS = {"psychic-test": _pick_difficulty}
EFFECTS = (
    DIRZ.innate(
        N_("The masters of the mind"),
        N_(
            "Before the Tactical roll, may test his printed DIS at any difficulty, to gain as much mental energy. In "
            "his activation it pays for Preservation (4), Intimidation (5), Rage (8) and Reprisal (9), on others whom "
            "he sees within 10 cm: one on each, and none on the Living-dead, the Inalterable or a Construct. If he "
            "fails, he neither moves nor fires this round, and only defends."
        ),
        Script(Hook.STRATEGY, _concentrate, when=Not(Has("rout"))),
        bearers=("neuromancer", "Neuromancien"),
        aliases=("Les Maîtres de l'Esprit",),
    ),
    mark(
        N_("Mental energy/X"),
        N_("Has X points for psychic powers, until the end of the activation phase."),
        *map(Wields, _PRICES),
        AfterAssault(tuple(_PRICES)),
        Script(Hook.INVOKING, _spend),
    ),
    mark(
        N_("Psychic backlash"),
        N_("For the round, cannot move or fire, and places all his combat dice in defence."),
        Makes(STOPPED),
        Denies(Hook.MAY_FIRE),
        Makes(Hook.ALL_IN_DEFENCE),
    ),
    _power(
        "psychic-preservation",
        N_("Psychic Preservation"),
        N_("For the round, has Survival instinct, or +1 on its rolls if he had it already."),
        Adds(SURVIVAL_BONUS, X()),
        grants=("survival-instinct",),
        x=Worked(lambda table, cast: int(table.has(cast.target, "survival-instinct"))),
    ),
    _power(
        "psychic-intimidation",
        N_("Psychic Intimidation"),
        N_("For the round, places at least one die in defence and cannot go into a fury, unless forced to attack."),
        Changes(PLACEMENTS, _with_a_defence),
        strips=("war-fury",),
    ),
    _power(
        "psychic-rage",
        N_("Psychic Rage"),
        N_("For the round, has Sequence/1."),
        grants=(Grant("sequence", 1),),
        also=(Not(OtherHas("sequence")),),
    ),
    _power(
        "psychic-reprisal",
        N_("Psychic Reprisal"),
        N_("For the round, has Counter-attack. If he had it already, it makes a parry only 1 harder."),
        grants=(Grant("counter-attack", raises=1, cap=1),),
    ),
    DIRZ.innate(
        N_("Psychic echo"),
        N_(
            "The psychic powers of a friendly neuromancer within 10 cm cost 1 less, however many clones are near, and "
            "may take their range and their line of sight from this one."
        ),
        Radiates(Adds(_PRICE, -1), _NEAR),
        Radiates(Changes(RELAYS, _clones, when=Holds(lambda table, bearer, about: about.detail in _PRICES)), _NEAR),
        bearers=("Centurus",),
        aliases=("Écho psychique",),
    ),
)
