"""Abilities of bulk, and of resisting or recovering from Wounds."""

from msgspec.structs import replace

from aarklash.cards.profiles import Size
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.labels import immunity_reader
from aarklash.editions.common.mystic.reserves import ELEMENTS, NEUTRAL
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.powers import RESISTS, power_of
from aarklash.editions.ragnarok.pieces import Changes, Script, When, Wounds
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wound_table import LIGHT, Damage
from aarklash.editions.ragnarok.rules.wounds import BLED, heal, is_immune, mishap, read_in, wound
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import SIZE, able
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

EXCEPTIONAL_WOUNDS = "exceptional-wounds"
# The highest face on which a Damage Roll fails, by the part of the body that is immune.
_SPARED = {"head": 3, "torso": 2, "chest": 2, "belly": 2, "arms": 1, "legs": 1, "arms-and-legs": 1}
_IMMUNITIES = (*_SPARED, *ELEMENTS[:NEUTRAL], EXCEPTIONAL_WOUNDS, "fear", "toxic", "assassin")
_read_any = immunity_reader(_SPARED)
Saves = tuple[tuple[str, int], ...]


def _very_large(more: int) -> tuple[Piece, ...]:
    figures = (Hook.WOUND_LEVELS, Hook.COMBAT_DICE, Hook.DOMINATION) if more else ()
    return Changes(SIZE, lambda field, bearer, borne, size: Size.VERY_LARGE), *(Adds(one, more) for one in figures)


def _read_immunity(words: str) -> tuple[int, str] | None:
    return read if (read := _read_any(words)) and read[1] in _IMMUNITIES else None


def _shrugs_off(field: Field, bearer: int, borne: Borne, saves: Saves) -> Saves:
    return (*saves, (borne.via or borne.effect, 5)) if borne.label == EXCEPTIONAL_WOUNDS else saves


def _spares(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    if borne.label not in _SPARED:
        return damage
    harmless = tuple(sorted({*damage.harmless, *range(1, _SPARED[borne.label] + 1)}))
    return replace(damage, harmless=harmless, sources=(*damage.sources, f"effect.{borne.effect}"))


def _of_his_element(field: Field, bearer: int, about: About) -> bool:
    hostile = about.other is not None and field[about.other].seat != field[bearer].seat
    return hostile and any(is_immune(field, bearer, gem) for gem in power_of(field, about.detail).price)


def _succeed(field: Field, fighters: list[int], borne: Borne) -> Rule[list[int]]:
    """Roll a die for each, and say who reached X. A 1 never does."""
    faces = yield from roll(borne.effect, field[fighters[0]].seat, len(fighters), ordered=len(fighters) > 1)
    found = [one for one, face in zip(fighters, faces, strict=True) if face >= max(borne.x, 2)]
    facts = {"name": borne.effect, "rolls": (faces,), "least": borne.x, "count": len(found)}
    field.emit("event.ability-roll", subject=fighters[0], **facts)
    return found


def _regenerate(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    healing = field.fellows(bearer)
    while hurt := [one for one in healing if field[one].wounds]:
        healing = yield from _succeed(field, hurt, borne)
        for one in healing:
            heal(field, one)
            _discount(field, one)


def _discount(field: Field, fighter: int) -> None:
    """A regenerated Wound of this round no longer counts in the fray's outcome."""
    deeds, unit = list(field[fighter].did), field.unit_of(fighter)
    if BLED in deeds:
        deeds.remove(BLED)
        field.update(fighter, did=tuple(deeds))
        field.update_unit(unit.id, bled=max(unit.bled - 1, 0))


def _wither(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    fading, about = field.fellows(bearer), About(style=borne.effect)
    while left := [one for one in fading if able(field, one)]:
        fading = yield from _succeed(field, left, borne)
        for one in fading:
            if (machine := field[one].profile.machine) and machine.structure:
                yield from wound(field, one, 1, about=about)
            else:
                yield from read_in(field, None, one, LIGHT, about, **mishap(field, field[one].seat, one))


EFFECTS = (
    passive(N_("Enormous"), N_("He is of Very Large Size."), *_very_large(0)),
    passive(
        N_("Colossal"),
        N_("He is of Very Large Size, with 1 more Wound level, combat die and point of Domination Factor."),
        *_very_large(1),
    ),
    passive(
        N_("Gigantic"),
        N_("He is of Very Large Size, with 2 more Wound levels, combat dice and points of Domination Factor."),
        *_very_large(2),
    ),
    passive(N_("Hard-boiled"), N_("Damage Rolls against him are read one row higher."), Wounds(taken=True, rows=-1)),
    passive(
        N_("Survival instinct"),
        N_("Before each Damage Roll against him, a 6 on 1d6 cancels it. Every goblin Character has it."),
        Changes(Hook.SAVES, lambda field, bearer, borne, saves: (*saves, (borne.effect, 6))),
        by_right=lambda card: 0 if card.character and card.people == "no-dan-kar" else None,
    ),
    passive(
        N_("Immunity/X"),
        N_(
            "Is spared X: fear, Toxic, Assassin, or enemy spells whose price names an Element. Exceptional Wounds: a 5 "
            "or 6 on 1d6 cancels a Damage Roll. Head, Torso, Arms and Legs: one fails on 1 to 3, on 1 or 2, and on 1."
        ),
        Changes(Hook.IMMUNITIES, lambda field, bearer, borne, labels: (*labels, borne.label)),
        Changes(Hook.FEARLESS, lambda field, bearer, borne, fearless: fearless or borne.label == "fear"),
        Makes(RESISTS, when=When(_of_his_element)),
        Changes(Hook.SAVES, _shrugs_off),
        Changes(Hook.DAMAGE_TAKEN, _spares),
        takes_word=True,
        several=True,
        card=_read_immunity,
    ),
    passive(
        N_("Regeneration/X"),
        N_(
            "Slain, he stays until the outcome of the round's combats. Just before it, each X or more on 1d6 heals a "
            "Wound, until a roll fails. Those Wounds do not count in the outcome."
        ),
        Makes(Hook.LINGERS, when=When(lambda field, bearer, about: field.state.phase is not Phase.MANA)),
        Script(Hook.BEFORE_OUTCOME, _regenerate),
    ),
    passive(
        N_("Ephemeral/X"),
        N_(
            "At the end of each round, X or more on 1d6 gives him a Damage Roll in column -3/-2, or costs a machine a "
            "Structure Point, and the die is rolled again. He cannot regenerate."
        ),
        Script(Hook.UPKEEP, _wither),
        strips=("regeneration",),
    ),
)
