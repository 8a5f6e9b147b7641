"""An army put together from a typed list, with its names matched to the library's."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from aarklash.cards import cells as cell
from aarklash.cards import french
from aarklash.cards.affiliations import affiliation_named
from aarklash.cards.armies import MOST_FIGHTERS, MOST_IN_UNITS, ON_A_CARD, Army, Card
from aarklash.cards.entries import Formation
from aarklash.cards.extras import LISTS, Extra, Kind, by_name, copies_named
from aarklash.cards.importers.haul import Haul, Knowledge
from aarklash.cards.naming import in_english
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.wording import retyped_people
from aarklash.kernel.causes import cause_of
from aarklash.kernel.documents import VERSION, newer_version
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.naming import term

GIVEN = "given"
IN_A_UNIT, OF_A_UNIT = ("leaders", "posts"), ("front", "formation")
# A name this like one other, out of 100, is taken for it. One less like it is only suggested.
_SURE, _LIKELY = 88, 60
# Looking for a near name is slow, and no army's list has this many mistakes.
MOST_UNKNOWN = 500


def check_version(text: str, place: str) -> None:
    # A spreadsheet may write 1 as 1.0.
    if not re.fullmatch(rf"{VERSION}(?:[.,]0+)?", text):
        raise BadInput(tr("{place}: {cause}", place=place, cause=newer_version()))


def _key(name: str) -> str:
    """The same for "Ford spearmen" and "the ford spearman"."""
    words = [word.removesuffix("s") for word in slug(name[:300]).split("-") if word != "the"]
    return " ".join(f"{word[:-3]}man" if word.endswith("men") else word for word in words) or name


def _closest(name: str, known: Iterable[str]) -> tuple[str | None, bool]:
    """The nearest key, and whether it is near enough, and far enough ahead, to be taken."""
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a mistake

    key, keys = _key(name), list(known)
    close = process.extract(key, keys, scorer=fuzz.token_sort_ratio, limit=2, score_cutoff=_LIKELY)
    if close and close[0][1] >= _SURE:
        return close[0][0], len(close) == 1 or close[1][1] < close[0][1] - 3
    # "Spearman" for the only kind of spearman.
    if within := [one for one in keys if f" {key} " in f" {one} "]:
        return min(within, key=len), len(within) == 1 and len(key) > 3
    return (close[0][0] if close else None), False


class _Given(Struct, forbid_unknown_fields=True):
    figures: dict[str, float] = {}
    summons: dict[str, Profile] = {}


def _given(text: str) -> dict[str, Any]:
    """What the book leaves to a card, as an export writes it."""
    try:
        given = json.decode(text, type=_Given)
    except (ValueError, RecursionError) as error:
        raise cell.Unreadable(tr("Given: {error}", error=cause_of(error))) from None
    return {"figures": tuple(given.figures.items()), "summons": tuple(given.summons.items())}


def _affiliation(text: str) -> Any:
    """By its name, or whole as an export writes it."""
    try:
        return json.decode(text) if text.startswith("{") else to_builtins(affiliation_named(text))
    except (BadInput, ValueError, RecursionError) as error:
        raise cell.Unreadable(tr("Affiliation: {error}", error=cause_of(error))) from None


@dataclass
class Entry:
    """`choices` are the cards that its name may mean, by id."""

    place: str
    choices: dict[str, Profile]
    count: int = 1
    cost: int | None = None
    lists: dict[str, list[Any]] = field(default_factory=dict)
    # Its Unit, and what it is there, as fields of a card.
    standing: dict[str, Any] = field(default_factory=dict)


@dataclass
class Muster:
    knowledge: Knowledge
    haul: Haul
    exact: bool = False
    head: dict[str, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    # The cards that the list itself spells out.
    fighters: dict[str, Profile] = field(default_factory=dict)
    extras: list[Extra] = field(default_factory=list)
    unknown: int = 0
    units: list[dict[str, Any]] = field(default_factory=list)
    _own: dict[str, dict[str, Profile]] = field(default_factory=dict)

    @property
    def of_units(self) -> bool:
        edition = cell.unquoted(self.head.get("edition", self.knowledge.edition)).lower()
        return bool(self.units) or edition in self.knowledge.of_units

    def spell_out(self, key: str, profile: Profile) -> None:
        self.fighters[key] = self._own.setdefault(_key(key), {})[key] = profile

    def enlist(self, entry: Entry) -> None:
        """It joins the latest Unit, if there is one."""
        if self.units:
            entry.standing["unit"] = len(self.units) - 1
        self.entries.append(entry)

    def begin_unit(self, name: str) -> None:
        self.units.append({"name": cell.unquoted(name) or None})

    def shape(self, field: str, text: str) -> None:
        """The latest Unit's front or formation. It raises `Unreadable`."""
        if not self.units:
            raise cell.Unreadable(tr('no line such as "Unit 1:" above it, to have this {field}', field=field))
        if field == "front":
            self.units[-1]["front"] = cell.number(field, text)
        elif slug(text) in tuple(Formation):
            self.units[-1]["scattered"] = slug(text) == Formation.SCATTERED
        else:
            raise cell.Unreadable(tr('Formation is "{text}", which is neither close nor scattered', text=text[:60]))

    def _appoint(self, entry: Entry, field: str, text: str) -> None:
        if not (self.of_units or self.exact):
            raise cell.Unreadable(tr("only an army of Units has {field}", field=cell.label_of(field)))
        if field == "leaders":
            if (leaders := cell.number(field, text)) > entry.count:
                raise cell.Unreadable(
                    tr(
                        "it has {leaders} {leaders:Leader|Leaders}, and a count of only {count}",
                        leaders=leaders,
                        count=entry.count,
                    )
                )
            entry.standing[field] = leaders
            return
        known = {slug(name): post for post, name in cell.POSTS.items()}
        for name in cell.items(text):
            if slug(name) not in known:
                raise cell.Unreadable(
                    tr(
                        '"{name}" is no post; there are {names}',
                        name=name[:60],
                        names=tr(" and ").join(cell.POSTS.values()),
                    )
                )
            entry.standing[known[slug(name)]] = True

    @cached_property
    def _named(self) -> dict[str, dict[str, Profile]]:
        named: dict[str, dict[str, Profile]] = {}
        for key, one in self.knowledge.fighters.items():
            named.setdefault(_key(one.name), {})[key] = one
        return named

    @cached_property
    def _families(self) -> dict[str, dict[str, Profile]]:
        """Players leave out the bracket of "Guard (2) Spear"."""
        named: dict[str, dict[str, Profile]] = {}
        for key, one in self.knowledge.fighters.items():
            named.setdefault(_key(one.name.partition("(")[0] or one.name), {})[key] = one
        return named

    @cached_property
    def _extras(self) -> dict[str, list[Extra]]:
        named: dict[str, list[Extra]] = {}
        for one in (*self.extras, *self.knowledge.book, *self.knowledge.extras.values()):
            named.setdefault(_key(one.name), []).append(one)
        return named

    def _closest(self, name: str, known: Iterable[str], place: str) -> tuple[str | None, bool]:
        self.unknown += 1
        if self.unknown > MOST_UNKNOWN:
            raise BadInput(
                tr(
                    "{place}: past the limit of {limit} searches for names that the library lacks",
                    place=place,
                    limit=MOST_UNKNOWN,
                )
            )
        return _closest(name, known)

    def fighters_named(self, name: str) -> dict[str, Profile]:
        for cards in (self.fighters, self.knowledge.fighters):
            if name in cards:
                return {name: cards[name]}
        found = self._own.get(_key(name)) or self._named.get(_key(name))
        return found or next(filter(None, (self._named.get(_key(one)) for one in in_english(name))), {})

    def fighters_like(self, name: str, place: str) -> dict[str, Profile]:
        """It raises `Unreadable`, with the nearest name, if none is near enough."""
        if found := self.fighters_named(name):
            return found
        named = self._families | self._named | {_key(key): {key: one} for key, one in self.fighters.items()}
        key, sure = self._closest(name, named, place)
        nearest = key and next(iter(named[key].values())).name
        if key is None or not sure:
            hint = tr(' (did you mean "{nearest}"?)', nearest=nearest) if nearest else ""
            raise cell.Unreadable(tr('no card in the library is named "{name}"{hint}', name=name[:200], hint=hint))
        meant = nearest if len(named[key]) == 1 else (nearest or "").partition(" (")[0]
        if meant != name:
            self.haul.warnings.append(tr('{place}: "{name}" is read as "{meant}"', place=place, name=name, meant=meant))
        return named[key]

    def extra_named(self, name: str, kinds: Iterable[Kind] = Kind) -> Extra | None:
        for kind in kinds:
            for key in (_key(name), _key(french.english_extra(name, kind) or name)):
                if found := next((one for one in self._extras.get(key, ()) if one.kind is kind), None):
                    return found
        return None

    def extra_like(self, name: str, place: str, kinds: Iterable[Kind] = Kind) -> Extra | None:
        if found := self.extra_named(name, kinds):
            return found
        if found := next(filter(None, (self.extra_named(one, kinds) for one in in_english(name))), None):
            return found
        named = {key: one for key, cards in self._extras.items() for one in cards if one.kind in kinds}
        key, sure = self._closest(name, named, place)
        if key is None or not sure:
            return None
        self.haul.warnings.append(
            tr('{place}: "{name}" is read as "{named}"', place=place, name=name, named=named[key].name)
        )
        return named[key]

    def give(self, entry: Entry, field: str, text: str, place: str) -> None:
        """Add the names in `text` to one of a card's lists. It raises `Unreadable` for an unknown fighter."""
        if field in IN_A_UNIT:
            self._appoint(entry, field, text)
            return
        if field == GIVEN:
            entry.standing |= _given(text)
            return
        kinds = [kind for kind in Kind if LISTS[kind] == field]
        for name in cell.items(text)[: MOST_FIGHTERS + 1]:
            one: Any = name
            if not kinds:
                one = self._choose(
                    Entry(place, self.fighters_like(name, place)), next(iter(entry.choices.values())).people
                )
            elif not self.exact and (found := self.extra_like(name, place, kinds)):
                one = found.name
            elif not self.exact:
                self.haul.warnings.append(
                    tr(
                        '{place}: no {kinds} is named "{name}"; it is kept, and not enforced',
                        place=place,
                        kinds=term(kinds[0], kinds[0]).lower(),
                        name=name,
                    )
                )
            entry.lists.setdefault(field, []).append(one)

    def _choose(self, entry: Entry, people: str | None) -> Profile:
        choices = entry.choices
        priced = {key: one for key, one in choices.items() if entry.cost in (one.cost, one.cost * entry.count)}
        choices = priced or choices
        choices = {key: one for key, one in choices.items() if one.people == people} or choices
        key, chosen = next(iter(choices.items()))
        if len(set(choices.values())) > 1:
            others = ", ".join(list(choices)[1:6])
            self.haul.warnings.append(
                tr(
                    '{place}: "{name}" is read as {key}; write the id for {others}',
                    place=entry.place,
                    name=chosen.name,
                    key=key,
                    others=others,
                )
            )
        if entry.cost is not None and not (priced or entry.lists or self.exact):
            total = chosen.cost * entry.count
            self.haul.warnings.append(
                tr(
                    "{place}: the list says {cost} A.P., and the library {total}",
                    place=entry.place,
                    cost=entry.cost,
                    total=total,
                )
            )
        return chosen

    def _cards(self, entry: Entry, people: str | None, copies: Mapping[tuple[Kind, str], Extra]) -> list[Card]:
        lists: dict[str, Any] = {field: tuple(names) for field, names in entry.lists.items()}
        card = Card(
            self._choose(entry, people), entry.count, copies=copies_named(lists, copies), **(lists | entry.standing)
        )
        if self.exact or self.of_units or card.staff or card.crew or not ON_A_CARD < card.count <= MOST_FIGHTERS:
            return [card]
        counts = [min(ON_A_CARD, left) for left in range(card.count, 0, -ON_A_CARD)]
        self.haul.warnings.append(
            tr(
                "{place}: {count} fighters are put on {cards} cards",
                place=entry.place,
                count=card.count,
                cards=len(counts),
            )
        )
        return [replace(card, count=count) for count in counts]

    def army(self, name: str) -> Army:
        """It raises `Unreadable`."""
        most = MOST_IN_UNITS if self.of_units else MOST_FIGHTERS
        if (total := sum(entry.count for entry in self.entries)) > most:
            raise cell.Unreadable(
                tr("{total} fighters are over the limit of {most} for an army", total=total, most=most)
            )
        for entry in self.entries if self.of_units else ():
            if "unit" not in entry.standing:
                entry.standing["unit"] = len(self.units)
                self.units.append({})
        head: dict[str, Any] = {field: cell.unquoted(text) for field, text in self.head.items()}
        peoples: Counter[str] = Counter()
        for entry in self.entries:
            peoples.update(dict.fromkeys((one.people for one in entry.choices.values()), entry.count))
        people = head.get("people") or peoples.most_common(1)[0][0]
        if "people" in head:
            people = retyped_people(people) if self.exact else french.people_named(people) or slug(people)
        library = () if self.exact or not any(entry.lists for entry in self.entries) else self.knowledge.extras.values()
        copies = by_name((*library, *self.extras))
        data = {
            "name": head.get("name") or name[:200],
            "edition": head.get("edition", self.knowledge.edition).lower(),
            "people": people,
            "points": cell.number("limit", head["limit"]) if "limit" in head else None,
            "format": head.get("format"),
            "waived": cell.items(self.head.get("waived", "")),
            "affiliation": _affiliation(head["affiliation"]) if "affiliation" in head else None,
            "cards": to_builtins([card for entry in self.entries for card in self._cards(entry, people, copies)]),
            "units": self.units,
        }
        return cell.checked(data, Army)
