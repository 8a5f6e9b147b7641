"""The option of holding a skill back (section 12.1 and table 21)."""

from functools import partial

from aarklash.editions.common.conditions import All, Has, Not, OfPeople
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("competency",)}


def _may_hold_back(skill: str, without: str, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer(verb, bearer, name=skill) for verb in ("use-skill", "hold-skill-back")]
    if (yield from choose(table[bearer].seat, "competency", options, subject=bearer, name=skill)) != options[0]:
        table.confer(bearer, without, Until.ROUND)


_CRY, _ZEAL = partial(_may_hold_back, "war-cry", "silent-charge"), partial(_may_hold_back, "fanaticism", "giving-way")
# For the Griffons it is an Aptitude.
_FANATIC = All((Has("fanaticism"), Not(OfPeople(("akkylannie",)))))

EFFECTS = (
    effect(
        "option",
        "abilities",
        N_("Competencies"),
        N_(
            "A fighter may charge without his War cry. A frightened Fanatic who is no Griffin may flee without "
            "testing his Discipline. The other Competencies are choices already, or only ever help."
        ),
        ready=(
            Script(Hook.SETTING_OFF, _CRY, when=All((Styled("charge"), Has("war-cry")))),
            Script(Hook.ROUTED, _ZEAL, when=_FANATIC),
            Script(Hook.ROUND_BEGINS, _ZEAL, when=All((_FANATIC, Has("standing-firm")))),
        ),
    ),
    mark(N_("Silent charge"), N_("Does without his War cry this round."), mutes=("war-cry",)),
    mark(N_("Giving way"), N_("Does without his Fanaticism this round."), mutes=("fanaticism",)),
)
