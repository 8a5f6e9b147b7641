"""Fielding a card in another edition than it was written for, with a report of what that took."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import MOST_FIGHTERS, Army, Card
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.messages import Message
from aarklash.kernel.naming import named

if TYPE_CHECKING:
    from aarklash.editions.base import Playable

Verb = Literal["changed", "assumed", "lost"]
_MOST_KEPT = 8192
_WITH_X = re.compile(r"(?P<name>.*?)(?:\s*/\s*(?P<x>.*)|\s+(?P<figure>[-+]?\d.*))?", re.DOTALL)


class Note(Struct, frozen=True):
    """`what` is the ability, the card or the field that it is about, and `rule` the id of its message."""

    kind: Verb
    rule: str
    what: str
    message: str


class Conversion(Struct, frozen=True):
    """A card as the `target` edition fields it. One of that edition's own has no notes."""

    name: str
    source: str
    target: str
    card: Profile | None
    notes: tuple[Note, ...]


class Draft:
    """A card on its way into an edition."""

    def __init__(self, card: Profile, edition: "Playable") -> None:
        self.card, self._edition = card, edition
        self.notes: list[Note] = []

    def note(self, kind: Verb, rule: str, what: str, **facts: Any) -> None:
        self.notes.append(note(self._edition, kind, rule, what, **facts))

    def change(self, **fields: Any) -> None:
        self.card = replace(self.card, **fields)

    def give(self, ability: str) -> None:
        if not self.card.prints(slug(ability)):
            self.change(abilities=(*self.card.abilities, ability))


def note(edition: "Playable", kind: Verb, rule: str, what: str, **facts: Any) -> Note:
    message = Message(f"conversion.{rule}", {"what": what, "target": edition.name, **facts})
    return Note(kind, rule, what, edition.words().say(message))


def _edition(key: str) -> "Playable | None":
    from aarklash.editions.lookup import edition_of, ruleset_for  # it imports every edition

    try:
        return edition_of(ruleset_for(key))
    except BadInput:
        return None


class Converter:
    """An edition's way in. It says only what it makes of others' cards, so no edition needs to know another.

    What it cannot play stays on the card as text. Files keep the card as it was written.
    """

    # By the slug of a name that the edition lacks: its own name for that ability, and the nearest that it has.
    # "{x}" stands for the card's X.
    renamed: ClassVar[Mapping[str, str]] = {}
    nearest: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # What other editions give unprinted, and this one gives by a rule with no name.
    implied: ClassVar[tuple[str, ...]] = ()
    affiliations: ClassVar[bool] = False
    most_fighters: ClassVar[int] = MOST_FIGHTERS
    # The editions whose cards it was made to use, so that their figures need no word.
    borrows_from: ClassVar[tuple[str, ...]] = ()

    def __init__(self, edition: "Playable") -> None:
        self.edition = edition
        self._done: dict[Profile, Conversion] = {}

    def adapt(self, draft: Draft) -> None:
        """Change what the edition needs changed, before the card's abilities are read."""

    def keeps(self, affiliation: Affiliation | None) -> bool:
        if affiliation is None:
            return False
        return self.affiliations if affiliation.edition is None else affiliation.edition == self.edition.id

    def is_own(self, card: Profile) -> bool:
        return (card.edition or DEFAULT_EDITION) == self.edition.id

    def suits(self, card: Profile) -> bool:
        """Whether a card is meant for this edition, as its own or as one that it borrows."""
        return (card.edition or DEFAULT_EDITION) in (self.edition.id, *self.borrows_from)

    def convert(self, card: Profile) -> Conversion:
        if card not in self._done:
            if len(self._done) >= _MOST_KEPT:
                self._done.clear()
            self._done[card] = self._convert(card)
        return self._done[card]

    def fighter(self, card: Profile) -> Profile:
        card = card if self.is_own(card) else self.convert(card).card or card
        costs = self.edition.house.costs
        return replace(card, cost=costs.get(slug(card.name), card.cost)) if costs else card

    def _convert(self, card: Profile) -> Conversion:
        key, target = card.edition or DEFAULT_EDITION, self.edition
        if self.is_own(card):
            return Conversion(card.name, key, target.id, card, ())
        source, draft = _edition(key), Draft(replace(card, edition=target.id), target)
        if key not in self.borrows_from:
            rule = "figures" if card.edition else "no-edition"
            draft.note("assumed", rule, "cost", source=source.name if source else key)
        self.adapt(draft)
        abilities = [new for one in draft.card.abilities for new in self._ability(draft, one, source)]
        # Most equipment is only description.
        equipment = [
            new
            for one in draft.card.equipment
            for new in (self._ability(draft, one, source) if source and source.enforces(one) else (one,))
        ]
        draft.change(abilities=tuple(dict.fromkeys(abilities))[:100], equipment=tuple(equipment)[:100])
        if source:
            self._unprinted(draft, source.innate(card))
        return Conversion(card.name, key, target.id, draft.card, tuple(draft.notes))

    def _unprinted(self, draft: Draft, before: list[str]) -> None:
        after = self.edition.innate(draft.card)
        needless = [name for name, near in self.nearest.items() if not near]
        for rule, names, others in (("gains", after, before), ("forgoes", before, (*after, *self.implied, *needless))):
            known = {slug(one).replace("-", "") for one in others}
            if only := [one for one in names if slug(one).replace("-", "") not in known]:
                draft.note("changed", rule, ", ".join(only))

    def _ability(self, draft: Draft, printed: str, source: "Playable | None") -> tuple[str, ...]:
        if self.edition.enforces(printed):
            return (printed,)
        for kind, rule, names in self._candidates(printed, source):
            if all(map(self.edition.enforces, names)):
                draft.note(kind, rule if names else "needless", printed, now=", ".join(names))
                return names
        draft.note("lost", "ability", printed)
        return (printed,)

    def _candidates(self, printed: str, source: "Playable | None") -> Iterator[tuple[Verb, str, tuple[str, ...]]]:
        parts = _WITH_X.fullmatch(printed.strip())
        name, x = (parts["name"], parts["x"] or parts["figure"] or "") if parts else (printed, "")
        # The card may use another of its own edition's names for it.
        effect = source.effect_of(printed) if source else None
        name = effect.name if effect else name
        own = self.renamed.get(slug(name), name)
        yield "changed", "renamed", (f"{own}/{x}" if x else own,)
        yield "changed", "renamed", (own,)
        if (near := self.nearest.get(slug(name))) is not None:
            yield "assumed" if near else "changed", "nearest", tuple(one.format(x=x) for one in near)

    def convert_extra(self, extra: Extra) -> Conversion:
        """A spell or the like names no edition, and plays wherever its name is known."""
        plays = self.edition.effect_of(extra) or extra.gives
        notes = () if plays else (note(self.edition, "lost", "extra", extra.name),)
        return Conversion(extra.name, DEFAULT_EDITION, self.edition.id, None, notes)

    def army(self, army: Army) -> Army:
        """The army as it takes the field. Doing this twice changes nothing more."""
        if len(profiles := army.profiles) > self.most_fighters:
            limit = tr(
                "the limit of {most_fighters} in {edition}", most_fighters=self.most_fighters, edition=self.edition.name
            )
            raise BadInput(
                tr("{name}: {count} fighters are over {limit}", name=army.name, count=len(profiles), limit=limit)
            )
        if army.affiliation is None and not self.edition.house.costs and all(map(self.is_own, profiles)):
            return army
        affiliation = army.affiliation if self.keeps(army.affiliation) else None
        solos = {slug(one.name): one.card for one in (affiliation.solos if affiliation else ())}

        def fielded(card: Card) -> Card:
            bought = [solos[name] for name in dict.fromkeys(map(slug, card.capacities)) if name in solos]
            staff, crew = (tuple(map(self.fighter, some)) for some in (card.staff, card.crew))
            copies = (*(one for one in card.copies if one not in bought), *bought)
            return replace(card, fighter=self.fighter(card.fighter), staff=staff, crew=crew, copies=copies)

        return replace(army, cards=tuple(map(fielded, army.cards)), affiliation=affiliation)

    def report(self, army: Army) -> list[Conversion]:
        """One for each of the army's fighters that is of another edition, and for an affiliation that has no place."""
        found = {one: self.convert(one) for one in army.profiles if not self.is_own(one)}
        for card in self.army(army).cards if found else ():
            for key, done in found.items():
                if done.card == card.fighter:
                    lost = (note(self.edition, "lost", "extra", one) for one in self.edition.unplayed(card))
                    found[key] = replace(done, notes=tuple(dict.fromkeys((*done.notes, *lost))))
        reports = list(found.values())
        if army.affiliation and not self.keeps(army.affiliation):
            dropped = note(self.edition, "lost", "affiliation", army.affiliation.name)
            reports.append(Conversion(army.name, army.edition, self.edition.id, None, (dropped,)))
        return reports


def summary(conversions: Iterable[Conversion]) -> list[Message]:
    """Each note once, with the names of all the cards that have it, the gravest first."""
    names: dict[Note, list[str]] = {}
    for one in conversions:
        for said in one.notes:
            names.setdefault(said, []).append(one.name)
    return [
        Message(
            "conversion-line.note",
            {"names": ", ".join(map(named, names[one])), "kind": one.kind, "message": one.message},
        )
        for one in sorted(names, key=lambda one: ("lost", "changed", "assumed").index(one.kind))
    ]
