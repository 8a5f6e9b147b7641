"""Divine Messenger: temporary faith that a believer carries for the faithful."""

from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.common.conditions import All
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, School, powers_known
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.mystic.believers import Believer, is_faithful
from aarklash.editions.skirmish.mystic.divination import FAITH_AT_HAND, FERVOUR_DUE
from aarklash.editions.skirmish.mystic.opposing import INVOCATION_DICE
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Amends, Changes, Radiates
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MESSENGER = "divine-messenger"
_REACH = 5


def _room(table: Table, believer: int) -> int:
    return int(table.printed(believer, Stat.DIS)) - table.count(believer, _MESSENGER)


def _has_room(table: Table, bearer: int, about: About) -> bool:
    return about.other is not None and not is_faithful(table, about.other) and about.figure <= _room(table, about.other)


def _hold(table: Table, messenger: int, points: int) -> None:
    table.lose(messenger, _MESSENGER)
    if points:
        table.gain(messenger, _MESSENGER, x=points)
    table.emit("event.carries-faith", subject=messenger, points=points)


def _entrust(table: Table, cast: Cast, believer: int) -> Rule[None]:
    _hold(table, believer, table.count(believer, _MESSENGER) + cast.x)
    yield from ()


def _messengers(table: Table, faithful: int) -> list[int]:
    seat = table[faithful].seat
    near = table.standing(seat) + (table.standing(1 - seat) if table.has(faithful, "iconoclast") else [])
    return [one for one in near if table.count(one, _MESSENGER) and within(table, faithful, one, _REACH)]


def _at_hand(table: Table, faithful: int, borne: Borne, points: int) -> int:
    return points + sum(table.count(one, _MESSENGER) for one in _messengers(table, faithful))


def _draw(table: Table, faithful: int, messenger: int, kind: str, least: int, most: int) -> Rule[int]:
    options = [Answer("take-faith", faithful, messenger, (points,)) for points in range(least, most + 1)]
    # What a friend carries will keep, and what an enemy carries is best spent.
    if table[messenger].seat != table[faithful].seat:
        options.reverse()
    points = (yield from choose(table[faithful].seat, kind, options, subject=faithful, target=messenger)).values[0]
    if points:
        _hold(table, messenger, table.count(messenger, _MESSENGER) - points)
    return int(points)


def _for_the_fervour(table: Table, faithful: int, borne: Borne, about: About, due: int) -> Rule[int]:
    messengers = _messengers(table, faithful)
    for number, one in enumerate(messengers):
        elsewhere = table[faithful].faith + sum(table.count(other, _MESSENGER) for other in messengers[number + 1 :])
        most = min(table.count(one, _MESSENGER), due)
        due -= yield from _draw(table, faithful, one, "messenger-fervour", min(max(due - elsewhere, 0), most), most)
    return due


def _for_the_bond(table: Table, faithful: int, borne: Borne, about: About, dice: int) -> Rule[int]:
    for one in _messengers(table, faithful):
        dice += yield from _draw(table, faithful, one, "messenger-bond", 0, table.count(one, _MESSENGER))
    return dice


def _worth(table: Table, cast: Cast) -> float:
    """T.F. that would be lost is worth keeping for a later round, if he has another miracle to spend it on."""
    others = any(
        len(powers_known(table, one)) > (one == cast.caster)
        for one in table.standing(table[cast.caster].seat)
        if is_faithful(table, one)
    )
    return 0.3 * cast.x * (others and table.state.round < table.setup.scenario.rounds)


_NEAR = OtherWithin(_REACH)

EFFECTS = (
    GRIFFINS.miracle(
        N_("Divine Messenger"),
        N_(
            "A believer who is no faithful carries X T.F., up to his printed DIS in all. Friendly faithful within 5 cm "
            "of him, and any Iconoclast, may spend it when they call a miracle."
        ),
        Radiates(Changes(FAITH_AT_HAND, _at_hand), _NEAR),
        Radiates(Amends(FERVOUR_DUE, _for_the_fervour), _NEAR),
        Radiates(Amends(INVOCATION_DICE, _for_the_bond, Styled(School.MIRACLE)), _NEAR),
        paths=("merin", "mid-nor"),
        fervour=Chosen(),
        choices=range(1, 21),
        difficulty=Chosen(plus=4),
        reach=_REACH,
        aim=Aim.FRIEND,
        needs=All((Believer(), Holds(_has_room))),
        outcomes=(Then(_entrust),),
        worth=_worth,
        texts={"price": N_("X T.F."), "difficulty": N_("X + 4")},
        aliases=("Messager divin",),
        cost=12,
    ),
)
