"""The sections of a pack, and reading them. A new kind of entry is one more line in `SECTIONS`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aarklash.cards.profiles import Profile
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.packs import MOST_PACKS, Pack
from aarklash.packs import adventures, cards, fighters, overrides, scenarios, shapes
from aarklash.packs.files import PackFile
from aarklash.packs.reading import Reading

MOST_ENTRIES = 500


class Section(NamedTuple):
    """`shape` is that of each entry; or, for a section of overrides, that of the whole."""

    shape: Any
    read: Callable[[Reading], None]
    has_entries: bool = True


# In the order that they are read: cards may summon fighters, and costs may name cards.
SECTIONS = {
    "fighters": Section(Profile, fighters.read_fighters),
    **{name: Section(shape, partial(cards.read_cards, name)) for name, (_, shape) in cards.KINDS.items()},
    "scenarios": Section(shapes.Scenario, scenarios.read_scenarios),
    "scenario-cards": Section(scenarios.ScenarioCard, scenarios.read_scenario_cards),
    "tables": Section(shapes.Tables, overrides.read_tables, has_entries=False),
    "costs": Section(shapes.Costs, overrides.read_costs, has_entries=False),
    "rulings": Section(shapes.Rulings, overrides.read_rulings, has_entries=False),
    "adventures": Section(adventures.WrittenAdventure, adventures.read_adventures),
}


class Checked(NamedTuple):
    file: PackFile
    warnings: list[str]

    @property
    def pack(self) -> Pack:
        return self.file.pack


def checked(path: Path, data: bytes | None = None) -> Checked:
    """A pack that can be played in each of its editions. Raises `BadInput` at its first mistake."""
    file = PackFile(path, data)
    warnings = [one for edition in file.editions for one in _read(edition, [file], HouseRules())]
    return Checked(file, list(dict.fromkeys(warnings)))


def house_rules(edition: str, packs: Sequence[Pack]) -> HouseRules:
    if len(packs) > MOST_PACKS:
        raise BadInput(tr("{count} packs are over the limit of {limit} in a game", count=len(packs), limit=MOST_PACKS))
    files, house = [PackFile.of(one) for one in packs], HouseRules(tuple(packs))
    for pack, file in zip(packs, files, strict=True):
        if (pack.id, pack.name) != (file.pack.id, file.pack.name):
            raise BadInput(tr('the pack "{name}" holds the text of "{pack}"', name=pack.name, pack=file.pack.name))
        if sum(one.id == pack.id for one in packs) > 1:
            raise BadInput(tr('two packs are called "{name}"; leave one out', name=pack.name))
        if edition not in file.editions:
            own, name = tr(" and ").join(file.editions), edition_of(edition).name
            raise BadInput(
                tr(
                    'the pack "{name}" is for {own}, and not for {wanted}; add "{edition}" to its editions',
                    name=pack.name,
                    own=own,
                    wanted=name,
                    edition=edition,
                )
            )
    _read(edition, files, house)
    return house


def _read(edition: str, files: Sequence[PackFile], house: HouseRules) -> list[str]:
    claimed: dict[str, str] = {}
    readings = [Reading(file, edition, house, claimed) for file in files]
    for reading in readings:
        _vet(reading.file)
        cards.name_cards(reading)
    for section in SECTIONS.values():
        for reading in readings:
            section.read(reading)
    return [one for reading in readings for one in reading.warnings]


def _vet(file: PackFile) -> None:
    for name, section in file.sections.items():
        if name not in SECTIONS:
            keys = [*SECTIONS, *shapes.Head.__struct_encode_fields__]
            file.fail(
                (name,),
                tr(
                    "unknown key{hint}",
                    hint=did_you_mean(name, keys) or tr("; a pack has {names}", names=", ".join(keys)),
                ),
            )
        if not isinstance(section, dict):
            file.fail(
                (name,),
                tr("this is not a section; begin each entry with single brackets, as in [{name}.my-card]", name=name),
            )
    if (count := sum(contents(file).values())) > MOST_ENTRIES:
        file.fail(
            (),
            tr(
                "its {count} entries are over the limit of {limit}; split it into several packs",
                count=count,
                limit=MOST_ENTRIES,
            ),
        )


def contents(file: PackFile) -> dict[str, int]:
    """How many entries each section has."""
    return {name: len(one) for name, one in file.sections.items() if name in SECTIONS and isinstance(one, dict) and one}
