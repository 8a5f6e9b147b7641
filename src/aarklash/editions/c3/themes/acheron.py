"""What any army of Acheron may take, bound to a House or not."""

from msgspec.structs import replace

from aarklash.editions.c3.appendix import Section
from aarklash.editions.c3.belongings.limits import FOR_CHARACTERS
from aarklash.editions.c3.named.acheron import OF_ACHERON
from aarklash.editions.c3.themes.bonds import CHARACTER, native_faction
from aarklash.editions.c3.themes.houses import SARLATH
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Friend, Not, OfPeople, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.building.membership import OneForEvery
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.pieces import Radiates, Script
from aarklash.editions.skirmish.rules.pieces import OneDoesNotFail, SpoilsAFace, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_HOUSES = Section("Obscure Houses of Acheron", "acheron", "theme")
_FLOW, _PERTURBATION = "phylactery-flow", "phylactery-perturbation"


def _in_reach(table: Table, carrier: int, about: About) -> bool:
    reach = 20 if native_faction(table[carrier].profile) == "Brisis" else 15
    return about.other is not None and is_magician(table, about.other) and within(table, carrier, about.other, reach)


def _pick_a_power(table: Table, carrier: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[carrier].seat
    felt = [sum(_in_reach(table, carrier, About(one)) for one in table.standing(side)) for side in (seat, 1 - seat)]
    if any(felt):
        powers = (_FLOW, _PERTURBATION) if felt[0] >= felt[1] else (_PERTURBATION, _FLOW)
        answer = yield from choose(
            seat, "phylactery", [Answer("phylactery", carrier, name=one) for one in powers], subject=carrier
        )
        table.confer(carrier, answer.name, Until.ROUND)


_FLOWS = replace(OneDoesNotFail(on=(Stat.POW,)), when=Styled(RECOVERY))
_PERTURBS = replace(SpoilsAFace(on=(Stat.POW,)), when=Styled(RECOVERY))
STANDING_ORDERS = {"talents": ("phylactery",)}
EFFECTS = (
    SARLATH.card(
        "capacity",
        N_("Black weapons"),
        N_("A Character of Acheron has a black weapon or black armour: 5 A.P. for each, or 2 in the House of Sarlath."),
        Adds(Hook.COST, X(-3), when=SARLATH.bound),
        OF_ACHERON,
        FOR_CHARACTERS,
        cost=5,
        lacks=N_("what black equipment does, so it changes nothing in play"),
    ),
    _HOUSES.capacity(
        N_("Fiancée of the Tomb"),
        N_("A banshee who is no Character has Leadership/10. An army has one at most for every 100 A.P."),
        Requires(Not(CHARACTER), "army.solo"),
        Requires(OneForEvery(100), "army.one-for-every"),
        grants=(Grant("leadership", 10, printed=True), "lord-of-the-dead"),
        bearers=("Banshee",),
        aliases=("Fiancée du Caveau",),
        cost=3,
    ),
    _HOUSES.artefact(
        N_("Phylactery of Power"),
        N_(
            "For a Character of Acheron, and one for every 300 A.P. In each mystic phase it gives Flow or "
            "Perturbation within 15 cm, or 20 cm for the House of Brisis."
        ),
        Script(Hook.BEFORE_FAITH, _pick_a_power),
        OF_ACHERON,
        Requires(OneForEvery(300), "army.one-for-every"),
        aliases=("Phylactère de Pouvoir",),
        guesses=("spoilt-face",),
        cost=13,
    ),
    mark(
        N_("Flow"),
        N_("A 1 does not fail the mana recovery of friendly magicians of Acheron in reach."),
        Radiates(_FLOWS, All((Friend(), Other(OfPeople(("acheron",))), Holds(_in_reach)))),
        id=_FLOW,
    ),
    mark(
        N_("Perturbation"),
        N_("A 2 counts as a 1 on the mana recovery of enemy magicians in reach."),
        Radiates(_PERTURBS, All((Not(Friend()), Holds(_in_reach)))),
        id=_PERTURBATION,
    ),
)
