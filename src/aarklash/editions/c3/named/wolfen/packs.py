"""The cards that come with Kaëlliss, the guardians of the runes and the lone wolves."""

from msgspec.structs import replace

from aarklash.cards.profiles import Weapon
from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.named.shared.modes import Targets, pick_target, put_under
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.c3.named.wolfen import WOLFEN
from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, AnyOf, Did, Friend, InMelee, Not, OfPeople, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.mystic.powers import UNLIMITED, Aim, Cast
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, Denies, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.zones import LaysAround, zone
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Changes, Overrides, Reprints, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.firing import SHOT, WEAPON, is_named
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.powers import RENEWED
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_KAELLISS = ("Kaëlliss", "Kaëliss", "Kaëlis")
_A_WOLFEN = All((Friend(), Other(OfPeople(("wolfen", "devourers"))), Not(Called(_KAELLISS, other=True))))
_PROTECTED = "protected-a-wolfen"
_OMENED = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)
_DISASTROUS, _GLORIOUS = 1, 3
_MOST_RES_GIVEN = 4

_BLEEDING = mark(N_("Alabaster wound"), N_("Cannot be healed in this round."), Denies(Hook.HEALS))
_FROSTBITE = mark(N_("Frostbite/X"), N_("His RES is X lower, as if printed."), Reprints(Stat.RES, X(times=-1)))
_RUNES = mark(N_("Runes of Yllia"), N_("+2 RES for the round."), Adds(VALUE[Stat.RES], 2))
_MIRE = zone(N_("Ring of mire"), N_("Encumbered ground."), look="mire", ground=Footing.ENCUMBERED)
_WARDS = Targets(1000, All((_A_WOLFEN, Not(OtherHas(_RUNES.id)), InAuraOfFaith())))


def _has_a_bow(table: Table, bearer: int, about: About) -> bool:
    return is_named(table[bearer].profile.weapon, ("bow", "longbow", "arc"))


def _nock(table: Table, bearer: int, borne: Borne, bow: Weapon) -> Weapon:
    return replace(bow, strength=5)


def _bleed(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if about.other is not None and not table[about.other].out:
        put_under(table, about.other, _BLEEDING.id)


def _freeze(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (victim := about.other) is not None and not table[victim].out and table.printed(victim, Stat.RES) > 0:
        table.gain(victim, _FROSTBITE.id, x=table.count(victim, _FROSTBITE.id) + 1)
        table.emit("event.frostbite", subject=victim, value=table.printed(victim, Stat.RES))


def _protect(table: Table, guardian: int, borne: Borne) -> Rule[None]:
    if (target := (yield from pick_target(table, guardian, borne.effect, _WARDS.of(table, guardian)))) is not None:
        table.note(guardian, _PROTECTED)
        put_under(table, target, _RUNES.id)


def _is_critical(table: Table, guardian: int, about: About) -> bool:
    return about.other is not None and table[about.other].wound == Harm.CRITICAL


def _two_at_least(table: Table, guardian: int, borne: Borne, count: int) -> int:
    return max(count, 2)


def _read_the_omen(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    omen = ((yield from roll_die(table, cast.caster, cast.power)) + 1) // 2
    table.gain(fighter, cast.power, Until.ROUND, omen, by=cast.caster)
    table.emit("event.blind-omen", subject=fighter, omen=omen)


def _as_foretold(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    if borne.x == _DISASTROUS:
        return replace(test, rerolls=())
    return replace(test, terms=(*test.terms, (source_of(borne), 1)), one_fails=test.one_fails and borne.x != _GLORIOUS)


def _has_res(table: Table, caster: int, about: About) -> bool:
    return about.other is not None and table.value(about.other, Stat.RES) > 0


def _quicken(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    most = max(min(table.value(fighter, Stat.RES), _MOST_RES_GIVEN), 1)
    options = [Answer("rapidity", cast.caster, fighter, (points, 2 * points)) for points in range(1, most + 1)]
    answer = yield from choose(table[cast.caster].seat, "rapidity", options, subject=cast.caster, target=fighter)
    table.gain(fighter, cast.power, Until.ROUND, answer.values[0], by=cast.caster)
    table.emit("event.rapidity", subject=fighter, values=answer.values)


EFFECTS = (
    # He serves the Daïkinees too.
    Section(WOLFEN.heading).innate(
        N_("The Maalivatë"),
        N_("Kaëlliss has Feint and Bane/Marksman."),
        grants=("feint", Grant("bane", label="marksman")),
        bearers=_KAELLISS,
    ),
    WOLFEN.artefact(
        N_("Arrows of Alabaster"),
        N_("For a Daïkinee Character with a bow. Its STR is 5, and one whom it wounds cannot be healed in that round."),
        Changes(WEAPON, _nock, when=Holds(_has_a_bow)),
        Script(Hook.WOUNDED, _bleed, when=All((Styled(SHOT), Holds(_has_a_bow)))),
        Requires(All((AnyOf((OfPeople(("daikinee",)), Called(_KAELLISS))), Holds(_has_a_bow))), "army.bearer"),
        aliases=("Traits d'albâtre",),
        cost=12,
    ),
    _BLEEDING,
    WOLFEN.spell(
        N_("Ring of Mire"),
        N_("For the round, the ground within 10 cm of the magician is encumbered."),
        paths=("lamentations",),
        price={"water": 2},
        difficulty=5,
        outcomes=(LaysAround(_MIRE.id, radius=10),),
        intensity=1,
        aliases=("Anneau de fange",),
        cost=11,
    ),
    _MIRE,
    WOLFEN.spell(
        N_("Sparkle of Ice"),
        N_("For the round, each blow of a friend that wounds takes 1 off its victim's printed RES for good."),
        Script(Hook.WOUNDED, _freeze, when=InMelee()),
        paths=("lamentations",),
        price={"water": 2},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=13,
    ),
    _FROSTBITE,
    WOLFEN.innate(
        N_("The Protectors of Yllia"),
        N_(
            "Once in his activation, a friendly Wolfen in his aura of faith gains +2 RES for the round. Each one there "
            "with a Critical Wound counts as two believers."
        ),
        Does(_protect, when=All((Not(Did(_PROTECTED)), _WARDS))),
        AfterAssault(),
        Changes(Hook.COUNTS_FOR, _two_at_least, when=All((_A_WOLFEN, Holds(_is_critical)))),
        tags=(RENEWED,),
        bearers=("Guardian Runes", "Gardien Runes"),
        aliases=("Les Protecteurs d'Yllia",),
    ),
    _RUNES,
    WOLFEN.miracle(
        N_("Blind Omen"),
        N_(
            "A die tells a friendly Wolfen's fortune for the round, on all his tests but those of STR. 1-2: no face "
            "is rolled again. 3-4: +1. 5-6: +1, and a 1 does not fail."
        ),
        *(Overrides(TEST[stat], _as_foretold) for stat in _OMENED),
        paths=("yllia",),
        fervour=1,
        difficulty=6,
        reach=30,
        aim=Aim.FRIEND,
        needs=_A_WOLFEN,
        outcomes=(Then(_read_the_omen),),
        aliases=("Présage aveugle",),
        cost=8,
    ),
    WOLFEN.spell(
        N_("Rapidity"),
        N_("For the round, a friendly Wolfen gives up 1 to 4 points of RES, for +2 MOV each."),
        Adds(VALUE[Stat.RES], X(times=-1)),
        Adds(VALUE[Stat.MOV], X(times=2)),
        paths=("lamentations", "whispers", "howls"),
        price={"water": 2},
        difficulty=5,
        reach=10,
        aim=Aim.FRIEND,
        needs=All((_A_WOLFEN, Holds(_has_res))),
        outcomes=(Then(_quicken),),
        frequency=UNLIMITED,
        intensity=1,
        id="rapidity-spell",
        aliases=("Rapidité",),
        cost=16,
    ),
)
