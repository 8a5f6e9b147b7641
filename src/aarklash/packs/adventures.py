"""A pack's adventures: a hero's company and quest, and the chapters of his story (Incarnation, section 26)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from aarklash.cards.armies import MOST_FIGHTERS, Card
from aarklash.cards.entries import Entry, Listed, card_of
from aarklash.cards.extras import LISTS
from aarklash.cards.library import starter_fighters
from aarklash.cards.profiles import Name, Profile, slug
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.incarnation import limits
from aarklash.editions.skirmish.incarnation.terms import Prize, ScenarioCard, Shadow
from aarklash.kernel.documents import Place
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Pack
from aarklash.packs import shapes, shelf
from aarklash.packs.files import PackFile
from aarklash.packs.phrases import nearest, tidy
from aarklash.packs.reading import Reading
from aarklash.packs.rulesets import ruleset_with
from aarklash.packs.shapes import said

_PRIZES: dict[str, Literal["experience", "artefact", "spell"]] = {
    "experience": "experience",
    "artefact": "artefact",
    "spell": "spell",
}
_Few = Meta(max_length=shapes.MOST_IN_A_LIST)
_Some = Meta(min_length=1, max_length=shapes.MOST_IN_A_LIST)


class WrittenShadow(Entry):
    experience: Name | None = None


class WrittenChapter(shapes.Keys):
    card: Annotated[Name, said("The hero's scenario card, which gives the Act and the story.", "the-night-ferry")]
    enemy: Annotated[list[Entry], _Some, said("As an army's cards.", [{"fighter": "ghoul", "count": 3}])]


class WrittenAdventure(shapes.Entry, kw_only=True):
    """A fighter is the pack's own, by his heading, or one that comes with Aarklash, by his id."""

    prologue: shapes.Text = ""
    triumph: shapes.Text = ""
    fatality: shapes.Text = ""
    company: Annotated[shapes.Title | None, said("The name of the hero's army.", "The ferry watch")] = None
    enemy: shapes.Title | None = None
    hero: Annotated[Entry, said("As an army's card.", {"fighter": "ferry-guard"})]
    title: Annotated[shapes.Title | None, said("The name that a hero who is no Personality earns.", "Maelis")] = None
    mentor: Annotated[Entry, said("A Personality.", {"fighter": "old-hesper"})]
    gifts: Annotated[list[Name], _Some, said("Experience cards, artefacts or spells to choose from.", ["Lantern"])]
    elixirs: Annotated[tuple[Name, ...], _Few, said("Likewise, for a hero who is a Personality.", ["Crown"])] = ()
    allies: Annotated[tuple[Entry, ...], _Few] = ()
    followers: Annotated[tuple[Entry, ...], _Few] = ()
    shadow: Annotated[WrittenShadow, said("A Personality, without the Shadow's +1.", {"fighter": "the-ringer"})]
    chapters: Annotated[list[WrittenChapter], _Some]


class Chapter(Struct, frozen=True):
    card: ScenarioCard
    against: ScenarioCard
    enemy: tuple[Card, ...]


class Adventure(Struct, frozen=True, kw_only=True):
    name: str
    summary: str
    prologue: str
    triumph: str
    fatality: str
    company: str
    enemy: str
    hero: Card
    title: str
    mentor: Card
    gifts: tuple[Prize, ...]
    elixirs: tuple[Prize, ...]
    allies: tuple[Card, ...]
    followers: tuple[Card, ...]
    shadow: Shadow
    chapters: tuple[Chapter, ...]


def read_adventures(reading: Reading) -> None:
    for place, key, table in reading.entries("adventures"):
        if not isinstance(reading.book, Skirmish):
            reading.fail(
                place, tr('{edition} has no Adventure mode; give it editions = ["c2"]', edition=reading.book.name)
            )
        written, key = reading.file.convert(table, WrittenAdventure, place), reading.file.id_at(place, key)
        reading.claim(place, tr('the adventure "{key}"', key=key))
        story = reading.house.adventures[key] = _Reader(reading, reading.book, place).adventure(key, written)
        entry = _entry(key, story, reading.file.pack)
        reading.house.effects[entry.id] = entry


def _entry(key: str, story: Adventure, pack: Pack) -> Effect:
    """Its place in the list of rules."""
    return Effect(
        id=f"adventure.{key}", kind="adventure", name=story.name, summary=story.summary, chapter=0, group=pack.name
    )


class _Reader:
    def __init__(self, reading: Reading, book: Skirmish, place: Place) -> None:
        self._reading, self._book, self._place = reading, book, place
        own = {key: one for key, one in reading.house.fighters.items() if key.startswith(f"{reading.file.pack.id}/")}
        self._fighters = {**starter_fighters(), **own, **{key.partition("/")[2]: one for key, one in own.items()}}
        self._effects = [*book.effects, *reading.house.effects.values()]
        self._named: dict[str, list[Effect]] = {}
        for effect in self._effects:
            for name in {effect.id, *map(slug, (effect.name, *effect.aliases))}:
                self._named.setdefault(name, []).append(effect)

    def adventure(self, key: str, written: WrittenAdventure) -> Adventure:
        text, name = self._reading.text, self._reading.text(written.name or key)
        hero, mentor = self._one(written.hero, "hero"), self._one(written.mentor, "mentor", personality=True)
        allies = tuple(self._one(one, "allies", at, personality=True) for at, one in enumerate(written.allies))
        followers = self._army(written.followers, "followers", besides=(hero, mentor, *allies))
        if named := next((one for one in followers if limits.is_personality(one.fighter)), None):
            self._fail(tr("{name} is a Personality; list him among the allies", name=named.fighter.name), "followers")
        return Adventure(
            name=name,
            summary=text(written.text),
            prologue=text(written.prologue),
            triumph=text(written.triumph),
            fatality=text(written.fatality),
            company=text(written.company or hero.fighter.name[:80]),
            enemy=text(written.enemy or self._card(written.shadow, "shadow").fighter.name[:80]),
            hero=hero,
            title=text(written.title or ""),
            mentor=mentor,
            gifts=self._prizes(written.gifts, hero, "gifts"),
            elixirs=self._elixirs(written, hero),
            allies=allies,
            followers=followers,
            shadow=self._shadow(written.shadow, hero),
            chapters=self._chapters(written.chapters),
        )

    def _fail(self, cause: str, *place: str | int) -> None:
        self._reading.fail((*self._place, *place), cause)

    def _card(self, entry: Entry, *place: str | int) -> Card:
        def find(key: str, at: Place) -> Profile:
            if (found := self._fighters.get(key) or self._fighters.get(slug(key))) is None:
                hint = did_you_mean(key, self._fighters) or tr("; define him under [fighters]")
                self._reading.fail(at, tr('no fighter has the id "{key}"', key=key) + hint)
            return found

        for field in LISTS.values():
            for name in getattr(entry, field):
                self._effect(name, self._reading.reader.kinds[field], *place, field)
        return card_of(Listed((*self._place, *place), entry), find, {})

    def _one(self, entry: Entry, *place: str | int, personality: bool = False) -> Card:
        card = self._card(entry, *place)
        if len(card.profiles) > 1:
            self._fail(tr("this is one fighter; leave out count, staff and crew"), *place)
        if personality and not limits.is_personality(card.fighter):
            self._fail(tr("{name} must be a Personality; give him character = true", name=card.fighter.name), *place)
        return card

    def _army(self, entries: Iterable[Entry], *place: str | int, besides: tuple[Card, ...] = ()) -> tuple[Card, ...]:
        cards = tuple(self._card(one, *place, at) for at, one in enumerate(entries))
        if sum(len(one.profiles) for one in (*cards, *besides)) >= MOST_FIGHTERS:
            self._fail(tr("an army here has fewer than {limit} fighters; leave some out", limit=MOST_FIGHTERS), *place)
        return cards

    def _effect(self, name: str, kinds: Iterable[str], *place: str | int) -> Effect:
        found = [one for one in self._named.get(slug(tidy(name)), ()) if one.kind in kinds]
        if not found:
            known = [one.name for one in self._effects if one.kind in kinds]
            hint = nearest(name, known) or tr("; define it in this pack")
            self._fail(tr('{edition} has no such card as "{name}"', edition=self._book.name, name=name) + hint, *place)
        return found[-1]

    def _prizes(self, names: Iterable[str], hero: Card, key: str) -> tuple[Prize, ...]:
        found = [self._effect(one, _PRIZES, key, at) for at, one in enumerate(names)]
        if not hero.fighter.pow and any(one.kind == "spell" for one in found):
            self._fail(tr("a hero with no POW cannot have a spell; choose an experience card or an artefact"), key)
        return tuple(Prize(kind=_PRIZES[one.kind], name=one.id) for one in found)

    def _elixirs(self, written: WrittenAdventure, hero: Card) -> tuple[Prize, ...]:
        if limits.is_personality(hero.fighter):
            if not written.elixirs:
                self._fail(tr("a hero who is a Personality needs an Elixir; list some under elixirs"))
            return self._prizes(written.elixirs, hero, "elixirs")
        if written.elixirs or not written.title:
            self._fail(tr("a hero who is no Personality seeks to become one; give a title, and no elixirs"))
        return (Prize(kind="incarnation"),)

    def _shadow(self, written: WrittenShadow, hero: Card) -> Shadow:
        card = self._one(written, "shadow", personality=True)
        learnt = self._effect(written.experience, ("experience",), "shadow") if written.experience else None
        cost, least = self._cost(card) + (learnt.cost if learnt else 0), self._cost(hero)
        if not least < cost <= 3 * least:
            facts = {"cost": cost, "least": least, "most": 3 * least}
            self._fail(tr("he costs {cost} A.P.; a Shadow costs over {least}, and at most {most}", **facts), "shadow")
        return Shadow(card=card, experience=learnt.id if learnt else "")

    def _cost(self, card: Card) -> int:
        kinds = self._reading.reader.kinds
        extras = [self._effect(name, kinds[field]) for field in LISTS.values() for name in getattr(card, field)]
        return self._book.converter.fighter(card.fighter).cost + sum(one.cost for one in extras)

    def _chapters(self, written: list[WrittenChapter]) -> tuple[Chapter, ...]:
        known = {one.id: one.card for one in self._effects if isinstance(one.card, ScenarioCard)}

        def card(name: str, at: int) -> ScenarioCard:
            found = known.get(slug(name)) or next((one for one in known.values() if slug(one.name) == slug(name)), None)
            if found is None:
                hint = did_you_mean(name, known) or tr("; define it under [scenario-cards]")
                self._reading.fail(
                    (*self._place, "chapters", at, "card"), tr('no scenario card is called "{name}"', name=name) + hint
                )
            return found

        chapters: list[Chapter] = []
        for at, one in enumerate(written):
            mine = card(one.card, at)
            if not mine.against:
                self._fail(
                    tr('"{name}" names no card for the enemy; give it against = "..."', name=mine.name), "chapters", at
                )
            if any(other.card.id == mine.id for other in chapters):
                self._fail(
                    tr('"{name}" is in another chapter; give this one its own card', name=mine.name), "chapters", at
                )
            chapters.append(Chapter(mine, card(mine.against, at), self._army(one.enemy, "chapters", at, "enemy")))
        if missing := {1, 2, 3} - {one.card.act for one in chapters}:
            self._fail(tr("no chapter is of Act {act}; give a scenario card act = {act}", act=min(missing)), "chapters")
        # The second threshold is passed by killing the enemy's hero (26.4.5.3).
        foes = [foe.fighter for one in chapters if one.card.act == 2 for foe in one.enemy]
        if not any(map(limits.is_personality, foes)):
            self._fail(tr("Act III opens when an enemy Personality dies in Act II; put one in a chapter"), "chapters")
        return tuple(chapters)


def shelved(edition: str, *, own: bool = True) -> dict[str, tuple[Pack, Adventure]]:
    """The adventures of the installed packs, by `pack/id`. Those that come with Aarklash are first."""
    found: dict[str, tuple[Pack, Adventure]] = {}
    for one in shelf.installed(own=own)[0].values():
        if edition in one.editions and "adventures" in PackFile.of(one.pack).sections:
            try:
                stories = edition_of(ruleset_with(edition, (one.pack,))).house.adventures
            except BadInput:  # put there by hand; `pack check` says what is wrong
                continue
            found |= {f"{one.pack.id}/{key}": (one.pack, story) for key, story in stories.items()}
    return found


def provided(edition: str) -> dict[str, Effect]:
    """The entries of the adventures that come with Aarklash. They are played whether or not their pack is on."""
    entries = [_entry(key.partition("/")[2], story, pack) for key, (pack, story) in shelved(edition, own=False).items()]
    return {one.id: one for one in entries}
