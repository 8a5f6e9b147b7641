"""From a card's phrases, and the tables that put them together, to conditions, outcomes and pieces."""

import re
from typing import Any

from msgspec.structs import fields, replace

from aarklash.editions.common.conditions import All, AnyOf, Condition, Not, Other
from aarklash.editions.common.mystic.powers import IN_AURA, ByX, Outcome
from aarklash.editions.common.pieces import Modifier, Trigger, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.consequences import Causes
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, OnRoll, ToEach
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.editions.skirmish.pieces import Gains, Radiates, lends
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Grant, Piece
from aarklash.kernel.language import tr
from aarklash.packs.phrases import Phrasebook, tidy
from aarklash.packs.reading import Reading, each, parts_of
from aarklash.packs.shapes import Clause, Combined, Keys, Spread
from aarklash.packs.slots import pick, read_grant
from aarklash.packs.vocabulary import (
    ASKED,
    ASKING,
    CONDITIONS,
    EFFECTS,
    MOMENTS,
    MOVING,
    OF_A_USE,
    ONLY_POWERS,
    OUTCOMES,
)

_OR = re.compile(r",? or (?=(?:he|she|it|his|X|the (?:target|other|caster|bearer|enemy)) )", re.IGNORECASE)
# The key that tells what a table is, and the others that go with it.
_CLAUSES = {"effect": ("if",), "aura": ("to",), "lends": ("to",), "when": ("does", "on", "once-a-round", "if")}
_SPREADS = {"around": ("does", "to", "target-too", "target-first"), "each": ("does",), "roll": ("does",)}


def _phrase(reading: Reading, book: Phrasebook, text: str, place: Place) -> Any:
    with reading.at(place, f'"{text}"'):
        made = book.read(text, reading.names)
        reading.book.adopt(made)
        for part in parts_of(made) if book is CONDITIONS else ():
            if isinstance(part, Condition):
                reading.book.adopt(part)
    return made


def _form(reading: Reading, table: Keys, forms: dict[str, tuple[str, ...]], place: Place) -> str:
    given = [one.encode_name for one in fields(table) if getattr(table, one.name) != one.default]
    form = next((key for key in forms if key in given), None)
    if form is None:
        reading.fail(place, tr("this table does not say what it is; give it one of {names}", names=", ".join(forms)))
    for key in given:
        if key != form and key not in forms[form]:
            reading.fail(
                (*place, key),
                tr(
                    'it does not go with "{form}"; that takes {names}',
                    form=form,
                    names=", ".join(forms[form]) or tr("no more"),
                ),
            )
    return form


def condition(reading: Reading, written: Any, place: Place) -> Condition | None:
    found = [_condition(reading, one, at) for at, one in each(written, place)]
    return All(tuple(found)) if len(found) > 1 else next(iter(found), None)


def _condition(reading: Reading, written: str | Combined, place: Place) -> Condition:
    if isinstance(written, str):
        found = tuple(_phrase(reading, CONDITIONS, one, place) for one in _OR.split(tidy(written)))
        return AnyOf(found) if len(found) > 1 else found[0]
    form = _form(reading, written, dict.fromkeys(("any", "all", "not", "target"), ()), place)
    inner = getattr(written, "not_" if form == "not" else form)
    if not (parts := tuple(_condition(reading, one, at) for at, one in each(inner, (*place, form)))):
        reading.fail((*place, form), tr("the list is empty; put a condition in it"))
    if form == "any":
        return AnyOf(parts)
    whole = All(parts) if len(parts) > 1 else parts[0]
    return whole if form == "all" else Not(whole) if form == "not" else Other(whole)


def _lasting(reading: Reading, written: Any, place: Place) -> Condition | None:
    """A condition that is asked at any time, and not only of a spell that is about to be used."""
    found = condition(reading, written, place)
    if any(isinstance(one, OF_A_USE) for one in parts_of(found)):
        reading.fail(place, tr("this is asked of one use of a spell or a miracle; put it in its only-if"))
    return found


def outcomes(reading: Reading, written: Any, place: Place) -> tuple[Outcome, ...]:
    return tuple(made for at, one in each(written, place) for made in _outcomes(reading, one, at))


def _outcomes(reading: Reading, written: str | Spread, place: Place) -> tuple[Outcome, ...]:
    if isinstance(written, str):
        return (_phrase(reading, OUTCOMES, written, place),)
    form, inner = _form(reading, written, _SPREADS, place), outcomes(reading, written.does, (*place, "does"))
    first = outcomes(reading, written.target_first, (*place, "target-first"))
    made: tuple[Outcome, ...]
    if written.roll is not None:
        made = (OnRoll(written.roll, inner),)
    elif any(isinstance(one, (Around, ToEach, Summons, *ONLY_POWERS[2:])) for one in parts_of((inner, first))):
        reading.fail(
            place, tr("an area cannot hold another area, a summoning or a change of cards; put that beside it")
        )
    elif written.around is not None:
        reach = IN_AURA if isinstance(written.around, str) else written.around
        made = (Around(reach, inner, _lasting(reading, written.to, (*place, "to")), written.target_too, first),)
    else:
        made = tuple(ToEach(_lasting(reading, written.each, (*place, "each")) or All(()), one) for one in inner)
    with reading.at(place, f'"{form}"'):
        for one in made:
            reading.book.adopt(one)
    return made


def pieces(reading: Reading, written: Any, place: Place) -> tuple[Piece, ...]:
    return tuple(made for at, one in each(written, place) for made in _checked(reading, one, at))


def _checked(reading: Reading, written: str | Clause, place: Place) -> tuple[Piece, ...]:
    made = _pieces(reading, written, place)
    for piece in made:
        with reading.at(place):
            reading.book.adopt(piece)
        if set(ASKED) & set(piece.hooks()) and any(isinstance(one, ASKING) for one in parts_of(piece)):
            reading.fail(place, tr("its condition rests on what it changes, and so on itself; use a distance in cm"))
    return made


def _pieces(reading: Reading, written: str | Clause, place: Place) -> tuple[Piece, ...]:
    if isinstance(written, str):
        made = _phrase(reading, EFFECTS, written, place)
        if isinstance(made, Gains) and reading.names.effects[made.effect].kind != "mark":
            with reading.at(place):
                read_grant(made.effect, reading.names)
        return (made,)
    form = _form(reading, written, _CLAUSES, place)
    when = _lasting(reading, written.if_, (*place, "if"))
    if written.effect is not None:
        return tuple(replace(one, when=when) for one in _pieces(reading, written.effect, (*place, "effect")))
    if written.when is not None:
        return (trigger(reading, written, when, place),)
    if (to := _lasting(reading, written.to, (*place, "to"))) is None:
        reading.fail(place, tr('"{form}" must say whom it reaches; add to = "the target is within 10 cm"', form=form))
    if written.lends is not None:
        return _lent(reading, written.lends, to, (*place, "lends"))
    (given, *more) = _pieces(reading, written.aura or "", (*place, "aura"))
    if more or not isinstance(given, Modifier):
        reading.fail((*place, "aura"), tr('an aura holds one plain effect; for example, aura = "DEF +1"'))
    return (Radiates(given, to),)


def _lent(reading: Reading, name: str, to: Condition, place: Place) -> tuple[Piece, ...]:
    with reading.at(place):
        grant: Grant = read_grant(name, reading.names)
    ability = reading.names.effects[grant.effect]
    if (
        ability.grants
        or grant.label
        or not ability.pieces
        or not all(isinstance(one, Modifier | Trigger) for one in ability.pieces)
    ):
        reading.fail(
            place, tr('"{name}" cannot be lent; give its effects one by one, each as an aura', name=ability.name)
        )
    return lends(ability, to, X() if grant.x is None else grant.x)


def trigger(reading: Reading, written: Clause, when: Condition | None, place: Place) -> Piece:
    with reading.at((*place, "when")):
        moment = pick(MOMENTS, tidy(written.when or "").removeprefix("when "))
    if not (does := outcomes(reading, written.does, (*place, "does"))):
        reading.fail(place, tr('the key "does" is missing'))
    within, on_other = list(parts_of(does)), written.on == "the other"
    if on_other and not moment.has_other:
        reading.fail(
            (*place, "on"), tr('there is no other when {when}; use {{ around = 5, does = "..." }}', when=written.when)
        )
    if any(isinstance(one, (*ONLY_POWERS, ByX)) for one in within):
        reading.fail((*place, "does"), tr("only the does of a spell or a miracle can do this; move it there"))
    if not moment.calm and any(isinstance(one, MOVING) for one in within):
        calm = ", ".join(f'"{words}"' for words, one in MOMENTS.items() if one.calm)
        reading.fail(
            (*place, "when"), tr("nobody can move or be summoned in the middle of that; use one of {calm}", calm=calm)
        )
    # He is still on the table as he falls, and could otherwise be killed over and over.
    once = written.once_a_round or moment.hook is Hook.FALLING
    if moment.hook is Hook.STRUCK and not once and when is None and any(isinstance(one, Harms) for one in within):
        reading.warn(place, tr("its own damage is a hit, and may set it off without end; add once-a-round = true"))
    made = Causes(moment.hook, does, on_other, once, when=controlling(when, does))
    with reading.at((*place, "when"), tr('doing this when "{when}"', when=written.when)):
        reading.book.adopt(made)
    return made


def controlling(needs: Condition | None, does: tuple[Outcome, ...]) -> Condition | None:
    """Whoever summons must be able to control the creature."""
    asked = list(parts_of(needs))
    more = [
        Controls(one.card) for one in parts_of(does) if isinstance(one, Summons) and Controls(one.card) not in asked
    ]
    every = [needs, *more] if needs is not None else more
    return All(tuple(every)) if len(every) > 1 else next(iter(every), None)
