"""S'Erum and the vorpall blade."""

from msgspec.structs import replace

from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS
from aarklash.editions.c3.named.shared.wielding import Early
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.alliances import DARKNESS
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.conditions import InMelee, Not, OfPeople, Other
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.skirmish.building.membership import OneForEvery, bound_to
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.draw import COORDINATES
from aarklash.editions.skirmish.rules.leadership import LEADS
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

OPHIDIANS = Section("Ophidian Alliance", "ophidian")


def _host(table: Table, fighter: int) -> str:
    return table.setup.armies[table[fighter].seat].people


def _be_adopted(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Only once the army is built, so that he takes no card that is reserved for his hosts."""
    table.update(bearer, profile=replace(table[bearer].profile, people=_host(table, bearer)))
    yield from ()


def _to_the_head(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, diverted=("chest", "head", source_of(borne)))


_ADOPTED = Holds(lambda table, bearer, about: _host(table, bearer) != "ophidian")
_AN_OPHIDIAN = Other(OfPeople(("ophidian",)))

EFFECTS = (
    OPHIDIANS.capacity(
        N_("S'Erum, Ophidian Sydion"),
        N_(
            "He joins any army of the Meanders of Darkness as one of its people, and is no Ally. There he leads only "
            "ophidians, makes no Tactical roll, and takes no artefact that is reserved for his hosts."
        ),
        *bound_to(DARKNESS),
        Denies(Limit.ALLY),
        Early(Hook.MUSTERED, _be_adopted),
        Makes(LEADS, when=_AN_OPHIDIAN),
        Denies(LEADS, when=Not(_AN_OPHIDIAN)),
        Denies(COORDINATES, when=_ADOPTED),
        bearers=("S'Erum",),
        aliases=("S'Erum, Sydion Ophidien",),
        cost=10,
    ),
    OPHIDIANS.artefact(
        N_("Ophidian Vorpall Blade"),
        N_(
            "For an ophidian Character; one for every 500 A.P. or part of 500. A hand-to-hand Damage roll of his that "
            "lands on the Chest may be read at the Head. That of Toxic may not."
        ),
        Changes(Hook.DAMAGE_DEALT, _to_the_head, when=InMelee()),
        Requires(OfPeople(("ophidian",)), "army.reserved"),
        FOR_CHARACTERS,
        Requires(OneForEvery(500), "army.vorpall-quota"),
        aliases=("Lame Vorpale Ophidienne", "Ophidian Vorpal Blade"),
        cost=Ask("vorpall-blade-cost", N_("The cost of the vorpall blade"), 15),
    ),
)
