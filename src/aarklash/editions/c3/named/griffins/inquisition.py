"""The inquisitors, their templars and their spells."""

import re

from msgspec.structs import replace

from aarklash.editions.c3.named.griffins import GRIFFINS
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Friend, InMelee, Not, OtherHas
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, power_of
from aarklash.editions.common.names import goes_by
from aarklash.editions.common.pieces import AtMost
from aarklash.editions.skirmish.conditions import Holds, OtherWithin, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.opposing import INVOCATION
from aarklash.editions.skirmish.mystic.outcomes import Around, Then
from aarklash.editions.skirmish.mystic.targeting import RELAYS
from aarklash.editions.skirmish.pieces import Changes, Overrides, Radiates
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_INQUISITOR, _ARMED_HAND = "griffin-inquisitor", "the-armed-hand-of-the-inquisition"
_INQUISITORS = ("inquisitor", "Inquisiteur")
_ITS_TEMPLARS = ("Templar of the Inquisition", "Templier de l'Inquisition")
# A figure: the most that other inquisitors add to his incantations.
_MOST_SUPPORT = "most-inquisitors"
_NEAR = 5
_JUDGEMENT_BLADE = re.compile("judge?ment|jugement", re.IGNORECASE)


def _near(table: Table, fighter: int, effect: str) -> list[int]:
    friends = [one for one in table.standing(table[fighter].seat) if one != fighter]
    return [one for one in friends if table.has(one, effect) and within(table, fighter, one, _NEAR)]


def _support(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    bonus = min(len(_near(table, bearer, _INQUISITOR)), table.modify(_MOST_SUPPORT, bearer, 5))
    return replace(test, terms=(*test.terms, (source_of(borne), bonus))) if bonus else test


def _serves_an_inquisitor(table: Table, bearer: int, about: About) -> bool:
    camp = [one for one in table.state.fighters if one.seat == table[bearer].seat]
    return any(table.has(one.id, _INQUISITOR) or goes_by(one.profile, _INQUISITORS) for one in camp)


def _of_redemption(table: Table, bearer: int, about: About) -> bool:
    return about.style == School.SPELL and "redemption" in power_of(table, about.detail).paths


def _templars(table: Table, bearer: int, borne: Borne, relays: tuple[int, ...]) -> tuple[int, ...]:
    return (*relays, *_near(table, bearer, _ARMED_HAND))


def _stun(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    return wound_directly(table, cast.power, fighter, Harm.STUNNED)


def _has_a_judgement_blade(table: Table, bearer: int, about: About) -> bool:
    card = table[bearer].profile
    return any(map(_JUDGEMENT_BLADE.search, card.equipment + card.abilities))


def _three_dice(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, dice=3, triples_kill=source_of(borne))


EFFECTS = (
    GRIFFINS.innate(
        N_("Griffin inquisitor"),
        N_("+1 on his incantations for each other inquisitor of his camp within 5 cm, up to +5."),
        Changes(TEST[Stat.POW], _support, when=Styled(INVOCATION)),
        bearers=_INQUISITORS,
        aliases=("Inquisiteur du Griffon",),
    ),
    GRIFFINS.innate(
        N_("Eschelius the Ardent"),
        N_("He is a Griffin inquisitor in every way, but the others add no more than +2 to his incantations."),
        AtMost(_MOST_SUPPORT, 2),
        grants=(_INQUISITOR,),
        bearers=("Eschelius",),
        aliases=("Eschelius le Fervent",),
    ),
    GRIFFINS.innate(
        N_("The Armed Hand of the Inquisition"),
        N_(
            "Serves only in an army that has an inquisitor. One within 5 cm may cast a spell of Redemption that is not "
            "personal from this templar's place, which is also where counter-magic must reach."
        ),
        Requires(Holds(_serves_an_inquisitor), "army.inquisitor"),
        Radiates(
            Changes(RELAYS, _templars, when=Holds(_of_redemption)),
            All((Friend(), OtherHas(_INQUISITOR), OtherWithin(_NEAR))),
        ),
        bearers=_ITS_TEMPLARS,
        by_right=lambda card: 0 if goes_by(card, _ITS_TEMPLARS) else None,
        aliases=("Le Bras Armé de l'Inquisition",),
    ),
    GRIFFINS.spell(
        N_("Wave of Fervour"),
        N_("Enemies within 5 cm are Stunned. It may also be cast after an engagement, but not after a charge."),
        ready=(Invokes(), AfterAssault(after_a_charge=False)),
        paths=("redemption",),
        price={"fire": 1},
        difficulty=5,
        intensity=2,
        outcomes=(Around(5, (Then(_stun),), Not(Friend())),),
        aliases=("Onde de ferveur",),
        cost=5,
    ),
    GRIFFINS.spell(
        N_("Incandescent Chastisement"),
        N_(
            "For a magician with a judgement blade. For the round, his hand-to-hand Damage rolls take three dice, and "
            "never more. He keeps two, and a triple kills outright."
        ),
        Overrides(Hook.DAMAGE_DEALT, _three_dice, when=InMelee()),
        paths=("redemption",),
        price={"fire": 2},
        difficulty=6,
        intensity=2,
        needs=Holds(_has_a_judgement_blade),
        until=Until.ROUND,
        lacks=N_("any rule for a judgement blade, which his card must name among his equipment"),
        aliases=("Châtiment incandescent",),
        cost=8,
    ),
)
