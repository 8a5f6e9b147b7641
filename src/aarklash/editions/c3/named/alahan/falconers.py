"""The falconers of Alahan, and their orders."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from aarklash.cards.profiles import Weapon
from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.modes import Mode, Targets, pick_target, put_under
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import All, Did, Friend, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Makes, Sets
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.pieces import Overrides
from aarklash.editions.skirmish.rules.approach import WATCHES
from aarklash.editions.skirmish.rules.deeds import FIRED
from aarklash.editions.skirmish.rules.firing import NEVER_STRAYS, WEAPON, can_fire
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.powers import RENEWED
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_ORDERED = "ordered-his-falcon"
_AWARE_WITHIN, _SHARE = 20, 0.1
_ALDENYSS = ("Aldenyss", "Aldenys")


def _silentz(table: Table, bearer: int, borne: Borne, weapon: Weapon) -> Weapon:
    return replace(weapon, name="Silentz", strength=6, ranges=(20, 40, 60), artillery=None, zone=False)


_KILL = mark(
    N_("Kill!"),
    N_("A bird of prey harries him: for the round, -1 on Attack, Defence, Power and divination tests."),
    Bonus(-1, on=(Stat.ATT, Stat.DEF, Stat.POW, Stat.FAITH)),
    id="falcon-kill",
    tags=(RENEWED,),
)
_FLY = mark(
    N_("Fly!"),
    N_("A bird of prey keeps watch for him: for the round, he has Consciousness."),
    id="falcon-fly",
    grants=("consciousness",),
)
_MUTILATE = mark(
    N_("Mutilate!"),
    N_("For the round, Silentz is his range weapon: STR 6, range 20-40-60, and no distribution roll in a fray."),
    Overrides(WEAPON, _silentz),
    Makes(NEVER_STRAYS),
    id="falcon-mutilate",
    strips=("rapid-reloading",),
    tags=(RENEWED,),
)


def _would_uncover(table: Table, friend: int) -> float:
    """For bots: a share of the hidden enemies that Consciousness would show him."""
    hidden = [one for one in table.standing(1 - table[friend].seat) if table.has(one, "hidden")]
    return _SHARE * sum(table.cost(one) for one in hidden if within(table, friend, one, _AWARE_WITHIN))


def _worth_of_a_watch(table: Table, falconer: int) -> float:
    return max((_would_uncover(table, one) for one in _WATCHED.of(table, falconer)), default=0.0)


def _give_order(order: str, targets: Targets, table: Table, falconer: int) -> Rule[None]:
    among = targets.of(table, falconer)
    if order == _FLY.id:
        among.sort(key=lambda one: -_would_uncover(table, one))
    if (target := (yield from pick_target(table, falconer, order, among))) is not None:
        table.note(falconer, _ORDERED)
        put_under(table, target, order, by=falconer)


def _order(order: Effect, targets: Targets, worth: Callable[[Table, int], float] | None = None) -> Mode:
    return Mode(order.id, partial(_give_order, order.id, targets), worth, when=All((Not(Did(_ORDERED)), targets)))


def _has_still_to_fire(table: Table, bearer: int, about: About) -> bool:
    return FIRED not in table[bearer].did and bearer in table.turn.waiting and can_fire(table, bearer)


def _loose_silentz(table: Table, falconer: int) -> Rule[None]:
    yield from ()
    table.note(falconer, _ORDERED)
    table.confer(falconer, _MUTILATE.id, Until.ROUND)


_WATCHED = Targets(20, All((Friend(), Not(OtherHas("consciousness")))))
_FALCONRY = (
    Sets(WATCHES, 25),
    _order(_KILL, Targets(20, All((Not(Friend()), Not(OtherHas(_KILL.id)))))),
    _order(_FLY, _WATCHED, _worth_of_a_watch),
    AfterAssault((_KILL.id, _FLY.id)),
)
_SUMMARY = N_(
    "No enemy Scout deploys within 25 cm of him, but in his own zone. Once in his activation he may give his bird an "
    "order, for the round and within 20 cm. Kill!: an enemy has -1 on Attack, Defence, Power and divination tests. "
    "Fly!: he or a friend has Consciousness."
)

EFFECTS = (
    LIONS.innate(
        N_("The Falconer of Kaïber"), _SUMMARY, *_FALCONRY, bearers=_ALDENYSS, aliases=("Le Fauconnier de Kaïber",)
    ),
    LIONS.innate(
        N_("The Sentinels of the Skies"),
        _SUMMARY,
        *_FALCONRY,
        bearers=("Falconer", "Fauconnier"),
        aliases=("Les Sentinelles des Cieux",),
    ),
    LIONS.artefact(
        N_("Silentz"),
        N_(
            "His falcon takes a third order, Mutilate!: for the round it replaces his pistol, with STR 6 and range "
            "20-40-60, and always strikes its target in a fray. He then has no Rapid reloading."
        ),
        Mode(_MUTILATE.id, _loose_silentz, when=All((Not(Did(_ORDERED)), Holds(_has_still_to_fire)))),
        bearers=_ALDENYSS,
        cost=10,
    ),
    _KILL,
    _FLY,
    _MUTILATE,
)
