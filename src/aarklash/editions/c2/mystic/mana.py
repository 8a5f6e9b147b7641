"""Mana recovery and the trance (section 20.6; guide, "Mana Recovery")."""

from bisect import bisect_right

from msgspec.structs import replace

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import PlaysWith
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import room_for_gems
from aarklash.editions.common.pieces import Denies, Ends
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import fights, in_melee, rank_of
from aarklash.editions.skirmish.mystic.incantation import AT_EASE_IN_CONTACT, instinctive, paths_of, regain
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.deeds import BUSY, DODGED, FEAT, FIRED, WALKED, Deed
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_TRANCE, _BLED = "trance", "bled"
_STIRRED = (WALKED, DODGED, FEAT, FIRED)
# The least total of each row but the first; then each rank's column, and the booklet's own.
_ROWS = (1, 6, 11, 16, 21)
_BY_RANK = {1: (1, 2, 4, 6, 8, 10), 2: (1, 3, 5, 7, 9, 11), 3: (2, 4, 6, 8, 10, 12), 4: (3, 5, 7, 9, 11, 13)}
_BOOKLET = (0, 1, 2, 4, 4)


def recovered(table: Table, magician: int, total: int) -> int:
    row = bisect_right(_ROWS, total)
    if table.plays_with(FIRST_EDITION) and not table.plays_with("new-mana-table"):
        return (*_BOOKLET, room_for_gems(table, magician))[row]
    return _BY_RANK[rank_of(table, magician)][row]


def _held_back(table: Table, magician: int) -> int:
    """What his reserve takes off the total."""
    me, older = table[magician], table.plays_with(FIRST_EDITION)
    if fights(table, magician, School.SPELL):
        return sum(me.gems)
    if in_melee(table, magician):
        return sum(me.gems) * (2 if older or paths_of(table, magician).isdisjoint(AT_EASE_IN_CONTACT) else 1)
    idle = older and not me.fought and not any(deed in me.did for deed in (*_STIRRED, _BLED))
    return 0 if idle or table.has(magician, _TRANCE) else sum(me.gems)


def _recover(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if not room_for_gems(table, magician):
        return
    test = replace(roll_of(table, magician, Stat.POW, about=About(style=RECOVERY)), margin=ANY_MARGIN)
    if instinctive(table, magician) and not table.plays_with(FIRST_EDITION):
        test = replace(test, one_fails=False)
    total = yield from take(table, test)
    if total is not None and (count := _held_back(table, magician)):
        total -= count
        table.emit("event.gems-held-back", subject=magician, count=count, total=total)
    yield from regain(table, magician, 0 if total is None else recovered(table, magician, total))


def _bleed(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.note(magician, _BLED)


def _may_enter(table: Table, magician: int, about: About) -> bool:
    turn, me = table.state.turn, table[magician]
    if turn is None or magician not in turn.waiting or table.plays_with(FIRST_EDITION):
        return False
    calm = not (in_melee(table, magician) or routed(table, magician) or any(deed in me.did for deed in _STIRRED))
    return calm and not fights(table, magician, School.SPELL)


def _offer_trance(table: Table, magician: int, borne: Borne, deeds: tuple[Deed, ...]) -> tuple[Deed, ...]:
    return (*deeds, Deed(Answer("enter-trance", magician), lambda: _enter_trance(table, magician)))


def _enter_trance(table: Table, magician: int) -> Rule[None]:
    yield from ()
    table.note(magician, BUSY)
    table.gain(magician, _TRANCE, Until.ROUND)
    table.stop_waiting(magician)
    table.emit("event.gains", subject=magician, name=_TRANCE)


# The pieces of every magician.
RECOVERS = (
    Script(Hook.MANA, _recover),
    Script(Hook.HURT, _bleed, when=PlaysWith(FIRST_EDITION)),
    Changes(Hook.DEEDS, _offer_trance, when=Holds(_may_enter)),
)

EFFECTS = (
    effect(
        "option",
        "magic",
        N_("New mana table"),
        N_("Under First edition, gems are still recovered by the table of Incantation 2, with a column for each rank."),
    ),
    effect(
        "state",
        "",
        N_("Trance"),
        N_(
            "A pure magician does nothing for the round, and the gems that he holds do not lower his recovery roll. "
            "A Damage roll, a combat or fear breaks it."
        ),
        Denies(Hook.MAY_INVOKE),
        Denies(Hook.MAY_FIRE),
        *(Ends(moment) for moment in (Hook.DAMAGED, Hook.HURT, Hook.BEFORE_COMBAT, Hook.ROUTED)),
    ),
)
