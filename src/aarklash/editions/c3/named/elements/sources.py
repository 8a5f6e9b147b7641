"""Elemental Sources: wells of mana that any magician may draw on."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.editions.c3.named.elements.cards import ELEMENTALS, IMPLIED
from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.mystic.reserves import ELEMENTS, add_gems, elements_of, only, room_for_gems
from aarklash.editions.common.reader import IN_COPIES
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.zones import TOUCHING, Zone, change, choose_spot, lay, lift, zone
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import is_magician, recovered
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.mystic.targeting import attempt
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, against
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_SIDE, _POW, _AT_FIRST, _MOST, _INTENSITY = 2.5, 5, 5, 10, 2
_NAMES = {
    "light": (N_("Source of Light"), "Source de Lumière"),
    "darkness": (N_("Source of Darkness"), "Source de Ténèbres"),
    "air": (N_("Source of Air"), "Source d'Air"),
    "fire": (N_("Source of Fire"), "Source de Feu"),
    "earth": (N_("Source of Earth"), "Source de Terre"),
    "water": (N_("Source of Water"), "Source d'Eau"),
}
_ELEMENT_OF = {f"source-of-{name}-zone": ELEMENTS.index(name) for name in _NAMES}


def _open(table: Table, cast: Cast, magician: int) -> Rule[None]:
    if table[magician].pose is None:
        return
    base, source = table.box(magician), Zone(f"{cast.power}-zone", magician, size=(_SIDE, _SIDE), until=Until.GAME)

    def in_contact(at: Pose) -> None:
        if not replace(source, at=at).patch.touches(base, TOUCHING):
            raise Refused("refusal.source-apart", subject=magician)

    spots = [against(base, edge, 0, _SIDE) for edge in (2, 1, 3, 0)]
    at = yield from choose_spot(
        table, source, _SIDE, sight=False, clear=0, also=in_contact, origin=base, kind="place-source", spots=spots
    )
    if at is not None:
        lay(table, replace(source, at=at, x=_AT_FIRST))
    # The card is discarded. Its X is the number of copies, where he has several.
    cards = [replace(one, x=one.x - 1) if one.effect == cast.power else one for one in table[magician].effects]
    table.bear(magician, tuple(one for one in cards if one.effect != cast.power or one.x > 0))


def _first_this_round(table: Table, magician: int, about: About) -> bool:
    return all(attempt(f"source-of-{name}") not in table[magician].did for name in _NAMES)


def _copies_weigh(table: Table, magician: int, borne: Borne, most: int) -> int:
    return most - _INTENSITY * max(int(borne.x) - 1, 0)


def _draws(table: Table, magician: int, borne: Borne, deeds: Any) -> Any:
    if not is_magician(table, magician) or not room_for_gems(table, magician):
        return deeds
    sources = {
        one.effect: one
        for one in table.state.zones
        if one.x and _ELEMENT_OF.get(one.effect) in elements_of(table, magician) and table.is_in(one, magician)
    }
    draws = [Deed(Answer("use", magician, name=key), partial(_draw, table, magician, sources[key])) for key in sources]
    return (*deeds, *draws)


def _draw(table: Table, magician: int, source: Zone) -> Rule[None]:
    counts = range(min(source.x, room_for_gems(table, magician)), 0, -1)
    options = [Answer("gems", magician, values=only(_ELEMENT_OF[source.effect], count)) for count in counts]
    answer = yield from choose(table[magician].seat, "draw-gems", options, subject=magician, name=source.effect)
    change(table, source, x=source.x - sum(answer.values))
    add_gems(table, magician, answer.values)


def _well_up(table: Table, source: Zone) -> Rule[None]:
    """Its roll is its owner's in the log, and owes nothing to him."""
    owner, terms = table[source.owner], ((f"effect.{source.effect}", _POW),)
    total = yield table.edition.test(stat=Stat.POW, fighter=owner.id, seat=owner.seat, terms=terms, margin=ANY_MARGIN)
    if total is None:
        lift(table, source)
    else:
        held = change(table, source, x=min(source.x + recovered(total, 1), _MOST)).x
        table.emit("event.source-wells", name=source.effect, count=held)


_SOURCES = ELEMENTALS.card(
    "rule",
    N_("Elemental Sources"),
    N_(
        "A magician of either camp who touches a source of an Element that he masters may take its gems in his "
        "activation. It rolls for more in each mystic phase with POW 5, holds 10 at most, and vanishes on a 1."
    ),
    Changes(Hook.DEEDS, _draws),
    AfterAssault(tuple(_ELEMENT_OF)),
)


def _source(element: str, name: str, french: str) -> tuple[Effect, Effect]:
    spell = IMPLIED.spell(
        name,
        N_(
            "Opens an Elemental Source in contact with him, with 5 gems. The card is then discarded. He may own "
            "several, and casts one source a round."
        ),
        price={element: 5},
        difficulty=11,
        needs=Holds(_first_this_round),
        outcomes=(Then(_open),),
        ready=(Invokes(), Changes(Limit.INTENSITY, _copies_weigh)),
        texts={"frequency": N_("Once for each copy")},
        tags=(IN_COPIES,),
        aliases=(french,),
        intensity=_INTENSITY,
        cost=5,
    )
    nature = {"look": "gem", "margin": TOUCHING, "favours": 1, "moments": {Hook.MANA: _well_up}}
    return spell, zone(name, _SOURCES.summary, grants=(_SOURCES.id,), **nature)


EFFECTS = (_SOURCES, *(effect for element, names in _NAMES.items() for effect in _source(element, *names)))
