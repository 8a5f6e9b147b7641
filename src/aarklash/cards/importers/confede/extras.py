"""Spells, miracles, virtues, artefacts and capacities, with who may take them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

from msgspec.structs import replace

from aarklash.cards import french
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.importers.confede.fighters import Fighters
from aarklash.cards.importers.confede.mystics import ASPECTS, ELEMENTS
from aarklash.cards.importers.confede.notes import Notes, Row, checked
from aarklash.cards.importers.confede.tables import Tables
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.language import tr

# An empty list of bearers would rule nobody out.
NOBODY = ("No fighter of the database",)
_FACTS = {
    "difficulty": "difficulte",
    "fervour": "ferveur",
    "area": "aire",
    "range": "portee",
    "duration": "duree",
    "frequency": "frequence",
}
_GEMS = {**ELEMENTS, "instinctive": "neutral", "primagie": "any"}
# A number of gems that the player picks.
_X = 99
_RESERVED = re.compile(r"r[ée]serv[ée]e?s? (?:aux?|[àa]) (?:l[ae] )?(.*)", re.IGNORECASE)
_VIRTUE = re.compile(r"(?:^|(?<=\.) )([A-ZÀ-Ý][\w']+)(?: \(([^()]{1,60})\))? ?: ")
_LONGEST_FACT = 200
# The book does not say what the faithful of these peoples may learn, so the links do.
_LATER_PEOPLES = ("behemoth", "cadwallon", "dun-scaith", "eagle-concord")


def read_extras(tables: Tables, fighters: Fighters, knowledge: Knowledge, notes: Notes) -> list[Extra]:
    reader = _Reader(fighters, knowledge, notes)
    for table, links, cards in (
        ("magie", "figurine_liensort", reader.spell),
        ("miracle", "figurine_lienmiracle", reader.miracle),
        ("artefact", "figurine_lienartefact", reader.artefact),
        ("figurine_capacite", "figurine_liencapacite", reader.capacity),
    ):
        reader.read(tables[table], tables[links], f"{table}_index", cards)
    return list(reader.found.values())


def _text(row: Row, column: str) -> str:
    return "\n".join(filter(None, map(french.tidy, row.cells.get(column, "").splitlines())))


def _power(row: Row, kind: Kind, *more: tuple[str, str]) -> Extra:
    facts = [*more, *((name, row.text(column)) for name, column in _FACTS.items())]
    short = tuple((name, value) for name, value in facts if 0 < len(value) <= _LONGEST_FACT)
    long = [f"{name}: {value}" for name, value in facts if len(value) > _LONGEST_FACT]
    return Extra(kind=kind, name=row.name, text="\n".join([*long, _text(row, "effet")]), facts=short)


class _Reader:
    def __init__(self, fighters: Fighters, knowledge: Knowledge, notes: Notes) -> None:
        self._fighters, self._notes = fighters, notes
        # The fighters under each word of their names, and the cults of the later peoples' faithful under their names.
        self._by_word: dict[str, list[tuple[str, Profile]]] = defaultdict(list)
        self._later_cults: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for row, card in fighters:
            key = slug(card.name)
            for word in {word.rstrip("s") for word in key.split("-")}:
                self._by_word[word].append((f"-{key}-", card))
            if card.people in _LATER_PEOPLES and card.cult:
                self._later_cults[card.name].append((row.line, card.cult))
        self._book = {(one.kind, one.name): one for one in knowledge.book}
        self._numbers: dict[tuple[Kind, str], Iterator[int]] = defaultdict(lambda: count(2))
        self._unlinked: Fighters = []
        self.found: dict[tuple[Kind, str], Extra] = {}

    def read(
        self, rows: list[Row], links: list[Row], column: str, cards: Callable[[Row, tuple[str, ...]], Iterator[Extra]]
    ) -> None:
        names = {row.key(): card.name for row, card in self._fighters}
        known, bearers = {row.key() for row in rows}, defaultdict(list)
        # A fighter's own row names one of his capacities.
        for row, fighter in self._fighters:
            bearers[row.key(column)].append(fighter.name)
        for link in links if rows else ():
            if link.key("figurine_index") in names and link.key(column) in known:
                bearers[link.key(column)].append(names[link.key("figurine_index")])
            else:
                self._notes.guess(link, tr("a link to a fighter or a card that is not there is ignored"))
        linked = {link.key("figurine_index") for link in links}
        mystics = [(row, one) for row, one in self._fighters if one.pow is not None or one.aspects is not None]
        self._unlinked = [(row, one) for row, one in mystics if row.key() not in linked]
        for row in rows:
            with self._notes.reading(row):
                for card in cards(row, tuple(dict.fromkeys(bearers[row.key()] if row.key() else ()))):
                    self._keep(row, card)

    def _keep(self, row: Row, card: Extra) -> None:
        if not card.name:
            raise ValueError(tr("nom is empty"))
        card = checked(self._as_in_book(row, card))
        # An army names its cards, so no two of a kind may share a name.
        if twin := self.found.get((card.kind, slug(card.name))):
            self._notes.guess(row, tr("a card whose name is taken is numbered"))
            names = (f"{twin.name[:190]} ({number})" for number in self._numbers[card.kind, slug(card.name)])
            card = replace(card, name=next(name for name in names if (card.kind, slug(name)) not in self.found))
        self.found[card.kind, slug(card.name)] = card

    def _as_in_book(self, row: Row, card: Extra) -> Extra:
        name = re.sub(r"^Relique\W+| \(\d\)$", "", card.name)
        # The book's Consecration is a capacity, and the database's an artefact.
        kinds = (Kind.ARTEFACT, Kind.CAPACITY) if card.kind is Kind.ARTEFACT else (card.kind,)
        original = next(
            filter(None, (self._book.get((kind, french.english_extra(name, kind) or "")) for kind in kinds)), None
        )
        if original is None:
            return card
        if card.cost not in (None, original.cost):
            self._notes.guess(row, tr("one of the book's cards plays at the book's cost, which differs"))
        # The book says who may take its own cards.
        return replace(card, kind=original.kind, plays_as=original.name, bearers=(), peoples=())

    def _reserved(self, row: Row, whom: str, people: str | None = None) -> tuple[str, ...]:
        """The fighters that a card's own words point to, where no link does."""
        words = re.sub("^(l|le|la|les)-", "", slug(re.split(r"[(,]", whom)[0])).split("-")
        wanted = re.compile("-" + "s?-".join(re.escape(word.removesuffix("s")) for word in words) + "s?-")
        fighters = [self._by_word[word.rstrip("s")] for word in words]
        named = [card for key, card in min(fighters, key=len) if wanted.search(key)]
        # Titles differ from one table to the other, so within a people a first name will do.
        named = named or [
            card for key, card in fighters[0] if card.people == people and key.startswith(f"-{words[0]}-")
        ]
        bearers = tuple(dict.fromkeys(card.name for card in named))
        self._notes.guess(
            row,
            tr("no fighter is linked to a reserved card, so it goes to those that it names")
            if bearers
            else tr("no fighter is linked to a reserved card, so it goes to nobody"),
        )
        return bearers or NOBODY

    def _limited(self, row: Row, card: Extra, school: str, bearers: tuple[str, ...]) -> Extra:
        """A spell or a miracle has paths or cults, or else says whom it is reserved for."""
        if reserved := _RESERVED.fullmatch(school):
            card = replace(card, facts=(*card.facts, ("reserved for", reserved[1][:_LONGEST_FACT])))
            people = french.people_named(reserved[1])
            if people and not bearers:
                self._notes.guess(
                    row, tr("no fighter is linked to a reserved card, so it goes to the people that it names")
                )
                return replace(card, peoples=(people,))
            return replace(card, bearers=bearers or self._reserved(row, reserved[1]))
        named = french.path_named if card.kind is Kind.SPELL else french.cult_named
        paths = tuple(named(name) or slug(name) for name in school.split(",") if slug(name))
        takers = list(bearers)
        for own, fighter in self._unlinked if bearers else ():
            if (fighter.pow if card.kind is Kind.SPELL else fighter.aspects) is not None:
                self._notes.guess(own, tr("a mystic who is linked to no card may take those of his paths or his cult"))
                takers.append(fighter.name)
        return replace(card, paths=paths, bearers=tuple(takers))

    def spell(self, row: Row, bearers: tuple[str, ...]) -> Iterator[Extra]:
        gems = {element: number for column, element in _GEMS.items() if (number := row.number(f"mana{column}"))}
        price = ", ".join(f"{'X' if number == _X else number} {element}" for element, number in gems.items())
        card = replace(
            _power(row, Kind.SPELL, ("gems", price)),
            elements=tuple(element for element in gems if element in ELEMENTS.values()),
            intensity=row.number("puissance"),
        )
        yield self._limited(row, card, row.text("voie"), bearers)

    def miracle(self, row: Row, bearers: tuple[str, ...]) -> Iterator[Extra]:
        card = replace(_power(row, Kind.MIRACLE), aspects=tuple(map(row.number, ASPECTS)))
        card = self._limited(row, card, row.text("culte"), bearers)
        cults = [cult for _, cult in sorted(one for name in bearers for one in self._later_cults[name])]
        if card.paths and "universal" not in card.paths and not {*cults} <= {*card.paths}:
            self._notes.guess(
                row, tr("a miracle linked to a faithful of a people that is not in the book is opened to his cult")
            )
            card = replace(card, paths=tuple(dict.fromkeys((*card.paths, *cults))))
        yield card

    def artefact(self, row: Row, bearers: tuple[str, ...]) -> Iterator[Extra]:
        people, scope = french.people_named(row.text("armee")), slug(row.text("special"))
        card = Extra(
            kind=Kind.ARTEFACT,
            name=row.name,
            cost=row.number("points"),
            other_cost=row.number("npoints") or None,
            text=_text(row, "effet"),
        )
        if slug(row.name).startswith("vertus-") and (parts := _VIRTUE.split(row.text("effet")))[1:]:
            self._notes.guess(row, tr("a card of several virtues is split into a card for each"))
            for name, path, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                cults = (french.cult_named(path.removeprefix("Culte ")),) if path else ()
                yield replace(card, kind=Kind.VIRTUE, name=name, text=text, paths=cults, bearers=bearers)
        elif bearers or scope == "tous":
            # Links may reach those whom another army has enlisted, so a people would be too narrow.
            yield replace(card, bearers=bearers)
        elif scope == "reserve":
            yield replace(card, bearers=self._reserved(row, row.text("figurine"), people))
        else:
            yield replace(card, peoples=(people,) if people else ())

    def capacity(self, row: Row, bearers: tuple[str, ...]) -> Iterator[Extra]:
        name, text = row.name, _text(row, "description")
        if not slug(name + text):
            self._notes.guess(row, tr("a blank capacity stands for none, and is no card"))
            return
        if not slug(name):
            self._notes.guess(row, tr("a capacity with no name takes its first line, or its fighter's name"))
            heading = text.partition("\n")[0].rstrip(".")
            name = heading if len(heading) <= 60 or not bearers else bearers[0]
        if not bearers:
            self._notes.guess(row, tr("no fighter has this capacity, so it is listed but offered to nobody"))
        yield Extra(kind=Kind.CAPACITY, name=name, text=text, bearers=bearers or NOBODY)
