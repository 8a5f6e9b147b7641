"""The capacities of kinds of troops."""

from msgspec.structs import replace

from aarklash.cards.profiles import Base
from aarklash.editions.common.conditions import All, Has, InMelee, Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.ragnarok.abilities.swordplay import has_charged
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import LEAPS
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import DEVASTATES, DEVASTATING
from aarklash.editions.ragnarok.melee.combat import standing
from aarklash.editions.ragnarok.melee.frays import FOUGHT, fray, opponents
from aarklash.editions.ragnarok.pieces import Amends, Changes, Rolls, Script, Styled, When, Wounds
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wound_table import Damage, Harm
from aarklash.editions.ragnarok.rules.wounds import harms_of, heal
from aarklash.editions.ragnarok.special.define import bestow, capacity
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import overlap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
STANDING_ORDERS = {"talents": ("trade-strength", "steal-life")}
SPASM, _TRADED, _EARTH_LOVERS = "spasm-warrior", "strength-traded", "the-earth-lovers"
_SPASM_FEAR = 6
# The book's faces are lost.
_SPASM_FACE, _RIPPING_FACE = 4, 2


def _on_the_earth(field: Field, fighter: int) -> bool:
    return not field[fighter].level and not any(overlap(one, field.box(fighter)) for one in field.terrain.water)


def _trades(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = field[bearer].seat
    if not (fighters := standing(field, seat)) or not all(_on_the_earth(field, one) for one in fighters):
        return
    points = range(1, field.value(bearer, Stat.STR) + 1)
    options = [Answer("decline", bearer), *(Answer("trade-strength", bearer, values=(one,)) for one in points)]
    if traded := (yield from choose(seat, "trade-strength", options, subject=bearer)).values:
        bestow(field, fighters, _TRADED, Until.ROUND, traded[0])


def _rips(field: Field, bearer: int, borne: Borne, about: About, harms: tuple[Harm, ...]) -> Rule[tuple[Harm, ...]]:
    """The second roll's Wounds join the first's, so that they go to the same victim."""
    damage: Damage = about.detail
    again, found = replace(damage, count=1, sources=(*damage.sources, f"effect.{borne.effect}")), []
    for harm in harms:
        ripped = harm.first == _RIPPING_FACE and about.style != borne.effect
        more = (yield from harms_of(field, again, replace(about, style=borne.effect))) if ripped else ()
        found.append(harm._replace(wounds=harm.wounds + sum([one.wounds for one in more])))
    return tuple(sorted(found, reverse=True))


def _grieves(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The roll waits for the other Losses of the same blows."""
    yield from ()
    if (deed := f"grieved-in-{field.state.phase}") not in field.unit_of(bearer).did:
        field.note(field[bearer].unit, deed)
        field.then(step("special.spasm", field[bearer].unit))


@steps("special.spasm")
def spasm(field: Field, unit: int) -> Rule[None]:
    lovers = [one for one in field.unit(unit).members if able(field, one) and field.has(one, _EARTH_LOVERS)]
    if not (calm := [one for one in lovers if not field.has(one, SPASM)]):
        return
    faces = yield from roll(_EARTH_LOVERS, field.unit(unit).seat, len(calm))
    count = sum([face >= _SPASM_FACE for face in faces])
    field.emit("event.ability-roll", subject=unit, name=_EARTH_LOVERS, rolls=(faces,), least=_SPASM_FACE, count=count)
    if count >= len(calm) // 2:
        bestow(field, calm, SPASM, Until.GAME)
        field.note(unit, SPASM)


def _calms_down(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    unit = field.unit_of(bearer)
    if not unit.engaged and not {FOUGHT, SPASM} & {*unit.did}:
        for one in field.fellows(bearer):
            field.lose(one, SPASM)
        field.emit("event.loses", subject=unit.id, name=SPASM)


def _fears_nobody(field: Field, bearer: int, about: About) -> bool:
    return about.other is None or not field.modify(Hook.FEARED_BY_ALL, about.other, False, About(bearer))


def _claws(field: Field, bearer: int, about: About) -> bool:
    infantry = about.other is not None and field[about.other].profile.base is Base.INFANTRY
    return infantry and has_charged(field, bearer, about)


def _feeds(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """With nobody left for a devastating attack, there is nothing to choose."""
    yield from ()
    blows, seat = about.detail, field[bearer].seat
    for victim in [hit.victim for hit in blows.hits if hit.wounds > hit.left]:
        rivals = [pair[seat] for pair in fray(field).pairs if pair[1 - seat] == victim]
        spectres = [one for one in rivals if one in standing(field, seat) and field.has(one, borne.effect)]
        if spectres and not any(opponents(field, one) for one in spectres):
            heal(field, max(spectres, key=lambda one: field[one].wounds))


def _feeds_instead(field: Field, bearer: int, borne: Borne, about: About, devastates: bool) -> Rule[bool]:
    if not devastates or not field[bearer].wounds:
        return devastates
    options = [Answer("steal-life", bearer), Answer("strike-on", bearer)]
    if (yield from choose(field[bearer].seat, "steal-life", options, subject=bearer)) != options[0]:
        return True
    heal(field, bearer)
    return False


_CLAWING = All((When(_claws), Not(Styled((DEVASTATING,)))))
_IN_A_COMBAT = When(lambda field, bearer, about: about.melee and field.state.combat is not None)

EFFECTS = (
    capacity(
        N_("Bran-Ô-Kor's Blood"),
        N_("Before an Initiative test, his side may turn points of STR into ATT for the round; not in water or aloft."),
        Script(Hook.BEFORE_INITIATIVE, _trades, when=Not(Has(_TRADED))),
        of=("Orc mystic warrior", "Orc mystic warriors", "Mystic warrior", "Mystic warriors"),
    ),
    mark(
        N_("Strength traded/X"),
        N_("X more in ATT and X less in STR, for the round."),
        Adds(VALUE[Stat.ATT], X()),
        Adds(VALUE[Stat.STR], X(times=-1)),
    ),
    capacity(
        N_("The Armripper"),
        N_(
            "In hand-to-hand combat, a 2 on his Damage Roll earns another against the same victim. The face is a guess."
        ),
        Amends(Hook.HARMS, _rips, when=InMelee()),
        of=("Black Troll", "Black Trolls"),
    ),
    capacity(
        N_("The Earth lovers"),
        N_(
            "Once a phase, after a Loss among them, the survivors roll a die each. If half, rounded down, show 4 or "
            "more, all become spasm warriors until a whole round passes without a fray: FEAR 6, +1 ATT, +3 STR and +2 "
            "RES. The face and those bonuses are the project's own."
        ),
        Script(Hook.FALLING, _grieves, when=Not(Has(SPASM))),
        of=("Danu warrior", "Danu warriors"),
    ),
    mark(
        N_("Spasm warrior"),
        N_("FEAR 6, +1 ATT, +3 STR and +2 RES, until his Unit spends a whole round out of any fray."),
        *(Adds(VALUE[stat], more) for stat, more in ((Stat.ATT, 1), (Stat.STR, 3), (Stat.RES, 2))),
        Changes(Hook.FEAR_CAUSED, lambda field, bearer, borne, fear: max(fear or 0, _SPASM_FEAR)),
        Makes(Hook.FEARLESS, when=When(_fears_nobody)),
        Script(Hook.UPKEEP, _calms_down),
    ),
    capacity(
        N_("The One who Protects Eternity"),
        N_("He has Bane against the Living-dead, the alchemists of Dirz, the goblins and the Drunes."),
        grants=tuple(Grant("bane", label=one) for one in ("living-dead", "dirz", "goblins", "drunes")),
        of=("Wolfen grave guardian", "Wolfen grave guardians", "Grave guardian", "Grave guardians"),
    ),
    capacity(
        N_("The Scorpion Claws"),
        N_(
            "He is Fierce. Against fighters on infantry bases whom he has just charged, he has +1 on the dice of his "
            "Initiative, Attack and Defence tests and Damage Rolls, except for a devastating attack."
        ),
        Rolls((Stat.INI, Stat.ATT), bonus=1, when=_CLAWING),
        Rolls((Stat.DEF,), bonus=1, when=When(_claws)),
        Wounds(bonus=1, when=_CLAWING),
        grants=("fierce",),
        of=("Skorize warrior", "Skorize warriors"),
    ),
    capacity(
        N_("The Life Stealers"),
        N_(
            "He has two Wound levels, and moves through miniatures and scenery. On his Damage Rolls a 5 counts as a 6, "
            "and a 1 after a re-roll is added. A kill with Wounds to spare may heal him one, in place of a devastating "
            "attack."
        ),
        Wounds(opens=(5,), later_one_adds=True),
        Changes(Hook.WOUND_LEVELS, lambda field, bearer, borne, levels: max(levels, 2)),
        Makes(LEAPS),
        Script(Hook.AFTER_DAMAGE, _feeds, when=_IN_A_COMBAT),
        Amends(DEVASTATES, _feeds_instead),
        of=("Spectre of Acheron", "Spectres of Acheron", "Spectre", "Spectres", "Specter"),
    ),
)
