"""Objects that strengthen a fighter for a round."""

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Makes, Sets
from aarklash.editions.ragnarok.abilities.courage import EFFECTS as COURAGE
from aarklash.editions.ragnarok.abilities.stimulants import MUTAGENIC_ROLL
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.mystics import touches
from aarklash.editions.ragnarok.pieces import Amends, Radiates, Script, When
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wounds import heal, inflict, mishap
from aarklash.editions.ragnarok.special.define import at_start_of, bestow, special_object
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able, apart
from aarklash.editions.ragnarok.units.states import MASTER_STRIKES
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("champion", "cauldron")}
_CHAMPION, _EMBOLDENED = "champion-of-the-lion", "emboldened-by-the-cauldron"
_BANNERS_REACH, _BESIDE = 25, 2.5
_FANATICISM = next(one for one in COURAGE if one.id == "fanaticism")


def _friends_within(field: Field, bearer: int, reach: float) -> list[int]:
    me = field[bearer]
    units = [one for one in field.around(bounds_of([field.box(bearer)]), reach) if one.seat == me.seat]
    found = [one for unit in units if unit.level == me.level for one in unit.members if able(field, one)]
    return [one for one in found if apart(field, [bearer], [one]) <= reach + TOLERANCE]


def _under_the_banner(field: Field, bearer: int, about: About) -> bool:
    if about.other is None or field[about.other].seat != field[bearer].seat or field.has(about.other, _FANATICISM.id):
        return False
    return apart(field, [bearer], field.unit_of(about.other).members) <= _BANNERS_REACH + TOLERANCE


def _names_a_champion(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """One soldier of each group is offered: whoever has most opponents."""
    near = [field[one] for one in _friends_within(field, bearer, _BANNERS_REACH)]
    lions = [one for one in near if one.foes and one.profile.people == "alahan" and not one.profile.character]
    lions.sort(key=lambda one: (-one.profile.cost, -len(one.foes)))
    groups = field.groups([one.id for one in lions if not field.has(one.id, _CHAMPION)])
    options = [*(Answer("champion", bearer, group[0]) for group in groups), Answer("nobody", bearer)]
    answer = yield from choose_routinely(field[bearer].seat, "champion", options, subject=bearer)
    if answer.target is not None:
        bestow(field, [answer.target], _CHAMPION, Until.ROUND)


def _serves(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The worst wounded is suggested, and then whoever is fighting."""
    near = [field[one] for one in _friends_within(field, bearer, _BESIDE) if touches(field, bearer, one)]
    dwarves = [one for one in near if one.profile.people == "tir-na-bor" and not one.profile.machine]
    dwarves.sort(key=lambda one: (-one.wounds, not one.foes, -one.profile.cost))
    options = [
        Answer("cauldron-heals" if one.wounds else "cauldron-emboldens", bearer, one.id)
        for one in dwarves
        if one.wounds or one.id != bearer
    ]
    options.append(Answer("nobody", bearer))
    drinker = (yield from choose_routinely(field[bearer].seat, "cauldron", options, subject=bearer)).target
    if drinker is not None and field[drinker].wounds:
        heal(field, drinker)
    elif drinker is not None:
        bestow(field, [drinker], _EMBOLDENED, Until.ROUND)


def _second_die(field: Field, bearer: int, borne: Borne, about: About, faces: tuple[int, ...]) -> Rule[tuple[int, ...]]:
    faces += yield from roll("mutagenic", field[bearer].seat, 1)
    if faces[0] == faces[1]:
        strength, own = [(f"effect.{borne.effect}", sum(faces))], mishap(field, field[bearer].seat, bearer)
        yield from inflict(field, None, [bearer], strength, About(style=borne.effect), **own)
    return faces


EFFECTS = (
    special_object(
        N_("Banner of the Lion"),
        N_(
            "Friendly Units within 25 cm have Fanaticism. Before each round's combats, one Lion soldier within 25 cm "
            "may become its champion, and fight as a Character does. Its cost is the project's own."
        ),
        *(Radiates(piece, When(_under_the_banner)) for piece in _FANATICISM.pieces),
        Script(Hook.PHASE_BEGINS, _names_a_champion, when=at_start_of(Phase.COMBAT)),
        bearers=("Banner Bearer of Urland",),
        cost=30,
    ),
    mark(
        N_("Champion of the Lion"),
        N_("For the round he may counter-attack, buy a combat die with 2 ATT and 2 DEF, and make master strikes."),
        Sets(Hook.EXTRA_DIE, 2),
        Sets(Hook.COUNTER_ATTACK, 2),
        Makes(MASTER_STRIKES),
    ),
    special_object(
        N_("The cauldron of Hyffaid"),
        N_(
            "As each round begins, a dwarf in contact with him heals one Wound; or, if he has none, may counter-attack "
            "and make master strikes for the round. The bearer can only heal. Its cost is the project's own."
        ),
        Script(Hook.STRATEGY, _serves, when=at_start_of(Phase.RALLYING)),
        bearers=("Elghir the Resolute", "Elghir"),
        cost=16,
    ),
    mark(
        N_("Emboldened by the cauldron"),
        N_("For the round he may counter-attack, and has Master strike/0."),
        Sets(Hook.COUNTER_ATTACK, 2),
        grants=("master-strike",),
    ),
    special_object(
        N_("Endocrinal treatment"),
        N_(
            "For a Character of Dirz. His Mutagenic Roll is the better of two dice. A double also gives him a Damage "
            "Roll, whose STR is their sum. Its cost is the project's own."
        ),
        Amends(MUTAGENIC_ROLL, _second_die, when=When(lambda field, bearer, about: field[bearer].profile.character)),
        peoples=("dirz",),
        cost=8,
    ),
)
