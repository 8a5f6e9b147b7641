"""The Temple: its commanders, their cards, and the seneschals of Hod."""

from msgspec.structs import replace

from aarklash.editions.c3.abilities.swordplay import MASTER_STRIKE
from aarklash.editions.c3.miracles.pieces import ENEMY_IN_AURA
from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.c3.named.shared.wielding import Late
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.conditions import All, Condition, Did, Friend, Not, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, UNLIMITED, Cast, Chosen
from aarklash.editions.common.names import Called, goes_by
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, Denies
from aarklash.editions.skirmish.building.army_rules import on_parade
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Then, ToEach
from aarklash.editions.skirmish.pieces import Aura, Overrides, Radiates, Script, lends
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.exchanges import Strike
from aarklash.editions.skirmish.rules.leadership import (
    BORROWS_FROM,
    STAFF_BONUS,
    in_aura,
    leaders_of,
    led_test,
    war_staff,
)
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import passes, roll_die
from aarklash.editions.skirmish.rules.wounds import hit, inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_COMMANDERS = ("templar commander", "Commandeur Templier", "Arkhos", "Sered")
_TEMPLARS = ("templar", "Templier", "not Inquisition")
_BOUND = (*_TEMPLARS, "Temple", "Hod", "Arkhos", "Sered", "Mirà Reckless", "Mirà Téméraire")
_SEALED = (
    "Griffin templar",
    "Templar brother",
    "Templier du Griffon",
    "Frère Templier",
    "not Inquisition",
    "not commander",
    "not Commandeur",
)
_MASTERS, _PISTOL = "the-masters-of-the-temple", "seneschals-pistol"
_PISTOL_STR = Ask("seneschal-pistol-str", N_("The STR of the seneschal's pistol"), 5)


class _OverTheCamp(Aura, frozen=True):
    """Like `Radiates`, for friends, and before anyone is on the table too."""

    to: Condition

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        if table[source].out or table[source].seat != table[fighter].seat:
            return None
        return Borne(borne.effect, by=source) if self.to.holds(table, source, About(fighter)) else None


def _with_his_whole_staff(table: Table, commander: int, about: About) -> bool:
    staff = war_staff(table, commander, leaders_of(table, table[commander].seat))
    if about.other is None or len({table[one].profile.role for one in staff}) < 3:
        return False
    templar = goes_by(table[about.other].profile, _TEMPLARS)
    return about.other in staff or (templar and any(in_aura(table, one, about.other) for one in staff))


def _combine(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    if not (yield from agrees(table[bearer].seat, "combined-weapon", Answer("use", bearer, name=borne.effect))):
        return False
    table.note(bearer, _PISTOL)
    face = yield from roll_die(table, bearer, borne.effect)
    if face == 1:
        table.emit("event.combined-weapon-fails", subject=bearer)
    elif face >= 5:
        table.gain(bearer, _PISTOL, Until.COMBAT)
    return face == 1


def _fire_pistol(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(bearer, _PISTOL)
    if about.other is not None and not table[about.other].out:
        weapon = table[bearer].profile.weapon
        ask = replace(_PISTOL_STR, default=weapon.strength) if weapon else _PISTOL_STR
        yield from hit(
            table, bearer, about.other, [(source_of(borne), ask.whole(table, bearer))], melee=False, style=_PISTOL
        )


def _test_discipline(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if not (yield from passes(table, led_test(table, fighter, Stat.DIS, [(f"effect.{cast.power}", 3 * cast.x)]))):
        yield from inflict(table, cast.power, fighter, 3 * cast.x, cast.caster)


def _at_least_one(table: Table, bearer: int, borne: Borne, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
    """For one who has Master strike/0 already."""
    own = table.kit(bearer).find("master-strike")
    if own is None or own.x >= 1:
        return strikes
    return tuple(replace(one, strength=one.strength + 1) if one.style == own.effect else one for one in strikes)


_AVENGERS = All((Friend(), InAuraOfFaith(), Called(_BOUND, other=True), Not(OtherHas("rout"))))

EFFECTS = (
    GRIFFINS.artefact(
        N_("Seal of the Temple"),
        N_(
            "Each Griffin templar and Templar brother costs the army 2 A.P. less, however many seals it has. In play "
            "they keep their full value."
        ),
        _OverTheCamp(
            Adds(Hook.COST, -2),
            All((Holds(lambda table, bearer, about: on_parade(table)), Called(_SEALED, other=True))),
        ),
        bearers=_COMMANDERS,
        aliases=("Sceau du Temple",),
        cost=5,
    ),
    GRIFFINS.innate(
        N_("The Masters of the Temple"),
        N_(
            "While he is in play, even in rout, his camp's templars use the COU and DIS of no commander but a templar "
            "one. His whole war-staff gives them, and itself, +3 in place of +2. Templars of the Inquisition are apart."
        ),
        _OverTheCamp(Denies(BORROWS_FROM, when=Not(OtherHas(_MASTERS))), Called(_TEMPLARS, other=True)),
        _OverTheCamp(Adds(STAFF_BONUS, 1), Holds(_with_his_whole_staff)),
        bearers=_COMMANDERS,
        aliases=("Les Maîtres du Temple",),
    ),
    GRIFFINS.innate(
        N_("The Seneschals of Hod"),
        N_(
            "Once a round, when his blow gets through, he may roll a die: a 1 cancels the blow, and on a 5 or 6 his "
            "pistol makes a second Damage roll after his sword."
        ),
        Late(Hook.STRIKING, _combine, when=Not(Did(_PISTOL))),
        bearers=("Hod seneschal", "Sénéchal Hod"),
        asks=(_PISTOL_STR,),
        aliases=("Sénéchal de Hod", "Les Sénéchaux de Hod"),
    ),
    mark(
        N_("Seneschal's pistol"),
        N_("A Damage roll of his pistol follows that of this blow."),
        Script(Hook.ATTACK_OVER, _fire_pistol),
        id=_PISTOL,
    ),
    GRIFFINS.miracle(
        N_("Oath of the Condemned"),
        N_(
            "Called each time that he is wounded, with a Fervour X of 1 to 6. Each enemy in his aura of faith tests "
            "Discipline against 3 times X, or suffers a Damage roll of that STR."
        ),
        ready=(Occasion(Hook.HURT, when=Holds(lambda table, bearer, about: about.figure < Harm.KILLED)),),
        fervour=Chosen(),
        choices=range(1, 7),
        difficulty=Chosen(times=3),
        reach=5,
        frequency=UNLIMITED,
        outcomes=(ToEach(ENEMY_IN_AURA, Then(_test_discipline)),),
        texts={"price": N_("X T.F."), "difficulty": N_("3 times X"), "frequency": N_("At each Wound")},
        bearers=("Sered",),
        aliases=("Serment du condamné",),
        cost=12,
    ),
    GRIFFINS.miracle(
        N_("Vengeance of the Temple"),
        N_(
            "For the round, friends who are bound to the Temple have Master strike/1 in his aura of faith: templars "
            "but those of the Inquisition, the Lodge of Hod, Arkhos, Sered and Mirà the Reckless."
        ),
        *lends(MASTER_STRIKE, _AVENGERS, 1),
        Radiates(Overrides(Hook.STRIKES, _at_least_one), _AVENGERS),
        paths=("merin",),
        fervour=3,
        difficulty=7,
        reach=IN_AURA,
        until=Until.ROUND,
        aliases=("Vengeance du Temple",),
        cost=14,
    ),
)
