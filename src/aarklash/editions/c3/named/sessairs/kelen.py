"""The cards that come with Kelen the Thirteenth Voice."""

from aarklash.editions.c3.belongings.limits import ONE_AN_ARMY
from aarklash.editions.c3.named.sessairs import KELTS
from aarklash.editions.c3.named.shared.beings import BoundTo
from aarklash.editions.c3.named.shared.modes import Targets, pick_figure, pick_target, put_under
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Friend, Has, OfPeople, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Cast
from aarklash.editions.common.mystic.reserves import LIGHT, only
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.skirmish.conditions import BaseToBase, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import paths_of
from aarklash.editions.skirmish.mystic.invoking import Invokes, Occasion
from aarklash.editions.skirmish.mystic.outcomes import Then, affects
from aarklash.editions.skirmish.pieces import Radiates, Script
from aarklash.editions.skirmish.rules.combat import PICKS_FIRST
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.powers import RENEWED
from aarklash.editions.skirmish.talents.nerve import OfDarkness
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_POINTS, _GIVEN = 5, "gave-a-thorn"
_KELT = OfPeople(("sessairs", "drune"))
_DARK = AnyOf((OfDarkness(), BoundTo("darkness")))
_THORNS = mark(N_("Strength of thorns/X"), N_("+X STR for the round."), Adds(VALUE[Stat.STR], X()))
_FLARING, _FLARED, _FLARING_GEMS = "flaring-of-the-soul", "flared", 3


def _points_left(table: Table, bearer: int) -> int:
    return _POINTS - table[bearer].did.count(_GIVEN)


def _has_points(table: Table, bearer: int, about: About) -> bool:
    return _points_left(table, bearer) > 0


def _is_himself(table: Table, bearer: int, about: About) -> bool:
    return about.other == bearer


_KELTS_NEAR = Targets(10, All((Friend(), AnyOf((Holds(_is_himself), Other(_KELT))))))


def _share_strength(table: Table, bearer: int, borne: Borne) -> Rule[None]:
    if (target := (yield from pick_target(table, bearer, borne.effect, _KELTS_NEAR.of(table, bearer)))) is None:
        return
    points = yield from pick_figure(table, bearer, "thorns", range(_points_left(table, bearer), 0, -1), target=target)
    for _ in range(points):
        table.note(bearer, _GIVEN)
    put_under(table, target, _THORNS.id, table.count(target, _THORNS.id) + points)


def _is_a_druid(table: Table, bearer: int, about: About) -> bool:
    return not paths_of(table, bearer).isdisjoint(("druidism", "druidisme"))


def _flare(table: Table, magician: int) -> Rule[None]:
    """Each of those in contact is burnt once a round."""
    cast = Cast(magician, _FLARING, (magician,), gems=only(LIGHT, _FLARING_GEMS))
    for one in [touch.other for touch in table.layout.touches(magician) if touch.contact]:
        if _FLARED in table[one].did or table.has(one, "construct") or not _DARK.holds(table, one, About()):
            continue
        table.note(one, _FLARED)
        if (yield from affects(table, cast, one)):
            strength = max(table.printed(magician, Stat.COU) - table.printed(one, Stat.COU), 0)
            yield from inflict(table, _FLARING, one, strength, magician)


def _flare_up(table: Table, cast: Cast, magician: int) -> Rule[None]:
    return _flare(table, magician)


def _flare_again(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    """The fighter is the magician, or one who has come up to him."""
    return _flare(table, fighter if borne.by is None else borne.by)


def _would_pick_second(table: Table, magician: int, about: About) -> bool:
    seat = table[magician].seat
    lost = table.state.phase is Phase.COMBAT and table.state.tactician != seat
    return lost and any(table.foes(one) for one in table.standing(seat))


EFFECTS = (
    KELTS.artefact(
        N_("The Billhook of Thorns"),
        N_(
            "In each activation, he shares 5 points of STR for the round among himself and friendly Kelts within "
            "10 cm. For a Kelt Character who masters druidism, and one to an army."
        ),
        Does(_share_strength, when=All((Holds(_has_points), _KELTS_NEAR))),
        AfterAssault(),
        Requires(All((_KELT, Holds(_is_a_druid))), "army.bearer"),
        ONE_AN_ARMY,
        tags=(RENEWED,),
        aliases=("Serpe de Ronces", "Serpe de Ronces (La)"),
        cost=15,
    ),
    _THORNS,
    KELTS.spell(
        N_("Flaring of the Soul"),
        N_(
            "For a Hyperian. Each fighter of Darkness who is in contact with him in this round suffers one Damage "
            "roll, unless he is a Construct. Its STR is what the magician's printed COU has over his COU or FEAR."
        ),
        Script(Hook.MOVED, _flare_again),
        Radiates(Script(Hook.MOVED, _flare_again), BaseToBase()),
        ready=(Invokes(), Requires(Has("hyperian"), "army.bearer")),
        paths=("solaris",),
        price={"light": _FLARING_GEMS},
        difficulty=9,
        needs=Has("hyperian"),
        until=Until.ROUND,
        outcomes=(Then(_flare_up),),
        intensity=1,
        aliases=("Embrasement de l'âme",),
        cost=13,
    ),
    KELTS.spell(
        N_("The Thirteenth Voice"),
        N_("Cast as the combat phase begins, if his camp lost the Tactical roll. It picks the first combat."),
        Makes(PICKS_FIRST),
        ready=(Occasion(Hook.PHASE_BEGINS),),
        price={"light": 2},
        difficulty=8,
        reach=NO_RANGE,
        needs=Holds(_would_pick_second),
        until=Until.ROUND,
        bearers=("Kelen",),
        aliases=("Treizième voix",),
        cost=10,
    ),
)
