"""The artefacts of the Crâne warriors."""

from itertools import pairwise
from math import ceil

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.c3.named.acheron import ACHERON, OF_ACHERON
from aarklash.editions.c3.named.shared.dark_arts import ICONOCLASM, leads_further, tally, terrify, with_abilities
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import Has, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.reserves import DARKNESS, Bill, gain_gems, gems_of, only, pay, room_for_gems
from aarklash.editions.common.pieces import Ends, Sets
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.movement import Move
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import FAITH_RANK
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.fleeing import flee
from aarklash.editions.skirmish.rules.moving import SHIES
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import bearing, distance, within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_HORNS, _CLOAK = "horns-of-damnation", "the-howling-cloak"
_FILLED, _DRAWN = "filled-the-horns", "drew-on-the-horns"
_HORNS_REACH, _CLOAK_REACH, _CLOAK_FEAR = 10, 25, 12
# The gems that a magician can expect back in the mystic phase, and what a bot gives for each that would be wasted.
_RECOVERY, _SAVED_GEM = 3, 0.4

_STOCK = mark(N_("Gems in the Horns/X"), N_("His Horns of Damnation hold X gems of Darkness."))
_SPENT = mark(N_("Silent cloak"), N_("Has used the Howling Cloak."), tags=("spent",))


def _transfers(table: Table, magician: int) -> list[Answer]:
    """The first leaves his reserve just the room that his next recovery roll needs."""
    me, amounts = table[magician], {Answer("cancel", magician): 0}
    for crane in table.standing(me.seat):
        if not table.has(crane, _HORNS) or not within(table, magician, crane, _HORNS_REACH):
            continue
        held, did = table.count(crane, _STOCK.id), table[crane].did
        room = 0 if _DRAWN in did else min(table.printed(crane, Stat.FEAR) - held, gems_of(table, magician)[DARKNESS])
        stock = 0 if _FILLED in did else min(held, room_for_gems(table, magician))
        amounts |= {Answer("fill-horns", magician, crane, (gems,)): gems for gems in range(1, room + 1)}
        amounts |= {Answer("empty-horns", magician, crane, (gems,)): -gems for gems in range(1, stock + 1)}
    spare = _RECOVERY - room_for_gems(table, magician)
    return sorted(amounts, key=lambda answer: abs(amounts[answer] - spare))


def _may_transfer(table: Table, crane: int, about: About) -> bool:
    magician = about.other
    if magician is None or not is_magician(table, magician) or table[magician].profile.people != "acheron":
        return False
    return table[magician].seat == table[crane].seat and len(_transfers(table, magician)) > 1


def _worth_storing(table: Table, magician: int) -> float:
    first = _transfers(table, magician)[0]
    later = table.state.round < table.setup.scenario.rounds
    return _SAVED_GEM * first.values[0] + 0.7 if later and first.verb == "fill-horns" else 0.0


def _transfer(table: Table, magician: int, borne: Borne) -> Rule[None]:
    answer = yield from choose(table[magician].seat, "horns", _transfers(table, magician), subject=magician)
    if (crane := answer.target) is None:
        return
    gems, filling = answer.values[0], answer.verb == "fill-horns"
    table.note(crane, _FILLED if filling else _DRAWN)
    tally(table, crane, _STOCK, table.count(crane, _STOCK.id) + (gems if filling else -gems))
    if filling:
        yield from pay(table, magician, Bill(only(DARKNESS, gems)))
    else:
        yield from gain_gems(table, magician, gems, DARKNESS)


def _howl(table: Table, crane: int, borne: Borne) -> Rule[None]:
    table.gain(crane, _SPENT.id)
    table.confer(crane, _HOWLING.id)
    here = table.box(crane)
    for one in [one for one in table.standing(1 - table[crane].seat) if within(table, crane, one, _CLOAK_REACH)]:
        if not (yield from terrify(table, one, _CLOAK, _CLOAK_FEAR, crane)):
            continue
        if table[one].pose is None or table[one].activated or table.foes(one):
            continue
        if not (yield from table.trigger(Hook.STANDS_GROUND, one, About(figure=_CLOAK_FEAR))):
            box = table.box(one)
            yield from flee(table, one, bearing(here.x, here.y, box.x, box.y))


def _enters(table: Table, fighter: int, crane: int, move: Move) -> bool:
    if within(table, crane, fighter, _CLOAK_REACH):
        return False
    centre, own = table.box(crane), table.box(fighter)
    if within_reach(centre, box_at(move.to, table[fighter].profile.base), _CLOAK_REACH):
        return True
    for (x, y), (to_x, to_y) in pairwise(move.route.points):
        strides = ceil(distance(x, y, to_x, to_y))
        way = ((x + (to_x - x) * n / strides, y + (to_y - y) * n / strides) for n in range(strides))
        if any(centre.distance_to(*point) - own.half_width < _CLOAK_REACH for point in way):
            return True
    return False


def _dread_to_enter(table: Table, fighter: int, borne: Borne, about: About) -> Rule[bool]:
    if borne.by is None or not _enters(table, fighter, borne.by, about.detail):
        return False
    return (yield from terrify(table, fighter, _CLOAK, _CLOAK_FEAR, borne.by))


_HOWLING = mark(
    N_("Howling"),
    N_("Until he moves, whoever would come within 25 cm tests his Courage against 12, or stays put, in rout."),
    Radiates(Script(SHIES, _dread_to_enter), Holds(lambda table, bearer, about: about.other != bearer)),
    Ends(Hook.MOVED),
    id="howling-cloak-at-work",
)


def _ordain(card: Profile) -> Profile:
    return replace(with_abilities(card, ("Warrior-monk", "Iconoclast")), aspects=(1, 1, 0), cult="salauel", aura=15.0)


def _bite(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, shifts=(*roll.shifts, (source_of(borne), 1)))


EFFECTS = (
    ACHERON.artefact(
        N_("Horns of Damnation"),
        N_(
            "His leadership reaches 10 cm further. A friendly magician of Acheron within 10 cm may, in his activation, "
            "store gems of Darkness in it, up to the bearer's printed FEAR, or take them out. It does not do both in "
            "one round."
        ),
        leads_further(10),
        Radiates(Does(_transfer, worth=_worth_storing), Holds(_may_transfer)),
        Radiates(AfterAssault(), Holds(_may_transfer)),
        OF_ACHERON,
        bearers=("Crâne",),
        cost=17,
        aliases=("Corne de Damnation", "Cornes de Damnation", "Horn of Damnation"),
    ),
    _STOCK,
    ACHERON.artefact(
        N_("The Howling Cloak"),
        N_(
            "Once a game, in his activation, every enemy within 25 cm tests his Courage against 12, and on a failure "
            "is in rout and flees if he has not been activated. Until the bearer moves, whoever would enter that area "
            "makes the test first."
        ),
        Does(_howl, when=Not(Has(_SPENT.id))),
        AfterAssault(),
        bearers=("Almighty Crâne", "Grand Crâne"),
        cost=63,
        aliases=("La Toge Hurlante", "Toge Hurlante (La)"),
    ),
    _HOWLING,
    _SPENT,
    ACHERON.artefact(
        N_("Bitterness"),
        N_(
            "His hand-to-hand Damage rolls are read one row lower. He is a Warrior-monk and an Iconoclast, faithful "
            "of Salaüel, with an aura of 15 cm and Aspects 1/1/0, and gains T.F. as a Devout."
        ),
        Changes(Hook.DAMAGE_DEALT, _bite, when=InMelee()),
        Sets(FAITH_RANK, 1),
        reprints=_ordain,
        bearers=("Alderan",),
        cost=20,
        tags=(ICONOCLASM,),
        aliases=("Amertume",),
    ),
)
