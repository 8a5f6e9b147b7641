"""Who may join an army ("Alliances"), and whom he heeds in it."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.conditions import All, Not, OtherHas, PlaysWith
from aarklash.editions.common.define import passive
from aarklash.editions.common.labels import alliance
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.skirmish.building import army_rules
from aarklash.editions.skirmish.building.membership import is_ally
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Overrides
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.allegiance import blends_in
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Whom each people may call on. It is not always mutual.
_ALLIES = {
    "acheron": ("akkyshan", "dirz", "drune"),
    "dirz": ("acheron", "akkyshan"),
    "akkyshan": ("acheron", "dirz"),
    "drune": ("acheron",),
    "no-dan-kar": ("bran-o-kor",),
    "alahan": ("akkylannie", "cynwall", "daikinee", "sessairs"),
    "akkylannie": ("alahan", "cynwall", "tir-na-bor", "sessairs"),
    "sessairs": ("alahan", "akkylannie"),
    "cynwall": ("alahan", "akkylannie"),
    "daikinee": ("wolfen",),
    "bran-o-kor": ("no-dan-kar",),
    "wolfen": ("daikinee",),
    "tir-na-bor": ("akkylannie",),
}
_FRIENDS_BY_NATURE = {"cynwall": "hyperian", "wolfen": "selenite"}
# The booklet's abilities, without the six that the Stateless cannot acquire and those that only count in building.
_ACQUIRED = frozenset(
    """
    ambidextrous assassin authority bane born-killer bravery brutal brutish-charge consciousness desperate dreadful
    fanaticism fencer fierce flight harassment hard-boiled hardened hyperian immunity implacable instinctive-firing
    leadership leap master-strike mutagenic pariah personal-enemy possessed rallying-cry rapidity regeneration
    reinforcement righteous scout sharp-shooter survival-instinct toxic vivacity war-cry war-fury war-staff
    """.split()  # noqa: SIM905
)


@readings(army_rules.may_ally)
def may_ally(table: Table, fighter: int) -> bool:
    host, card = table.setup.armies[0].people, table[fighter].profile
    if card.people == host or (host in _FRIENDS_BY_NATURE and card.prints(_FRIENDS_BY_NATURE[host])):
        return True
    if (host, card.people) == ("no-dan-kar", "acheron"):
        return not card.prints("living-dead", "undead", "mort-vivant")
    if host in _ALLIES and card.people in _ALLIES:
        return card.people in _ALLIES[host]
    return shared(army_rules.may_ally)(table, fighter)


_HIRED_OF_OLD = All((PlaysWith(FIRST_EDITION), Holds(lambda table, bearer, about: is_ally(table, bearer))))

EFFECTS = (
    alliance(),
    passive(
        N_("Mercenary"),
        N_(
            "May join any army: as an Ally, unless it is of his people. In the first edition, a hired Mercenary "
            "neither gives nor heeds Leadership."
        ),
        Makes(Limit.WELCOME),
        Denies(Hook.HEEDS, when=_HIRED_OF_OLD),
        Overrides(Hook.LEADERSHIP, lambda table, bearer, borne, reach: 0.0, when=_HIRED_OF_OLD),
    ),
    passive(
        N_("Pariah"),
        N_("Benefits only from the Leadership of other Pariahs."),
        Denies(Hook.HEEDS, when=Not(OtherHas("pariah"))),
    ),
    passive(
        N_("Stateless"),
        N_(
            "May join any army, and acquires the most common of its abilities, with the most common X. He cannot "
            "acquire those of the supplements, nor Additional limb, Colossal, Enormous, Gigantic, War-horse or "
            "Living-dead."
        ),
        Makes(Limit.WELCOME),
        blends_in(_ACQUIRED.__contains__),
    ),
)
