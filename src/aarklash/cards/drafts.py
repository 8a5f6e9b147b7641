"""A draft is an army file's content with its own copy of every card. Unlike the file, it may have no cards yet."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import Army, Points
from aarklash.cards.army_files import army_as_data, profile_as_data
from aarklash.cards.entries import Entries, Units, card_of, listed, plans
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.profiles import Name, Names, Profile, slug
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr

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
        raise BadInput(tr("the army cannot be read: {error}", error=cause_of(error))) from None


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
