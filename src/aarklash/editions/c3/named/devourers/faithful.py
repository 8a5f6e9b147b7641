"""The faithful of Vile-Tis, and their debt of blood."""

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile
from aarklash.editions.c3.belongings.limits import FAITHFUL, FOR_THE_FAITHFUL
from aarklash.editions.c3.named.devourers import DEVOURERS
from aarklash.editions.c3.named.shared.dark_arts import tally
from aarklash.editions.common.building.army_hooks import Limit, Requires
from aarklash.editions.common.conditions import Friend, Not, OfPeople
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import powers_known
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import around, in_aura_of_faith, rank_of
from aarklash.editions.skirmish.mystic.define import Fills
from aarklash.editions.skirmish.mystic.divination import SPENDS_FAITH
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

# By rank category.
_CREDIT = {1: 2, 2: 5, 3: 8, 4: 15}
_BLADE_FACE = 5
_BLOODED = mark(N_("Five blades/X"), N_("+X STR for the round."), Adds(VALUE[Stat.STR], X()))


def _serves_the_beast(card: Profile) -> int | None:
    return 0 if card.people == "devourers" and card.aspects is not None and card.prints("warrior-monk") else None


def _knows_more(table: Table, faithful: int, borne: Borne, miracles: list[Extra]) -> list[Extra]:
    return miracles[rank_of(table, faithful) - 1 + table[faithful].profile.character :]


def _borrow(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("run-a-debt", faithful, values=(n,)) for n in range(_CREDIT[rank_of(table, faithful)] + 1)]
    facts = {"subject": faithful, "held": table[faithful].faith}
    if points := (yield from choose(table[faithful].seat, "blood-debt", options, **facts)).values[0]:
        gain_faith(table, faithful, points)
        tally(table, faithful, _DEBT, points)


def _borrow_for_a_fray(odds: Prospects, decision: Decision) -> Answer:
    """One point for every two Devourers who are fighting in his aura, if he has a miracle to spend it on."""
    table, faithful = odds.table, decision.prompt.params["subject"]
    if not powers_known(table, faithful) or table[faithful].wound:
        return decision.default
    fighting = [one for one in (faithful, *around(table, faithful, odds.seat)) if table.foes(one)]
    return decision.options[min(len(fighting) // 2, 2)]


def _repay(table: Table, victim: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    devourer = about.other
    # A machine's loss of structure has no figure, and is no Wound.
    if devourer is None or not about.figure or table[devourer].profile.people != "devourers":
        return
    for faithful in table.standing(table[devourer].seat):
        if (debt := table.count(faithful, _DEBT.id)) and in_aura_of_faith(table, faithful, devourer):
            tally(table, faithful, _DEBT, debt - 1)


def _foreclose(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    table.lose(faithful, borne.effect)
    # Nothing spares him, so this is not `worsen`.
    for _ in range(int(borne.x)):
        if not table[faithful].out:
            harm = Harm(table[faithful].wound + 1)
            table.emit("event.wounded-by", subject=faithful, name=borne.effect, harm=harm.name.lower())
            yield from suffer(table, faithful, harm)


def _whet(table: Table, faithful: int, borne: Borne, about: About) -> Rule[None]:
    faces: tuple[int, ...] = yield Roll(borne.effect, table[faithful].seat, about.figure)
    table.emit("event.ability-roll", subject=faithful, name=borne.effect, rolls=(faces,), difficulty=_BLADE_FACE)
    blades = table.count(faithful, _BLOODED.id) + sum(face >= _BLADE_FACE for face in faces)
    tally(table, faithful, _BLOODED, blades, Until.ROUND)


_DEBT = mark(
    N_("Debt to the Beast/X"),
    N_(
        "Each Wound that a friendly Devourer in his aura of faith deals an enemy takes off 1. In the next mystic phase "
        "he worsens by one degree for each that is left."
    ),
    Radiates(Script(Hook.HURT, _repay, when=Not(Friend())), Not(Friend())),
    Script(Hook.BEFORE_FAITH, _foreclose),
)
TACTICS = {"blood-debt": _borrow_for_a_fray}

EFFECTS = (
    DEVOURERS.innate(
        N_("The Faithful of Vile-Tis"),
        N_(
            "A Warrior-monk who may know as many miracles as his rank category, and one more as a Character. He may "
            "add up to 2, 5, 8 or 15 to his new T.F., by rank, as a debt. Each Wound dealt by a Devourer in his aura "
            "pays one, and each still owed a round later worsens him by one degree."
        ),
        Changes(Limit.MIRACLES, _knows_more),
        Fills(Hook.FAITH, _borrow, when=FAITHFUL),
        grants=("warrior-monk",),
        bearers=(),
        by_right=_serves_the_beast,
        aliases=("Les Fidèles de Vile-Tis", "Les Fidèles de Vile-Tys"),
    ),
    _DEBT,
    DEVOURERS.artefact(
        N_("Five-bladed Talisman"),
        N_(
            "For a faithful Devourer, who gains Bane/Faithful. A die is rolled for each T.F. that he spends on "
            "fervour, the bond or censure: on 5 or more, he has +1 STR for the round."
        ),
        Script(SPENDS_FAITH, _whet),
        FOR_THE_FAITHFUL,
        Requires(OfPeople(("devourers",)), "army.reserved"),
        grants=(Grant("bane", label="faithful"),),
        cost=11,
        aliases=("Talisman aux cinq lames",),
    ),
    _BLOODED,
)
