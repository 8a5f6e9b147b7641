"""A pack's fighters, which are written as in an army file."""

from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.army_files import read_fighter
from aarklash.kernel.documents import Place
from aarklash.kernel.language import tr
from aarklash.packs import shapes
from aarklash.packs.phrases import nearest
from aarklash.packs.reading import Reading


def _title(reading: Reading, written: object, place: Place) -> str:
    return reading.text(reading.file.convert(written, shapes.Title, place))  # type: ignore[arg-type]


def read_fighters(reading: Reading) -> None:
    """One who names no edition is written for the first that he is for, and is converted for the others."""
    file, names = reading.file, reading.names
    for place, key, table in reading.entries("fighters"):
        name = _title(reading, table.get("name", key), (*place, "name"))
        fields = {key: value for key, value in table.items() if key != "editions"} | {"name": name}
        if isinstance(weapon := fields.get("weapon"), dict) and isinstance(weapon.get("name"), dict):
            fields["weapon"] = weapon | {"name": _title(reading, weapon["name"], (*place, "weapon", "name"))}
        card = read_fighter(file, place, fields)
        edition = card.edition or (table.get("editions") or file.editions)[0].lower()
        file.editions_at((*place, "edition"), (edition,), file.editions)
        card = replace(card, edition=None if edition == DEFAULT_EDITION else edition)
        for number, printed in enumerate(card.abilities if edition == reading.book.id else ()):
            if names.cards.parse(printed) is None:
                known = [one.name + "/2" * one.takes_x for one in names.effects.values() if one.kind == "ability"]
                hint = nearest(printed, known) or tr("; define it under [abilities], or list it as equipment")
                reading.fail(
                    (*place, "abilities", number),
                    tr(
                        '{edition} has no ability "{printed}"{hint}',
                        edition=reading.book.name,
                        printed=printed,
                        hint=hint,
                    ),
                )
        full = f"{file.pack.id}/{file.id_at(place, key)}"
        reading.claim(place, tr('the fighter "{full}"', full=full))
        reading.house.fighters[full] = card
        names.fighters[key] = reading.book.converter.fighter(card)
