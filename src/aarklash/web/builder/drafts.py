"""A draft is an army file's content with its own copy of every card. Unlike the file, it may have no cards yet."""

import re
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import Army, Points
from aarklash.cards.army_files import army_as_data, as_toml, profile_as_data, read_extras, read_fighters
from aarklash.cards.documents import Document
from aarklash.cards.entries import Entries, Units, card_of, listed, plans
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.folders import home
from aarklash.cards.profiles import Name, Names, Profile, slug
from aarklash.kernel.errors import BadInput, Refused
from aarklash.kernel.files import write_whole
from aarklash.kernel.language import tr
from aarklash.web.wording import page_words

Data = dict[str, Any]


class Draft(Struct, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    name: Name
    edition: Name = DEFAULT_EDITION
    people: Name
    points: Points | None = None
    format: Name | None = None
    waived: Names = ()
    affiliation: Affiliation | None = None
    cards: Entries = ()
    units: Units = ()
    fighters: Annotated[dict[Name, Profile], Meta(max_length=500)] = {}
    extras: Annotated[dict[Name, Extra], Meta(max_length=1000)] = {}

    def army(self, *, host: bool) -> Army:
        """As `read_army` will read it once it is saved."""
        entries = listed(self.cards, self.units)
        wanted = {slug(name) for one in entries for field in LISTS.values() for name in getattr(one.entry, field)}
        known = (*library.extras(own=host and bool(wanted)).values(), *self.extras.values())
        copies = {(one.kind, name): one for one in known if (name := _slug(one.name)) in wanted}
        head = {field: getattr(self, field) for field in ("name", "edition", "people", "points", "format", "waived")}
        try:
            cards = tuple(card_of(one, lambda key, _: self.fighters[key], copies) for one in entries)
            return Army(**head, cards=cards, affiliation=self.affiliation, units=plans(self.units))
        except KeyError as error:
            raise BadInput(tr("the army, at cards: it has no copy of the fighter {error}", error=error)) from None
        except ValueError as error:
            raise BadInput(tr("the army, at cards: {error}", error=error)) from None


_slug = lru_cache(maxsize=8192)(slug)


def read_draft(data: Mapping[str, Any]) -> Draft:
    try:
        return msgspec.json.decode(msgspec.json.encode(data), type=Draft)
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError) as error:
        raise BadInput(tr("the army cannot be read: {error}", error=error)) from None


def as_draft(army: Army, *, host: bool, old: Draft | None = None) -> Data:
    """Its copies keep the ids that they have in `old`, or else take those of the library."""
    old = old or Draft(name=army.name, people=army.people)
    cards = [*library.fighters(own=host).items(), *library.extras(own=host).items()]
    ids = {one: key for key, one in reversed(cards) if key not in old.fighters and key not in old.extras}
    ids |= {one: key for key, one in (*old.fighters.items(), *old.extras.items())}
    data = army_as_data(army, ids)
    # A file written by hand may hold cards that its list does not use.
    fighters = {key: profile_as_data(one) for key, one in old.fighters.items()} | data.get("fighters", {})
    extras = msgspec.to_builtins(old.extras) | data.get("extras", {})
    return {"cards": [], **data, "fighters": fighters, "extras": extras}


class Cabinet:
    """The host's armies. One with no cards is kept as `ID.draft`, since an army file needs a card."""

    def __init__(self) -> None:
        self._lock = RLock()
        # By id: who saved it last, the number of his request, and the version that it made.
        self._last: dict[str, tuple[str, int, str]] = {}

    def files(self, *, host: bool) -> dict[str, Path]:
        empty = sorted((home() / "armies").glob("*.draft")) if host else []
        return library.army_files(own=False) | {path.stem: path for path in empty} | self._own(host=host)

    def _own(self, *, host: bool) -> dict[str, Path]:
        return {key: path for key, path in library.army_files(own=host).items() if not is_starter(path)}

    def open(self, key: str, *, host: bool) -> Data:
        with self._lock:
            path = self.files(host=host).get(key)
            if path is None:
                raise BadInput(page_words()["armies.no-such-army"].format(id=key))
            document = Document(path)
            if path.suffix == ".draft":
                data: Data = {"cards": [], "fighters": {}, "extras": {}} | document.data
                read_draft(data)
            else:
                army = library.load_army(path)
                fighters, extras = read_fighters(document, document.data.get("people")), read_extras(document)
                old = Draft(name=army.name, people=army.people, fighters=fighters, extras=extras)
                data = as_draft(army, host=host, old=old)
            return {"id": key, "data": data, "version": _version(path), "starter": is_starter(path)}

    def create(self, data: Data) -> Data:
        wanted = slug(slug(read_draft(data).name).encode("ascii", "ignore").decode()[:45]) or "army"
        with self._lock:
            taken = {key.casefold() for key in self.files(host=True)}
            keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
            key = next(key for key in keys if key not in taken and not _DEVICES.fullmatch(key))
            return self.save(key, data, None)

    def save(self, key: str, data: Data, base: str | None, writer: str = "", serial: int = 0) -> Data:
        """Refuses to replace a version other than `base`, unless `writer` himself made it and missed the reply."""
        draft = read_draft(data)
        draft.army(host=True)
        with self._lock:
            old = self.files(host=True).get(key)
            now = old and _version(old)
            last_writer, last_serial, last_version = self._last.get(key, ("", 0, ""))
            if writer and (last_writer, last_version) == (writer, now):
                if serial <= last_serial:
                    return {"id": key, "version": now}
            elif old and (now != base or is_starter(old)):
                raise Refused(page_words()["armies.changed-elsewhere"])
            path = self._write(key, draft, data, old)
            self._last[key] = (writer, serial, _version(path))
            return {"id": key, "version": self._last[key][2]}

    def _write(self, key: str, draft: Draft, data: Data, old: Path | None) -> Path:
        data = {field: value for field, value in data.items() if value not in (None, [], {})}
        try:
            # Saving would lose a hand-written file's comments.
            if old and re.search(rb"""(?m)^(?:[^"'#\n]|"[^"\n]*")*#""", text := old.read_bytes()):
                write_whole(old.with_name(f"{old.name}.bak"), text)
            if draft.cards or draft.units:
                path = library.save_army(key, data)
            else:
                path = old.with_suffix(".draft") if old else library.army_path(key).with_suffix(".draft")
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, as_toml(data).encode())
            if old and old != path:
                old.unlink()
        except OSError as error:
            raise BadInput(
                tr("{filename}: cannot be saved: {cause}", filename=error.filename, cause=error.strerror)
            ) from None
        return path

    def delete(self, key: str) -> None:
        with self._lock:
            path = self.files(host=True).get(key)
            if path is None or path.suffix != ".draft":
                return library.delete_army(key)
            try:
                return path.unlink()
            except OSError as error:
                raise BadInput(tr("{path}: cannot be deleted: {cause}", path=path, cause=error.strerror)) from None


_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def is_starter(path: Path) -> bool:
    return path.parent != home() / "armies"


def _version(path: Path) -> str:
    try:
        return sha256(path.read_bytes()).hexdigest()[:24]
    except OSError as error:
        raise BadInput(tr("{path}: cannot be read: {cause}", path=path, cause=error.strerror)) from None
