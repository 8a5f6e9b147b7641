"""The spells of the Familiars of Light, of Earth and of Fire."""

from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.editions.c3.named.elements.cards import FAMILIARS
from aarklash.editions.c3.named.shared.beings import IsElemental
from aarklash.editions.common.conditions import AnyOf, InMelee, Not
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import NO_RANGE, Aim, Cast, Chosen
from aarklash.editions.common.pieces import Adds, AtMost, Ends
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.zones import ENTERED, Lays, lift, zone
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_immobile
from aarklash.editions.skirmish.mystic.invoking import Invokes, Occasion
from aarklash.editions.skirmish.mystic.outcomes import Harms, Then, Worked
from aarklash.editions.skirmish.mystic.targeting import in_range
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.draw import RESERVES
from aarklash.editions.skirmish.rules.firing import WEAPON, can_fire
from aarklash.editions.skirmish.rules.trials import Rolled, roll_die
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict, rises, wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.reinforcement import GONE
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# In `did`, between the roll and its consequence.
_BACKFIRED = "backfired"
# No figure of the card limits X, and no reserve or army comes near this.
_ANY_X = range(1, 25)


def _is_unnatural(table: Table, magician: int, about: About) -> bool:
    if about.other is None or table[about.other].profile.character:
        return False
    unliving = table.has(about.other, "living-dead") or table.has(about.other, "construct")
    return unliving or IsElemental().holds(table, about.other, about)


def _morale(table: Table, cast: Cast) -> int:
    return sum(table.value(one, Stat.COU if table[one].profile.fear is None else Stat.FEAR) for one in cast.targets)


def _banish(table: Table, cast: Cast, target: int) -> Rule[None]:
    face = yield from roll_die(table, cast.caster, cast.power)
    if face < Harm.KILLED:
        yield from wound_directly(table, cast.power, target, Harm(face))
    elif not table[target].out and not (yield from rises(table, target)):
        table.gain(target, GONE.id)
        eliminate(table, target, "event.banished")


def _explode(table: Table, victim: int, borne: Borne, about: About) -> Rule[None]:
    lift(table, about.detail)
    yield from inflict(table, borne.effect, victim, 5)


def _has_a_weapon(table: Table, magician: int, about: About) -> bool:
    return about.other is not None and bool(table[about.other].profile.weapon) and not is_immobile(table, about.other)


def _shots_worth(table: Table, cast: Cast) -> float:
    ready = can_fire(table, cast.target) and not table.has(cast.target, cast.power)
    return 0.6 * min(cast.x, 4) * ready


def _fiercer(table: Table, marksman: int, borne: Borne, weapon: Any) -> Any:
    return replace(weapon, strength=weapon.strength + int(borne.x))


class _Last(Amends, frozen=True):
    """After any effect that has the dice rolled again."""

    order: ClassVar[int] = 2


def _note_a_one(table: Table, magician: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    yield from ()
    if getattr(about.detail, "power", "") == borne.effect and rolled.thrown.faces and not rolled.thrown.natural:
        table.note(magician, _BACKFIRED)
    return rolled


def _backfire(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    if _BACKFIRED in table[magician].did:
        table.update(magician, did=tuple(one for one in table[magician].did if one != _BACKFIRED))
        cast = about.detail
        if table[cast.target].pose is not None and in_range(table, cast, cast.target):
            yield from inflict(table, borne.effect, cast.target, cast.x)


_GEM = zone(
    N_("Gem of Artifice"),
    N_("The first to come within 5 cm of it suffers a Damage roll of STR 5."),
    Script(ENTERED, _explode),
    look="gem",
)
_BANISHES = {"aim": Aim.ANYONE, "needs": Holds(_is_unnatural), "outcomes": (Then(_banish),)}

EFFECTS = (
    FAMILIARS.spell(
        N_("Beam of Light"),
        N_("An enemy suffers a Damage roll whose STR is twice X, the gems spent: 1 to 6."),
        price={"light": Chosen()},
        texts={"price": N_("X Light")},
        choices=range(1, 7),
        difficulty=10,
        reach=15,
        aim=Aim.ENEMY,
        outcomes=(Harms(Chosen(2)),),
        frequency=None,
        aliases=("Faisceaux de Lumière",),
        intensity=3,
        cost=11,
    ),
    FAMILIARS.spell(
        N_("Premonitory Vision"),
        N_("Cast as the strategic phase begins, and never opposed. His camp may keep one more card in reserve."),
        Adds(RESERVES, 1),
        price={"light": 1},
        difficulty=8,
        reach=NO_RANGE,
        opposers=AnyOf(()),
        until=Until.ROUND,
        ready=(Occasion(Hook.ROUND_BEGINS),),
        aliases=("Vision prémonitoire",),
        intensity=3,
        cost=15,
    ),
    FAMILIARS.spell(
        N_("Banishment"),
        N_(
            "On an elemental being, a Living-dead or a Construct who is no Character. On a die of 1, 2 or 3 he "
            "suffers a Light, Serious or Critical Wound, and on 4 or more he is removed from the game."
        ),
        price={"light": 3},
        difficulty=Worked(lambda table, cast: _morale(table, cast) + 6),
        reach=25,
        frequency=None,
        texts={"difficulty": N_("The target's FEAR + 6")},
        aliases=("Bannissement",),
        intensity=4,
        cost=15,
        **_BANISHES,
    ),
    FAMILIARS.spell(
        N_("Supreme Banishment"),
        N_(
            "On any number of elemental beings, Living-dead and Constructs who are no Characters. For each, a die of "
            "1, 2 or 3 is a Light, Serious or Critical Wound, and 4 or more removes him from the game."
        ),
        price={"light": 5},
        difficulty=Worked(_morale),
        choices=_ANY_X,
        many=True,
        reach=20,
        texts={"difficulty": N_("The sum of the targets' COU or FEAR")},
        aliases=("Bannissement suprême",),
        intensity=7,
        cost=25,
        **_BANISHES,
    ),
    FAMILIARS.spell(
        N_("Gem of Artifice"),
        N_(
            "Lays a trap, with nobody within 5 cm of it. The first of either camp to come or be summoned that near "
            "suffers a Damage roll of STR 5."
        ),
        price={"earth": 1},
        difficulty=7,
        reach=10,
        outcomes=(Lays(_GEM.id, 10, radius=5, until=Until.GAME, sight=False, clear=0),),
        aliases=("Gemme d'artifice",),
        intensity=4,
        cost=17,
    ),
    FAMILIARS.spell(
        N_("Fulminating Possession"),
        N_("For the round, a friend has Bravery and suffers no Wound penalty."),
        AtMost(Hook.WOUND_PENALTY, 0),
        grants=("bravery",),
        price={"fire": 3},
        difficulty=8,
        reach=25,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        aliases=("Possession fulminante",),
        intensity=4,
        cost=17,
    ),
    FAMILIARS.spell(
        N_("Pyrotechnia"),
        N_(
            "The next shot of a friend's own range weapon has X more STR, where X is the gems spent. If the Power "
            "roll shows a 1, he suffers a Damage roll of STR X instead."
        ),
        Changes(WEAPON, _fiercer),
        Ends(Hook.ATTACK_OVER, when=Not(InMelee())),
        price={"fire": Chosen()},
        texts={"price": N_("X Fire")},
        choices=_ANY_X,
        difficulty=6,
        reach=10,
        aim=Aim.FRIEND,
        needs=Holds(_has_a_weapon),
        worth=_shots_worth,
        until=Until.GAME,
        ready=(Invokes(), _Last(Hook.AFTER_TEST, _note_a_one), Script(Hook.INVOKING, _backfire)),
        frequency=None,
        aliases=("Pyrotechnie",),
        intensity=2,
        cost=8,
    ),
    _GEM,
)
