"""Abilities that make wounds worse, or mend them."""

from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Denies
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.healing import one_degree_worse, patients, tend, wither
from aarklash.editions.skirmish.talents.venom import TOXIC_MARKS, hand_out_dice
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# What a fighter has done this round, in `did`.
_TENDED = "tended"


def _cure(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    untended = [one for one in patients(table, bearer, borne.effect) if _TENDED not in table[one].did]
    if (patient := (yield from tend(table, bearer, borne, untended))) is not None:
        table.note(patient, _TENDED)


EPHEMERAL = passive(
    N_("Ephemeral/X"),
    N_(
        "In each maintenance phase, his wounds worsen by one degree on a roll of X or more, and if they do he rolls "
        "once more. Regeneration does nothing for him."
    ),
    Script(Hook.ADVERSE_UPKEEP, wither),
    Denies(Hook.HEALS, when=Styled("regeneration")),
)
EFFECTS = (
    active(
        N_("Cure/X"),
        N_(
            "In the maintenance phase, heals himself or a friend in contact by one degree on a roll of X or more. "
            "Nobody is tended twice in a round, and a machine never is."
        ),
        Script(Hook.ACTIVE_UPKEEP, _cure),
    ),
    EPHEMERAL,
    passive(
        N_("Toxic/X"),
        N_(
            "Each round, the camp hands out one die for every 100 A.P. of such fighters. It is spent on an attack or "
            "a shot before the test. If that wounds, a second Damage roll follows, with STR X against RES 0."
        ),
        Script(Hook.STRATEGY, hand_out_dice),
    ),
    *TOXIC_MARKS,
    passive(
        N_("Vulnerable"),
        N_("Each Light, Serious or Critical Wound that he suffers is one degree worse."),
        Changes(Hook.DAMAGE_TAKEN, one_degree_worse),
    ),
)
