"""Immunity/X."""

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.common.conditions import All
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.labels import immunity_reader
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.common.pieces import Modifier, Trigger
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.targeting import WARDED
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules import assaults
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import immunity
from aarklash.kernel.effects import Effect, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared

readings = Readings()
_SPARED: immunity.Spared = {**{place: place for place in DamageRoll.locations}, "stunned": Harm.STUNNED}
_ON_DAMAGE = ("master-strike", "bane", "ferocious")
# The abilities and equipment that do something to an opponent or to his rolls, with the hooks on which they do it.
_ON_AN_OPPONENT = {
    **dict.fromkeys(("ambidextrous", "counterattack"), (Hook.PARRIED, Hook.ATTACKER_FAILED)),
    **dict.fromkeys(("personal-enemy", "sacred-weapon", "sword-axe"), (Hook.DAMAGE_DEALT,)),
    **dict.fromkeys(("hard-boiled", "sacred-armour"), (Hook.DAMAGE_TAKEN,)),
    "consciousness": (Hook.SIGHT,),
    "dreadful": (Hook.TESTED_AGAINST,),
    "feint": (Hook.STRIKING,),
    "hyperian": (Hook.FEAR_CAUSED, Hook.FEARED_BY_ALL),
    "insensitive": (Hook.RESISTS,),
    "living-dead": (Hook.FEARED_BY_ALL,),
    "ruthless": (Hook.ALWAYS_SHAKES,),
    "survival-instinct": (Hook.SAVES,),
    "target": (Hook.SHOT_AT,),
}
_CHARGING_STRENGTH, _WAR_CRY = "charging-strength", "war-cry"


def _immune_to(ability: str) -> str:
    """A yes-or-no hook."""
    return f"immune-to-{ability}"


def sparing_the_immune(effect: Effect) -> Effect:
    """The same effect, which does nothing to an opponent who has Immunity to it."""
    if not (hooks := _ON_AN_OPPONENT.get(effect.id)):
        return effect
    immune = _immune_to(effect.id)
    exposed = Holds(lambda table, _, about: about.other is None or not table.modify(immune, about.other, False))

    def guarded(piece: Piece) -> Piece:
        if not isinstance(piece, Modifier | Trigger) or set(hooks).isdisjoint(piece.hooks()):
            return piece
        return replace(piece, when=exposed if piece.when is None else All((piece.when, exposed)))

    return replace(effect, pieces=tuple(map(guarded, effect.pieces)))


@readings(assaults.defenders_test)
def defenders_test(table: Table, defender: int, assailants: list[Assault]) -> Test | None:
    if table.modify(_immune_to(_WAR_CRY), defender, False):
        assailants = [replace(one, fear=fear_of(table, one.fighter)) for one in assailants]
    return shared(assaults.defenders_test)(table, defender, assailants)


def _elemental_of(element: str) -> Holds:
    def is_one(table: Table, bearer: int, about: About) -> bool:
        name = "" if about.other is None else table[about.other].profile.name
        return {"elemental", element} <= set(slug(name).split("-"))

    return Holds(is_one)


EFFECTS = (
    passive(
        N_("Immunity/X"),
        N_(
            "Is spared X: fear, firing, magic, faith, an Element's spells and Elementals, wounds to a location, being "
            "Stunned, Exceptional Wounds, a kind of ground, deadly blows (Assassin), or an ability that acts on an "
            "opponent or on his rolls, such as Toxic, Master strike, Feint or Hard-boiled."
        ),
        *immunity.pieces(_SPARED),
        *map(immunity.without, _ON_DAMAGE),
        immunity.without(_CHARGING_STRENGTH, through="charging-blow"),
        *(immunity.to((one,), _immune_to(one), lambda _: True) for one in (*_ON_AN_OPPONENT, _WAR_CRY)),
        immunity.two_dice("assassin", "deadly-blow"),
        immunity.NO_SHOTS,
        *(immunity.to((one,), Hook.DAMAGE_TAKEN, immunity.unharmed, _elemental_of(one)) for one in ELEMENTS),
        Script(Hook.RESISTS, immunity.ignore_power),
        immunity.to(("magic",), WARDED, lambda _: True, Styled(School.SPELL)),
        immunity.to(("faith",), WARDED, lambda _: True, Styled(School.MIRACLE)),
        takes_word=True,
        several=True,
        card=immunity_reader(
            (
                *_SPARED,
                *_ON_DAMAGE,
                *_ON_AN_OPPONENT,
                _CHARGING_STRENGTH,
                _WAR_CRY,
                "deadly-blow",
                "firing",
                "magic",
                "faith",
            )
        ),
    ),
)
