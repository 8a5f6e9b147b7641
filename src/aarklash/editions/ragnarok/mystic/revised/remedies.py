"""The revised powers that heal, dissipate, and raise the dead (10-3.2.3, 10-3.2.4)."""

from aarklash.cards.profiles import Profile, Rank, slug
from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, School
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN, at_start_of, target_is
from aarklash.editions.ragnarok.mystic.outcomes import Dissipates, Heals, Then, under_a
from aarklash.editions.ragnarok.mystic.powers import Outcome, Worked
from aarklash.editions.ragnarok.mystic.revised.common import (
    LIFELESS,
    UNLIMITED,
    between_them,
    is_flesh,
    is_one_of,
    miracle,
    spell,
)
from aarklash.editions.ragnarok.mystic.summoning import Summons, summon
from aarklash.editions.ragnarok.pieces import When
from aarklash.editions.ragnarok.rules.wounds import heal, remove, wound
from aarklash.editions.ragnarok.units.measures import able, category_of, levels_left, wound_levels
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REANIMATED = "reanimated"
PUPPET = Profile(
    name="Morbid puppet",
    people="acheron",
    cost=7,
    mov=10,
    ini=1,
    att=1,
    strength=3,
    defence=1,
    res=3,
    fear=5,
    rank=Rank.IRREGULAR,
    abilities=("Living-dead",),
)


def _by_wounds(base: int, each: int) -> Worked:
    return Worked(lambda field, cast: base + each * field[cast.target].wounds)


def _purifiable(field: Field, fighter: int) -> bool:
    card = field[fighter].profile
    fiery = is_one_of(field, fighter, "elemental") and "fire" in (
        *map(slug, card.elements),
        *slug(card.name).split("-"),
    )
    return field[fighter].wounds > 0 and not fiery and not is_one_of(field, fighter, *LIFELESS)


def _transfer(field: Field, cast: Cast, target: int) -> Rule[None]:
    about = About(style=cast.power)
    while field[cast.caster].wounds and able(field, target):
        heal(field, cast.caster)
        yield from wound(field, target, (yield from field.amend(Hook.SUFFERS, target, 1, about)), about=about)


def _relief(field: Field, cast: Cast) -> int:
    own, his = (field.cost(one) // wound_levels(field, one) for one in (cast.caster, cast.target))
    return (own - his) * min(field[cast.caster].wounds, levels_left(field, cast.target))


def _corpses(field: Field, trooper: int) -> list[int]:
    """The Losses of his Unit that can rise, if it is one of lowly Living-dead."""
    me = field[trooper]
    if me.independent or category_of(field, trooper) > 1 or not field.has(trooper, "living-dead"):
        return []
    fallen = [one for one in field.state.fighters if one.out and one.unit == me.unit and not one.independent]
    return [one.id for one in fallen if not field.has(one.id, _REANIMATED)]


def _reanimate(field: Field, cast: Cast, unit: int) -> Rule[None]:
    corpses = _corpses(field, field.voice(unit))[: cast.x]
    for one in corpses:
        field.gain(one, _REANIMATED)
    yield from summon(field, cast.caster, field[corpses[0]].profile, len(corpses), 15)


class _Divides(Outcome, frozen=True):
    def _puppets(self, field: Field, cast: Cast) -> Summons:
        """Those of his army if it has any, since the troops of a Unit share one card."""
        cards = field.setup.armies[field[cast.caster].seat].profiles
        return Summons(next((one for one in cards if slug(one.name).startswith("morbid-puppet")), PUPPET), 2)

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        field.emit("event.succumbs", subject=target, name=cast.power)
        remove(field, target)
        return self._puppets(field, cast).apply(field, cast, target)

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        return self._puppets(field, cast).worth(field, cast, target) - field.cost(target)


def _divisible(field: Field, caster: int, target: int) -> bool:
    me = field[target]
    return target != caster and slug(me.name).startswith("morbid-angel") and not me.foes and not me.level


EFFECTS = (
    spell(
        N_("Ointment of Cure"),
        N_("Heals the magician or a friend in contact who has exactly one Wound. The figures are this project's own."),
        does=(Heals(),),
        needs=target_is(lambda field, target: field[target].wounds == 1),
        aim=Aim.FRIEND,
        price={"any": 1},
        difficulty=6,
        frequency=2,
        paths=("shamanism", "druidism"),
        intensity=1,
        cost=6,
    ),
    spell(
        N_("Pearl of Purification"),
        N_(
            "Heals one Wound of a friend's, unless he is Living-dead, a Construct or an elemental being of Fire. The "
            "figures, but for the difficulty, are this project's own."
        ),
        does=(Heals(),),
        needs=target_is(_purifiable),
        aim=Aim.FRIEND,
        price={"water": 2},
        difficulty=_by_wounds(3, 3),
        reach=15,
        frequency=2,
        paths=("elemental",),
        intensity=2,
        cost=12,
        texts={"difficulty": N_("3, and 3 for each of his Wounds")},
    ),
    spell(
        N_("Primordial Humus"),
        N_(
            "Also cast as any phase begins, and again on the same fighter. Heals one Wound of a friend's, unless he is "
            "a Construct or an elemental being. The figures, but for the difficulty, are this project's own."
        ),
        does=(Heals(),),
        needs=target_is(
            lambda field, target: field[target].wounds > 0 and not is_one_of(field, target, "construct", "elemental")
        ),
        ready=(ON_HIS_TURN, at_start_of()),
        again=True,
        aim=Aim.FRIEND,
        price={"darkness": 2},
        difficulty=_by_wounds(4, 2),
        reach=10,
        frequency=UNLIMITED,
        paths=("chthonian",),
        intensity=3,
        cost=16,
        texts={"difficulty": N_("4, and 2 for each of his Wounds")},
    ),
    spell(
        N_("Transfer of Agony"),
        N_(
            "The magician's Wounds pass to a friend one by one, until he has none or the friend dies. The Living-dead, "
            "Constructs and elemental beings cannot take them. The figures are this project's own."
        ),
        does=(Then(_transfer, Worked(_relief)),),
        needs=between_them(
            lambda field, caster, target: field[caster].wounds and caster != target and is_flesh(field, target)
        ),
        aim=Aim.FRIEND,
        price={"darkness": 2},
        difficulty=7,
        reach=10,
        paths=("necromancy",),
        intensity=2,
        cost=10,
    ),
    spell(
        N_("Dissipation"),
        N_(
            "Ends one spell that a fighter or his Unit is under, but never a ritual. The figures are this project's "
            "own."
        ),
        does=(Dissipates(School.SPELL),),
        needs=under_a(School.SPELL),
        aim=Aim.ANYONE,
        price={"any": 2},
        difficulty=8,
        reach=40,
        frequency=2,
        paths=("primagic",),
        intensity=1,
        cost=8,
    ),
    miracle(
        N_("Temporal Grasp"),
        N_(
            "Ends one miracle that a fighter or his Unit is under, but never a communion. The figures are this "
            "project's own."
        ),
        does=(Dissipates(School.MIRACLE),),
        needs=under_a(School.MIRACLE),
        aim=Aim.ANYONE,
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=7,
        reach=30,
        paths=(PATH_OF["alahan"],),
        cost=7,
    ),
    spell(
        N_("Animation of the Living-dead"),
        N_(
            "Up to three Losses, X, of a friendly Unit of Living-dead of rank category 1 rise again, as summoned "
            "fighters. Those limits and the figures are this project's own."
        ),
        does=(Then(_reanimate, Worked(lambda field, cast: cast.x * field.cost(field.voice(cast.target)))),),
        needs=When(
            lambda field, bearer, about: about.other is not None and len(_corpses(field, about.other)) >= about.figure
        ),
        choices=(1, 2, 3),
        units=True,
        aim=Aim.FRIEND,
        price={"darkness": Chosen(times=2)},
        difficulty=Chosen(plus=6),
        reach=15,
        paths=("necromancy",),
        intensity=3,
        cost=20,
        texts={"price": N_("2 Darkness for each"), "difficulty": N_("6, and 1 for each")},
    ),
    mark(N_("Reanimated"), N_("This Loss has already risen again.")),
    spell(
        N_("Morbid division"),
        N_(
            "A friendly morbid angel, free and on the ground, is a Loss, and two morbid puppets are summoned. The "
            "figures are those of Confrontation 3. If the army has no puppets, their card is this project's own: "
            "Living-dead, ATT 1, STR 3, DEF 1, RES 3, FEAR 5."
        ),
        does=(_Divides(),),
        needs=between_them(_divisible),
        aim=Aim.FRIEND,
        price={"darkness": 1},
        difficulty=8,
        reach=10,
        frequency=UNLIMITED,
        paths=("necromancy",),
        intensity=3,
        cost=10,
    ),
)
