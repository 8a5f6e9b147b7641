"""The texts of `words.toml`. A study holds English, which is put into the reader's language as it is shown."""

import re
from collections.abc import Callable
from functools import cache, wraps
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import ENGLISH, language, reading_in, tr, translated, translations
from aarklash.kernel.messages import Message, Speaker, catalogue, words_of
from aarklash.kernel.naming import named

P = ParamSpec("P")
T = TypeVar("T")
# What the names in a study are made from, the outermost first.
_LABELS = (
    *("change.after", "change.into", "change.pack", "cost.nothing", "cost.instead", "search.name"),
    *("lab.with", "change.card", "lab.led", "lab.army", "lab.several"),
)
_LONGEST_LABEL = 300
_FIELD = re.compile(r"\{(\w+)[^{}]*\}")
# A template with fewer of its own, such as "{name}: {text}", would fit sentences that it did not make.
_FEWEST_LETTERS = 20


def say(message: str, /, **params: Any) -> str:
    return Speaker(words_of("aarklash.lab")).say(Message(message, params))


def in_english(make: Callable[P, T]) -> Callable[P, T]:
    """For what will be stored. A refusal is not, so it is found again in the reader's language."""

    @wraps(make)
    def made(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            with reading_in(ENGLISH):
                return make(*args, **kwargs)
        except BadInput:
            if language() != ENGLISH:
                make(*args, **kwargs)
            raise

    return made


@cache
def _pattern(message: str) -> re.Pattern[str]:
    parts = Formatter().parse(catalogue("aarklash.lab")[message])
    return re.compile("".join(re.escape(text) + (f"(?P<{field}>.+)" if field else "") for text, field, *_ in parts))


def label(english: str) -> str:
    """A name that a study has stored, as the reader has it."""
    if language() == ENGLISH or len(english) > _LONGEST_LABEL:
        return english
    if (whole := named(english)) != english:
        return whole
    if "; " in english:
        return tr("; ").join(map(label, english.split("; ")))
    for message in _LABELS:
        if parts := _pattern(message).fullmatch(english):
            return say(message, **{field: label(text) for field, text in parts.groupdict().items()})
    return ", ".join(map(named, english.split(", ")))


@cache
def _sentences(code: str) -> list[tuple[list[str], str]]:
    """Each template as its texts and fields in turn, with its translation. Those with the most text come first."""
    found = [
        (_FIELD.split(key), text) for key, text in translations(code).items() if "{" in key and "|" not in key + text
    ]
    found = [one for one in found if len("".join(one[0][::2])) >= _FEWEST_LETTERS]
    return sorted(found, key=lambda one: -len("".join(one[0][::2])))


def _filling(parts: list[str], english: str) -> dict[str, str] | None:
    """What the fields of a template held, if it made this sentence."""
    if len(parts) < 3 or not (english.startswith(parts[0]) and english.endswith(parts[-1])):
        return None
    rest, held = english[len(parts[0]) : len(english) - len(parts[-1])], {}
    for field, text in zip(parts[1:-2:2], parts[2:-1:2], strict=True):
        if not text or text not in rest:
            return None
        held[field], _, rest = rest.partition(text)
    return held | {parts[-2]: rest}


def retold(english: str) -> str:
    """A failure that a study has stored, as the reader has it. What no template made stays as it is."""
    for parts, translation in _sentences(language()) if language() != ENGLISH else ():
        if held := _filling(parts, english):
            said = _FIELD.split(translation)
            held["cause"] = translated(held.get("cause", ""))
            return "".join(label(held[part]) if place % 2 else part for place, part in enumerate(said))
    return english
