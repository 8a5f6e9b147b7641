"""From a typed card to a profile: French put into English, defaults filled in, and a note of each guess."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from aarklash.cards import cells as cell
from aarklash.cards import french
from aarklash.cards.profiles import Profile, Rank, Role, slug
from aarklash.kernel.language import tr

MOST_LETTERS = 2000
NO_PEOPLE = "unaligned"
_RANGE = r"\d{1,4}(?:[.,]\d)?"
# As cards print it: "Bow/STR 3, 20-40-60".
WEAPON = re.compile(
    rf"(?i)(?P<name>[^\W\d][^\d,;.:/(|]{{0,60}}?) ?[/:(,]? ?\b(?:STR|FOR) ?:? ?(?P<str>\d+) ?[,;.]? ?"
    rf"(?:(?:ranges?|port[ée]es?) ?:? ?)?(?P<ranges>{_RANGE} ?[-/] ?{_RANGE} ?[-/] ?{_RANGE})(?: ?cm)?\)?"
)


def weapon_cells(found: re.Match[str]) -> dict[str, str]:
    return {"weapon": found["name"].strip(), "weapon_str": found["str"], "ranges": found["ranges"]}


def retyped_people(written: str) -> str:
    """In an export, a people stays as it is, unless someone has typed "Alahan" for alahan."""
    return slug(written) if french.people_named(written[:200]) == slug(written) else written


@dataclass
class Wording:
    """How the cards of one file are read. With `exact`, it is an export, and nothing is translated or guessed."""

    enforces: Callable[[str], bool] | None = None
    in_french: bool = False
    exact: bool = False
    people: str | None = None
    # The places of each remark.
    notes: dict[str, list[str]] = field(default_factory=dict)

    def note(self, place: str, remark: str) -> None:
        self.notes.setdefault(remark, []).append(place)

    def warnings(self) -> list[str]:
        return [
            tr("{place} and {count} more: {remark}", place=places[0], count=len(places) - 1, remark=remark)
            if places[1:]
            else tr("{place}: {cause}", place=places[0], cause=remark)
            for remark, places in self.notes.items()
        ]

    def profile(self, cells: Mapping[str, str], place: str) -> Profile:
        """It raises `Unreadable`."""
        cells = dict(cells)
        if not self.exact and (long := next((field for field in cells if len(cells[field]) > MOST_LETTERS), None)):
            raise cell.Unreadable(
                tr(
                    "{field} is longer than the limit of {limit} characters",
                    field=cell.label_of(long),
                    limit=MOST_LETTERS,
                )
            )
        for holder in () if self.exact or "ranges" in cells else ("weapon", "equipment"):
            if found := WEAPON.search(text := cells.get(holder, "")):
                cells |= {holder: f"{text[: found.start()]},{text[found.end() :]}"} | weapon_cells(found)
                break
        data = cell.values(cells)
        remarks = [] if self.exact else self._translate(data, cells)
        if self.exact and "people" in data:
            data["people"] = retyped_people(data["people"])
        profile = cell.profile_from(data)
        self.note_abilities(profile, place)
        for remark in remarks:
            self.note(place, remark)
        return profile

    def note_abilities(self, profile: Profile, place: str) -> None:
        for one in profile.abilities:
            if self.enforces and not self.enforces(one):
                self.note(place, tr('the ability "{one}" is not enforced, and stays on the card as text', one=one))

    def _translate(self, data: dict[str, Any], cells: Mapping[str, str]) -> list[str]:
        remarks = []
        if "cost" not in data:
            data["cost"] = 0
            remarks.append(tr("no cost is given, so it is 0"))
        if written := data.get("people"):
            data["people"] = french.people_named(written[:200]) or slug(written) or written
        else:
            data["people"] = self.people or NO_PEOPLE
            remarks.append(tr('no people is given, so it is "{people}"', people=data["people"]))
        if "rank" in data and data["rank"] not in tuple(Rank):
            if "character" not in data and re.search(r"champion|character|personnage", data["rank"]):
                data["character"] = True
            if not (rank := french.rank_named(cells["rank"])):
                remarks.append(tr('"{rank}" is not a rank, so it is regular', rank=cells["rank"]))
            data["rank"] = rank or Rank.REGULAR
        # Spreadsheets often have 0 for what a card lacks.
        for lacking in (
            "aim",
            "fear",
            "pow",
            "aura",
            "mov_flying",
            "other_cost",
            *(("cou",) if data.get("fear") else ()),
        ):
            if data.get(lacking) == 0 and not (lacking == "aim" and "weapon" in data):
                del data[lacking]
        if data.get("aim") and "weapon" not in data:
            remarks.append(tr("has AIM but no weapon with a STR and three ranges, so cannot fire"))
        data["abilities"] = [one for text in data.get("abilities", ()) for one in self._ability(text, data, remarks)]
        data["equipment"] = [self._equipment(text) for text in data.get("equipment", ())]
        data["elements"] = [
            one for text in data.get("elements", ()) for one in french.elements_in(text) or [slug(text)]
        ]
        data["paths"] = [french.path_named(text) or slug(text) for text in data.get("paths", ())]
        if "cult" in data:
            data["cult"] = french.cult_named(data["cult"])
        return remarks

    def _ability(self, text: str, data: dict[str, Any], remarks: list[str]) -> tuple[str, ...]:
        if not self.in_french and (self.enforces is None or self.enforces(text)):
            return (text,)
        if role := french.role_named(text):
            data.setdefault("role", Role(role))
            return tuple(f"Leadership/{reach}" for reach in re.findall(r"\d+", text)[:1])
        english = french.english_abilities(text)
        if english and (not self.in_french or french.misspelt(text)):
            remarks.append(tr('"{text}" is read as {names}', text=text, names=", ".join(english)))
        return english or (text,)

    def _equipment(self, text: str) -> str:
        if self.enforces is None or self.enforces(text):
            return text
        english = french.english_ability(text)
        return english if english and self.enforces(english) and not french.misspelt(text) else text
