"""The spells of several paths that tamper with an activation sequence."""

from collections.abc import Sequence

from aarklash.editions.c3.spells.targets import lacks_dis
from aarklash.editions.c3.tampering import CardsLeft, Compels, Coordinator, Tampers
from aarklash.editions.common.conditions import All, AnyOf, Condition
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Aim, Cast, Targets
from aarklash.editions.common.mystic.reserves import ANY
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Then, Worked
from aarklash.editions.skirmish.rules.draw import LAST_CARD, WHOLE_RESERVE
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import step
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _dis_or_morale(table: Table, cast: Cast) -> int:
    return table.value(cast.target, Stat.COU if lacks_dis(table, cast.target) else Stat.DIS) + 5


def _name_a_card(table: Table, cast: Cast, cards: Sequence[int]) -> Rule[int]:
    options = [Answer("name-card", cast.caster, values=(card,)) for card in cards]
    answer = yield from choose(table[cast.caster].seat, "name-card", options, subject=cast.caster, name=cast.power)
    return answer.values[0]


def _call_a_card(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    seat = table[fighter].seat
    table.then(step("tamper.play-now", seat, (yield from _name_a_card(table, cast, table.state.camps[seat].unplayed))))


def _swap_two_cards(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    own, camps = table[fighter].seat, table.state.camps
    seats = {card: seat for seat in (1 - own, own) for card in camps[seat].unplayed if len(camps[seat].unplayed) > 1}
    first = yield from _name_a_card(table, cast, list(seats))
    second = yield from _name_a_card(table, cast, [card for card in camps[seats[first]].unplayed if card != first])
    table.then(step("tamper.swap", seats[first], first, second))


def _on_coordinator(cards_left: int) -> Condition:
    return All((CardsLeft(cards_left, enemy=True), Coordinator()))


EFFECTS = (
    spell(
        "Hermetism",
        N_("Word of Confusion"),
        N_("Cast on the enemy who made the Tactical roll: the top card of his camp's sequence goes to its end."),
        paths=("hermetism", "circaeus"),
        price={"light": 2},
        difficulty=Targets(Stat.DIS),
        texts={"difficulty": N_("The target's DIS")},
        reach=40,
        aim=Aim.ENEMY,
        needs=_on_coordinator(2),
        outcomes=(Tampers("tamper.top-to-end", enemy=True),),
        intensity=1,
        cost=11,
    ),
    spell(
        "Shamanism",
        N_("Exposure of the Mind"),
        N_("Cast on the enemy who made the Tactical roll: his camp next plays its last card, and no other."),
        paths=("shamanism",),
        price={"air": 2, "water": 1},
        difficulty=Targets(Stat.DIS, 3),
        texts={"difficulty": N_("The target's DIS + 3")},
        reach=40,
        aim=Aim.ENEMY,
        needs=_on_coordinator(1),
        outcomes=(Compels(LAST_CARD),),
        intensity=2,
        cost=14,
    ),
    spell(
        "Theurgy",
        N_("Fatal Precipitation"),
        N_("Cast on the enemy who made the Tactical roll: his camp next plays its top card and its reserve."),
        paths=("theurgy",),
        price={ANY: 3},
        difficulty=8,
        reach=30,
        aim=Aim.ENEMY,
        needs=_on_coordinator(1),
        outcomes=(Compels(WHOLE_RESERVE),),
        intensity=3,
        cost=11,
    ),
    spell(
        "Howls",
        N_("Calling of Blood"),
        N_("A card of the magician's camp that has not been played is played at once."),
        paths=("howls", "cabala"),
        price={"water": 3},
        difficulty=7,
        reach=NO_RANGE,
        needs=CardsLeft(1),
        outcomes=(Then(_call_a_card),),
        intensity=2,
        cost=11,
    ),
    spell(
        "Tellurism",
        N_("Latent Defect"),
        N_("Two named cards of one camp that have not been played change places, even if one is in reserve."),
        paths=("telluric",),
        price={"earth": 3},
        difficulty=7,
        reach=NO_RANGE,
        needs=AnyOf((CardsLeft(2), CardsLeft(2, enemy=True))),
        outcomes=(Then(_swap_two_cards),),
        intensity=3,
        cost=11,
    ),
    spell(
        "Solaris",
        N_("Game of Chance"),
        N_("Cast on the enemy who made the Tactical roll: his camp's sequence is shuffled, but for its reserve."),
        paths=("solaris", "chronomancy"),
        price={"light": 4},
        difficulty=Worked(_dis_or_morale),
        texts={"difficulty": N_("The target's DIS + 5, or with no DIS his COU or FEAR + 5")},
        reach=40,
        aim=Aim.ENEMY,
        needs=_on_coordinator(2),
        outcomes=(Tampers("tamper.shuffle", enemy=True),),
        intensity=4,
        cost=17,
    ),
)
