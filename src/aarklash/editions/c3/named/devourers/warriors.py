"""Nekhar's Arch of Torment, Velrys's chains, and the technique of the eclipsantes."""

from collections import Counter

from aarklash.editions.c3.belongings.limits import ONE_COPY
from aarklash.editions.c3.named.devourers import DEVOURERS
from aarklash.editions.c3.named.shared.dark_arts import fell_within, leads_further, tally
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.building.eligibility import worships
from aarklash.editions.common.conditions import Has, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.reserves import gain_faith
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.believers import is_faithful
from aarklash.editions.skirmish.pieces import MayAdopt, Script
from aarklash.editions.skirmish.rules.deeds import RUNS_AND_CASTS
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REACH, _WIDER, _FIRST, _MOST = 15, 2.5, 3, 20
_ECHO, _AURA, _BLOOD, _SPIRIT = 1, 2, 3, 5
_TORMENTS = mark(N_("Torments/X"), N_("His Arch holds X counters."))
_WIDENED = mark(N_("Aura of the Beast/X"), N_("His Arch reaches X times 2.5 cm further."))
_INSPIRED = mark(N_("Spirit of the Beast"), N_("Has had a Bane from his Arch."), tags=("spent",))
_VEILED = mark(
    N_("Veiled"),
    N_("For the round, one combat die fewer, and +2 DEF."),
    Adds(Hook.COMBAT_DICE, -1),
    Adds(VALUE[Stat.DEF], 2),
    id="black-veil-drawn",
)


def _reach(table: Table, bearer: int) -> float:
    return _REACH + _WIDER * table.count(bearer, _WIDENED.id)


def _begin(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    tally(table, bearer, _TORMENTS, _FIRST)


def _gather(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if fell_within(table, bearer, about, _reach(table, bearer)):
        tally(table, bearer, _TORMENTS, min(table.count(bearer, _TORMENTS.id) + 1, _MOST))


def _powers(table: Table, bearer: int) -> list[Answer]:
    """Each has its price as its value. Healing the worst hurt comes first, then a Bane of the dearest rank."""
    seat, reach = table[bearer].seat, _reach(table, bearer)
    near = [one for one in table.standing(seat) if within(table, bearer, one, reach)]
    pack = [one for one in near if one == bearer or table[one].profile.people == "devourers"]
    hurt = sorted((one for one in pack if may_heal(table, one)), key=lambda one: -table[one].wound * table.cost(one))
    ranks: Counter[str] = Counter()
    sample: dict[str, int] = {}
    for enemy in () if table.has(bearer, _INSPIRED.id) else table.standing(1 - seat):
        ranks[table[enemy].profile.rank.value] += table.cost(enemy)
        sample.setdefault(table[enemy].profile.rank.value, enemy)
    faithful = [one for one in near if is_faithful(table, one) and worships(table[one].profile, ("vile-tis",))]
    return [
        *(Answer("blood-of-the-beast", bearer, one, (_BLOOD,)) for one in hurt),
        *(Answer("spirit-of-the-beast", bearer, sample[rank], (_SPIRIT,), rank) for rank, _ in ranks.most_common()),
        Answer("keep-torments", bearer, values=(0,)),
        *(Answer("echo-of-the-beast", bearer, one, (_ECHO,)) for one in faithful),
        Answer("aura-of-the-beast", bearer, values=(_AURA,)),
    ]


def _spend(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    while held := table.count(bearer, _TORMENTS.id):
        options = [one for one in _powers(table, bearer) if one.values[0] <= held]
        answer = yield from choose(table[bearer].seat, "arch-of-torment", options, subject=bearer, held=held)
        if not (price := answer.values[0]):
            return
        tally(table, bearer, _TORMENTS, held - price)
        if price == _AURA:
            tally(table, bearer, _WIDENED, table.count(bearer, _WIDENED.id) + 1)
        elif price == _SPIRIT or answer.target is None:
            table.gain(bearer, "bane", label=answer.name)
            table.confer(bearer, _INSPIRED.id)
        elif price == _BLOOD:
            heal(table, answer.target)
        else:
            gain_faith(table, answer.target, 1)


STANDING_ORDERS = {"talents": ("arch-of-torment",)}

EFFECTS = (
    DEVOURERS.card(
        "artefact",
        N_("The Arch of Torment"),
        N_(
            "Counts as no artefact. His leadership reaches 10 cm further. It has 3 counters, and gains one for each "
            "fighter killed within 15 cm, up to 20. As the activation and combat phases begin, 1 gives a faithful of "
            "Vile-Tis there 1 T.F., 2 widen the area by 2.5 cm, 3 heal a Devourer there one degree, and 5, once, give "
            "him Bane against a rank."
        ),
        leads_further(10),
        Script(Hook.MUSTERED, _begin),
        Script(Hook.FALLS, _gather),
        Script(Hook.PHASE_BEGINS, _spend),
        ONE_COPY,
        bearers=("Nekhar",),
        cost=38,
        aliases=("Arche des Tourments", "L'Arche des Tourments"),
    ),
    _TORMENTS,
    _WIDENED,
    _INSPIRED,
    DEVOURERS.capacity(
        N_("The Black Veil"),
        N_(
            "She may use sustained defence however she placed her dice. Before Initiative, she may give up one combat "
            "die for +2 DEF, for the round."
        ),
        Makes(Hook.MAY_SUSTAIN),
        MayAdopt(Hook.BEFORE_COMBAT, _VEILED.id, Until.ROUND, when=Not(Has(_VEILED.id))),
        bearers=("Eclipsante",),
        cost=Ask("black-veil-cost", N_("The cost of the Black Veil"), 3),
        lacks=N_("how combat techniques are bought and revealed"),
        aliases=("Voile noir", "Le Voile noir"),
    ),
    _VEILED,
    DEVOURERS.artefact(
        N_("Snare of Chains"),
        N_("He may both run and cast spells. He counts as wearing chains of every kind."),
        Makes(RUNS_AND_CASTS),
        bearers=("Velrys",),
        cost=17,
        lacks=N_("the effects that ask for a kind of chains, so only the running plays"),
        aliases=("Rets de Chaînes",),
    ),
)
