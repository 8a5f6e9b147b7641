"""The Wolfen pack of the Wheel of Dreams."""

from msgspec.structs import replace

from aarklash.cards.extras import Kind
from aarklash.editions.c3.themes.bonds import MAGICIAN, Faction, Spokesman
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import All, Friend, Not, OfPeople, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Targets
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import paths_of
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.pieces import Changes, Reprints, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

WHEEL = Faction("Wolfen Pack: The Wheel of Dreams", "wolfen", "Wheel of Dreams", "artefact-hunters", ("Killyox II",))
_PATH, _CARRIER = "lamentations", "artefact-carrier"
_BANE = ("effect.bane", 1)


def _reveal(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """An artefact that the table does not enforce leaves no effect on its carrier, so he is marked."""
    cards = [card for army in table.setup.armies for card in army.cards]
    for one in table.state.fighters:
        card = cards[one.card] if one.seat != table[bearer].seat and 0 <= one.card < len(cards) else None
        unenforced = table.edition.cards.unenforced(card) if card and card.fighter.name == one.profile.name else ()
        if any(extra.kind is Kind.ARTEFACT for extra in unenforced):
            table.gain(one.id, _CARRIER)
    yield from ()


def _hunt(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    held = [table.ruleset.edition_effects[one.effect] for one in table[roll.target].effects]
    carries = any(one.kind in ("artefact", "relic") or one.id == _CARRIER for one in held)
    return replace(roll, shifts=(*roll.shifts, _BANE)) if carries and _BANE not in roll.shifts else roll


def _laments(table: Table, bearer: int, about: About) -> bool:
    return _PATH in paths_of(table, bearer)


def _learn_more(table: Table, bearer: int, borne: Borne, most: int) -> int:
    return most + (1 if table.modify(Hook.BATTLE_MAGIC, bearer, False) else 2)


EFFECTS = (
    WHEEL.shared(
        N_("Artefact hunters"),
        N_("2 A.P. Has Pariah, and Bane against any enemy for as long as he carries an artefact."),
        Script(Hook.DEPLOYED, _reveal, when=Spokesman("artefact-hunters")),
        Changes(Hook.DAMAGE_DEALT, _hunt, when=Not(Friend())),
        grants=(Grant("pariah", printed=True),),
        lacks=N_("the quota of Repentants that this pack lifts, nor the chiefs' artefacts that Killyox forgoes"),
        dues=2,
    ),
    WHEEL.solo(
        N_("Mnemosyne"),
        N_("A magician masters the path of lamentations. If his card already says so, his POW is 1 higher."),
        Changes(Limit.PATHS, lambda table, bearer, borne, paths: (*paths, _PATH)),
        Reprints(Stat.POW, 1, when=Holds(_laments)),
        Changes(Limit.INTENSITY, _learn_more, when=Holds(_laments)),
        to=(MAGICIAN,),
        cost=4,
    ),
    WHEEL.spell(
        N_("The Mask of Gandhar"),
        N_(
            "Before the Tactical roll, a friendly Wolfen in hand-to-hand combat has FEAR +2 for the round. Its "
            "Intensity is 0 in the Wheel of Dreams."
        ),
        Adds(VALUE[Stat.FEAR], 2),
        paths=(_PATH,),
        price={"water": 2},
        difficulty=Targets(Stat.FEAR, printed=True),
        reach=20,
        aim=Aim.FRIEND,
        needs=Other(All((OfPeople(("wolfen",)), Not(Free())))),
        until=Until.ROUND,
        intensity=1,
        ready=(Occasion(Hook.STRATEGY), Adds(Limit.INTENSITY, 1, when=WHEEL.bound)),
        aliases=("Masque de Gandhar",),
        cost=10,
    ),
    mark(N_("Artefact carrier"), N_("Carries an artefact that the table does not enforce.")),
)
