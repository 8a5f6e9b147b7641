"""The artefacts of the appendix."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from aarklash.editions.c3.belongings.limits import AS_AN_ARTEFACT, COUNTS, ONE_COPY, copies, may_carry
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Friend, Not
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import X
from aarklash.editions.skirmish.building.membership import army_value
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.believers import is_faithful
from aarklash.editions.skirmish.mystic.incantation import is_magician
from aarklash.editions.skirmish.pieces import Amends, Reprints
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.firing import SHOT
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.rules.trials import roll_die, roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, gap
from aarklash.kernel.effects import Borne, Effect, Grant, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_artefact = partial(effect, "artefact")
_HEALING, _SINGLE = "runes of healing", "single"
_TOO_STRONG = 10


def _lacks(grant: Grant) -> Requires:
    """He must not have the ability without the artefact, unless it betters his own."""

    def lacks(table: Table, bearer: int, about: About) -> bool:
        rest = tuple(one for one in table[bearer].effects if one.effect != about.style)
        own = table.ruleset.kit(rest).find(grant.effect)
        return own is None or (grant.lowers and own.x > (grant.x or 0))

    return Requires(Holds(lacks), "army.has-ability")


def _graded(
    group: str, ability: str, summary: str, *grades: tuple[str, int, int], limits: Sequence[Piece] = AS_AN_ARTEFACT
) -> Iterator[Effect]:
    """Each grade is a name, the ability's X and a cost."""
    only_one = Holds(lambda table, bearer, about: copies(table, bearer, group=group) == 1)
    for name, x, cost in grades:
        grant = Grant(ability, x, printed=True, lowers=ability == "insensitive")
        pieces = (*limits, _lacks(grant), Requires(only_one, "army.one-of-a-kind"))
        yield _artefact(group, name, summary.format(x=x), *pieces, grants=(grant,), cost=cost)


def _single(name: str, summary: str, ability: str, cost: int) -> Effect:
    grant = Grant(ability, printed=True)
    return _artefact(_SINGLE, name, summary, *AS_AN_ARTEFACT, ONE_COPY, _lacks(grant), grants=(grant,), cost=cost)


def _healer(table: Table, bearer: int, about: About) -> bool:
    return may_carry(table, bearer, about) or is_magician(table, bearer) or is_faithful(table, bearer)


def _few_runes(table: Table, bearer: int, about: About) -> bool:
    """Those that come first in the army are within its quota."""
    return sum(copies(table, one, group=_HEALING) for one in range(bearer + 1)) <= ceil(army_value(table) / 200)


def _potions(stat: Stat, name: str, *grades: tuple[str, int]) -> Iterator[Effect]:
    """Each grade is a name and a bonus. Doses add up."""
    drunk = mark(name, N_("Raised by X."), Reprints(stat, X()))

    def drink(table: Table, bearer: int, borne: Borne, bonus: int) -> Rule[None]:
        table.emit("event.drinks", subject=bearer, name=borne.effect)
        doses = table.count(bearer, borne.effect) - 1
        table.lose(bearer, borne.effect)
        if doses > 0:
            table.gain(bearer, borne.effect, x=doses)
        if (yield from roll_for(table, bearer, borne.effect, 2)):
            table.gain(bearer, drunk.id, Until.ROUND, total := table.count(bearer, drunk.id) + bonus)
            table.emit("event.mutates", subject=bearer, stat=stat.value, points=total)
        else:
            table.emit("event.potion-wasted")

    summary = N_("One use, in his activation: {stat} +{bonus} for the round, unless a die shows 1.")
    for (grade, bonus), cost in zip(grades, (3, 5, 7), strict=True):
        text = summary.format(stat=stat.name, bonus=bonus)
        yield _artefact("potions", grade, text, *AS_AN_ARTEFACT, Does(partial(drink, bonus=bonus)), cost=cost)
    yield drunk


def _blow_aside(table: Table, bearer: int, borne: Borne, about: About, struck: int | None) -> Rule[int | None]:
    if struck != bearer or about.figure >= _TOO_STRONG or table[bearer].pose is None:
        return struck
    face = yield from roll_die(table, bearer, borne.effect)
    if face <= 2:
        return bearer
    others = [one for one in table.everyone() if one != bearer and not is_obstacle(table, one)]
    far = {one: gap(table.box(bearer), table.box(one)) for one in others}
    nearest = [one for one in others if far[one] <= min(far.values()) + TOLERANCE]
    if face <= 4 or len(nearest) != 1:
        table.emit("event.zephyr-cancels", subject=bearer)
        return None
    table.emit("event.zephyr-deflects", subject=bearer, target=nearest[0])
    return nearest[0]


EFFECTS = (
    *_graded(
        _HEALING,
        "cure",
        N_("Gives Cure/{x}. Any magician or faithful may have one, and an army one for every 200 A.P. or part of 200."),
        (N_("Minor Rune of Healing"), 6, 4),
        (N_("Major Rune of Healing"), 5, 10),
        (N_("Supreme Rune of Healing"), 4, 16),
        limits=(COUNTS, Requires(Holds(_healer), "army.for-characters"), Requires(Holds(_few_runes), "army.runes")),
    ),
    *_graded(
        "runes of will",
        "resolution",
        N_("Gives Resolution/{x}."),
        (N_("Minor Rune of Will"), 1, 6),
        (N_("Major Rune of Will"), 2, 12),
        (N_("Supreme Rune of Will"), 3, 18),
    ),
    *_graded(
        "pendants of mirages",
        "target",
        N_("Gives Target/+{x}."),
        (N_("Minor Pendant of Mirages"), 1, 6),
        (N_("Major Pendant of Mirages"), 2, 11),
        (N_("Supreme Pendant of Mirages"), 3, 16),
    ),
    *_graded(
        "amulets of protection",
        "insensitive",
        N_("Gives Insensitive/{x}, in place of any weaker one."),
        (N_("Minor Amulet of Protection"), 6, 5),
        (N_("Major Amulet of Protection"), 5, 10),
        (N_("Supreme Amulet of Protection"), 4, 15),
    ),
    _single(N_("Ring of Fortune"), N_("Gives Luck."), "luck", 20),
    _single(N_("Seal of Negation"), N_("Gives Negation."), "negation", 7),
    _single(N_("Ring of Bravery"), N_("Gives Bravery."), "bravery", 9),
    _single(N_("Symbol of Power"), N_("Gives Focus."), "focus", 14),
    _single(N_("Consecrated Emblem"), N_("Gives Illuminated."), "illuminated", 14),
    _single(N_("Crown of the Strategist"), N_("Gives Strategist."), "strategist", 16),
    *_potions(
        Stat.STR,
        N_("Potion of strength/X"),
        (N_("Minor potion of strength"), 2),
        (N_("Major potion of strength"), 3),
        (N_("Supreme potion of strength"), 4),
    ),
    *_potions(
        Stat.RES,
        N_("Potion of resilience/X"),
        (N_("Minor potion of resilience"), 2),
        (N_("Major potion of resilience"), 3),
        (N_("Supreme potion of resilience"), 4),
    ),
    *_potions(
        Stat.MOV,
        N_("Potion of speed/X"),
        (N_("Minor potion of speed"), 1),
        (N_("Major potion of speed"), 2),
        (N_("Supreme potion of speed"), 3),
    ),
    *_potions(
        Stat.INI,
        N_("Potion of vivacity/X"),
        (N_("Minor potion of vivacity"), 2),
        (N_("Major potion of vivacity"), 3),
        (N_("Supreme potion of vivacity"), 4),
    ),
    _artefact(
        _SINGLE,
        N_("Offering of the Zephyr"),
        N_(
            "When an enemy's shot hits him, a 3 or 4 cancels it, and a 5 or 6 sends it to the one nearest fighter. "
            "No use against artillery, or STR 10 or more."
        ),
        *AS_AN_ARTEFACT,
        Amends(Hook.DEFLECTS, _blow_aside, All((Styled(SHOT), Not(Friend())))),
        cost=15,
    ),
)
