"""Abel, Misericord, the Executioner, Saphon, Melkion and Cairn."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS
from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.c3.named.shared.against import BonusAgainst
from aarklash.editions.c3.named.shared.dark_arts import with_abilities
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.conditions import All, Friend, Has, InMelee, Not, OfPeople, Other
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Cast, Chosen
from aarklash.editions.common.mystic.reserves import FAITH, gain_faith
from aarklash.editions.common.names import Called
from aarklash.editions.common.pieces import Adds, Sets, X
from aarklash.editions.skirmish.conditions import Holds, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import FAITH_RANK, is_faithful
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Then, Upkeep
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.deeds import FIRED
from aarklash.editions.skirmish.rules.firing import SHOT, can_fire
from aarklash.editions.skirmish.rules.pieces import Bonus, DoublesKill, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_SAPHON, _MISERICORD = ("Saphon",), ("Misericord", "Miséricorde")
_CLAIRVOYANCE, _PSALM = N_("Prophetic Clairvoyance"), N_("Psalm of Heroes")
_AS_A_DEVOUT = Sets(FAITH_RANK, 1)
_UNBOWED = ("living-dead", "fanaticism", "righteous", "construct")


def _ordained(card: Profile) -> Profile:
    equipment = tuple(dict.fromkeys((*card.equipment, "Judgement blade")))
    monk = with_abilities(card, ("Warrior-monk",))
    return replace(monk, aspects=(1, 1, 0), cult="merin", aura=10.0, equipment=equipment)


def _one_of_her_own(table: Table, bearer: int, borne: Borne, miracles: list[Extra]) -> list[Extra]:
    hers = [
        one for one in miracles if one.name == _CLAIRVOYANCE or any("misericord" in slug(name) for name in one.bearers)
    ]
    return [one for one in miracles if one not in hers[:1]]


def _foresee(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    faces: tuple[int, ...] = yield Roll(cast.power, table[fighter].seat, 2)
    table.emit("event.ability-roll", subject=fighter, name=cast.power, rolls=(faces,), difficulty=8)
    if sum(faces) >= 8:
        gain_faith(table, fighter, 2 * cast.x)


def _one_more_die(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, dice=roll.dice + 1)


class _AfterAssassin(Changes, frozen=True):
    order: ClassVar[int] = 1


def _is_holy(table: Table, fighter: int, about: About) -> bool:
    card = table[fighter].profile
    return table.has(fighter, "righteous") or (is_faithful(table, fighter) and slug(card.cult or "") == "merin")


def _beside_the_psalm(table: Table, bearer: int, borne: Borne, miracles: list[Extra]) -> list[Extra]:
    return [one for one in miracles if one.name != _PSALM]


def _keep_count(table: Table, bearer: int, borne: Borne, more: int = 0) -> None:
    """The effect's X is how much of his T.F. is the psalm's. He spends the rest first."""
    table.gain(bearer, borne.effect, x=min(int(borne.x), table[bearer].faith) + more, by=borne.by)


def _before_renewal(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    _keep_count(table, bearer, borne)
    yield from ()


def _mourn(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table[bearer].pose is not None and within_reach(table.box(bearer), about.detail, 5):
        _keep_count(table, bearer, borne, 2)
        gain_faith(table, bearer, 2)
    yield from ()


def _is_unbowed(table: Table, fighter: int, about: About) -> bool:
    return table.enjoys(fighter, "fanaticism") or any(table.has(fighter, one) for one in _UNBOWED)


EFFECTS = (
    GRIFFINS.artefact(
        N_("Chastisement"),
        N_(
            "A judgement blade. He is a Faithful of Merin/10 with Creation 1 and Alteration 1, and has Warrior-monk "
            "and Fierce. His T.F. is that of a Devout."
        ),
        _AS_A_DEVOUT,
        grants=("fierce",),
        reprints=_ordained,
        bearers=("Abel",),
        lacks=N_("any rule for a judgement blade"),
        aliases=("Châtiment",),
        cost=15,
    ),
    GRIFFINS.innate(
        N_("Misericord"),
        N_("She counts as a Devout in divination, and may know one of her own miracles besides a Warrior-monk's one."),
        _AS_A_DEVOUT,
        Changes(Limit.MIRACLES, _one_of_her_own),
        bearers=_MISERICORD,
        lacks=N_("the second miracle that is reserved for her"),
        aliases=("Miséricorde",),
    ),
    GRIFFINS.miracle(
        _CLAIRVOYANCE,
        N_("She stakes X T.F. as its Fervour, and rolls two dice. On 8 or more she gains twice X."),
        fervour=Chosen(),
        choices=range(1, 21),
        difficulty=3,
        outcomes=(Then(_foresee),),
        texts={"price": N_("X T.F.")},
        bearers=_MISERICORD,
        aliases=("Clairvoyance prophétique",),
        cost=5,
    ),
    GRIFFINS.artefact(
        N_("The Ring of Redemption"),
        N_("A Damage roll that has the benefit of Assassin takes one more die. He keeps two."),
        _AfterAssassin(Hook.DAMAGE_DEALT, _one_more_die, when=All((InMelee(), Has("killing-blow")))),
        bearers=("The Executioner", "L'Exécuteur", "not Griffin", "not Griffon", "not Inquisition"),
        aliases=("La Bague de Rédemption", "Bague de Rédemption (La)"),
        cost=40,
    ),
    GRIFFINS.miracle(
        N_("Merin's Inspiration"),
        N_("He has Leadership/10, for as long as he pays 2 T.F. in each maintenance phase."),
        Upkeep({FAITH: 2}),
        grants=(Grant("leadership", 10),),
        fervour=2,
        difficulty=6,
        needs=Not(Has("merin-s-inspiration")),
        until=Until.GAME,
        bearers=_SAPHON,
        aliases=("Inspiration de Merin",),
        cost=10,
    ),
    GRIFFINS.miracle(
        N_("Merin's Hand"),
        N_(
            "For the round, he has AIM +1, and any double on the Damage roll of his shots kills outright: but not an "
            "Immortal of Light, the Righteous or a Faithful of Merin."
        ),
        Adds(VALUE[Stat.AIM], 1),
        DoublesKill(when=All((Styled(SHOT), Not(Other(Holds(_is_holy)))))),
        fervour=2,
        difficulty=7,
        until=Until.ROUND,
        worth=lambda table, cast: 1.0 * (FIRED not in table[cast.caster].did and can_fire(table, cast.caster)),
        bearers=_SAPHON,
        aliases=("Main de Merin",),
        cost=11,
    ),
    GRIFFINS.miracle(
        _PSALM,
        N_(
            "For the game, each friendly Griffin who is Killed Outright within 5 cm gives him 2 T.F., which keep from "
            "round to round apart from any Piety. Saphon may know it besides his one miracle."
        ),
        Script(Hook.FALLS, _mourn, when=All((Friend(), Other(OfPeople(("akkylannie",)))))),
        Script(Hook.BEFORE_FAITH, _before_renewal),
        Adds(Hook.FAITH_KEPT, X()),
        ready=(Invokes(), Changes(Limit.MIRACLES, _beside_the_psalm, when=Called(_SAPHON))),
        paths=("merin",),
        fervour=2,
        difficulty=6,
        needs=Not(Has("psalm-of-heroes")),
        until=Until.GAME,
        worth=lambda table, cast: 1.5,
        aliases=("Psaume des héros",),
        cost=10,
    ),
    GRIFFINS.artefact(
        N_("Griffin armour"),
        N_("Gives Counter-attack, and -2 on every Attack test against him."),
        BonusAgainst(-2, (Stat.ATT,)),
        grants=("counter-attack",),
        bearers=("Melkion",),
        aliases=("Armure du Griffon", "Griffin armor"),
        cost=33,
    ),
    GRIFFINS.artefact(
        N_("Sceptre of Submission"),
        N_(
            "For a Griffin Character. Enemies within 10 cm have -1 on Initiative, Attack, Defence and Aim tests, "
            "unless they have Living-dead, Fanaticism, Righteous or Construct. Two sceptres do not add up."
        ),
        Radiates(
            Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),
            All((Not(Friend()), OtherWithin(10), Not(Other(Holds(_is_unbowed))))),
        ),
        Requires(OfPeople(("akkylannie",)), "army.reserved"),
        FOR_CHARACTERS,
        aliases=("Sceptre de Soumission",),
        cost=20,
    ),
)
