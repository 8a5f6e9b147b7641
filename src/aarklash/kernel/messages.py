"""Everything said to a player is an id with parameters, put into words only for a reader."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from msgspec import Struct

from aarklash.kernel.language import ENGLISH, Words, agreeing, decimal, language, translated
from aarklash.kernel.language import N_ as N_
from aarklash.kernel.naming import as_term, named

# One part of a total: the message id of its source, and what it adds.
Term = tuple[str, int]


class Message(Struct, frozen=True, array_like=True):
    id: str
    params: dict[str, Any] = {}


class Event(Message, frozen=True, array_like=True):
    """Something that happened. Only the seat `seen_by` may know of it, if one is named."""

    seen_by: int | None = None


@cache
def catalogue(package: str) -> dict[str, str]:
    """The English templates in a package's `words.toml` and its `words` folder, by `section.key`."""
    words: dict[str, str] = {}
    for sections in data_files(package, "words"):
        for section, texts in sections.items():
            if twice := [key for key in texts if f"{section}.{key}" in words]:
                raise ValueError(f"{package} has two texts for {section}.{twice[0]}")
            words |= {f"{section}.{key}": text for key, text in texts.items()}
    return words


def words_of(package: str) -> Words:
    """A package's templates, in the reader's language."""
    return Words(catalogue(package))


def data_files(package: str, name: str) -> list[dict[str, Any]]:
    """A package's TOML file of this name, then those in its folder of this name."""
    folder = files(package).joinpath(name)
    more = sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []
    paths = [files(package).joinpath(f"{name}.toml"), *(path for path in more if path.name.endswith(".toml"))]
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]


class Speaker(Formatter):
    """Puts messages into words. In a template, `{seat:camp}` hands a parameter to the namer called `camp`.

    It speaks the reader's language if its templates are `Words`, and else English, which is what may be stored.
    """

    def __init__(self, templates: Mapping[str, str], namers: Mapping[str, Callable[[Any], str]] | None = None) -> None:
        self._templates, self._namers = templates, namers or {}

    def say(self, message: Message) -> str:
        if message.id.startswith("effect."):  # a name, which may be a pack's, and is no template
            return self.word(message.id)
        return self.vformat(self._templates[message.id], (), message.params)

    def knows(self, message_id: str) -> bool:
        return message_id in self._templates

    def ids(self) -> list[str]:
        return list(self._templates)

    def word(self, message_id: str) -> str:
        try:
            return self._templates[message_id]
        except KeyError:
            if not message_id.startswith("effect."):
                raise
            # A saved position may name an effect that these rules lack.
            return as_term(message_id.removeprefix("effect."))

    def name(self, english: str) -> str:
        return named(english, words=self._templates) if isinstance(self._templates, Words) else english

    def text(self, english: str) -> str:
        """Prose that has no id, such as a card's story."""
        if not isinstance(self._templates, Words):
            return english
        return self._templates.own(english) or translated(english)

    def _figure(self, text: str) -> str:
        return decimal(text) if isinstance(self._templates, Words) else text

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return agreeing(value, format_spec, language() if isinstance(self._templates, Words) else ENGLISH)
        if format_spec.endswith("*"):
            return ", ".join(self.format_field(item, format_spec[:-1]) for item in value)
        if format_spec.endswith("."):
            return self.word(f"{format_spec}{value}")
        if format_spec == "word":
            return self.word(value)
        if format_spec == "terms":
            return ", ".join(
                f"{self.word(source)} {amount:{'+' if index else ''}}" for index, (source, amount) in enumerate(value)
            )
        if format_spec == "cm":
            return self._figure(f"{round(value, 1):g} cm")
        if format_spec in self._namers:
            said = self._namers[format_spec](value)
            return self.name(said) if format_spec == "who" else said
        if isinstance(value, str):
            return format(self.name(value), format_spec)
        text = format(value, format_spec)
        return self._figure(text) if isinstance(value, float) else text
