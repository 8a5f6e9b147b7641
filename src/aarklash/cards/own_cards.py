"""The cards made in the card editor: from what was typed to the user's own shelf."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from aarklash.cards import shelves
from aarklash.cards.army_files import stature
from aarklash.cards.extras import Extra
from aarklash.cards.numbering import Numbering
from aarklash.cards.profiles import Machine, Profile, Weapon, slug
from aarklash.cards.shelves import OWN, Shelf, card_id
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

Table = Literal["fighters", "extras"]
_PARTS = {"weapon": Weapon, "machine": Machine}


class Faults(BadInput):
    """What is wrong with each field, by its key: "cost", or "weapon.ranges"."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(f"{key}: {cause}" for key, cause in fields.items()))
        self.fields = fields


def card_from(table: Table, typed: Mapping[str, Any]) -> Profile | Extra:
    """A figure may come as text, and what is blank is left out. Every fault is raised at once."""
    faults: dict[str, str] = {}
    fields = _read(Profile if table == "fighters" else Extra, typed, "", faults)
    for key in ("name", "people"):
        if key in fields and not slug(fields[key]):
            faults[key] = tr("It needs a letter or a digit.")
    if "cou" in fields and "fear" in fields:
        faults["fear"] = tr("A card has COU or FEAR, never both.")
    weapon = fields.get("weapon", {})
    if list(weapon.get("ranges", ())) != sorted(weapon.get("ranges", ())):
        faults["weapon.ranges"] = tr("Ranges go from short to long, as in 20, 40, 60.")
    if weapon.get("zone") and "artillery" not in weapon:
        faults["weapon.artillery"] = tr("A weapon with a zone effect is light or heavy artillery.")
    if faults:
        raise Faults(faults)
    try:
        if table == "extras":
            return msgspec.convert(fields, Extra)
        fields["people"] = slug(fields["people"])
        return msgspec.convert(stature(msgspec.convert(fields, Profile), fields) | fields, Profile)
    except msgspec.ValidationError as error:
        raise BadInput(tr("The card cannot be used: {error}", error=cause_of(error))) from None


def _read(shape: Any, typed: Mapping[str, Any], prefix: str, faults: dict[str, str]) -> dict[str, Any]:
    known = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    faults |= {prefix + key[:200]: tr("A card has no such field.") for key in typed if key not in known}
    fields: dict[str, Any] = {}
    for key, field in known.items():
        value, kind = typed.get(key), inspect.type_info(field.type)
        if key in _PARTS and isinstance(value, dict):
            fields[key] = _read(_PARTS[key], value, f"{key}.", faults)
        elif (value := _tidy(value, kind)) is not None:
            try:
                fields[key] = msgspec.convert(value, field.type, strict=False)
                msgspec.json.encode(fields[key])
            except (msgspec.ValidationError, UnicodeError):
                fields.pop(key, None)
                faults[prefix + key] = tr("Give {wanted}.", wanted=_wanted(kind))
        elif field.required:
            faults[prefix + key] = tr("Fill this in.")
    return fields


def _plain(kind: inspect.Type) -> inspect.Type:
    """Without its "or None"."""
    return kind.types[0] if isinstance(kind, inspect.UnionType) else kind


def _tidy(value: Any, kind: inspect.Type) -> Any:
    """None if it is blank."""
    kind = _plain(kind)
    if isinstance(value, str):
        return (value.replace(",", ".") if isinstance(kind, inspect.FloatType) else value).strip() or None
    if isinstance(value, list) and isinstance(kind, inspect.VarTupleType):
        return [one for item in value if (one := _tidy(item, kind.item_type)) is not None] or None
    if isinstance(value, list) and isinstance(kind, inspect.TupleType):
        items = [_tidy(item, kind.item_types[0]) for item in value]
        return items if any(item is not None for item in items) else None
    return value


def _wanted(kind: inspect.Type) -> str:
    match _plain(kind):
        case inspect.IntType(ge=least, le=most):
            return tr("a whole number from {least} to {most}", least=least, most=most)
        case inspect.FloatType(ge=shortest, le=longest):
            return tr("a number from {shortest:g} to {longest:g}", shortest=shortest, longest=longest)
        case inspect.StrType(max_length=int(length)):
            return tr("a text of up to {length:,} characters", length=length)
        case inspect.EnumType(cls=choices):
            return tr("one of {names}", names=", ".join(map(str, choices)))
        case inspect.TupleType(item_types=items):
            return tr("{count} values, each {wanted}", count=len(items), wanted=_wanted(items[0]))
        case inspect.VarTupleType(item_type=item, max_length=length):
            return tr("up to {length} lines, each with {wanted}", length=length, wanted=_wanted(item))
    return tr("a value of the kind that docs/files.md describes")


def own_shelf() -> Shelf:
    return shelves.shelf(OWN) or Shelf(source=OWN, title="Your own cards")


def save(card: Profile | Extra, key: str | None = None) -> str:
    """Store a new card, or a card in place of the one at `key`. Its id is returned, and outlasts a change of name."""
    table = "fighters" if isinstance(card, Profile) else "extras"
    with shelves.LOCK:
        shelf = own_shelf()
        cards = getattr(shelf, table)
        if key is None:
            key = Numbering().free(card_id(OWN, card.name), cards)
        elif key not in cards:
            raise BadInput(tr("{key}: not among your own cards; save it as a new card", key=key))
        shelves.put_away(replace(shelf, **{table: cards | {key: card}}))
    return key


def delete(table: Table, key: str) -> None:
    """Saved armies keep their copies, so a fighter's picture stays too."""
    with shelves.LOCK:
        shelf = own_shelf()
        cards = dict(getattr(shelf, table))
        if cards.pop(key, None) is None:
            raise BadInput(tr("{key}: not among your own cards", key=key))
        shelf = replace(shelf, **{table: cards})
        if shelf.fighters or shelf.extras:
            shelves.put_away(shelf)
        else:
            shelves.remove(OWN)
