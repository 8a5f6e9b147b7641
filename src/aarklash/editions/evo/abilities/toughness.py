"""Abilities that keep a fighter standing, or wear him down."""

from typing import ClassVar

from aarklash.editions.common.conditions import All, Did, Has, Not
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Adds, Denies
from aarklash.editions.evo.abilities.scouting import TENDED
from aarklash.editions.evo.wounds import FEELS_STUNNED
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.deeds import BUSY, RAN, Does
from aarklash.editions.skirmish.rules.pieces import ReadsHigher, Styled
from aarklash.editions.skirmish.rules.trials import ROLL_WENT_BADLY
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import healing, reinforcement
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.brothers import side_by_side
from aarklash.editions.skirmish.talents.luck import LUCK, LUCKY
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("luck", "luck-on-ability")}
_CURED, _INSTINCT_SPENT = "cured", "instinct-spent"
_RETURNS_WITHIN = 10


class _First(Changes, frozen=True):
    order: ClassVar[int] = -1


def _cure(table: Table, healer: int, borne: Borne, bonus: int) -> Rule[None]:
    patient = yield from healing.tend(table, healer, borne, healing.patients(table, healer, borne.effect), bonus)
    if patient is not None:
        table.note(healer, _CURED)
        yield from table.witness(TENDED, (healer, patient), About(healer))


def _may_cure_now(table: Table, healer: int, about: About) -> bool:
    return {_CURED, RAN, BUSY}.isdisjoint(table[healer].did) and bool(healing.patients(table, healer, "cure"))


def _try_luck(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    use, keep = Answer("use-luck", bearer), Answer("keep-luck", bearer)
    if (
        yield from choose(table[bearer].seat, "luck-on-ability", [use, keep], subject=bearer, name=about.style)
    ) == keep:
        return False
    table.note(bearer, LUCK)
    table.emit("event.luck-on-ability", subject=bearer, name=about.style)
    return True


def _dodge_death(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    floor = int(reconstructed(table, "instinct-floor")[0])
    saved = yield from healing.dodge_death(table, bearer, borne, about, floor)
    if saved and table.state.combat and any(hand.fighter == bearer for hand in table.combat.hands):
        table.gain(bearer, _INSTINCT_SPENT, Until.COMBAT)
    return saved


def _reinforce(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if friends := reinforcement.bases_of(table, table[bearer].seat):
        fighter = yield from reinforcement.roll_for_the_cheapest(
            table, bearer, borne, lambda one: table[one].profile.cost, may_keep=True
        )
        if fighter is not None:
            reinforcement.refit(table, fighter)
            yield from reinforcement.come_back(table, fighter, friends, _RETURNS_WITHIN)


_SURVIVAL_INSTINCT = passive(
    N_("Survival instinct"),
    N_("Before each Damage roll against him, a roll of 6 cancels it. It saves him once in an exchange."),
    Script(Hook.SAVES, _dodge_death, when=Not(Has(_INSTINCT_SPENT))),
    guesses=("instinct-floor",),
)

EFFECTS = (
    side_by_side(_SURVIVAL_INSTINCT),
    active(
        N_("Cure/X"),
        N_(
            "Once a round, gives himself or a friend in contact a hit point back on a roll of X or more: as an action "
            "with +1, or in the maintenance phase."
        ),
        Does(lambda table, healer, borne: _cure(table, healer, borne, 1), free=False, when=Holds(_may_cure_now)),
        Script(Hook.ACTIVE_UPKEEP, lambda table, one, borne, _: _cure(table, one, borne, 0), when=Not(Did(_CURED))),
    ),
    passive(
        N_("Divine blood"),
        N_("Has 1 more hit point. Every Character has it."),
        Adds(Hook.HIT_POINTS, 1),
        by_right=lambda card: 0 if card.character else None,
        aliases=("Sang divin",),
    ),
    passive(
        N_("Ephemeral/X"),
        N_(
            "In each maintenance phase, loses a hit point on a roll of X or more, and if he does rolls once more. It "
            "and Regeneration cancel each other."
        ),
        Script(Hook.ADVERSE_UPKEEP, healing.wither, when=All((Not(Has("construct")), Not(Has(healing.REGENERATION))))),
        Denies(Hook.HEALS, when=Styled(healing.REGENERATION)),
    ),
    passive(
        N_("Hard-boiled"),
        N_("Damage to him is read one row higher. His Force is 1 higher when he is charged."),
        ReadsHigher(1),
        Adds(Hook.FORCE_CHARGED, 1),
    ),
    active(
        N_("Luck"),
        N_("Once a round, may cancel a test or an ability's roll that he has just made, and make it again for good."),
        LUCKY,
        Script(ROLL_WENT_BADLY, _try_luck, when=Not(Did(LUCK))),
    ),
    passive(
        N_("Possessed"),
        N_("His wound penalty is 1 less. With 1 hit point lost he has none, and can be Stunned."),
        Adds(Hook.WOUND_PENALTY, -1),
    ),
    passive(
        N_("Regeneration/X"),
        N_("In the maintenance phase, regains a hit point on a roll of X or more, and then may regain a second."),
        Script(Hook.PASSIVE_UPKEEP, healing.regenerate),
    ),
    passive(
        N_("Reinforcement"),
        N_(
            "In each maintenance phase, his camp rolls for the cheapest such fighter that it has lost. On 1 or 2 it "
            "may remove him for good. On 5 or 6 he returns within 10 cm of a friend, with no gems or T.F."
        ),
        Script(Hook.RETURNS, _reinforce),
    ),
    reinforcement.GONE,
    passive(
        N_("Robustness"),
        N_("Suffers no penalty for being Stunned, nor for having lost just 1 hit point."),
        _First(Hook.WOUND_PENALTY, lambda table, bearer, borne, penalty: 0 if penalty == 1 else penalty),
        Denies(FEELS_STUNNED),
        aliases=("Robustesse",),
    ),
    _SURVIVAL_INSTINCT,
    mark(
        N_("Instinct spent"),
        N_("Survival instinct has saved him, and cannot again in this exchange."),
        Lapses((Hook.BEFORE_EXCHANGE,)),
    ),
    passive(
        N_("Unbowed"),
        N_("A mystic who never loses his focus."),
        strips=("loss-of-focus", "focus-lost"),
        aliases=("Insoumis",),
    ),
    passive(
        N_("Vulnerable"),
        N_("A Damage roll that takes hit points from him takes 1 more."),
        Changes(Hook.DAMAGE_TAKEN, healing.one_degree_worse),
    ),
)
