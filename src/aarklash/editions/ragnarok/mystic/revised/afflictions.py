"""The revised powers that harm or hinder an enemy (10-3.2.3, 10-3.2.4)."""

from aarklash.cards.profiles import slug
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, School, Targets
from aarklash.editions.common.mystic.reserves import DARKNESS, Bill, gems_of, only, pay
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN, during, target_is
from aarklash.editions.ragnarok.mystic.mana import RECOVERS
from aarklash.editions.ragnarok.mystic.mystics import MAY_INVOKE
from aarklash.editions.ragnarok.mystic.outcomes import Harms, Then, Unless
from aarklash.editions.ragnarok.mystic.powers import Outcome, Worked
from aarklash.editions.ragnarok.mystic.revised.common import (
    LIFELESS,
    UNLIMITED,
    Tie,
    between_them,
    is_flesh,
    is_one_of,
    judged,
    miracle,
    spell,
    threat,
)
from aarklash.editions.ragnarok.mystic.working import Maintained, dissipate
from aarklash.editions.ragnarok.pieces import Overrides, Rolls, Script, Styled, When, lowers
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wound_table import CRITICAL, LIGHT, SERIOUS
from aarklash.editions.ragnarok.rules.wounds import inflict, read_in, wound
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able, levels_left, wound_levels
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_CENACLE = Tie("cenacle-of-the-damned", "in-the-cenacle")
_SUFFOCATION = (LIGHT, SERIOUS, CRITICAL)
# For each part of the doll, the STR of the Damage Roll and the difficulty of the Discipline test.
_DOLL = {4: 8, 0: 10, 6: 6, 8: 4}
_CHILLED = "chilled"
_BREATHLESS = (*LIFELESS, "immortal", "possessed", "asphyxia")


def _suffocate(field: Field, victim: int, borne: Borne, about: About) -> Rule[None]:
    """X counts the rounds for which it has been kept up."""
    if field.has(victim, borne.effect):
        field.gain(victim, borne.effect, x=int(borne.x) + 1, by=borne.by)
        column = _SUFFOCATION[min(int(borne.x), len(_SUFFOCATION) - 1)]
        yield from read_in(field, borne.by, victim, column, About(style=borne.effect))


def _chill(field: Field, cast: Cast, victim: int) -> Rule[None]:
    field.note(victim, _CHILLED)
    (face,) = yield from roll(cast.power, field[cast.caster].seat, 1)
    field.emit("event.chills", subject=victim, rolls=((face,),))
    if face == 1:
        dissipate(field, victim, cast.power)
    elif face == 6:
        about = About(style=cast.power)
        yield from wound(field, victim, (yield from field.amend(Hook.SUFFERS, victim, 1, about)), cast.caster, about)


def _chill_again(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for one in field.fellows(bearer):
        if borne.by is not None and able(field, one) and _CHILLED not in field[one].did:
            yield from _chill(field, Cast(borne.by, borne.effect, (one,)), one)


def _chills(field: Field, cast: Cast) -> int:
    """Each roll wounds one time in six, and so many are left."""
    rolls = min(field.setup.scenario.rounds - field.state.round + 1, 4)
    return (
        0
        if field.has(cast.target, cast.power)
        else field.cost(cast.target) * rolls // (6 * wound_levels(field, cast.target))
    )


def _release(field: Field, caster: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (target := _CENACLE.target(field, caster)) is not None:
        dissipate(field, target, _CENACLE.power)


def _outlive(field: Field, victim: int, borne: Borne, about: About) -> Rule[None]:
    """For a magician who is a Loss without having been slain."""
    yield from ()
    if borne.by is not None and field[borne.by].out:
        dissipate(field, victim, borne.effect)


def _by_griffins(field: Field, bearer: int, about: About) -> bool:
    return about.style == "charged" and about.other is not None and field[about.other].profile.people == "akkylannie"


def _emboldens(field: Field, cast: Cast) -> int:
    """It helps only before the charges, and only against a Unit that has no one else to fear."""
    unit = field.unit_of(cast.target)
    alone = sum([field[one].profile.fear is not None for one in unit.members]) == 1
    return threat(field, field[cast.caster].seat, unit.id) * (alone and field.state.phase is Phase.FIRST_FIRING)


class _Engulfs(Outcome, frozen=True):
    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        caster, paid = cast.caster, sum(cast.gems)
        spare = range(gems_of(field, caster)[DARKNESS], -1, -1)
        options = [Answer("invest", caster, target, (more, paid + more)) for more in spare]
        more, gems = (yield from choose(field[caster].seat, "invest", options, subject=caster, target=target)).values
        yield from pay(field, caster, Bill(only(DARKNESS, more)))

        def bite(field: Field, cast: Cast, victim: int) -> Rule[object]:
            return inflict(
                field, caster, [victim], [(f"effect.{cast.power}", gems)], About(style=cast.power), fatal=(6,)
            )

        return (yield from Unless((Then(bite),), Stat.DEF, cast.x).apply(field, cast, target))

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        # A 6 takes the levels that an ordinary Wound would leave.
        rest = field.cost(target) * (levels_left(field, target) - 1) // (6 * wound_levels(field, target))
        harm = (Harms(gems_of(field, cast.caster)[DARKNESS]), judged(lambda field, cast: rest))
        return Unless(harm, Stat.DEF, cast.x).worth(field, cast, target)


EFFECTS = (
    spell(
        N_("Asphyxia"),
        N_(
            "An enemy has -1 in INI, AIM, ATT and DEF. As each round begins, the magician may keep it up from within "
            "30 cm. The victim then suffers a Damage Roll: in the column -3/-2, then 1/2, then 5/6. Constructs, "
            "Immortals, the Living-dead and the Possessed are immune. The figures for casting it are this project's "
            "own."
        ),
        *lowers(Stat.INI, Stat.AIM, Stat.ATT, Stat.DEF),
        Maintained({"air": 2}, moment=Hook.STRATEGY, reach=30),
        Script(Hook.STRATEGY, _suffocate),
        needs=target_is(lambda field, target: not is_one_of(field, target, *_BREATHLESS)),
        until=Until.GAME,
        aim=Aim.ENEMY,
        price={"air": 2},
        difficulty=8,
        reach=20,
        paths=("elemental",),
        intensity=3,
        cost=16,
        share=0.3,
    ),
    spell(
        N_("Cenacle of the Damned"),
        N_(
            "An enemy worth at most 10 A.P. more than the magician has -2 on his Initiative, Aim, Attack and Defence "
            "Rolls, until either is a Loss. Meanwhile the magician casts nothing and recovers no mana, though he may "
            "use countermagic. The figures, but for the range, are this project's own."
        ),
        Rolls(on=(Stat.INI, Stat.AIM, Stat.ATT, Stat.DEF), bonus=-2),
        Script(Hook.PHASE_BEGINS, _outlive),
        does=(Then(_CENACLE.bind, -8),),
        needs=between_them(
            lambda field, caster, target: (
                field.cost(target) <= field.cost(caster) + 10 and not field.has(target, _CENACLE.power)
            )
        ),
        until=Until.GAME,
        aim=Aim.ENEMY,
        price={"darkness": 3},
        difficulty=7,
        reach=10,
        paths=("chthonian",),
        intensity=2,
        cost=10,
        share=0.4,
    ),
    mark(
        N_("In the cenacle"),
        N_("While his Cenacle of the Damned lasts, he casts no spell and recovers no mana."),
        Denies(MAY_INVOKE, when=All((Styled((School.SPELL,)), _CENACLE.holds))),
        Denies(RECOVERS, when=_CENACLE.holds),
        Script(Hook.FALLING, _release),
        _CENACLE.lapses,
    ),
    spell(
        N_("Cold Blood"),
        N_(
            "For Enoch alone. Roll 1d6 at once, and as each later round's movement phase begins: a 6 gives the enemy a "
            "Wound, and a 1 ends the spell. The Living-dead, Constructs and elemental beings are immune. The figures "
            "are those of Confrontation 3."
        ),
        Script(Hook.PHASE_BEGINS, _chill_again, when=during(Phase.MOVEMENT)),
        does=(Then(_chill, Worked(_chills)),),
        needs=target_is(is_flesh),
        ready=(
            ON_HIS_TURN,
            Requires(When(lambda field, bearer, about: "enoch" in slug(field[bearer].name)), "army.bearer"),
        ),
        until=Until.GAME,
        aim=Aim.ENEMY,
        price={"water": 3},
        difficulty=Targets(Stat.RES),
        reach=25,
        frequency=UNLIMITED,
        cost=11,
        share=0,
    ),
    spell(
        N_("Excommunication"),
        N_(
            "For the round, Griffins who charge an enemy do not fear him. If others in his Unit cause fear, he does "
            "not count in their Domination Factor. The figures are this project's own."
        ),
        Overrides(Hook.FEAR_CAUSED, lambda field, bearer, borne, fear: None, when=When(_by_griffins)),
        does=(judged(_emboldens),),
        needs=target_is(lambda field, target: field[target].profile.fear is not None),
        until=Until.ROUND,
        aim=Aim.ENEMY,
        price={"fire": 1},
        difficulty=6,
        reach=25,
        frequency=2,
        paths=("theurgy", "exorcism"),
        intensity=1,
        cost=6,
        share=0,
    ),
    spell(
        N_("Symbiotic Attack"),
        N_(
            "The magician sets the difficulty X, and after a success may invest more gems of Darkness. An enemy who "
            "fails a Defence test of X suffers a Damage Roll whose STR is all the gems invested, and a 6 on it kills "
            "him. The figures are this project's own."
        ),
        does=(_Engulfs(),),
        choices=(8, 5, 6, 7, 9, 10, 11, 12),
        aim=Aim.ENEMY,
        price={"darkness": 2},
        difficulty=Chosen(),
        reach=15,
        paths=("technomancy", "biopsy"),
        intensity=3,
        cost=18,
        texts={"difficulty": N_("Free")},
    ),
    spell(
        N_("Voluptuous Seduction"),
        N_(
            "It affects only a Character. For the round, he puts all his combat dice in defence. That effect and the "
            "figures are this project's own."
        ),
        Makes(Hook.ALL_IN_DEFENCE),
        needs=target_is(lambda field, target: field[target].profile.character),
        until=Until.ROUND,
        aim=Aim.ENEMY,
        price={"any": 2},
        difficulty=Targets(Stat.DIS, plus=3),
        reach=15,
        paths=("sorcery",),
        intensity=2,
        cost=12,
    ),
    miracle(
        N_("Enchantment of the Doll"),
        N_(
            "An enemy who fails a Discipline test suffers a Damage Roll of STR X. The faithful picks the legs (X = 0, "
            "test of 10), an arm (4, test of 8), the torso (6, test of 6) or the head (8, test of 4). The figures for "
            "calling it are this project's own."
        ),
        does=(Unless((Harms(Chosen()),), Stat.DIS, Worked(lambda field, cast: _DOLL[cast.x])),),
        choices=tuple(_DOLL),
        aim=Aim.ENEMY,
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=6,
        reach=25,
        paths=("mid-nor",),
        cost=12,
    ),
)
