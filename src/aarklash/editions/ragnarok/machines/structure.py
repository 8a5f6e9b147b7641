"""Inalterable and Mechanic (appendix 6)."""

from msgspec.structs import replace

from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines import crews
from aarklash.editions.ragnarok.machines.common import ChangesLast, in_phase, machine_ability, machine_of
from aarklash.editions.ragnarok.machines.steam import steam_bonus
from aarklash.editions.ragnarok.pieces import When
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import wound
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import able, levels_left
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# A deed of a machine.
_TENDED = "tended"
_UNCREWED = When(lambda field, bearer, about: not field.crewed(bearer))


def _as_printed(stat: Stat, when: When | None = None) -> ChangesLast:
    def printed(field: Field, bearer: int, borne: Borne, value: float) -> float:
        flying = field[bearer].profile.mov_flying if stat is Stat.MOV and field[bearer].level else None
        own: float = flying or field.on_card(bearer, stat)
        return own + steam_bonus(field, bearer, stat)

    return ChangesLast(VALUE[stat], printed, when=when)


def _only_wounds(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    return replace(damage, fatal=(), fatal_again=())


def _repair(field: Field, mechanic: int, borne: Borne, about: About) -> Rule[None]:
    """A mobile machine that prints the ability is mended by its own crew."""
    for one in field.fellows(mechanic):
        machine = one if machine_of(field, one).structure else crews.bound_to(field, one, crews.SERVANT)
        if machine is None or field[machine].unit != field[one].unit or not able(field, one) or field[one].foes:
            continue
        if not field[machine].wounds or _TENDED in field[machine].did:
            continue
        field.note(machine, _TENDED)
        options = [Answer("repair", one, machine), Answer("leave-it", one, machine)]
        facts = {"subject": one, "target": machine, "difficulty": int(borne.x)}
        if (yield from choose(field[one].seat, "repair", options[:: -1 if borne.x > 6 else 1], **facts)) == options[1]:
            continue
        faces = yield from roll("repair", field[one].seat, 1)
        mends = faces[0] >= max(borne.x, 2)
        if mends:
            field.update(machine, wounds=field[machine].wounds - 1)
        event = "event.mends" if mends else "event.botches" if faces[0] == 1 else "event.cannot-mend"
        field.emit(event, **facts, rolls=(faces,), left=levels_left(field, machine))
        if faces[0] == 1:
            yield from wound(field, machine, 1)


EFFECTS = (
    machine_ability(
        N_("Inalterable"),
        N_(
            "Only shots and blows affect it, and they do nothing but cost it S.P. Nothing changes its characteristics "
            "but the equipment on its card."
        ),
        Makes(Hook.UNALTERABLE),
        *map(_as_printed, (Stat.INI, Stat.ATT, Stat.STR, Stat.DEF, Stat.RES)),
        *(_as_printed(stat, _UNCREWED) for stat in (Stat.MOV, Stat.AIM)),
        ChangesLast(Hook.DAMAGE_TAKEN, _only_wounds),
    ),
    machine_ability(
        N_("Mechanic/X"),
        N_(
            "At the end of a round, if he is with his own machine and free of enemies, he may roll a die. On X or more "
            "it recovers 1 S.P., and on a 1 it loses 1. A machine has one attempt in a round."
        ),
        in_phase(Phase.MANA, _repair),
    ),
)
