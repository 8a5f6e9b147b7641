"""The miracles that tamper with an activation sequence."""

from aarklash.editions.c3.tampering import CardsLeft, Tampers, pick_at_random
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import IN_AURA, NO_RANGE, Aim, Cast
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Then, affects
from aarklash.editions.skirmish.mystic.targeting import success
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_HEARD = success("demonic-intuition")


def _may_be_drawn(table: Table, faithful: int, about: About) -> bool:
    seat = table[faithful].seat
    if any(_HEARD in one.did for one in table.state.fighters if one.seat != seat):
        return False
    return about.other is not None and table[about.other].card in table.state.camps[1 - seat].unplayed


def _draw_for_him(table: Table, cast: Cast, target: int) -> Rule[None]:
    seat = table[cast.caster].seat
    cards = table.state.camps[1 - seat].unplayed
    card = cards[(yield from pick_at_random(seat, len(cards)))]
    table.emit("event.card-drawn", seat=seat, card=card)
    for one in table.standing(1 - seat) if card == table[target].card else ():
        if table[one].card == card and (one == target or (yield from affects(table, cast, one))):
            yield from inflict(table, cast.power, one, 6, cast.caster)


EFFECTS = (
    miracle(
        "Ways of Light",
        N_("Divine Intuition"),
        N_("The faithful's player puts his unplayed cards in a new order, with as many in reserve as before."),
        aspects=(0, 1, 0),
        fervour=2,
        difficulty=7,
        reach=NO_RANGE,
        needs=CardsLeft(2),
        outcomes=(Tampers("tamper.reorder"),),
        cost=11,
    ),
    miracle(
        "Paths of Destiny",
        N_("Wind of Disorder"),
        N_("Once the sequences are made, see a random card of the enemy's, and put it back first or last."),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=7,
        reach=NO_RANGE,
        needs=CardsLeft(2, enemy=True),
        outcomes=(Tampers("tamper.peek", enemy=True),),
        ready=(Occasion(Hook.STRATEGY),),
        cost=11,
    ),
    miracle(
        "Meanders of Darkness",
        N_("Demonic Intuition"),
        N_(
            "Name an enemy in the aura of faith, and draw one of his camp's unplayed cards. If it is his, all its "
            "fighters suffer a Damage roll of STR 6. It is heard once a round for a camp."
        ),
        aspects=(0, 1, 1),
        fervour=3,
        difficulty=8,
        reach=IN_AURA,
        aim=Aim.ENEMY,
        needs=Holds(_may_be_drawn),
        outcomes=(Then(_draw_for_him),),
        cost=15,
    ),
)
