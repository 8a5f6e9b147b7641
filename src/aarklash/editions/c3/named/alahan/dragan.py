"""The cards that come with Dragan d'Orianthe."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.named.alahan import LIONS
from aarklash.editions.c3.named.shared.attack_results import one_blow
from aarklash.editions.c3.named.shared.modes import pick_figure
from aarklash.editions.c3.named.shared.wielding import AfterAssault, Late
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Friend, Has, Not, OfPeople
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.reserves import LIGHT, add_gems, elements_of, only, room_for_gems
from aarklash.editions.skirmish.conditions import Holds, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import absorbs, instinctive, is_magician, recovered
from aarklash.editions.skirmish.mystic.opposing import OPPOSITIONS, Opposing, Opposition
from aarklash.editions.skirmish.pieces import Amends, Changes, Overrides, Radiates, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import SOFTENS
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

_LANCE, _LANCE_POW = "the-lance-of-the-heliast", 3
_GEMS = mark(N_("Gems in the Lance/X"), N_("The Lance of the Heliast holds X gems of Light."))
_BLOW = one_blow(N_("Light of the Lance/X"))

_SHIELD_RES, _SHIELD_POINTS = 7, 3
_NEEDED = Ask("shield-of-the-baronies", N_("Its X: the least roll that puts it in the way, from 3 to 5"), 5, 3, 5)
_DENTS = mark(N_("Dented shield/X"), N_("His Shield of the Baronies has lost X of its 3 S.P."))


def _store(table: Table, bearer: int, more: int) -> None:
    held = min(table.count(bearer, _GEMS.id) + more, 2 * _LANCE_POW)
    table.lose(bearer, _GEMS.id)
    if held:
        table.gain(bearer, _GEMS.id, x=held)
    table.emit("event.lance-holds", subject=bearer, count=held)


def _spend(table: Table, bearer: int, gems: int) -> Rule[None]:
    yield from ()
    _store(table, bearer, -gems)


def _charge_up(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    _store(table, bearer, _LANCE_POW)


def _lances_test(table: Table, bearer: int, against: Sequence[Term] = ()) -> Test:
    """The Lance makes it, so nothing that affects its bearer counts."""
    terms, seat = ((f"effect.{_LANCE}", _LANCE_POW),), table[bearer].seat
    return table.edition.test(stat=Stat.POW, fighter=bearer, seat=seat, terms=terms, against=tuple(against))


def _slew_him(table: Table, bearer: int, about: About) -> bool:
    return about.other is not None and table[about.other].slain_by == bearer


def _recover(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.count(bearer, _GEMS.id) < 2 * _LANCE_POW:
        result: int | None = yield replace(_lances_test(table, bearer), margin=ANY_MARGIN)
        _store(table, bearer, recovered(result, 1))


def _passes(test: Test) -> Rule[bool]:
    return test.passed((yield test))


def _oppose(table: Table, bearer: int, borne: Borne, opposing: Opposing) -> Opposing:
    cast = opposing.cast
    held, gems = table.count(bearer, _GEMS.id), only(LIGHT, sum(cast.gems))
    if not held or bearer not in cast.targets or instinctive(table, bearer):
        return opposing
    prices = {Answer("counter-with", bearer, name=_LANCE): 1}
    if held >= sum(gems) and absorbs(gems, cast.gems):
        prices[Answer("absorb", bearer, values=gems, name=_LANCE)] = sum(gems)

    def test(result: int) -> Test:
        return _lances_test(table, bearer, [("source.incantation", result)])

    ways = (Opposition(way, partial(_spend, table, bearer, price), test, _passes) for way, price in prices.items())
    return opposing.offering(*ways)


def _may_draw(table: Table, bearer: int, about: About) -> bool:
    other = about.other
    if other is None or not is_magician(table, other):
        return False
    return LIGHT in elements_of(table, other) and room_for_gems(table, other) > 0


def _draw(table: Table, magician: int, borne: Borne) -> Rule[None]:
    bearer = magician if borne.by is None else borne.by
    most = min(table.count(bearer, _GEMS.id), room_for_gems(table, magician))
    if gems := (yield from pick_figure(table, magician, "lance-draw", range(most, -1, -1), target=bearer)):
        _store(table, bearer, -gems)
        add_gems(table, magician, only(LIGHT, gems))


def _empower(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    figures = range(table.count(bearer, _GEMS.id), -1, -1)
    if gems := (yield from pick_figure(table, bearer, "lance-strength", figures, target=about.other)):
        _store(table, bearer, -gems)
        table.gain(bearer, _BLOW.id, Until.COMBAT, gems)


def _against_the_shield(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    """It has a RES of its own, and none of its bearer's protections."""
    terms, own = roll.terms, table.value(bearer, Stat.RES)
    if own != _SHIELD_RES and any(source == "stat.res" for source, _ in terms):
        terms = (*terms, (f"effect.{borne.effect}", own - _SHIELD_RES))
    shifts = tuple(shift for shift in roll.shifts if shift[1] > 0)
    degrees = tuple(degree for degree in roll.degrees if degree[1] > 0)
    return replace(roll, terms=terms, shifts=shifts, degrees=degrees, spared=(), doubles_ignored="")


def _dent(table: Table, bearer: int, borne: Borne, about: About, harm: int) -> Rule[int]:
    yield from ()
    table.lose(bearer, borne.effect)
    if lost := min(table.count(bearer, _DENTS.id) + max(int(harm), 0), _SHIELD_POINTS):
        table.gain(bearer, _DENTS.id, x=lost)
    table.emit("event.shield-takes-it", subject=bearer, left=_SHIELD_POINTS - lost)
    return Harm.NONE


_RAISED = mark(
    N_("Raised shield"),
    N_("His Shield of the Baronies, of RES 7, suffers this Damage roll in his place."),
    Overrides(Hook.DAMAGE_TAKEN, _against_the_shield),
    Amends(SOFTENS, _dent),
)


def _raise_shield(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.count(bearer, _DENTS.id) >= _SHIELD_POINTS:
        return
    if (yield from roll_for(table, bearer, borne.effect, _NEEDED.whole(table, bearer))):
        table.gain(bearer, _RAISED.id, Until.ROUND)


def _shield_cost(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    return cost + table[bearer].profile.res * (6 - _NEEDED.whole(table, bearer))


def _is_sturdy(table: Table, bearer: int, about: About) -> bool:
    return table[bearer].profile.res >= _SHIELD_RES


_WITHIN_HIS_REACH = All((Has(_GEMS.id), Friend(), OtherWithin(10), Holds(_may_draw)))

EFFECTS = (
    LIONS.artefact(
        N_("The Lance of the Heliast"),
        N_(
            "Holds 3 gems of Light at first and 6 at most, and recovers mana as an Initiate of POW 3 whenever he "
            "eliminates an enemy. They counter or absorb a spell aimed at him, go to a friendly magician of Light "
            "within 10 cm, or add 1 STR each to a blow."
        ),
        Script(Hook.MUSTERED, _charge_up),
        Script(Hook.FALLS, _recover, when=All((Not(Friend()), Holds(_slew_him)))),
        Changes(OPPOSITIONS, _oppose),
        Radiates(Does(_draw), _WITHIN_HIS_REACH),
        Radiates(AfterAssault(), _WITHIN_HIS_REACH),
        Late(Hook.STRIKING, _empower, when=Has(_GEMS.id)),
        bearers=("Dragan",),
        aliases=("Lance de l'Héliaste", "Lance de l'Héliaste (La)"),
        cost=21,
    ),
    _GEMS,
    _BLOW,
    LIONS.artefact(
        N_("The Shields of the Baronies"),
        N_(
            "For a Character of Alahan with RES 7 or more. On a roll of X or more the shield (RES 7, 3 S.P.) suffers a "
            "Damage roll in his place, until it breaks. It costs his RES in A.P. for an X of 5, twice that for 4, and "
            "three times for 3."
        ),
        Late(Hook.SAVES, _raise_shield),
        Changes(Hook.COST, _shield_cost),
        Requires(All((OfPeople(("alahan",)), Holds(_is_sturdy))), "army.bearer"),
        asks=(_NEEDED,),
        aliases=("Shield of the Baronies", "Pavois des Baronnies"),
    ),
    _RAISED,
    _DENTS,
)
