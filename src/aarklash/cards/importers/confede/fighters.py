"""The rows of figurine.xlsx as profiles."""

import re
from functools import cache
from typing import Any

from msgspec.structs import replace

from aarklash.cards import french
from aarklash.cards.importers.confede.equipment import read_equipment
from aarklash.cards.importers.confede.mentions import printed_and_implied
from aarklash.cards.importers.confede.mystics import Mystics, whole_length
from aarklash.cards.importers.confede.notes import Notes, Row, checked
from aarklash.cards.importers.confede.stature import stature
from aarklash.cards.importers.confede.tables import Tables
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.profiles import Profile, Rank, Role, slug
from aarklash.cards.wording import MOST_LETTERS
from aarklash.kernel.language import tr
from aarklash.kernel.naming import term

Fighters = list[tuple[Row, Profile]]
_FIGURES = {
    "ini": "initiative",
    "att": "attaque",
    "strength": "force",
    "defence": "defense",
    "res": "resistance",
    "dis": "discipline",
    "cost": "points",
}
_CONCENTRATED = {
    "mouvement": "MOV",
    "mouvementvol": "MOV",
    "initiative": "INI",
    "attaque": "ATT",
    "force": "STR",
    "defense": "DEF",
    "resistance": "RES",
    "tir": "AIM",
    "courage": "COU",
    "peur": "FEAR",
    "discipline": "DIS",
}
_NEAREST_RANKS = {
    "machine-de-guerre": Rank.SPECIAL,
    "titan": Rank.CREATURE,
    "fidele": Rank.DEVOUT,
    "mythique": Rank.LIVING_LEGEND,
}
_GATHERINGS = ("eagle-concord", "dun-scaith")
_NAMING = ("Personal enemy", "Blood brother")


def read_fighters(tables: Tables, knowledge: Knowledge, notes: Notes) -> Fighters:
    reader, found = _Reader(tables, knowledge, notes), []
    for row in tables["figurine"]:
        with notes.reading(row):
            found.append((row, checked(reader.profile(row))))
    if reader.implied:
        notes.warn(
            tr(
                "{implied} {implied:ability in parentheses is|abilities in parentheses are} implied, "
                "and left to the third edition's own rules",
                implied=reader.implied,
            )
        )
    notes.warn(
        tr("The database has no bases: but for the guesses below, Large is a creature base and the rest infantry")
    )
    return reader.sized(found)


class _Reader:
    def __init__(self, tables: Tables, knowledge: Knowledge, notes: Notes) -> None:
        knowledge = knowledge._replace(enforces=cache(knowledge.enforces))
        self._knowledge, self._notes, self._mystics = knowledge, notes, Mystics(tables["figurine"], notes)
        self._peoples = {
            row.key(): french.people_named(row.name) or slug(row.name) for row in tables["figurine_peuple"]
        }
        self._ranks = {row.key(): row.name for row in tables["figurine_rang"]}
        self._capacities = {row.key(): row.text("description") for row in tables["figurine_capacite"]}
        self._names = {word for row in tables["figurine"] for word in slug(row.name).split("-")}
        self._in_order = sorted(self._names)
        self.implied = 0

    def profile(self, row: Row) -> Profile:
        if not row.name:
            raise ValueError(tr("nom is empty"))
        if max(len(row.text("competence")), len(row.text("equipement"))) > MOST_LETTERS:
            raise ValueError(
                tr("competence or equipement is longer than the limit of {limit} characters", limit=MOST_LETTERS)
            )
        if not (people := self._peoples.get(row.key("figurine_peuple_index"))):
            raise ValueError(
                tr('figurine_peuple.xlsx has no people "{key}"', key=row.key("figurine_peuple_index")[:40])
            )
        printed, implied = printed_and_implied(row.text("competence"))
        capacity = self._capacities.get(row.key("figurine_capacite_index"), "")
        fields: dict[str, Any] = {field: row.number(column) for field, column in _FIGURES.items()}
        fields["aim"] = row.number("tir") or None
        fields |= read_equipment(row, capacity, self._knowledge, self._notes)
        fields |= self._marksman(row, printed, fields) or self._mystics.magic(row, printed)
        fields |= self._mystics.faith(row, printed) | self._abilities(row, printed) | self._morale(row, fields)
        self.implied += len(implied)
        if not fields["cost"]:
            self._notes.guess(row, tr("a cost of 0 is kept"))
        return Profile(
            **fields,
            name=row.name,
            people=people,
            rank=self._rank(row),
            character=row.number("figurine_type_index") == 1,
            other_cost=row.number("npoints") or None,
            mov=row.length("mouvement"),
            mov_flying=whole_length(row, "mouvementvol", self._notes) or None,
        )

    def _marksman(self, row: Row, printed: list[str], fields: dict[str, Any]) -> dict[str, Any]:
        """His AIM, if it has slipped into the column of POW."""
        if fields["weapon"] is None or fields["machine"] or row.number("tir"):
            return {}
        if row.number("pouvoir") and not re.search("initie|adepte|maitre-d|virtu|-mage", slug(" ".join(printed))):
            self._notes.guess(row, tr("POW with a range weapon, but with no magic and no AIM, is read as AIM"))
            return {"aim": row.number("pouvoir")}
        self._notes.guess(row, tr("a range weapon without AIM cannot be fired"))
        return {}

    def _morale(self, row: Row, fields: dict[str, Any]) -> dict[str, Any]:
        courage, fear = row.number("courage"), row.number("peur")
        if courage and fear:
            self._notes.guess(row, tr("of COU and FEAR, only FEAR is kept"))
        if fear:
            return {"fear": fear}
        return {} if fields["machine"] and not courage else {"cou": courage}

    def _rank(self, row: Row) -> Rank:
        name = self._ranks.get(row.key("figurine_rang_index"), row.key("figurine_rang_index"))
        rank = french.rank_named(name)
        if rank is None:
            rank = _NEAREST_RANKS.get(slug(name), Rank.REGULAR)
            self._notes.guess(
                row,
                tr(
                    'the rank "{name}" is not of the third edition, and is read as {rank}',
                    name=name[:40],
                    rank=term(rank, rank),
                ),
            )
        return rank

    def _abilities(self, row: Row, printed: list[str]) -> dict[str, Any]:
        abilities: list[str] = []
        role: Role | None = None
        for mention in printed:
            # The access belongs to the machine.
            french_name = re.sub(r" ?\(acc[èe]s [^()]*\)", "", mention)
            if own := french.role_named(mention):
                role, french_name = own, f"Commandement/{mention.partition('/')[2] or 10}"
            english = [self._completed(row, one, mention) for one in french.english_abilities(french_name)]
            understood = bool(english) and all(map(self._knowledge.enforces, english))
            self._notes.mentions[understood] += 1
            if not understood:
                self._notes.unmapped(row, re.sub(r" ?/ ?[-+]?\d.*", "", mention))
            abilities += english if understood else [mention]
        return {"abilities": tuple(dict.fromkeys(abilities)), "role": role}

    def _completed(self, row: Row, english: str, mention: str) -> str:
        name, _, x = english.partition("/")
        if name == "Concentration" and "(" not in x:
            marked = dict.fromkeys(stat for column, stat in _CONCENTRATED.items() if row.number(f"conc{column}"))
            if marked:
                return f"{english} ({', '.join(marked)})"
            self._notes.guess(row, tr("no characteristic is marked for Concentration"))
        if name in _NAMING and slug(x).split("-")[0] not in self._names:
            return f"{name}/{self._respelt(row, x)}"
        # A Survival instinct of 6 is the book's own.
        if not x and re.search(r"/ ?\d", mention) and not (name == "Survival instinct" and mention.endswith("6")):
            self._notes.guess(row, tr("{name} has no figure in the third edition, and plays without it", name=name))
        return english

    def _respelt(self, row: Row, name: str) -> str:
        from rapidfuzz import fuzz, process  # slow to import

        close = process.extractOne(slug(name), self._in_order, scorer=fuzz.ratio, score_cutoff=85)
        if close is None:
            self._notes.guess(row, tr("a Personal enemy or a Blood brother is no fighter of the database"))
            return name
        self._notes.guess(row, tr("a Personal enemy or a Blood brother is respelt as on his own card"))
        return close[0].title()

    def sized(self, fighters: Fighters) -> Fighters:
        """A fighter whom another army has enlisted is the size that he is at home."""
        guesses = {
            row: stature(
                card,
                row.key("taille"),
                titan=slug(self._ranks.get(row.key("figurine_rang_index"), "")) == "titan",
                enlisted=card.people in _GATHERINGS,
            )
            for row, card in fighters
        }
        natives = [(card.name, guesses[row]) for row, card in fighters if card.people not in _GATHERINGS]
        at_home = {slug(name.partition("(")[0]): guess for name, guess in natives}
        at_home |= {slug(name): guess for name, guess in natives}
        sized = []
        for row, card in fighters:
            guess = guesses[row]
            # His army's name follows his own, and a variant's may too.
            names = (card.name.rpartition("(")[0], card.name.partition("(")[0])
            twin = next(filter(None, (at_home.get(slug(name)) for name in names)), guess)
            if card.people in _GATHERINGS and not guess.reason and twin[:2] != guess[:2]:
                guess = twin._replace(reason=tr("as in their own peoples"))
            if guess.reason:
                self._notes.guess(
                    row,
                    tr(
                        "size and base guessed: {size} on {base} bases, {reason}",
                        size=term(guess.size, guess.size),
                        base=term(guess.base, guess.base),
                        reason=guess.reason,
                    ),
                )
            sized.append((row, replace(card, size=guess.size, base=guess.base)))
        return sized
