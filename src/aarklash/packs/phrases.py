"""Phrases such as "re-rolls 5 on Attack tests", read as the game's own pieces and written from them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, cast

from aarklash.cards.profiles import Profile
from aarklash.editions.common.names import key_of
from aarklash.editions.common.reader import CardReader
from aarklash.kernel.effects import Effect
from aarklash.kernel.hints import closest, suggestion, suggests
from aarklash.kernel.language import tr

_TYPOGRAPHY = str.maketrans("\u2018\u2019\u2212\u2013\u2014\u2011\u00d7", "''----*")
_PART = re.compile(r"\{(\w+):(\w+)\}|\(([^()]*)\)")


class Misread(Exception):
    """A phrase that means nothing. Its text is the cause, with any suggestion."""


class Unsayable(Exception):
    """A part of a built-in card that no phrase stands for."""


class Names:
    """What a pack's phrases may name: the edition's effects, and its own effects and fighters."""

    def __init__(self, effects: Iterable[Effect], reader: type[CardReader]) -> None:
        self.effects = {one.id: one for one in effects if one.kind not in ("scenario", "untold")}
        self.fighters: dict[str, Profile] = {}
        self.cards = reader(self.effects.values())
        # Where a mark has the name of its ability, the name means the ability.
        ranked = sorted(self.effects.values(), key=lambda one: (one.kind != "mark", not one.listed_as))
        self.by_name = {key_of(name): one for one in ranked for name in (*one.aliases, one.name)}

    def effect(self, name: str) -> Effect:
        if found := self.effects.get(name) or self.by_name.get(key_of(name)) or self.effects.get(name.lower()):
            return found
        raise Misread(
            tr(
                'nothing is called "{name}"{hint}',
                name=name,
                hint=nearest(name, [one.name for one in self.effects.values()]),
            )
        )


def nearest(text: str, known: Iterable[str]) -> str:
    """Like `did_you_mean`, for words that have capitals."""
    spelt = {one.casefold(): one for one in known}
    close = closest(text, spelt)
    return "" if close is None else suggestion(spelt[close])


def tidy(text: str) -> str:
    return " ".join(text.translate(_TYPOGRAPHY).split()).rstrip(".")


class Slot(NamedTuple):
    """A blank in a phrase. `sample` stands in it in the guide and in suggestions."""

    pattern: str
    read: Callable[[str, Names], Any]
    write: Callable[[Any, Names], str]
    sample: str


class Phrase:
    """In a template, `{field:slot}` fills a field of `kind`, and of `(one|another)` the first is written.

    The record is then wrapped in each of `wraps`, from the last.
    """

    def __init__(
        self, slots: Mapping[str, Slot], template: str, kind: type, wraps: tuple[type, ...] = (), **fixed: Any
    ) -> None:
        self.template, self.kind, self.wraps, self._fixed = template, kind, wraps, fixed
        self._slots = {field: slots[slot] for field, slot, _ in _PART.findall(template) if field}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pattern, at = "", 0
        for part in _PART.finditer(self.template):
            pattern += re.escape(self.template[at : part.start()])
            words = "|".join(map(re.escape, (part[3] or "").split("|")))
            pattern += f"(?P<{part[1]}>{self._slots[part[1]].pattern})" if part[1] else f"(?:{words})"
            at = part.end()
        return re.compile(pattern + re.escape(self.template[at:]), re.IGNORECASE)

    def _filled(self, fill: Callable[[str, Slot], str]) -> str:
        return _PART.sub(
            lambda part: fill(part[1], self._slots[part[1]]) if part[1] else part[3].split("|")[0], self.template
        )

    @cached_property
    def sample(self) -> str:
        return self._filled(lambda field, slot: slot.sample)

    def read(self, text: str, names: Names) -> Any:
        """None if the words are not this phrase's."""
        if not (found := self._pattern.fullmatch(text)):
            return None
        made = self.kind(**self._fixed, **{key: slot.read(found[key], names) for key, slot in self._slots.items()})
        for wrap in reversed(self.wraps):
            made = wrap(made)
        return made

    def write(self, part: Any, names: Names) -> str | None:
        for wrap in self.wraps:
            if type(part) is not wrap:
                return None
            part = cast(Any, part).condition
        if type(part) is not self.kind:
            return None
        return self._filled(lambda field, slot: slot.write(getattr(part, field), names))


class Phrasebook:
    """The only way from a pack's words to an object, so that a pack can name nothing that is not listed here."""

    def __init__(self, what: str, phrases: Iterable[Phrase], more: Iterable[str] = ()) -> None:
        self.what, self.phrases = what, tuple(phrases)
        self.samples = list(dict.fromkeys([*(one.sample for one in self.phrases), *more]))

    def read(self, text: str, names: Names) -> Any:
        text, causes = tidy(text), []
        for phrase in self.phrases:
            try:
                if (made := phrase.read(text, names)) is not None:
                    return made
            except Misread as misread:
                causes.append(str(misread))
        if helpful := [one for one in causes if suggests(one)]:
            raise Misread(helpful[0])
        hint = nearest(text, self.samples) or tr("; `aarklash pack phrases` lists the {what}", what=self.what)
        raise Misread(
            (causes[0] if causes else tr('"{text}" is not one of the {what}', text=text, what=self.what)) + hint
        )

    def write(self, part: Any, names: Names) -> str:
        """The first phrase that reads back as this very thing."""
        for phrase in self.phrases:
            try:
                if (text := phrase.write(part, names)) is not None and self.read(text, names) == part:
                    return text
            except (Misread, Unsayable):
                continue
        raise Unsayable(type(part).__name__)
